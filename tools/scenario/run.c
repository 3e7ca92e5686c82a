#include "tools/scenario/run.h"

#include "common/base/text.h"
#include "common/content/content.h"
#include "common/space/placement.h"
#include "server/core/event_room.h"
#include "tools/scenario/attendance.h"

#include <stdlib.h>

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

static bool has_referee(const pp_scenario *scenario)
{
    return scenario->rules.mode != PP_MODE_UNSET || scenario->rules.script[0] ||
           scenario->guest_count > 0;
}

static bool create_world(pp_run *run, const pp_scenario *scenario, uint64_t seed, pp_error *error)
{
    const pp_rules *rules = &run->rules;
    const int32_t props = has_referee(scenario) ? scenario->map.prop_count : 0;
    const int32_t spare = rules->script[0] ? PP_SCRIPT_SPARE_BODIES : 0;
    const int32_t needed =
        pp_clamp(pp_scenario_role_count(scenario) + props + spare, 1, PP_MAX_BODIES);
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

static void print_line(void *context, const char *line)
{
    const pp_world *world = context;
    // So that it falls in its place among the events where both go to one pipe.
    fflush(stdout);
    fprintf(stderr, "script, at tick %u: %s\n", (unsigned)world->tick, line);
}

static bool appoint_script(pp_run *run, pp_error *error)
{
    pp_script_source source = {.path = run->rules.script_path};
    source.text.data =
        (const uint8_t *)pp_script_read(source.path, run->arena, &source.text.size, error);
    if (!source.text.data) return false;
    run->events = pp_growing_events();
    run->script = pp_script_create(
        &(pp_script_def){source, run->world, print_line, run->world, .on_trial = true});
    if (!run->script) return pp_fail_memory(error);
    pp_referee_appoint(run->referee, pp_script_official(run->script));
    return true;
}

static bool create_referee(pp_run *run, pp_error *error)
{
    if (!pp_spawns_build(&run->spawns, &run->level, run->arena, error))
        return pp_fail_within(error, "map");
    run->referee = pp_referee_create(run->world, &run->spawns, run->arena);
    if (!run->referee) return pp_fail_memory(error);
    if (run->rules.script[0] && !appoint_script(run, error)) return false;
    run->rulings.capacity += pp_referee_most_rulings(run->referee);
    return true;
}

bool pp_run_start(pp_run *run, const pp_scenario *scenario, uint64_t seed, pp_arena *arena,
                  pp_error *error)
{
    *run =
        (pp_run){.rules = scenario->rules,
                 .tick_count = pp_scenario_tick(scenario, scenario->duration_ns),
                 .rulings.capacity = scenario->actor_count + pp_attendance_most_rulings(scenario),
                 .arena = arena};
    // Nobody is there to say that they are ready.
    run->rules.turns.min_players = 0;
    for (int32_t n = 0; n < scenario->actor_count; n++)
        run->rules.teams = pp_max(run->rules.teams, scenario->actors[n].team + 1);
    if (!create_world(run, scenario, seed, error)) return false;
    if (has_referee(scenario) && !create_referee(run, error)) return false;
    run->rulings.items = PP_ARENA_NEW(arena, pp_ruling, run->rulings.capacity);
    if (!run->rulings.items) return pp_fail_memory(error);
    if (!spawn_actors(run, scenario, error)) return false;
    return pp_cast_create(&run->cast, scenario, run->rulings.items, run->world, arena, error) &&
           (pp_timetable_create(&run->timetable, scenario, arena) || pp_fail_memory(error));
}

void pp_run_stop(pp_run *run)
{
    pp_script_destroy(run->script);
    pp_buffer_free(&run->messages);
    free(run->events.items);
}

bool pp_run_is_over(const pp_run *run)
{
    // A script hears of the end a tick later.
    return run->world->tick >= run->tick_count || run->ticks_over > (run->script != NULL);
}

static bool make_room_for_orders(pp_run *run, int32_t count)
{
    if (run->input.order_count + count <= run->order_capacity) return true;
    if (run->order_capacity > INT32_MAX / 4) return false;
    run->order_capacity = 2 * run->order_capacity + count;
    pp_order *orders = PP_ARENA_NEW(run->arena, pp_order, run->order_capacity);
    if (!orders) return false;
    for (int32_t n = 0; n < run->input.order_count; n++) orders[n] = run->orders[n];
    run->orders = orders;
    return true;
}

static bool add_order(pp_run *run, pp_order order)
{
    if (!make_room_for_orders(run, 1)) return false;
    run->orders[run->input.order_count++] = order;
    return true;
}

static bool take_cue(pp_run *run, const pp_cue *cue)
{
    if (run->script && cue->message_name[0]) {
        const pp_custom_message message = pp_cue_message(cue);
        pp_buffer_add(&run->messages, &message, sizeof message);
    }
    const int32_t place = cue->guest == PP_NONE ? cue->actor : cue->place;
    const pp_order order = pp_cue_order(cue, pp_cast_role_at(&run->cast, cue->guest, place)->body);
    const bool only_sends = cue->message_name[0] && order.parts == 0;
    return !run->messages.failed && (only_sends || add_order(run, order));
}

static bool rule(pp_run *run)
{
    pp_referee_hear(run->referee,
                    (pp_news){run->events.items, (const void *)run->messages.data,
                              run->events.count,
                              (int32_t)(run->messages.size / sizeof(pp_custom_message))});
    run->messages.size = 0;
    if (!pp_referee_rule(run->referee, &run->rulings)) {
        run->fault = *pp_referee_fault(run->referee);
        return false;
    }
    pp_attendance_rule(run->timetable.scenario, run->world->tick, &run->rulings);
    if (!run->script) return true;
    if (!make_room_for_orders(run, pp_script_most_orders(run->world)))
        return pp_fail_memory(&run->fault);
    run->input.order_count +=
        pp_script_take_orders(run->script, &run->orders[run->input.order_count]);
    return true;
}

static void step_for_script(pp_run *run, pp_events *events)
{
    pp_world_step(run->world, &run->input, &run->events);
    pp_script_observe(run->script, &run->events);
    events->count = 0;
    events->dropped += run->events.dropped;
    for (int32_t n = 0; n < run->events.count; n++) pp_events_add(events, &run->events.items[n]);
}

bool pp_run_step(pp_run *run, pp_events *events)
{
    run->input.order_count = 0;
    for (const pp_cue *cue; (cue = pp_timetable_next(&run->timetable, run->world->tick));)
        if (!take_cue(run, cue)) return pp_fail_memory(&run->fault);
    if (run->referee && !rule(run)) return false;
    run->input =
        (pp_input){run->rulings.items, run->orders, run->rulings.count, run->input.order_count};
    if (run->script)
        step_for_script(run, events);
    else
        pp_world_step(run->world, &run->input, events);
    run->rulings.count = 0;
    run->ticks_over += run->ticks_over > 0 || run->world->round.over;
    pp_cast_update(&run->cast);
    return true;
}
