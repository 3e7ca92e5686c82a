#include "server/referee/referee.h"

#include "server/referee/modes.h"
#include "server/referee/muster.h"

#include <assert.h>
#include <string.h>

/// Players' units beyond this wait a tick, so that a crowd's arrival does not stall one.
enum { MAX_SPAWNS_PER_TICK = 64 };

enum { VERDICT_RULINGS = 2 + PP_MAX_ENTRY_RULINGS };

struct pp_referee {
    const pp_world *world;
    pp_muster muster;
    /// For each player, a bit for each place of the squad that has a body.
    uint32_t *manned;
    /// The mode's working space: a number for each team.
    int32_t *tally;
    int32_t spawns_left;
    pp_official officials[PP_MAX_OFFICIALS];
    int32_t official_count;
    pp_news news;
    pp_error fault;
};

pp_referee *pp_referee_create(const pp_world *world, const pp_spawns *spawns, pp_arena *arena)
{
    pp_referee *referee = PP_ARENA_NEW(arena, pp_referee, 1);
    if (!referee) return NULL;
    referee->world = world;
    referee->manned = PP_ARENA_NEW(arena, uint32_t, world->rules->max_players);
    referee->tally = PP_ARENA_NEW(arena, int32_t, world->rules->teams);
    return pp_muster_create(&referee->muster, world, spawns, arena) ? referee : NULL;
}

void pp_referee_appoint(pp_referee *referee, pp_official official)
{
    assert(referee->official_count < PP_MAX_OFFICIALS);
    referee->officials[referee->official_count++] = official;
}

int32_t pp_referee_most_rulings(const pp_referee *referee)
{
    const pp_world *world = referee->world;
    int32_t most = world->rules->teams + 2 + 2 * world->def.max_bodies + VERDICT_RULINGS;
    for (int32_t n = 0; n < referee->official_count; n++)
        most += referee->officials[n].most_rulings;
    return most;
}

void pp_referee_hear(pp_referee *referee, pp_news news)
{
    referee->news = news;
}

const pp_error *pp_referee_fault(const pp_referee *referee)
{
    return &referee->fault;
}

static bool has_a_successor(const pp_body *body)
{
    return body->team != PP_NONE && body->squad_place != PP_NONE;
}

static pp_ruling successor_of(const pp_body *body)
{
    return (pp_ruling){.type = body->type,
                       .team = body->team,
                       .player = body->player,
                       .squad_place = body->squad_place};
}

/// Officials have their say on a player's unit. What is put down is not charged to them.
static void deploy(pp_referee *referee, pp_docket *docket, pp_ruling spawn, pp_id corpse)
{
    pp_deployment unit = {spawn.player, spawn.squad_place, .type = spawn.type};
    for (int32_t n = 0; n < referee->official_count && spawn.player != PP_NONE; n++) {
        const pp_official *official = &referee->officials[n];
        if (!official->deploy) continue;
        unit.type = referee->world->rules->squad[spawn.squad_place];
        if (!official->deploy(official->self, docket, &unit, &referee->fault)) return;
        if (unit.withheld || pp_docket_changes_team(docket, spawn.player)) return;
    }
    spawn.type = unit.type;
    referee->spawns_left--;
    const int32_t before = docket->rulings->count;
    pp_muster_unit(&referee->muster, spawn, corpse, unit.placed ? &unit.place : NULL);
    docket->limit += docket->rulings->count - before;
}

static void replace_the_dead(pp_referee *referee, pp_docket *docket)
{
    const pp_world *world = referee->world;
    const bool respawns = pp_mode_respawns(docket);
    for (int32_t slot = 0; slot < world->body_extent && referee->spawns_left > 0; slot++) {
        const pp_body *body = &world->bodies[slot];
        if (body->id == PP_NO_BODY || body->hp > 0 ||
            !pp_has_passed(world, body->death_tick, world->rules->respawn_us))
            continue;
        if (!has_a_successor(body)) {
            pp_rulings_add(docket->rulings,
                           (pp_ruling){.kind = PP_RULING_REMOVE, .body = body->id});
            docket->limit++;
        } else if (respawns) {
            deploy(referee, docket, successor_of(body), body->id);
        }
    }
}

