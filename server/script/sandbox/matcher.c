#include "server/script/sandbox/matcher.h"

#include <ctype.h>
#include <string.h>

enum { MAX_DEPTH = 200, STEPS_PER_PAYMENT = 256 };

static const char *match(pp_matcher *self, const char *at, const char *item);

static void count_steps(pp_matcher *self, ptrdiff_t steps)
{
    self->owed += (uint64_t)steps;
    if (self->owed < STEPS_PER_PAYMENT) return;
    pp_sandbox_spend(self->lua, self->owed);
    self->owed = 0;
}

/// `letter` is what follows a %.
static bool is_in_class(unsigned char byte, unsigned char letter)
{
    static const char letters[] = "acdglpsuwx";
    static int (*const tests[])(int) = {isalpha, iscntrl, isdigit, isgraph, islower,
                                        ispunct, isspace, isupper, isalnum, isxdigit};
    const char *known = letter ? strchr(letters, tolower(letter)) : NULL;
    if (!known) return byte == letter;
    return (tests[known - letters](byte) != 0) != (isupper(letter) != 0);
}

/// `set` is at the [, and `end` after the ].
static bool is_in_set(unsigned char byte, const char *set, const char *end)
{
    const bool wanted = set[1] != '^';
    const unsigned char *at = (const unsigned char *)set + (wanted ? 1 : 2);
    for (const unsigned char *last = (const unsigned char *)end - 1; at < last; at++) {
        if (*at == '%') {
            if (is_in_class(byte, *++at)) return wanted;
        } else if (at[1] == '-' && at + 2 < last) {
            if (at[0] <= byte && byte <= at[2]) return wanted;
            at += 2;
        } else if (*at == byte) {
            return wanted;
        }
    }
    return !wanted;
}

/// The end of the item that stands for one byte.
static const char *end_of_single(pp_matcher *self, const char *item)
{
    const char *end = self->pattern_end;
    if (*item == '%' && item + 1 == end) luaL_error(self->lua, "the pattern ends with a lone %%");
    if (*item != '[') return item + (*item == '%' ? 2 : 1);
    const char *at = item + (item[1] == '^' ? 2 : 1);
    do {
        at += at < end && *at == '%' ? 2 : 1;
    } while (at < end && *at != ']');
    if (at >= end) luaL_error(self->lua, "the pattern has a [ with no ]");
    count_steps(self, (at - item) / 4);
    return at + 1;
}

static bool accepts(pp_matcher *self, const char *at, const char *item, const char *end)
{
    count_steps(self, 1 + (end - item) / 4);
    if (at == self->text_end) return false;
    if (*item == '[') return is_in_set((unsigned char)*at, item, end);
    if (*item == '%') return is_in_class((unsigned char)*at, (unsigned char)item[1]);
    return *item == '.' || *item == *at;
}

/// The item from `item` to `end` has one of * + - ? after it, and accepts the byte at `at`.
static const char *match_repeated(pp_matcher *self, const char *at, const char *item,
                                  const char *end)
{
    if (*end == '-') {
        for (;; at++) {
            const char *found = match(self, at, end + 1);
            if (found || !accepts(self, at, item, end)) return found;
        }
    }
    const ptrdiff_t least = *end == '+';
    ptrdiff_t count = 1;
    while (*end != '?' && accepts(self, at + count, item, end)) count++;
    for (; count >= least; count--) {
        const char *found = match(self, at + count, end + 1);
        if (found) return found;
    }
    return NULL;
}

static const char *open_capture(pp_matcher *self, const char *at, const char *item)
{
    if (self->capture_count == PP_MAX_CAPTURES)
        luaL_error(self->lua, "the pattern has over %d captures", PP_MAX_CAPTURES);
    const bool is_position = item[1] == ')';
    self->captures[self->capture_count++] =
        (pp_capture){at, is_position ? PP_CAPTURE_POSITION : PP_CAPTURE_OPEN};
    const char *found = match(self, at, item + 1 + is_position);
    self->capture_count -= !found;
    return found;
}

