#include "tools/import/import.h"

#include <string.h>

/// Both alphabets of RFC 4648; -1 for anything else.
static int sextet(char letter)
{
    if (letter >= 'A' && letter <= 'Z') return letter - 'A';
    if (letter >= 'a' && letter <= 'z') return letter - 'a' + 26;
    if (letter >= '0' && letter <= '9') return letter - '0' + 52;
    if (letter == '+' || letter == '-') return 62;
    return letter == '/' || letter == '_' ? 63 : -1;
}

/// Returns the number of bytes, or 0 if the text is not base64.
static size_t decode_base64(const char *text, unsigned char *bytes)
{
    size_t size = 0;
    unsigned bits = 0, bit_count = 0;
    for (; *text; text++) {
        const int value = sextet(*text);
        if (value < 0 && !strchr("= \t\r\n", *text)) return 0;
        if (value < 0) continue;
        bits = (bits << 6 | (unsigned)value) & 0xffff;
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes[size++] = (unsigned char)(bits >> bit_count);
    }
    return size;
}

static const char *suffix_of(const unsigned char *bytes, size_t size)
{
    if (size < 12) return NULL;
    if (memcmp(bytes, "\x89PNG", 4) == 0) return "png";
    if (memcmp(bytes, "\xff\xd8\xff", 3) == 0) return "jpg";
    return memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WEBP", 4) == 0 ? "webp" : NULL;
}

bool pp_import_embedded_image(pp_import *import, const char *text, pp_error *error)
{
    if (!text || !*text) return true;
    if (strncmp(text, "data:", 5) == 0 && strchr(text, ',')) text = strchr(text, ',') + 1;
    unsigned char *bytes = pp_arena_alloc(import->arena, strlen(text), 1);
    if (!bytes) return pp_fail_memory(error);
    import->image = bytes;
    import->image_size = decode_base64(text, bytes);
    import->image_suffix = suffix_of(bytes, import->image_size);
    import->image_note = "skipped: it is no embedded PNG, JPEG or WebP, and paths are not followed";
    return true;
}
