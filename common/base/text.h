// Text from outside: checking it, showing it and guessing what it meant.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Reads one character and returns its length in bytes, or 0 if the bytes are not UTF-8.
size_t pp_utf8_decode(const char *text, size_t size, uint32_t *character);

/// Writes up to four bytes and returns how many.
size_t pp_utf8_encode(uint32_t character, char *bytes);

/// How many bytes at the start are whole UTF-8 characters.
size_t pp_utf8_valid_size(const char *text, size_t size);

static inline bool pp_utf8_is_valid(const char *text, size_t size)
{
    return pp_utf8_valid_size(text, size) == size;
}

/// Whether a character can move a terminal's cursor, break a line or reorder the text around it.
bool pp_is_control(uint32_t character);

typedef struct pp_safe_text {
    char text[200];
} pp_safe_text;

/// Any bytes as one line of UTF-8, for a terminal or a log: control characters and stray bytes are
/// escaped, and a long text loses its middle. `pp_safe(name).text` lasts until the statement ends.
pp_safe_text pp_safe_bytes(const char *text, size_t size);
pp_safe_text pp_safe(const char *text);

/// Ignores the case of ASCII letters.
bool pp_text_equal_folded(const char *a, const char *b);

/// The index of `text` in a list that ends with NULL, ignoring case, or -1.
int pp_text_choose(const char *const *choices, const char *text);

typedef struct pp_alternatives {
    char text[400];
} pp_alternatives;

/// "a, b or c", from a list that ends with NULL. One that is too long ends in "...", after a whole
/// name.
pp_alternatives pp_text_alternatives(const char *const *choices);

/// Finds the name that a mistyped one most likely meant. Start with only `typed` set.
typedef struct pp_suggestion {
    const char *typed;
    /// Borrowed; NULL while nothing offered is near enough.
    const char *best;
    int distance;
} pp_suggestion;

void pp_suggestion_offer(pp_suggestion *suggestion, const char *name);
