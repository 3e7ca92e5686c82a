#pragma once

#include <stddef.h>

/// `bytes` has room for as many as the text. Returns how many it got, or 0 if the text is not
/// base64.
size_t pp_base64_decode(const char *text, unsigned char *bytes);
