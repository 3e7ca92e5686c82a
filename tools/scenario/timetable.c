#include "tools/scenario/timetable.h"

typedef struct pp_cue_run {
    int64_t tick;
    int32_t cue, done;
} pp_cue_run;

static bool is_sooner(const pp_cue_run *a, const pp_cue_run *b)
{
    return a->tick != b->tick ? a->tick < b->tick : a->cue < b->cue;
}

static void sink(pp_timetable *timetable, int32_t at)
{
    pp_cue_run *runs = timetable->runs;
    for (int32_t child; (child = 2 * at + 1) < timetable->run_count; at = child) {
        child += child + 1 < timetable->run_count && is_sooner(&runs[child + 1], &runs[child]);
        if (!is_sooner(&runs[child], &runs[at])) return;
        const pp_cue_run later = runs[at];
        runs[at] = runs[child];
        runs[child] = later;
    }
}

/// A run is worked out only when the one before was due, so its time cannot overflow.
static int64_t tick_of(const pp_scenario *scenario, const pp_cue *cue, int32_t done)
{
    if (!cue->has_every) return pp_scenario_tick(scenario, cue->time_ns) + done;
    return pp_scenario_tick(scenario, cue->time_ns + done * cue->every_ns);
}

bool pp_timetable_create(pp_timetable *timetable, const pp_scenario *scenario, pp_arena *arena)
{
    *timetable = (pp_timetable){scenario, PP_ARENA_NEW(arena, pp_cue_run, scenario->cue_count), 0};
    if (!timetable->runs) return false;
    for (int32_t n = 0; n < scenario->cue_count; n++)
        if (scenario->cues[n].repeat > 0)
            timetable->runs[timetable->run_count++] =
                (pp_cue_run){tick_of(scenario, &scenario->cues[n], 0), n, 0};
    for (int32_t n = timetable->run_count / 2; n >= 0; n--) sink(timetable, n);
    return true;
}

const pp_cue *pp_timetable_next(pp_timetable *timetable, uint32_t tick)
{
    pp_cue_run *first = timetable->runs;
    if (timetable->run_count == 0 || first->tick > tick) return NULL;
    const pp_cue *cue = &timetable->scenario->cues[first->cue];
    if (++first->done < cue->repeat)
        first->tick = tick_of(timetable->scenario, cue, first->done);
    else
        *first = timetable->runs[--timetable->run_count];
    sink(timetable, 0);
    return cue;
}

pp_order pp_cue_order(const pp_cue *cue, pp_id body)
{
    const bool has_storey = cue->goal.z != PP_NO_BOTTOM;
    return (pp_order){
        .body = body,
        .parts = cue->has_move * PP_ORDER_MOVE | cue->has_aim * PP_ORDER_AIM |
                 cue->has_pitch * PP_ORDER_PITCH | cue->jump * PP_ORDER_JUMP |
                 (cue->weapon != PP_NONE) * PP_ORDER_FIRE | cue->use * PP_ORDER_USE |
                 cue->has_goal * PP_ORDER_GOTO | has_storey * PP_ORDER_GOTO_Z |
                 (cue->watch_weapon != PP_NONE) * PP_ORDER_OVERWATCH |
                 cue->end_turn * PP_ORDER_END_TURN,
        .move = cue->move,
        .aim = pp_angle_from_degrees(cue->aim),
        .pitch = pp_angle_from_degrees(cue->pitch),
        .weapon = cue->weapon,
        .watch_weapon = cue->watch_weapon,
        .goal_i = pp_floor(cue->goal.x),
        .goal_j = pp_floor(cue->goal.y),
        .goal_z = has_storey ? cue->goal.z : 0,
    };
}
