#include "server/referee/modes.h"

#include <string.h>

static bool is_elimination(const pp_world *world)
{
    return world->rules->mode == PP_MODE_LAST_TEAM_STANDING;
}

static void clear(const pp_world *world, int32_t *tally)
{
    memset(tally, 0, (size_t)world->rules->teams * sizeof *tally);
}

static bool is_in_a_team(const pp_world *world, const pp_body *body)
{
    return body->id != PP_NO_BODY && body->team != PP_NONE && body->team < world->rules->teams;
}

/// Whether two teams have entered the round. The dead stay where they fell, so they count.
static bool is_contested(const pp_world *world)
{
    int32_t first = PP_NONE;
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++) {
        if (!is_in_a_team(world, body)) continue;
        if (first != PP_NONE && body->team != first) return true;
        first = body->team;
    }
    return false;
}

static bool has_a_casualty(const pp_world *world)
{
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++)
        if (is_in_a_team(world, body) && body->hp == 0) return true;
    return false;
}

bool pp_mode_respawns(const pp_docket *docket)
{
    return !is_elimination(docket->world) || docket->waiting || !is_contested(docket->world);
}

/// Nobody enters after the first death, or leaving and joining again would be a way to respawn.
bool pp_mode_admits(const pp_docket *docket)
{
    return pp_mode_respawns(docket) || !has_a_casualty(docket->world);
}

static bool was_just_killed_by_an_enemy(const pp_world *world, const pp_body *body)
{
    return body->id != PP_NO_BODY && body->hp == 0 && body->death_tick + 1 == world->tick &&
           body->team != PP_NONE && body->killer.body != PP_NO_BODY &&
           body->killer.team != PP_NONE && body->killer.team != body->team;
}

void pp_mode_score(pp_docket *docket, int32_t *tally)
{
    const pp_world *world = docket->world;
    if (world->rules->mode == PP_MODE_CUSTOM) return;
    clear(world, tally);
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++)
        if (was_just_killed_by_an_enemy(world, body) && body->killer.team < world->rules->teams)
            tally[body->killer.team]++;
    for (int32_t team = 0; team < world->rules->teams; team++)
        if (tally[team] > 0)
            pp_rulings_add(
                docket->rulings,
                (pp_ruling){.kind = PP_RULING_SCORE, .team = team, .points = tally[team]});
}

typedef struct lead {
    /// PP_NONE when it is shared.
    int32_t team;
    int32_t best;
    /// How many teams are above zero.
    int32_t positive;
} lead;

static lead lead_of(const pp_world *world, const int32_t *tally)
{
    lead result = {0, tally[0], tally[0] > 0};
    for (int32_t team = 1; team < world->rules->teams; team++) {
        result.positive += tally[team] > 0;
        if (tally[team] < result.best) continue;
        result.team = tally[team] > result.best ? team : PP_NONE;
        result.best = tally[team];
    }
    return result;
}

static lead lead_in_points(const pp_docket *docket, int32_t *tally)
{
    for (int32_t team = 0; team < docket->world->rules->teams; team++)
        tally[team] = pp_docket_score(docket, team);
    return lead_of(docket->world, tally);
}

static lead lead_in_survivors(const pp_docket *docket, int32_t *tally)
{
    const pp_world *world = docket->world;
    clear(world, tally);
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++)
        if (is_in_a_team(world, body) && body->hp > 0) tally[body->team]++;
    return lead_of(world, tally);
}

/// Whether a team that had entered the round has just gone, bodies and all.
static bool has_a_team_walked_out(const pp_docket *docket, const int32_t *survivors)
{
    for (int32_t n = 0; n < docket->news.event_count; n++) {
        const pp_event *event = &docket->news.events[n];
        if (event->kind == PP_EVENT_LEAVE && survivors[event->team] == 0) return true;
    }
    return false;
}

void pp_mode_judge(pp_docket *docket, int32_t *tally)
{
    const pp_world *world = docket->world;
    const pp_rules *rules = world->rules;
    const lead points = lead_in_points(docket, tally);
    const lead ahead = is_elimination(world) ? lead_in_survivors(docket, tally) : points;
    pp_error ignored;
    if (is_elimination(world) && ahead.positive <= 1 &&
        (is_contested(world) || (ahead.positive == 1 && has_a_team_walked_out(docket, tally))))
        pp_docket_end_round(docket, ahead.team, "last_team_standing", &ignored);
    else if (rules->score_limit > 0 && points.best >= rules->score_limit && !is_elimination(world))
        pp_docket_end_round(docket, points.team, "score_limit", &ignored);
    else if (rules->time_limit_us > 0 &&
             pp_has_passed(world, world->round.since_tick, rules->time_limit_us))
        pp_docket_end_round(docket, ahead.team, "time_limit", &ignored);
}
