#include "tools/import/base64.h"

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

size_t pp_base64_decode(const char *text, unsigned char *bytes)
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
