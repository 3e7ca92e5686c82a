// The server's life: load, listen, say how to join, and run until a signal.
#pragma once

#include "common/base/error.h"
#include "server/host/logger.h"

typedef struct pp_server_settings {
    /// NULL for those that are built in.
    const char *map, *rules;
    const char *bind;
    int32_t port, bots, max_clients, max_matches;
    /// Without one, the operating system gives a secret one.
    bool has_seed;
    uint64_t seed;
    /// In seconds.
    double grace, spectator_delay;
    bool always_delay;
    /// NULL records nothing. A cap of 0 is none.
    const char *replay_dir;
    bool resume;
    double replay_max_mb, replay_max_days;
    pp_log_format log;
    pp_log_level log_level;
} pp_server_settings;

/// Returns after SIGINT or SIGTERM, or false if it cannot start.
bool pp_serve(const pp_server_settings *settings, pp_logger *logger, pp_error *error);
