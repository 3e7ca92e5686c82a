#include "protocol/utf8.h"

/// The length of the character at `bytes`, or 0 if there is none.
static size_t character_size(const uint8_t *bytes, size_t left)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t lead = bytes[0];
    if (lead < 0x80) return lead != 0;
    const size_t size = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc0 || lead > 0xf4 || size > left) return 0;
    uint32_t code = lead & (0x7fU >> size);
    for (size_t n = 1; n < size; n++) {
        if ((bytes[n] & 0xc0) != 0x80) return 0;
        code = code << 6 | (bytes[n] & 0x3f);
    }
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[size] && code <= 0x10ffff && !surrogate ? size : 0;
}

bool pp_utf8_is_text(const uint8_t *bytes, size_t size)
{
    for (size_t at = 0; at < size;) {
        const size_t step = character_size(bytes + at, size - at);
        if (step == 0) return false;
        at += step;
    }
    return true;
}
