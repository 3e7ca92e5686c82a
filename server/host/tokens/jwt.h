// JSON Web Tokens in their compact form, signed with HS256 and nothing else.
#pragma once

#include "protocol/message.h"
#include "server/host/tokens/key.h"

#include <jansson.h>

typedef struct pp_jwt {
    char text[PP_MAX_TOKEN + 1];
} pp_jwt;

/// Fails if the token would not fit a hello.
bool pp_jwt_sign(const pp_signing_key *key, const json_t *payload, pp_jwt *token, pp_error *error);

/// The payload, an object that the caller releases, or NULL. No JSON is parsed until the signature
/// has been checked.
json_t *pp_jwt_verify(const pp_signing_key *key, const char *token, pp_error *error);
