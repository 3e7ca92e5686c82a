// The server's life: load, listen, say how to join, and run until a signal.
#pragma once

#include "common/base/error.h"
#include "server/host/logger.h"
#include "server/host/shards.h"
#include "server/host/websocket/policy.h"

typedef struct pp_server_settings {
    /// NULL for those that are built in.
    const char *map, *rules;
    /// NULL offers only those.
    const char *content_dir;
    /// NULL lets anyone join.
    const char *token_key_file;
    const char *bind;
    int32_t port, shards, bots;
    /// What `bind` and `port` come to, and what `web` does.
    pp_address address, web_address;
    /// As it was given, and by shard; 0 for a shard's own.
    const char *advertise_ports;
    uint16_t advertised_ports[PP_MAX_SHARDS];
    /// Of each shard.
    int32_t max_clients, max_matches, max_players, max_per_address, max_half_open;
    bool limit_loopback;
    int32_t max_spectators, max_message_bytes, max_message_rate, max_queued_bytes;
    double join_seconds, empty_seconds, drain_seconds, overload_ms;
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
    /// NULL for no admin API, and for no token.
    const char *admin, *admin_token_file;
    bool probe;
    /// NULL for no web port.
    const char *web;
    pp_web_policy web_policy;
    /// 0 for no Agones.
    int32_t agones_port;
    pp_log_format log;
    pp_log_level log_level;
} pp_server_settings;

/// Returns after SIGINT or SIGTERM, or false if it cannot start.
bool pp_serve(const pp_server_settings *settings, pp_logger *logger, pp_error *error);
