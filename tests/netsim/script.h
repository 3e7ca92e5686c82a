// All that a seed decides before its match starts.
#pragma once

#include "client/session.h"
#include "tests/support/random.h"

enum { PP_MOST_ROLES = 7, PP_MOST_TEAMS = 3, PP_MOST_SEATS = 24 };

/// Of one direction of a link.
typedef struct pp_weather {
    int32_t delay_us, jitter_us, loss_percent, duplicate_percent;
} pp_weather;

typedef struct pp_role {
    pp_session_def session;
    /// It gives no orders.
    bool idle;
    /// Its inputs arrive and nothing reaches it, from the storm's first seconds to its end.
    bool deaf;
    /// Of the storm. `leave_tick` is PP_NONE for one who stays.
    int32_t join_tick, leave_tick;
    /// It goes without a goodbye, so its place is kept for the grace period.
    bool vanishes;
} pp_role;

typedef struct pp_script {
    int32_t tick_rate, send_rate, teams, squad_size, props;
    bool fog, grid, built_in_map;
    int32_t hearing, respawn_ms, score_limit;
    int32_t grace_ms, spectator_delay_ms;
    /// No link is worse than this.
    pp_weather worst;
    int32_t storm_ticks;
    uint32_t first_tick;
    /// The counters of ids start just short of their wrap: the views', and the world's.
    bool old_views, old_world;
    pp_role roles[PP_MOST_ROLES];
    int32_t role_count;
} pp_script;

pp_script pp_script_draw(uint64_t seed, pp_random *random);

pp_weather pp_weather_draw(pp_random *random, pp_weather worst);

/// JSON text for the caller to free. The map is NULL for the built-in one.
char *pp_script_map(const pp_script *script);
char *pp_script_rules(const pp_script *script);
