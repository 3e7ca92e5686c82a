#include "common/base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/// A message that was cut to fit must not end in half a character.
static void drop_partial_character(char *text)
{
    size_t end = strlen(text);
    while (end > 0 && ((unsigned char)text[end - 1] & 0xc0) == 0x80) end--;
    if (end > 0 && (unsigned char)text[end - 1] >= 0xc0) text[end - 1] = '\0';
}

bool pp_fail(pp_error *error, pp_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    if (length >= (int)sizeof error->message) drop_partial_character(error->message);
    error->code = code;
    return false;
}

bool pp_fail_memory(pp_error *error)
{
    return pp_fail(error, PP_NO_MEMORY, "out of memory");
}

bool pp_fail_within(pp_error *error, const char *format, ...)
{
    const pp_error inner = *error;
    char place[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    return pp_fail(error, inner.code, "%s: %s", place, inner.message);
}
