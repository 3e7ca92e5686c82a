#include "common/base/limits.h"
#include "common/base/text.h"
#include "common/content/json_text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool fail_too_large(pp_error *error)
{
    return pp_fail(error, PP_OVER_LIMIT, "the file is over the size limit of %d MiB",
                   PP_MAX_JSON_BYTES >> 20);
}

static bool read_stream(FILE *stream, pp_text_buffer *content, pp_error *error)
{
    for (size_t capacity = 1 << 16;; capacity *= 2) {
        if (capacity >= PP_MAX_JSON_BYTES) capacity = PP_MAX_JSON_BYTES + 1;
        char *bytes = realloc(content->bytes, capacity);
        if (!bytes) return pp_fail_memory(error);
        content->bytes = bytes;
        content->size += fread(bytes + content->size, 1, capacity - content->size, stream);
        if (ferror(stream)) return pp_fail(error, PP_SYSTEM, "cannot read: %s", strerror(errno));
        if (content->size > PP_MAX_JSON_BYTES) return fail_too_large(error);
        if (content->size < capacity) return true;
    }
}

/// Tells without reading, where the stream can seek.
static bool is_too_large(FILE *stream)
{
    if (fseek(stream, PP_MAX_JSON_BYTES, SEEK_SET) != 0) return false;
    const bool more = fgetc(stream) != EOF;
    rewind(stream);
    return more;
}

bool pp_file_read(const char *path, pp_text_buffer *content, pp_error *error)
{
    *content = (pp_text_buffer){0};
    FILE *stream = fopen(path, "rb");
    if (!stream) return pp_fail(error, PP_SYSTEM, "cannot open: %s", strerror(errno));
    const bool ok =
        is_too_large(stream) ? fail_too_large(error) : read_stream(stream, content, error);
    fclose(stream);
    if (ok) return true;
    free(content->bytes);
    *content = (pp_text_buffer){0};
    return false;
}

typedef struct encoding {
    size_t width;
    bool big_endian;
} encoding;

static uint32_t unit_at(const unsigned char *bytes, encoding form)
{
    uint32_t unit = 0;
    for (size_t n = 0; n < form.width; n++)
        unit = unit << 8 | bytes[form.big_endian ? n : form.width - 1 - n];
    return unit;
}

/// The first character is a byte order mark or ASCII, and so shows the encoding.
static encoding detect(const unsigned char *bytes, size_t size)
{
    static const encoding wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t n = 0; n < sizeof wide / sizeof *wide; n++) {
        const uint32_t first = size >= wide[n].width ? unit_at(bytes, wide[n]) : 0;
        if (first == 0xfeff || (first > 0 && first < 0x80)) return wide[n];
    }
    return (encoding){1, false};
}

/// A unit that is no character comes out as a byte that UTF-8 never has.
static size_t transcode(const unsigned char *bytes, size_t size, encoding form, char *text)
{
    size_t used = 0;
    for (size_t at = 0; at + form.width <= size; at += form.width) {
        uint32_t character = unit_at(bytes + at, form);
        if (form.width == 2 && character >> 10 == 0xd800 >> 10 && at + 4 <= size) {
            const uint32_t low = unit_at(bytes + at + 2, form);
            if (low >> 10 == 0xdc00 >> 10) {
                character = 0x10000 + ((character & 0x3ff) << 10 | (low & 0x3ff));
                at += 2;
            }
        }
        if (character > 0x10ffff)
            text[used++] = '\xff';
        else
            used += pp_utf8_encode(character, text + used);
    }
    return used;
}

bool pp_text_decode(const void *bytes, size_t size, pp_text_buffer *text, pp_error *error)
{
    *text = (pp_text_buffer){0};
    if (size > PP_MAX_JSON_BYTES) return fail_too_large(error);
    const encoding form = detect(bytes, size);
    char *utf8 = malloc(size + (form.width == 2 ? size / 2 : 0) + 1);
    if (!utf8) return pp_fail_memory(error);
    if (form.width == 1)
        memcpy(utf8, bytes, size);
    else
        size = transcode(bytes, size, form, utf8);
    size_t marks = 0;
    while (size - marks >= 3 && memcmp(utf8 + marks, "\xef\xbb\xbf", 3) == 0) marks += 3;
    size -= marks;
    memmove(utf8, utf8 + marks, size);
    // Some Windows tools end a file with Ctrl-Z or padding.
    while (size > 0 && (utf8[size - 1] == '\x1a' || utf8[size - 1] == '\0')) size--;
    utf8[size] = '\0';
    *text = (pp_text_buffer){utf8, size};
    return true;
}

static size_t put_unit(uint32_t unit, encoding form, char *bytes)
{
    for (size_t n = 0; n < form.width; n++)
        bytes[form.big_endian ? form.width - 1 - n : n] = (char)(unit >> 8 * n & 0xff);
    return form.width;
}

static size_t put_character(uint32_t character, encoding form, char *bytes)
{
    if (form.width == 1) return pp_utf8_encode(character, bytes);
    if (form.width == 4 || character < 0x10000) return put_unit(character, form, bytes);
    put_unit(0xd800 | (character - 0x10000) >> 10, form, bytes);
    return 2 + put_unit(0xdc00 | (character & 0x3ff), form, bytes + 2);
}

static size_t widen(const char *text, size_t size, encoding form, char *bytes)
{
    size_t used = 0;
    for (size_t at = 0; at < size;) {
        uint32_t character = 0;
        const size_t length = pp_utf8_decode(text + at, size - at, &character);
        used += put_character(length ? character : 0xfffd, form, bytes + used);
        at += length ? length : 1;
    }
    return used;
}

bool pp_text_encode_like(pp_text_buffer model, const char *text, size_t size, pp_text_buffer *file,
                         pp_error *error)
{
    *file = (pp_text_buffer){0};
    if (size > PP_MAX_JSON_BYTES) return fail_too_large(error);
    const encoding form = detect((const unsigned char *)model.bytes, model.size);
    char mark[4];
    const size_t mark_size = put_character(0xfeff, form, mark);
    size_t used = 0;
    while (model.size - used >= mark_size && memcmp(model.bytes + used, mark, mark_size) == 0)
        used += mark_size;
    char *bytes = malloc(used + size * form.width + 1);
    if (!bytes) return pp_fail_memory(error);
    if (used) memcpy(bytes, model.bytes, used);
    if (form.width == 1)
        memcpy(bytes + used, text, size);
    else
        size = widen(text, size, form, bytes + used);
    if (used + size > PP_MAX_JSON_BYTES) {
        free(bytes);
        return fail_too_large(error);
    }
    *file = (pp_text_buffer){bytes, used + size};
    return true;
}
