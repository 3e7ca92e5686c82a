// The secret that a server shares with whoever issues its tokens.
#pragma once

#include "common/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    /// As long as the hash, which is the least that HS256 allows.
    PP_MIN_SIGNING_KEY = 32,
    PP_MAX_SIGNING_KEY = 1024,
    PP_SIGNATURE_BYTES = 32,
};

typedef struct pp_signing_key {
    size_t size;
    uint8_t bytes[PP_MAX_SIGNING_KEY];
} pp_signing_key;

/// The key is the file's one line of text as UTF-8, without the white space around it.
bool pp_signing_key_load(const char *path, pp_signing_key *key, pp_error *error);

/// HMAC-SHA-256.
void pp_signing_key_sign(const pp_signing_key *key, const char *text, size_t size,
                         uint8_t signature[PP_SIGNATURE_BYTES]);
