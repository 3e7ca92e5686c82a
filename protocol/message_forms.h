// The keys of each control message, which drive writing and reading alike.
#pragma once

#include "protocol/message.h"

typedef enum pp_key_kind {
    PP_KEY_NUMBER,
    PP_KEY_TICK,
    PP_KEY_FLAG,
    PP_KEY_TEXT,
    PP_KEY_BYTES,
    PP_KEY_ENCODING,
    PP_KEY_RAW,
    PP_KEY_ARMS,
    PP_KEY_AIM,
    PP_KEY_PITCH,
    PP_KEY_TILES
} pp_key_kind;

/// A key that is left out has the value zero, or PP_NONE where that is its `low`.
typedef struct pp_key {
    const char *name;
    size_t offset, size;
    pp_key_kind kind;
    bool required;
    int32_t low, high;
} pp_key;

typedef struct pp_form {
    const char *type;
    const pp_key *keys;
    size_t key_count;
    bool versioned;
} pp_form;

extern const pp_form pp_forms[PP_MESSAGE_UNKNOWN];