static const char *close_capture(pp_matcher *self, const char *at, const char *item)
{
    for (int n = self->capture_count - 1; n >= 0; n--) {
        pp_capture *capture = &self->captures[n];
        if (capture->size != PP_CAPTURE_OPEN) continue;
        capture->size = at - capture->start;
        const char *found = match(self, at, item + 1);
        if (!found) capture->size = PP_CAPTURE_OPEN;
        return found;
    }
    luaL_error(self->lua, "the pattern has a ) with no (");
    return NULL;
}

// Each of these takes one item, moves `*item` past it, and returns where the text goes on or NULL.

static const char *take_balanced(pp_matcher *self, const char *at, const char **item)
{
    if (self->pattern_end - *item < 4) luaL_error(self->lua, "%%b needs two characters after it");
    const char opener = (*item)[2], closer = (*item)[3];
    *item += 4;
    if (at == self->text_end || *at != opener) return NULL;
    for (ptrdiff_t open = 1; ++at < self->text_end;) {
        count_steps(self, 1);
        open += *at == closer ? -1 : *at == opener;
        if (open == 0) return at + 1;
    }
    return NULL;
}

static const char *take_frontier(pp_matcher *self, const char *at, const char **item)
{
    const char *set = *item + 2;
    if (*set != '[') luaL_error(self->lua, "%%f needs a [set] after it");
    *item = end_of_single(self, set);
    const unsigned char before = at == self->text ? 0 : (unsigned char)at[-1];
    return !is_in_set(before, set, *item) && is_in_set((unsigned char)*at, set, *item) ? at : NULL;
}

static const char *take_copy(pp_matcher *self, const char *at, const char **item)
{
    const int n = (*item)[1] - '1';
    *item += 2;
    if (n < 0 || n >= self->capture_count || self->captures[n].size == PP_CAPTURE_OPEN) {
        luaL_error(self->lua, "the pattern has no capture %d before %%%d", n + 1, n + 1);
        return NULL;
    }
    const pp_capture capture = self->captures[n];
    if (capture.size < 0 || capture.size > self->text_end - at) return NULL;
    count_steps(self, capture.size / PP_BYTES_PER_INSTRUCTION);
    return memcmp(capture.start, at, (size_t)capture.size) == 0 ? at + capture.size : NULL;
}

static const char *match_items(pp_matcher *self, const char *at, const char *item)
{
    while (at && item < self->pattern_end) {
        count_steps(self, 1);
        if (*item == '(') return open_capture(self, at, item);
        if (*item == ')') return close_capture(self, at, item);
        if (*item == '$' && item + 1 == self->pattern_end) return at == self->text_end ? at : NULL;
        const unsigned char escaped = *item == '%' ? (unsigned char)item[1] : 0;
        if (escaped == 'b' || escaped == 'f' || isdigit(escaped)) {
            at = escaped == 'b'   ? take_balanced(self, at, &item)
                 : escaped == 'f' ? take_frontier(self, at, &item)
                                  : take_copy(self, at, &item);
            continue;
        }
        const char *end = end_of_single(self, item);
        const bool repeats = *end && strchr("*+-?", *end), accepted = accepts(self, at, item, end);
        if (accepted && repeats) return match_repeated(self, at, item, end);
        if (!accepted && (!repeats || *end == '+')) return NULL;
        at += accepted;
        item = end + repeats;
    }
    return at;
}

static const char *match(pp_matcher *self, const char *at, const char *item)
{
    if (++self->depth > MAX_DEPTH) luaL_error(self->lua, "the pattern is too complex");
    const char *found = match_items(self, at, item);
    self->depth--;
    return found;
}

const char *pp_match_at(pp_matcher *matcher, const char *at)
{
    matcher->capture_count = matcher->depth = 0;
    matcher->owed = 1;
    const char *found = match(matcher, at, matcher->pattern);
    pp_sandbox_spend(matcher->lua, matcher->owed);
    return found;
}
