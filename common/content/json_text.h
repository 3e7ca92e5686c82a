// From a file as somebody saved it to parsed JSON. Errors leave the file's name to the caller.
#pragma once

#include "common/base/error.h"

#include <jansson.h>

/// Its holder frees `bytes`.
typedef struct pp_text_buffer {
    char *bytes;
    size_t size;
} pp_text_buffer;

/// Reads a file, or a pipe, of up to PP_MAX_JSON_BYTES.
bool pp_file_read(const char *path, pp_text_buffer *content, pp_error *error);

/// From UTF-8, UTF-16 or UTF-32, with or without a byte order mark, to terminated UTF-8 with none.
bool pp_text_decode(const void *bytes, size_t size, pp_text_buffer *text, pp_error *error);

/// The reverse: `text`, in the encoding of the file `model` and with its byte order marks. Stray
/// bytes pass into UTF-8 as they are.
bool pp_text_encode_like(pp_text_buffer model, const char *text, size_t size, pp_text_buffer *file,
                         pp_error *error);

/// Takes any of those encodings, comments and trailing commas. The caller releases the result,
/// which is NULL after a failure.
json_t *pp_json_parse(const void *bytes, size_t size, pp_error *error);
