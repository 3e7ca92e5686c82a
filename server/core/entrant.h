// Who may join, and one place in a match for each of them.
#pragma once

#include "common/base/error.h"
#include "protocol/message.h"

/// Equal for all of one player's connections, and known to no client.
typedef struct pp_identity {
    uint8_t bytes[32];
} pp_identity;

typedef struct pp_doorman {
    /// Refuses a hello, or rewrites it to what its sender is allowed and says who that is.
    /// NULL lets anyone in.
    bool (*admit)(const void *context, pp_hello *hello, pp_identity *identity, pp_error *why);
    const void *context;
} pp_doorman;

typedef struct pp_entrant {
    /// The one to act on. For a player who has a place already, it has that place's resume key.
    pp_hello hello;
    bool identified;
    pp_identity identity;
} pp_entrant;

struct pp_connection;
struct pp_match;

/// Asks the core's doorman, except for clients that run inside the server.
bool pp_entrant_check(const struct pp_connection *connection, const pp_hello *hello,
                      pp_entrant *entrant, pp_error *why);

/// Ties a player's place to who was admitted, by replacing its resume key. Only the key's digest is
/// recorded, so the tie outlasts a restart.
void pp_entrant_bind(const pp_entrant *entrant, struct pp_match *match, pp_welcome *welcome);
