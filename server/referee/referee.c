#include "server/referee/muster.h"

#include <string.h>

/// Players' units beyond this wait a tick, so that a crowd's arrival does not stall one.
enum { MAX_SPAWNS_PER_TICK = 64 };

struct pp_referee {
    const pp_world *world;
    pp_muster muster;
    /// For each player, a bit for each place of the squad that has a body.
    uint32_t *manned;
    /// Each team's score, with the last tick's kills.
    int32_t *scores;
    int32_t spawns_left;
};

pp_referee *pp_referee_create(const pp_world *world, const pp_spawns *spawns, pp_arena *arena)
{
    pp_referee *referee = PP_ARENA_NEW(arena, pp_referee, 1);
    if (!referee) return NULL;
    referee->world = world;
    referee->manned = PP_ARENA_NEW(arena, uint32_t, world->rules->max_players);
    referee->scores = PP_ARENA_NEW(arena, int32_t, world->rules->teams);
    return pp_muster_create(&referee->muster, world, spawns, arena) ? referee : NULL;
}

int32_t pp_referee_most_rulings(const pp_world *world)
{
    return world->rules->teams + 1 + 2 * world->def.max_bodies;
}

static bool has_passed(const pp_world *world, uint32_t since_tick, int64_t duration_us)
{
    return world->tick - since_tick >= pp_ticks_of(duration_us, world->rules->tick_rate);
}

static bool was_just_killed_by_an_enemy(const pp_world *world, const pp_body *body)
{
    return body->id != PP_NO_BODY && body->hp == 0 && body->death_tick + 1 == world->tick &&
           body->team != PP_NONE && body->killer.body != PP_NO_BODY &&
           body->killer.team != PP_NONE && body->killer.team != body->team;
}

static void score_kills(pp_referee *referee, pp_rulings *rulings)
{
    const pp_world *world = referee->world;
    const int32_t teams = world->rules->teams;
    memcpy(referee->scores, world->scores, (size_t)teams * sizeof *referee->scores);
    for (int32_t slot = 0; slot < world->body_extent; slot++) {
        const pp_body *body = &world->bodies[slot];
        if (was_just_killed_by_an_enemy(world, body) && body->killer.team < teams)
            referee->scores[body->killer.team]++;
    }
    for (int32_t team = 0; team < teams; team++) {
        const int32_t points = referee->scores[team] - world->scores[team];
        if (points > 0)
            pp_rulings_add(rulings,
                           (pp_ruling){.kind = PP_RULING_SCORE, .team = team, .points = points});
    }
}

static void end_round_at_a_limit(const pp_referee *referee, pp_rulings *rulings)
{
    const pp_world *world = referee->world;
    const pp_rules *rules = world->rules;
    int32_t leader = 0, best = referee->scores[0];
    for (int32_t team = 1; team < rules->teams; team++) {
        if (referee->scores[team] < best) continue;
        leader = referee->scores[team] > best ? team : PP_NONE;
        best = referee->scores[team];
    }
    const bool won = rules->score_limit > 0 && best >= rules->score_limit;
    const bool timed_out = rules->time_limit_us > 0 &&
                           has_passed(world, world->round.since_tick, rules->time_limit_us);
    if (won || timed_out)
        pp_rulings_add(rulings, (pp_ruling){.kind = PP_RULING_END_ROUND, .team = leader});
}

static pp_ruling successor_of(const pp_body *body)
{
    return (pp_ruling){.type = body->type,
                       .team = body->team,
                       .player = body->player,
                       .squad_place = body->squad_place};
}

static void replace_the_dead(pp_referee *referee, pp_rulings *rulings)
{
    const pp_world *world = referee->world;
    for (int32_t slot = 0; slot < world->body_extent && referee->spawns_left > 0; slot++) {
        const pp_body *body = &world->bodies[slot];
        if (body->id == PP_NO_BODY || body->hp > 0 ||
            !has_passed(world, body->death_tick, world->rules->respawn_us))
            continue;
        if (body->team == PP_NONE) {
            pp_rulings_add(rulings, (pp_ruling){.kind = PP_RULING_REMOVE, .body = body->id});
            continue;
        }
        referee->spawns_left--;
        pp_muster_unit(&referee->muster, successor_of(body), body->id);
    }
}

/// Nothing but their bodies records that they exist, so they must return in the very step that
/// clears the world.
static void carry_over_playerless_units(pp_referee *referee)
{
    const pp_world *world = referee->world;
    for (int32_t slot = 0; slot < world->body_extent; slot++) {
        const pp_body *body = &world->bodies[slot];
        if (body->id != PP_NO_BODY && body->team != PP_NONE && body->player == PP_NONE)
            pp_muster_unit(&referee->muster, successor_of(body), PP_NO_BODY);
    }
}

static void take_roll_call(pp_referee *referee)
{
    const pp_world *world = referee->world;
    memset(referee->manned, 0, (size_t)world->rules->max_players * sizeof *referee->manned);
    for (int32_t slot = 0; slot < world->body_extent && !referee->muster.new_round; slot++) {
        const pp_body *body = &world->bodies[slot];
        if (body->id != PP_NO_BODY && body->player != PP_NONE &&
            (uint32_t)body->squad_place < PP_MAX_SQUAD)
            referee->manned[body->player] |= UINT32_C(1) << body->squad_place;
    }
}

static void fill_squads(pp_referee *referee)
{
    const pp_world *world = referee->world;
    const pp_rules *rules = world->rules;
    take_roll_call(referee);
    for (int32_t player = 0; player < rules->max_players && referee->spawns_left > 0; player++) {
        if (!world->players[player].present) continue;
        for (int32_t place = 0; place < rules->squad_size; place++) {
            if (referee->manned[player] >> place & 1) continue;
            const pp_ruling spawn = {.type = rules->squad[place],
                                     .team = world->players[player].team,
                                     .player = player,
                                     .squad_place = place};
            referee->spawns_left--;
            pp_muster_unit(&referee->muster, spawn, PP_NO_BODY);
        }
    }
}

static void start_next_round(pp_referee *referee, pp_rulings *rulings)
{
    pp_rulings_add(rulings, (pp_ruling){.kind = PP_RULING_NEXT_ROUND});
    pp_muster_begin(&referee->muster, rulings, true);
    pp_muster_props(&referee->muster);
    carry_over_playerless_units(referee);
    fill_squads(referee);
}

void pp_referee_rule(pp_referee *referee, pp_rulings *rulings)
{
    const pp_world *world = referee->world;
    referee->spawns_left = MAX_SPAWNS_PER_TICK;
    if (world->round.over) {
        if (has_passed(world, world->round.since_tick, world->rules->intermission_us))
            start_next_round(referee, rulings);
        return;
    }
    pp_muster_begin(&referee->muster, rulings, false);
    if (world->tick == 0) pp_muster_props(&referee->muster);
    score_kills(referee, rulings);
    replace_the_dead(referee, rulings);
    fill_squads(referee);
    end_round_at_a_limit(referee, rulings);
}

int32_t pp_referee_pick_team(const pp_world *world, const int32_t *sizes, int32_t wanted)
{
    const pp_rules *rules = world->rules;
    const int32_t share = (rules->max_players + rules->teams - 1) / rules->teams;
    if (wanted >= 0 && wanted < rules->teams && sizes[wanted] < share) return wanted;
    int32_t best = 0;
    for (int32_t team = 1; team < rules->teams; team++) {
        const bool behind = world->scores[team] < world->scores[best];
        if (sizes[team] < sizes[best] || (sizes[team] == sizes[best] && behind)) best = team;
    }
    return best;
}
