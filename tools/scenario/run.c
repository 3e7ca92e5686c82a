#include "tools/scenario/run.h"

#include "common/base/text.h"
#include "common/space/placement.h"

/// A unit may brush against a solid, and overlap other units.
static bool check_fit(const pp_map *map, const pp_unit_type *type, pp_fit fit, pp_error *error)
{
    if (fit.kind == PP_FIT_OFF_MAP)
        return pp_fail(error, PP_INVALID,
                       "this is off the map; give a point from [0, 0] to [%d, %d]", (int)map->width,
                       (int)map->height);
    if (fit.kind == PP_FITS || fit.depth <= type->radius / 2) return true;
    if (fit.kind == PP_FIT_IN_WALL)
        return pp_fail(error, PP_INVALID, "the unit is inside the wall \"%s\"; move it clear",
                       pp_safe(map->walls[fit.which].id).text);
    return pp_fail(error, PP_INVALID,
                   "the unit is inside terrain or the map's edge; move it, or give a \"z\" above");
}

static bool spawn_actors(pp_run *run, const pp_scenario *scenario, pp_error *error)
{
    for (int32_t n = 0; n < scenario->actor_count; n++) {
        const pp_actor *actor = &scenario->actors[n];
        const pp_mover mover = {&run->world->scene, &run->rules.units[actor->type], PP_NONE};
        const pp_fit fit = pp_place_fit(&mover, actor->place);
        if (!check_fit(&scenario->map, mover.type, fit, error))
            return pp_fail_within(error, "units[%d].at", (int)n);
        run->rulings.items[run->rulings.count++] =
            (pp_ruling){.kind = PP_RULING_SPAWN,
                        .player = PP_NONE,
                        .team = actor->team,
                        .type = actor->type,
                        .squad_place = n,
                        .at = fit.at,
                        .aim = pp_angle_from_degrees(actor->aim),
                        .push = actor->push};
    }
    return true;
}

static bool create_world(pp_run *run, const pp_scenario *scenario, uint64_t seed, pp_error *error)
{
    const pp_rules *rules = &run->rules;
    const int32_t props = rules->mode == PP_MODE_UNSET ? 0 : scenario->map.prop_count;
    const int32_t needed = pp_clamp(scenario->actor_count + props, 1, PP_MAX_BODIES);
    const pp_world_def def = {&run->level, seed, rules->max_bodies ? rules->max_bodies : needed,
                              rules->max_shots ? rules->max_shots : PP_MAX_SHOTS};
    if (def.max_bodies < scenario->actor_count)
        return pp_fail(error, PP_OVER_LIMIT,
                       "units: %d are over the rules' max_bodies of %d; raise it",
                       (int)scenario->actor_count, (int)def.max_bodies);
    if (!pp_level_build(&run->level, &scenario->map, rules, run->arena, error))
        return pp_fail_within(error, "map");
    run->world = pp_world_create(&def, run->arena);
    return run->world || pp_fail_memory(error);
}

static bool create_referee(pp_run *run, pp_error *error)
{
    if (run->rules.mode == PP_MODE_UNSET) return true;
    if (!pp_spawns_build(&run->spawns, &run->level, run->arena, error))
        return pp_fail_within(error, "map");
    run->referee = pp_referee_create(run->world, &run->spawns, run->arena);
    if (!run->referee) return pp_fail_memory(error);
    run->rulings.capacity += pp_referee_most_rulings(run->referee);
    return true;
}

bool pp_run_start(pp_run *run, const pp_scenario *scenario, uint64_t seed, pp_arena *arena,
                  pp_error *error)
{
    *run = (pp_run){.rules = scenario->rules,
                    .tick_count = pp_scenario_tick(scenario, scenario->duration_ns),
                    .rulings.capacity = scenario->actor_count,
                    .arena = arena};
    // Nobody is there to say that they are ready.
    run->rules.turns.min_players = 0;
    for (int32_t n = 0; n < scenario->actor_count; n++)
        run->rules.teams = pp_max(run->rules.teams, scenario->actors[n].team + 1);
    if (!create_world(run, scenario, seed, error) || !create_referee(run, error)) return false;
    run->rulings.items = PP_ARENA_NEW(arena, pp_ruling, run->rulings.capacity);
    if (!run->rulings.items) return pp_fail_memory(error);
    if (!spawn_actors(run, scenario, error)) return false;
    return (pp_cast_create(&run->cast, scenario, run->rulings.items, run->world, arena) &&
            pp_timetable_create(&run->timetable, scenario, arena)) ||
           pp_fail_memory(error);
}

bool pp_run_is_over(const pp_run *run)
{
    return run->world->tick >= run->tick_count || run->world->round.over;
}

static bool add_order(pp_run *run, pp_order order)
{
    if (run->input.order_count == run->order_capacity) {
        if (run->order_capacity > INT32_MAX / 4) return false;
        run->order_capacity = 2 * run->order_capacity + 16;
        pp_order *orders = PP_ARENA_NEW(run->arena, pp_order, run->order_capacity);
        if (!orders) return false;
        for (int32_t n = 0; n < run->input.order_count; n++) orders[n] = run->orders[n];
        run->orders = orders;
    }
    run->orders[run->input.order_count++] = order;
    return true;
}

bool pp_run_step(pp_run *run, pp_events *events)
{
    run->input.order_count = 0;
    for (const pp_cue *cue; (cue = pp_timetable_next(&run->timetable, run->world->tick));)
        if (!add_order(run, pp_cue_order(cue, run->cast.roles[cue->actor].body))) return false;
    if (run->referee) pp_referee_rule(run->referee, &run->rulings);
    run->input =
        (pp_input){run->rulings.items, run->orders, run->rulings.count, run->input.order_count};
    pp_world_step(run->world, &run->input, events);
    run->rulings.count = 0;
    pp_cast_update(&run->cast);
    return true;
}
