// What counts as text on the wire.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Shortest-form UTF-8 with no surrogate and no NUL.
bool pp_utf8_is_text(const uint8_t *bytes, size_t size);
