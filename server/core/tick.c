// One tick of one match, from its players' inputs to their deltas.
#include "server/core/chronicle.h"
#include "server/core/connection.h"
#include "server/core/match.h"
#include "server/core/prefetch.h"
#include "server/core/projection.h"
#include "server/core/recording.h"
#include "server/core/seat.h"

#include <string.h>

static void find_squads(pp_match *match)
{
    const pp_world *world = match->world;
    const int32_t size = world->rules->squad_size;
    memset(match->squads, 0, (size_t)(match->seat_extent * size) * sizeof *match->squads);
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++)
        if (pp_body_is_alive(body) && body->player != PP_NONE)
            match->squads[body->player * size + body->squad_place] = body->id;
}

/// A client names its units by place in its own squad, so it has no way to name another's.
static int32_t take_orders(pp_match *match)
{
    find_squads(match);
    const int32_t size = pp_match_rules(match)->squad_size;
    int32_t count = 0;
    for (int32_t player = 0; player < match->seat_extent; player++) {
        const pp_seat *seat = &match->seats[player];
        if (seat->stage != PP_SEAT_PLAYING) continue;
        const int32_t rewind = seat->connection ? pp_connection_max_rewind(seat->connection) : 0;
        count += pp_inbox_take(seat->inbox, pp_match_next_tick(match),
                               &match->squads[player * size], rewind, &match->orders[count]);
    }
    return count;
}

static bool gather_input(pp_match *match, pp_input *input)
{
    match->rulings.count = 0;
    pp_feeds_inform(match);
    pp_referee_hear(match->referee, (pp_news){match->events.items, match->mail.items,
                                              match->events.count, match->mail.count});
    match->mail.count = 0;
    if (!pp_referee_rule(match->referee, &match->rulings)) return false;
    pp_seats_rule(match);
    pp_seats_rule_readiness(match);
    int32_t order_count = take_orders(match);
    if (match->script)
        order_count += pp_script_take_orders(match->script, &match->orders[order_count]);
    *input = (pp_input){match->rulings.items, match->orders, match->rulings.count, order_count};
    return true;
}

static bool needs_delay(const pp_match *match)
{
    const pp_core_def *def = &match->core->def;
    const bool scoutable = match->outsiders > 0 && pp_match_rules(match)->fog;
    return match->spectators > 0 && def->spectator_delay_ms > 0 && (def->always_delay || scoutable);
}

/// An echo outlasts its spectators for a while, so that one who reconnects need not wait again.
static bool tend_echo(pp_match *match, const pp_input *input)
{
    const pp_core *core = match->core;
    if (match->spectators > 0) {
        match->last_watched_us = core->now_us;
    } else if (pp_core_has_waited(core, match->last_watched_us, core->def.grace_ms)) {
        pp_echo_destroy(match->echo);
        match->echo = NULL;
    }
    if (!match->echo && needs_delay(match)) {
        const int64_t delay_us = (int64_t)core->def.spectator_delay_ms * 1000;
        match->echo = pp_echo_create(
            match->world, (int32_t)pp_ticks_of(delay_us, pp_match_rules(match)->tick_rate));
        if (!match->echo) return false;
    }
    return !match->echo || pp_echo_follow(match->echo, input);
}

static void report(pp_match *match, const pp_input *input)
{
    const pp_core_def *def = &match->core->def;
    pp_chronicle_step(match);
    pp_recording_add(match, input);
    if (def->on_tick)
        def->on_tick(def->context, &(pp_tick_report){match->name, input, match->world,
                                                     &match->events, match->late_us});
}

static bool play(pp_match *match)
{
    pp_input input;
    if (!gather_input(match, &input) || !tend_echo(match, &input)) return false;
    pp_world_step(match->world, &input, &match->events);
    if (match->script) pp_script_observe(match->script, &match->events);
    report(match, &input);
    return (!match->script || pp_seats_follow_teams(match)) && pp_feeds_publish(match);
}

bool pp_match_tick(pp_match *match)
{
    pp_match_prefetch(match);
    if (!(match->core->def.projector.show ? pp_match_project(match) : play(match))) return false;
    pp_match_deliver(match);
    return true;
}
