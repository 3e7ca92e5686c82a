// Many bots in one thread, each with a connection of its own.
#pragma once

#include "client/bots/bot.h"
#include "client/client.h"
#include "server/host/tokens/key.h"

typedef struct pp_swarm_def {
    /// For every bot, but for its name and match. Borrowed while the swarm is created.
    pp_client_def client;
    int32_t count, matches;
    /// The one match's name, or what the names of several start with. May be NULL.
    const char *match;
    /// Signs a token for each bot, or is NULL. Borrowed while the swarm is created.
    const pp_signing_key *key;
    uint64_t seed;
    /// Told of each bot whose session ends unasked.
    void (*on_end)(const char *bot, bool joined, const pp_goodbye *goodbye, void *context);
    void *context;
} pp_swarm_def;

typedef struct pp_swarm_report {
    /// Bots asked for, those that joined, and those that then lost their session.
    int32_t count, clients, disconnects;
    /// The longest that a bot played.
    double seconds;
    /// Sums over the bots.
    pp_session_stats stats;
    pp_bot_tally tally;
    /// Of the bots that joined, each over the time that it played.
    double mean_delta_rate, least_delta_rate;
} pp_swarm_report;

typedef struct pp_swarm pp_swarm;

/// Starts to connect. NULL on failure.
pp_swarm *pp_swarm_create(const pp_swarm_def *def, pp_error *error);

/// Every bot leaves.
void pp_swarm_destroy(pp_swarm *swarm);

typedef struct pp_swarm_census {
    int32_t joining, playing;
} pp_swarm_census;

pp_swarm_census pp_swarm_poll(pp_swarm *swarm, int64_t now_us);

pp_swarm_report pp_swarm_report_of(const pp_swarm *swarm);

void pp_swarm_print_text(const pp_swarm_report *report);

/// False if it could not be written.
bool pp_swarm_print_json(const pp_swarm_report *report);
