#include "server/sim/trial.h"

#include "server/sim/bodies.h"
#include "server/sim/phases.h"

enum {
    MOST_SAMPLES = 2048,
    /// In events, and in ticks of a slash or a burst.
    MOST_WORK = 8192,
    EVENT_ROOM = 16,
};

typedef struct tally {
    pp_id target;
    pp_trial_result result;
    int32_t work;
    bool hit, rolled;
} tally;

pp_world *pp_trial_create(const pp_world_def *like, pp_arena *arena)
{
    // Not the match's seed: its rolls are secret.
    const pp_world_def def = {like->level, 0, like->max_bodies, PP_MAX_COPIES};
    return pp_world_create(&def, arena);
}

void pp_trial_clear(pp_world *trial)
{
    while (trial->body_extent > 0) pp_crowd_remove(&trial->workings->crowd, --trial->body_extent);
    pp_wall_states_reset(trial->def.level, trial->walls);
}

pp_body *pp_trial_place(pp_world *trial, int32_t type, int32_t team, pp_vec3 at, bool grounded)
{
    const int32_t slot = trial->body_extent++;
    pp_body *body = &trial->bodies[slot];
    *body = (pp_body){.id = pp_id_after(0, slot),
                      .birth = (uint32_t)slot,
                      .type = type,
                      .team = team,
                      .player = PP_NONE,
                      .motion = {.at = at, .grounded = grounded, .stride.node = PP_NONE},
                      .hp = 1};
    trial->workings->doings[slot] = (pp_doings){0};
    pp_body_join_crowd(trial, body);
    return body;
}

static void count_events(pp_events *events, void *context)
{
    tally *counts = context;
    for (const pp_event *event = events->items; event < events->items + events->count; event++) {
        counts->rolled |= event->kind == PP_EVENT_COVER || event->kind == PP_EVENT_RICOCHET;
        if (event->kind != PP_EVENT_HIT || event->target != counts->target) continue;
        counts->hit = true;
        counts->result.damage += event->damage;
    }
    counts->work += events->count;
    events->count = 0;
}

static void fire_once(pp_world *trial, const pp_body *shooter, tally *counts)
{
    pp_workings *workings = trial->workings;
    counts->hit = false;
    workings->doings[pp_slot_of(trial, shooter)].triggers = 1;
    do {
        pp_attacks_launch(trial);
        workings->doings[pp_slot_of(trial, shooter)].triggers = 0;
        counts->work += workings->live_shots - trial->bullet_count;
        pp_slashes_advance(trial);
        pp_bullets_finish(trial);
        count_events(workings->events, counts);
    } while (workings->live_shots > 0 && counts->work < 2 * MOST_WORK);
    pp_shots_clear(trial);
    counts->result.samples++;
    counts->result.hits += counts->hit;
}

pp_trial_result pp_trial_fire(pp_world *trial, pp_body *shooter, int32_t weapon, pp_id target)
{
    const pp_level *level = trial->def.level;
    // A trial plans no paths, so these are free to hold the walls as they were.
    pp_wall_state *unworn = trial->workings->believed_walls;
    tally counts = {.target = target, .rolled = trial->rules->weapons[weapon].spread > 0};
    pp_event room[EVENT_ROOM];
    pp_events events = {
        .items = room, .capacity = EVENT_ROOM, .make_room = count_events, .context = &counts};
    trial->workings->events = &events;
    shooter->arms = (pp_arms){{(int16_t)weapon}, 1};
    pp_wall_states_copy(level, unworn, trial->walls);
    do {
        fire_once(trial, shooter, &counts);
        pp_wall_states_copy(level, trial->walls, unworn);
        counts.work += (level->changing_wall_count + trial->body_extent) / 64;
    } while (counts.rolled && counts.result.samples < MOST_SAMPLES && counts.work < MOST_WORK);
    trial->workings->events = NULL;
    return counts.result;
}