/// Nothing but their bodies records that they exist, so they must return in the very step that
/// clears the world.
static void carry_over_playerless_units(pp_referee *referee)
{
    const pp_world *world = referee->world;
    for (int32_t slot = 0; slot < world->body_extent; slot++) {
        const pp_body *body = &world->bodies[slot];
        if (body->id != PP_NO_BODY && has_a_successor(body) && body->player == PP_NONE)
            pp_muster_unit(&referee->muster, successor_of(body), PP_NO_BODY, NULL);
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

static void fill_squads(pp_referee *referee, pp_docket *docket)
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
            deploy(referee, docket, spawn, PP_NO_BODY);
        }
    }
}

static void start_next_round(pp_referee *referee, pp_rulings *rulings)
{
    pp_rulings_add(rulings, (pp_ruling){.kind = PP_RULING_NEXT_ROUND});
    if (pp_published_find(&referee->world->published, "result", PP_NONE))
        pp_rulings_add(rulings,
                       (pp_ruling){.kind = PP_RULING_PUBLISH, .team = PP_NONE, .name = "result"});
    pp_muster_props(&referee->muster);
    carry_over_playerless_units(referee);
}

static void keep_up(pp_referee *referee, pp_docket *docket)
{
    const pp_world *world = referee->world;
    if (world->round.over) {
        if (docket->round_starts) start_next_round(referee, docket->rulings);
        return;
    }
    if (world->tick == 0) pp_muster_props(&referee->muster);
    pp_mode_score(docket, referee->tally);
}

static void man_the_squads(pp_referee *referee, pp_docket *docket)
{
    const bool over = referee->world->round.over;
    referee->spawns_left = MAX_SPAWNS_PER_TICK;
    if (!over) replace_the_dead(referee, docket);
    if (over ? docket->round_starts : pp_mode_admits(docket)) fill_squads(referee, docket);
}

static bool consult_officials(pp_referee *referee, pp_docket *docket)
{
    for (int32_t n = 0; n < referee->official_count; n++) {
        const pp_official *official = &referee->officials[n];
        docket->allowance = official->most_rulings;
        docket->limit = docket->rulings->count + docket->allowance;
        if (!official->rule(official->self, docket, &referee->fault)) return false;
    }
    return true;
}

bool pp_referee_has_finished(const pp_world *world)
{
    const int32_t rounds = world->rules->rounds;
    return world->round.over &&
           (world->round.last || (rounds > 0 && world->round.number >= rounds));
}

/// Officials hear of a round's end a tick later, and may then want no other.
static bool is_next_round_due(const pp_referee *referee)
{
    const pp_world *world = referee->world;
    return world->round.over && !pp_referee_has_finished(world) &&
           (referee->official_count == 0 || world->tick - world->round.since_tick > 1) &&
           pp_has_passed(world, world->round.since_tick, world->rules->intermission_us);
}

bool pp_referee_rule(pp_referee *referee, pp_rulings *rulings)
{
    const pp_world *world = referee->world;
    const bool new_round = is_next_round_due(referee);
    pp_docket docket = {.world = world,
                        .news = referee->news,
                        .rulings = rulings,
                        .round_starts = new_round || world->tick == 0,
                        .waiting = pp_world_in_lobby(world),
                        .muster = &referee->muster};
    referee->news = (pp_news){0};
    pp_muster_begin(&referee->muster, rulings, new_round);
    keep_up(referee, &docket);
    if (!consult_officials(referee, &docket)) return false;
    man_the_squads(referee, &docket);
    if (referee->fault.code != PP_OK) return false;
    docket.limit = rulings->count + VERDICT_RULINGS;
    if (!world->round.over && !docket.waiting) pp_mode_judge(&docket, referee->tally);
    return true;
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
