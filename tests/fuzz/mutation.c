#include "tests/fuzz/mutation.h"

#include "common/base/fixed.h"
#include "protocol/writer.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct span {
    size_t start, end;
} span;

/// The end of the token that starts here, or `at` if none does.
typedef size_t scanner(pp_bytes text, size_t at);

static size_t below(pp_random *random, size_t count)
{
    return (size_t)(pp_random_next(random) % count);
}

static bool replace(pp_mutant *mutant, span place, const void *bytes, size_t size)
{
    const size_t tail = mutant->size - place.end;
    if (place.start + size + tail > mutant->capacity) return false;
    memmove(mutant->data + place.start + size, mutant->data + place.end, tail);
    memcpy(mutant->data + place.start, bytes, size);
    mutant->size = place.start + size + tail;
    return true;
}

static bool is_one_of(uint8_t byte, const char *set)
{
    return byte && strchr(set, byte);
}

static size_t scan_number(pp_bytes text, size_t at)
{
    if (!isdigit(text.data[at]) && text.data[at] != '-') return at;
    if (at > 0 && (isalnum(text.data[at - 1]) || is_one_of(text.data[at - 1], ".-"))) return at;
    while (at < text.size && is_one_of(text.data[at], "0123456789.-e")) at++;
    return at;
}

static size_t scan_string(pp_bytes text, size_t at)
{
    if (text.data[at] != '"' || at == 0 || !is_one_of(text.data[at - 1], " :=[")) return at;
    const uint8_t *end = memchr(text.data + at + 1, '"', text.size - at - 1);
    return end && (end + 1 == text.data + text.size || end[1] != ':')
               ? (size_t)(end + 1 - text.data)
               : at;
}

/// "key": value, with the comma after it if there is one.
static size_t scan_member(pp_bytes text, size_t start)
{
    if (text.data[start] != '"') return start;
    size_t at = start + 1;
    while (at < text.size && (isalnum(text.data[at]) || text.data[at] == '_')) at++;
    if (at + 1 >= text.size || memcmp(text.data + at, "\":", 2) != 0) return start;
    for (int depth = 0; at < text.size; at++) {
        depth += is_one_of(text.data[at], "[{") - is_one_of(text.data[at], "]}");
        if (depth < 0) return at;
        if (depth == 0 && text.data[at] == ',') return at + 1;
    }
    return start;
}

static size_t scan_brace(pp_bytes text, size_t at)
{
    return at + (text.data[at] == '{');
}

static size_t scan_line(pp_bytes text, size_t at)
{
    if (at > 0 && text.data[at - 1] != '\n') return at;
    const uint8_t *end = memchr(text.data + at, '\n', text.size - at);
    return end ? (size_t)(end + 1 - text.data) : at;
}

/// The first token from a random place on, round the end.
static bool find(pp_bytes text, scanner *scan, pp_random *random, span *found)
{
    const size_t first = text.size ? below(random, text.size) : 0;
    for (size_t n = 0; n < text.size; n++) {
        found->start = (first + n) % text.size;
        found->end = scan(text, found->start);
        if (found->end > found->start) return true;
    }
    return false;
}

static bool find_own(pp_mutant *mutant, scanner *scan, span *found)
{
    return find((pp_bytes){mutant->data, mutant->size}, scan, &mutant->random, found);
}

static bool change_number(pp_mutant *mutant)
{
    static const char *const edges[] = {
        "0",    "1",      "2",    "0.5",   "0.00002",    "0.001",      "0.99999",
        "32",   "90",     "100",  "240",   "256",        "360",        "1000",
        "1024", "4096",   "9999", "10000", "32768",      "86400",      "1000000",
        "1e9",  "1e-300", "1e19", "1e308", "2147483647", "4294967295", "9223372036854775807"};
    pp_random *random = &mutant->random;
    const char *sign = pp_random_chance(random, 25) ? "-" : "";
    char text[32];
    if (pp_random_chance(random, 60))
        snprintf(text, sizeof text, "%s%s", sign, edges[below(random, PP_COUNT_OF(edges))]);
    else
        snprintf(text, sizeof text, "%s%g", sign, (double)below(random, 80) / 4);
    span place;
    return find_own(mutant, scan_number, &place) && replace(mutant, place, text, strlen(text));
}

static bool change_string(pp_mutant *mutant)
{
    static const char *const odd[] = {"\"\"",
                                      "null",
                                      "true",
                                      "[]",
                                      "{}",
                                      "\"\\u001b\\n\"",
                                      "\"&#10;&#x9b;\"",
                                      "\"\xe2\x80\xae\""};
    char euros[1 + 3 * 200 + 1 + 1] = "\"";
    const size_t count = below(&mutant->random, 200);
    for (size_t n = 0; n < count; n++) memcpy(euros + 1 + 3 * n, "\xe2\x82\xac", 4);
    euros[1 + 3 * count] = '"';
    const char *text = count % 4 ? odd[below(&mutant->random, PP_COUNT_OF(odd))] : euros;
    span place;
    return find_own(mutant, scan_string, &place) && replace(mutant, place, text, strlen(text));
}

static bool drop(pp_mutant *mutant, scanner *scan)
{
    span place;
    return find_own(mutant, scan, &place) && replace(mutant, place, "", 0);
}

/// A string replaces one of the mutant's. A member or a line is added.
static bool borrow(pp_mutant *mutant, pp_bytes donor, scanner *scan)
{
    span theirs, place;
    if (!find(donor, scan, &mutant->random, &theirs) ||
        !find_own(mutant, scan == scan_member ? scan_brace : scan, &place))
        return false;
    if (scan != scan_string) place.start = place.end;
    if (scan == scan_member && donor.data[theirs.end - 1] != ',' && !replace(mutant, place, ",", 1))
        return false;
    replace(mutant, place, donor.data + theirs.start, theirs.end - theirs.start);
    return true;
}

bool pp_mutate_text(pp_mutant *mutant, const pp_fuzz_seeds *donors)
{
    const pp_bytes donor = pp_buffer_bytes(&donors->items[below(&mutant->random, donors->count)]);
    switch (below(&mutant->random, 14)) {
    case 0: return change_string(mutant);
    case 1: return drop(mutant, scan_member);
    case 2: return drop(mutant, scan_line);
    case 3: return borrow(mutant, donor, scan_string);
    case 4: return borrow(mutant, donor, scan_line);
    case 5: return borrow(mutant, donor, scan_member);
    default: return change_number(mutant);
    }
}

/// Letters are more likely to be in a key than to be a number.
static size_t scan_integer(pp_bytes text, size_t at)
{
    const uint8_t tag = text.data[at];
    if (tag < '_' || tag >= 0xe0) return at + 1;
    const size_t end = at + 1 + ((size_t)1 << (tag & 3));
    return tag >= 0xcc && tag <= 0xd3 && end <= text.size ? end : at;
}

bool pp_mutate_packed(pp_mutant *mutant)
{
    pp_random *random = &mutant->random;
    int64_t value = INT64_C(1) << below(random, 33);
    if (pp_random_chance(random, 15)) value = (int64_t)10000 * PP_ONE;
    value -= (int64_t)below(random, 2);
    uint8_t bytes[9];
    pp_writer out = pp_writer_of(bytes, sizeof bytes);
    pp_write_int(&out, pp_random_chance(random, 30) ? -value : value);
    span place;
    return find_own(mutant, scan_integer, &place) && replace(mutant, place, bytes, out.size);
}
