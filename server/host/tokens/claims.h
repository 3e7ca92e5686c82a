// What a token says: who may join which match, as what, and until when.
#pragma once

#include "server/host/tokens/jwt.h"

/// Text is borrowed, and what is optional may be NULL.
typedef struct pp_claims {
    const char *match;
    /// Tells players apart. It is also their name, where `name` is missing.
    const char *subject, *name;
    /// For a match that this token starts.
    const char *map, *rules;
    /// PP_NONE leaves a player's team to the server, and lets a spectator see all teams.
    int32_t team;
    bool spectator;
    /// Seconds since 1970.
    double not_before, expires;
} pp_claims;

/// Checks each claim's form, and leaves the times to the caller. `claims` borrows from `payload`.
bool pp_claims_read(const json_t *payload, pp_claims *claims, pp_error *error);

/// Refuses claims that `pp_claims_read` would.
bool pp_claims_sign(const pp_claims *claims, const pp_signing_key *key, pp_jwt *token,
                    pp_error *error);
