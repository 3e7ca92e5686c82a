#include "tests/fuzz/checks.h"

#include "common/base/text.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void pp_fuzz_abort(const char *file, int line, const char *text)
{
    // `stderr` may be captured.
    dprintf(STDERR_FILENO, "%s:%d: does not hold: %s\n", file, line, text);
    abort();
}

static void require_of(bool holds, const char *claim, const void *text, size_t size)
{
    if (holds) return;
    dprintf(STDERR_FILENO, "%s: %s\n", claim, pp_safe_bytes(text, size).text);
    abort();
}

void pp_require_done(bool done, const pp_error *error)
{
    if (!done) require_of(false, "it failed", error->message, strlen(error->message));
}

bool pp_accepted(bool done, const pp_error *error)
{
    if (done) return true;
    const size_t size = strnlen(error->message, sizeof error->message);
    PP_REQUIRE(error->code != PP_OK && size > 0 && size < sizeof error->message);
    require_of(!memchr(error->message, '\n', size), "not one line", error->message, size);
    pp_require_printable((pp_bytes){(const uint8_t *)error->message, size});
    return false;
}

void pp_require_printable(pp_bytes text)
{
    for (size_t at = 0; at < text.size;) {
        uint32_t character;
        const size_t size =
            pp_utf8_decode((const char *)text.data + at, text.size - at, &character);
        require_of(size > 0 && (character == '\n' || !pp_is_control(character)), "not printable",
                   text.data, at + 1);
        at += size;
    }
}

void pp_require_json_lines(pp_bytes text)
{
    for (size_t at = 0; at < text.size;) {
        const char *line = (const char *)text.data + at, *end = memchr(line, '\n', text.size - at);
        const size_t size = end ? (size_t)(end - line) : text.size - at;
        json_t *value = json_loadb(line, size, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
        require_of(value != NULL, "not JSON", line, size);
        json_decref(value);
        at += size + 1;
    }
}

void pp_require_equal(pp_bytes a, pp_bytes b)
{
    size_t same = 0;
    while (same < a.size && same < b.size && a.data[same] == b.data[same]) same++;
    require_of(same == a.size && same == b.size, "a round trip differs after", a.data, same);
}
