#include "common/base/text.h"

#include "common/base/fixed.h"

#include <stdio.h>
#include <string.h>

size_t pp_utf8_decode(const char *text, size_t size, uint32_t *character)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (size == 0) return 0;
    const unsigned char first = (unsigned char)text[0];
    *character = first;
    if (first < 0x80) return 1;
    const size_t length = first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : 2;
    if (first < 0xc2 || first > 0xf4 || length > size) return 0;
    uint32_t value = first & (0x7fU >> length);
    for (size_t n = 1; n < length; n++) {
        if (((unsigned char)text[n] & 0xc0) != 0x80) return 0;
        value = value << 6 | ((unsigned char)text[n] & 0x3fU);
    }
    if (value < least[length] || value > 0x10ffff || (value >= 0xd800 && value < 0xe000)) return 0;
    *character = value;
    return length;
}

size_t pp_utf8_encode(uint32_t character, char *bytes)
{
    static const unsigned char lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const size_t length = character < 0x80      ? 1
                          : character < 0x800   ? 2
                          : character < 0x10000 ? 3
                                                : 4;
    for (size_t n = length - 1; n > 0; n--, character >>= 6)
        bytes[n] = (char)(0x80 | (character & 0x3f));
    bytes[0] = (char)(lead[length] | character);
    return length;
}

size_t pp_utf8_valid_size(const char *text, size_t size)
{
    size_t at = 0;
    while (at < size) {
        uint32_t character;
        const size_t length = pp_utf8_decode(text + at, size - at, &character);
        if (length == 0) break;
        at += length;
    }
    return at;
}

bool pp_is_control(uint32_t character)
{
    return character < 0x20 || (character >= 0x7f && character < 0xa0) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069);
}

enum { LONGEST_ESCAPE = 6 };

/// Shows the characters of `text` that fit in `room` bytes, and returns how many bytes they were.
static size_t show(const char *text, size_t size, char *shown, size_t room)
{
    size_t at = 0, used = 0;
    while (at < size && used + LONGEST_ESCAPE <= room) {
        uint32_t character;
        const size_t length = pp_utf8_decode(text + at, size - at, &character);
        if (length == 0 || pp_is_control(character)) {
            const bool wide = length > 1;
            used += (size_t)snprintf(shown + used, LONGEST_ESCAPE + 1, wide ? "\\u%04x" : "\\x%02x",
                                     (unsigned)character & 0xffffU);
        } else {
            memcpy(shown + used, text + at, length);
            used += length;
        }
        at += length ? length : 1;
    }
    shown[used] = '\0';
    return at;
}

pp_safe_text pp_safe_bytes(const char *text, size_t size)
{
    enum { HEAD = 90, TAIL = 100 };
    pp_safe_text safe;
    if (show(text, size, safe.text, sizeof safe.text - 1) == size) return safe;
    const size_t head = show(text, size, safe.text, HEAD);
    size_t tail = size - head > TAIL - LONGEST_ESCAPE ? size - (TAIL - LONGEST_ESCAPE) : head;
    while (tail < size && ((unsigned char)text[tail] & 0xc0) == 0x80) tail++;
    char *end = safe.text + strlen(safe.text);
    memcpy(end, "...", sizeof "...");
    show(text + tail, size - tail, end + strlen("..."), TAIL);
    return safe;
}

pp_safe_text pp_safe(const char *text)
{
    return pp_safe_bytes(text, strlen(text));
}

static int fold(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool pp_text_equal_folded(const char *a, const char *b)
{
    while (*a && fold(*a) == fold(*b)) a++, b++;
    return *a == *b;
}

int pp_text_choose(const char *const *choices, const char *text)
{
    for (int n = 0; choices[n]; n++)
        if (pp_text_equal_folded(choices[n], text)) return n;
    return -1;
}

pp_alternatives pp_text_alternatives(const char *const *choices)
{
    static const char more[] = " ...";
    pp_alternatives list = {{0}};
    for (size_t n = 0, used = 0; choices[n]; n++) {
        const char *joint = n == 0 ? "" : choices[n + 1] ? ", " : " or ";
        if (used + strlen(joint) + strlen(choices[n]) + sizeof more > sizeof list.text) {
            memcpy(list.text + used, more, sizeof more);
            break;
        }
        used +=
            (size_t)snprintf(list.text + used, sizeof list.text - used, "%s%s", joint, choices[n]);
    }
    return list;
}

enum { LONGEST_COMPARED = 63 };

/// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
static int edit_distance(const char *a, int a_size, const char *b, int b_size)
{
    int rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (int j = 0; j <= b_size; j++) rows[0][j] = j;
    for (int i = 1; i <= a_size; i++) {
        int *row = rows[i % 3];
        const int *above = rows[(i + 2) % 3], *earlier = rows[(i + 1) % 3];
        row[0] = i;
        for (int j = 1; j <= b_size; j++) {
            const int replace = above[j - 1] + (fold(a[i - 1]) != fold(b[j - 1]));
            row[j] = pp_min(replace, pp_min(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = pp_min(row[j], earlier[j - 2] + 1);
        }
    }
    return rows[a_size % 3][b_size];
}

void pp_suggestion_offer(pp_suggestion *suggestion, const char *name)
{
    const char *typed = suggestion->typed;
    if (strlen(typed) > LONGEST_COMPARED || strlen(name) > LONGEST_COMPARED) return;
    const int typed_size = (int)strlen(typed), name_size = (int)strlen(name);
    const int distance = edit_distance(typed, typed_size, name, name_size);
    const int shorter = pp_min(typed_size, name_size);
    const bool near = distance <= (pp_max(typed_size, name_size) + 1) / 3;
    const bool part = shorter >= 3 && (strstr(name, typed) || strstr(typed, name));
    if (!(near || part) || (suggestion->best && distance >= suggestion->distance)) return;
    suggestion->best = name;
    suggestion->distance = distance;
}
