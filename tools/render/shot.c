#include "tools/render/shot.h"

#include "common/base/text.h"
#include "tools/scenario/run.h"

#include <string.h>

enum { MOST_EVENTS = 100000, LONGEST_FLIGHT_SECONDS = 600 };

bool pp_shot_can_trace(const pp_weapon *weapon)
{
    return weapon->kind == PP_WEAPON_BULLET || weapon->kind == PP_WEAPON_HITSCAN;
}

bool pp_shot_choose_weapon(pp_shot_def *def, const pp_rules *rules, const char *name,
                           pp_error *error)
{
    def->weapon = pp_default_weapon(PP_WEAPON_BULLET);
    def->weapon.name = "default bullet";
    for (int32_t n = 0; n < (name ? rules->weapon_count : def->shooter.weapon_count); n++) {
        const pp_weapon *offered = &rules->weapons[name ? n : def->shooter.weapons[n]];
        if (!pp_shot_can_trace(offered) || (name && strcmp(offered->name, name) != 0)) continue;
        def->weapon = *offered;
        return true;
    }
    return !name || pp_fail(error, PP_INVALID, "the rules have no bullet or hitscan called \"%s\"",
                            pp_safe(name).text);
}

static bool is_end(pp_event_kind kind)
{
    return kind == PP_EVENT_IMPACT || kind == PP_EVENT_EXPIRE || kind == PP_EVENT_HIT;
}

/// Steps until the last pulse has left and every shot has ended.
static bool play(pp_run *run, const pp_weapon *weapon, pp_events *all)
{
    const int64_t last_pulse =
        pp_ticks_of(weapon->ballistics.duration_us, run->rules.tick_rate) + 1;
    int32_t flying = 0;
    while (!pp_run_is_over(run) && (flying > 0 || run->world->tick <= last_pulse)) {
        pp_events events = {.items = all->items + all->count,
                            .capacity = all->capacity - all->count};
        if (!pp_run_step(run, &events)) return false;
        for (int32_t n = 0; n < events.count; n++)
            flying += (events.items[n].kind == PP_EVENT_FIRE) - is_end(events.items[n].kind);
        all->count += events.count;
        if (events.dropped) break;
    }
    return true;
}

static bool join_events(pp_traced_shot *shot, const pp_events *events, pp_arena *arena)
{
    // By the shot's number, which cannot pass the number of events.
    pp_vec2 *reached = PP_ARENA_NEW(arena, pp_vec2, events->count + 1);
    shot->legs = PP_ARENA_NEW(arena, pp_shot_leg, events->count);
    if (!reached || !shot->legs) return false;
    for (int32_t n = 0; n < events->count; n++) {
        const pp_event *event = &events->items[n];
        if (event->shot == 0 || event->kind == PP_EVENT_DESTROYED) continue;
        const pp_vec2 at = pp_plan(event->at);
        shot->legs[shot->count++] = (pp_shot_leg){
            event->kind == PP_EVENT_FIRE ? at : reached[event->shot], at, event->kind};
        reached[event->shot] = at;
    }
    return true;
}

/// The user wrote no scenario, so the place in it means nothing.
static bool fail_without_place(pp_error *error)
{
    const pp_error cause = *error;
    const char *colon = strchr(cause.message, ':');
    return pp_fail(error, cause.code, "%s", colon ? colon + 2 : cause.message);
}

bool pp_shot_trace(pp_traced_shot *shot, const pp_level *level, const pp_shot_def *def,
                   pp_arena *arena, pp_error *error)
{
    pp_weapon weapon = def->weapon;
    pp_unit_type type = def->shooter;
    type.weapons[0] = 0;
    type.weapon_count = 1;
    pp_actor actor = {.name = "shooter", .place = def->place, .aim = def->aim};
    pp_cue cue = {.guest = PP_NONE,
                  .watch_weapon = PP_NONE,
                  .message_name = "",
                  .repeat = 1,
                  .pitch = def->pitch,
                  .has_pitch = true};
    pp_scenario scenario = {.map = *level->map,
                            .rules = *level->rules,
                            .duration_ns = (int64_t)LONGEST_FLIGHT_SECONDS * PP_NANOSECONDS,
                            .actors = &actor,
                            .cues = &cue,
                            .actor_count = 1,
                            .cue_count = 1};
    pp_rules *rules = &scenario.rules;
    rules->mode = PP_MODE_UNSET;
    rules->script = "";
    rules->has_turns = false;
    rules->units = &type;
    rules->weapons = &weapon;
    rules->unit_count = rules->weapon_count = rules->squad_size = 1;
    rules->squad[0] = 0;

    pp_run run;
    if (!pp_run_start(&run, &scenario, def->seed, arena, error)) return fail_without_place(error);
    pp_events events = {.items = PP_ARENA_NEW(arena, pp_event, MOST_EVENTS),
                        .capacity = MOST_EVENTS};
    *shot = (pp_traced_shot){.weapon = weapon.name};
    return (events.items && play(&run, &weapon, &events) && join_events(shot, &events, arena)) ||
           pp_fail_memory(error);
}
