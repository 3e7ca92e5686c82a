#include "tools/console/lines.h"

#include "common/base/text.h"
#include "common/content/json_text.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_LINE = 4096, READ_BYTES = 4096, MOST_WIDE_BYTES = 16 * 1024 * 1024 };

void pp_lines_free(pp_lines *lines)
{
    free(lines->bytes);
}

static pp_line_status give_up(pp_lines *lines)
{
    lines->ended = lines->decoded = true;
    lines->start = lines->size = 0;
    return PP_LINE_FAULT;
}

/// Leaves room for one read and a terminator.
static bool make_room(pp_lines *lines)
{
    lines->size -= lines->start;
    if (lines->start > 0) memmove(lines->bytes, lines->bytes + lines->start, lines->size);
    lines->start = 0;
    if (lines->capacity > lines->size + READ_BYTES) return true;
    const size_t capacity = 2 * lines->size + READ_BYTES + 1;
    char *bytes = realloc(lines->bytes, capacity);
    if (!bytes) return false;
    lines->bytes = bytes;
    lines->capacity = capacity;
    return true;
}

/// PP_LINE means that there is news: bytes, or the end.
static pp_line_status read_more(pp_lines *lines, pp_error *error)
{
    if (poll(&(struct pollfd){lines->descriptor, POLLIN, 0}, 1, 0) <= 0) return PP_LINE_PENDING;
    if (!make_room(lines)) {
        pp_fail_memory(error);
        return give_up(lines);
    }
    const ssize_t size = read(lines->descriptor, lines->bytes + lines->size, READ_BYTES);
    if (size < 0 && (errno == EINTR || errno == EAGAIN)) return PP_LINE_PENDING;
    if (size < 0) {
        pp_fail(error, PP_SYSTEM, "cannot read commands: %s", strerror(errno));
        return give_up(lines);
    }
    lines->size += (size_t)size;
    lines->ended = size == 0;
    return PP_LINE;
}

static bool is_wide(const pp_lines *lines)
{
    if (lines->decoded || lines->number > 0 || lines->size < 2) return false;
    const uint8_t first = (uint8_t)lines->bytes[0], second = (uint8_t)lines->bytes[1];
    return (first >= 0xfe && second >= 0xfe) || (first == 0) != (second == 0);
}

static bool decode(pp_lines *lines, pp_error *error)
{
    pp_text_buffer text;
    if (!lines->ended)
        return pp_fail(error, PP_OVER_LIMIT, "UTF-16 input is over %d bytes; save it as UTF-8",
                       MOST_WIDE_BYTES);
    if (!pp_text_decode(lines->bytes, lines->size, &text, error)) return false;
    free(lines->bytes);
    lines->bytes = text.bytes;
    lines->size = text.size;
    lines->decoded = true;
    return true;
}

static pp_line_status cut_line(pp_lines *lines, size_t length, char **line, pp_error *error)
{
    char *text = lines->bytes + lines->start;
    const bool too_long = lines->skipping || length > LONGEST_LINE;
    lines->start = lines->start + length < lines->size ? lines->start + length + 1 : lines->size;
    lines->skipping = false;
    lines->number++;
    if (too_long) {
        pp_fail(error, PP_OVER_LIMIT, "the line is longer than %d bytes", LONGEST_LINE);
        return PP_LINE_FAULT;
    }
    length -= length > 0 && text[length - 1] == '\r';
    text[length] = '\0';
    if (strlen(text) != length || !pp_utf8_is_valid(text, length)) {
        pp_fail(error, PP_INVALID, "the line is not UTF-8 text");
        return PP_LINE_FAULT;
    }
    *line = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
    return PP_LINE;
}

pp_line_status pp_lines_next(pp_lines *lines, char **line, pp_error *error)
{
    for (int reads = 0; reads < 64; reads++) {
        if (is_wide(lines) && (lines->ended || lines->size > MOST_WIDE_BYTES) &&
            !decode(lines, error))
            return give_up(lines);
        const size_t rest = lines->size - lines->start;
        if (!is_wide(lines)) {
            const char *end = rest > 0 ? memchr(lines->bytes + lines->start, '\n', rest) : NULL;
            if (end)
                return cut_line(lines, (size_t)(end - lines->bytes) - lines->start, line, error);
            if (lines->ended)
                return rest > 0 || lines->skipping ? cut_line(lines, rest, line, error)
                                                   : PP_LINES_END;
            if (rest > LONGEST_LINE) {
                lines->skipping = lines->decoded = true;
                lines->start = lines->size;
            }
        }
        const pp_line_status status = read_more(lines, error);
        if (status != PP_LINE) return status;
    }
    return PP_LINE_PENDING;
}
