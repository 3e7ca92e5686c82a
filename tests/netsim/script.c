#include "tests/netsim/script.h"

enum {
    MOST_LOSS_PERCENT = 30,
    MOST_DUPLICATE_PERCENT = 20,
    MOST_DELAY_US = 500000,
    /// Twice as long as a stream keeps events.
    LONG_STORM_SECONDS = 240,
    MOST_STORM_TICKS = 600,
    /// The costly kinds of match take turns, so that any run of this many seeds has each.
    SEEDS_PER_CYCLE = 32,
};

#define PICK(random, ...) \
    pick(random, (const int32_t[]){__VA_ARGS__}, \
         (int32_t)PP_COUNT_OF(((const int32_t[]){__VA_ARGS__})))

static int32_t pick(pp_random *random, const int32_t *choices, int32_t count)
{
    return choices[pp_random_between(random, 0, count - 1)];
}

/// The limit itself comes up often.
static int32_t up_to(pp_random *random, int32_t most)
{
    return pp_min(pp_random_between(random, 0, most + most / 4), most);
}

pp_weather pp_weather_draw(pp_random *random, pp_weather worst)
{
    pp_weather weather;
    const int32_t longest_us = up_to(random, worst.delay_us);
    weather.jitter_us = up_to(random, pp_min(longest_us, worst.jitter_us));
    weather.delay_us = longest_us - weather.jitter_us;
    weather.loss_percent = up_to(random, worst.loss_percent);
    weather.duplicate_percent = up_to(random, worst.duplicate_percent);
    return weather;
}

static void draw_rules(pp_script *script, pp_random *random)
{
    script->tick_rate = PICK(random, 10, 20, 30, 30, 60, 60, 60, 64, 128, 240);
    script->send_rate = PICK(random, 0, 0, 0, 4, 10, 20, 30);
    script->teams = PICK(random, 2, 2, PP_MOST_TEAMS);
    script->squad_size = PICK(random, 1, 1, 1, 2, 4);
    script->fog = pp_random_chance(random, 60);
    script->grid = pp_random_chance(random, 15);
    script->built_in_map = pp_random_chance(random, 25);
    script->hearing = PICK(random, 0, 12);
    script->respawn_ms = PICK(random, 0, 300, 1000);
    script->score_limit = PICK(random, 0, 3, 10);
    script->props = 3;
}

enum { LONG_STORM, CROWD, GREAT_CROWD };

static void draw_scale(pp_script *script, pp_random *random, uint64_t turn)
{
    int32_t seconds = pp_random_between(random, 4, 10);
    script->role_count = pp_random_between(random, 3, PP_MOST_ROLES);
    if (turn == LONG_STORM) {
        script->tick_rate = PP_MIN_TICK_RATE;
        script->storm_ticks = LONG_STORM_SECONDS * script->tick_rate;
        script->role_count = 3;
        return;
    }
    if (turn == CROWD || turn == GREAT_CROWD) {
        script->props = turn == CROWD ? 250 : 1000;
        script->tick_rate = PICK(random, 20, 30, 60);
        script->built_in_map = false;
        script->role_count = 3;
        seconds = 4;
    }
    script->storm_ticks = pp_min(seconds * script->tick_rate, MOST_STORM_TICKS);
}

static void draw_counters(pp_script *script, pp_random *random)
{
    const int32_t ticks_to_wrap = pp_random_between(random, 0, script->storm_ticks);
    const uint32_t starts[] = {0, (uint32_t)pp_random_next(random), 0U - ticks_to_wrap,
                               0U - ticks_to_wrap, (1U << 31) - ticks_to_wrap};
    script->first_tick = starts[pp_random_between(random, 0, PP_COUNT_OF(starts) - 1)];
    script->old_views = pp_random_chance(random, 30);
    script->old_world = pp_random_chance(random, 30);
}

static pp_session_def draw_session(pp_random *random, int32_t team)
{
    pp_session_def def = pp_default_session_def();
    def.team = team;
    def.encoding = (pp_encoding)pp_random_between(random, 0, PP_ENCODING_COUNT - 1);
    def.send_rate = PICK(random, 0, 0, 0, 0, 5, 20);
    def.input_rate = PICK(random, 0, 0, 0, 10, 30);
    def.predict = pp_random_chance(random, 60);
    return def;
}

/// The first two fight each other from start to end.
static pp_role draw_role(const pp_script *script, pp_random *random, int32_t index)
{
    pp_role role = {.session = draw_session(random, index % script->teams), .leave_tick = PP_NONE};
    if (index < 2) return role;
    role.session.spectate = pp_random_chance(random, 30);
    if (role.session.spectate && pp_random_chance(random, 50)) role.session.team = PP_NONE;
    role.idle = role.session.spectate || pp_random_chance(random, 40);
    if (pp_random_chance(random, 50))
        role.join_tick = pp_random_between(random, 1, script->storm_ticks - 1);
    if (pp_random_chance(random, role.idle ? 60 : 25))
        role.leave_tick = pp_random_between(random, role.join_tick, script->storm_ticks - 1);
    role.vanishes = pp_random_chance(random, 30);
    return role;
}

pp_script pp_script_draw(uint64_t seed, pp_random *random)
{
    pp_script script = {0};
    const uint64_t turn = seed % SEEDS_PER_CYCLE;
    draw_rules(&script, random);
    draw_scale(&script, random, turn);
    draw_counters(&script, random);
    script.grace_ms = PICK(random, 1500, 30000, 30000);
    script.spectator_delay_ms = PICK(random, 0, 500, 2000);
    script.worst.delay_us = PICK(random, 30000, 150000, MOST_DELAY_US);
    script.worst.jitter_us = PICK(random, 0, 40000, MOST_DELAY_US);
    script.worst.loss_percent = PICK(random, 2, 10, MOST_LOSS_PERCENT, MOST_LOSS_PERCENT);
    script.worst.duplicate_percent = PICK(random, 0, MOST_DUPLICATE_PERCENT);
    for (int32_t n = 0; n < script.role_count; n++) script.roles[n] = draw_role(&script, random, n);
    script.roles[0].deaf = turn == LONG_STORM;
    return script;
}
