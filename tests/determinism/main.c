// Prints a hash of the world, and one of its events, for each tick of the busy match. Its bodies
// aim at what they see, so sight counts too. check.sh compares the output across compilers and
// CPUs.
#include "common/base/hash.h"
#include "server/sim/state.h"
#include "tests/scenes/busy.h"

#include <stdio.h>

enum { TICKS = 10000, TICKS_IN_TURNS = 5000 };

static uint64_t hash_event(uint64_t hash, const pp_event *event)
{
    const int64_t fields[] = {
        event->kind,       event->unit,    event->target, event->killer,     event->shot,
        event->weapon,     event->wall,    event->zone,   event->player,     event->team,
        event->at.x,       event->at.y,    event->at.z,   event->velocity.x, event->velocity.y,
        event->velocity.z, event->heading, event->speed,  event->distance,   event->roll,
        event->damage,     event->steps,   event->reason};
    for (size_t n = 0; n < PP_COUNT_OF(fields); n++) hash = pp_hash_add(hash, (uint64_t)fields[n]);
    return hash;
}

/// Adds the counts of its events to `seen`, and destroys the stage.
static void play(pp_stage *stage, const char *name, int ticks, int64_t *seen, int64_t *refused)
{
    for (int tick = 0; tick < ticks; tick++) {
        pp_busy_step(stage);
        uint64_t events = PP_HASH_START;
        for (int32_t n = 0; n < stage->events.count; n++)
            events = hash_event(events, &stage->events.items[n]);
        printf("%s %d %016" PRIx64 " %016" PRIx64 "\n", name, tick, pp_world_hash(stage->world),
               events);
    }
    for (int kind = 0; kind < PP_EVENT_KIND_COUNT; kind++) seen[kind] += stage->seen[kind];
    for (int reason = 0; reason < PP_REFUSAL_COUNT; reason++)
        refused[reason] += stage->refused[reason];
    pp_stage_destroy(stage);
}

static bool uses_every_mechanic(pp_movement movement)
{
    const bool grid = movement == PP_MOVEMENT_GRID;
    const uint64_t seed = 2 + (uint64_t)movement;
    int64_t seen[PP_EVENT_KIND_COUNT] = {0}, refused[PP_REFUSAL_COUNT] = {0};
    play(pp_busy_create(seed, movement), grid ? "grid" : "free", TICKS, seen, refused);
    play(pp_busy_create_in_turns(seed, movement, grid ? PP_TURNS_BY_TEAM : PP_TURNS_BY_INITIATIVE),
         grid ? "teams" : "initiative", TICKS_IN_TURNS, seen, refused);
    bool all = refused[PP_REFUSED_NO_PATH] > 0 && refused[PP_REFUSED_COOLDOWN] > 0 &&
               refused[PP_REFUSED_NO_MOVE_POINTS] > 0;
    for (int kind = 0; kind < PP_EVENT_KIND_COUNT; kind++) {
        if (seen[kind] > 0) continue;
        fprintf(stderr, "the busy match had no \"%s\" event\n", pp_event_name((pp_event_kind)kind));
        all = false;
    }
    return all;
}

int main(void)
{
    const bool free_is_complete = uses_every_mechanic(PP_MOVEMENT_FREE);
    return uses_every_mechanic(PP_MOVEMENT_GRID) && free_is_complete ? 0 : 1;
}
