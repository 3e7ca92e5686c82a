// Prints a hash of the world, and one of its events, for each tick of the busy match. Its bodies
// aim at what they see, so sight counts too. check.sh compares the output across compilers and
// CPUs.
#include "common/base/hash.h"
#include "server/sim/state.h"
#include "tests/scenes/busy.h"

#include <stdio.h>

enum { TICKS = 10000 };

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

static bool used_every_mechanic(const pp_stage *stage)
{
    bool all = stage->refused[PP_REFUSED_NO_PATH] > 0 && stage->refused[PP_REFUSED_COOLDOWN] > 0;
    for (int kind = 0; kind < PP_EVENT_KIND_COUNT; kind++) {
        if (stage->seen[kind] > 0) continue;
        fprintf(stderr, "the busy match had no \"%s\" event\n", pp_event_name((pp_event_kind)kind));
        all = false;
    }
    return all;
}

int main(void)
{
    bool complete = true;
    for (int movement = PP_MOVEMENT_FREE; movement <= PP_MOVEMENT_GRID; movement++) {
        pp_stage *stage = pp_busy_create(2 + (uint64_t)movement, (pp_movement)movement);
        for (int tick = 0; tick < TICKS; tick++) {
            pp_busy_step(stage);
            uint64_t events = PP_HASH_START;
            for (int32_t n = 0; n < stage->events.count; n++)
                events = hash_event(events, &stage->events.items[n]);
            printf("%s %d %016" PRIx64 " %016" PRIx64 "\n",
                   movement == PP_MOVEMENT_GRID ? "grid" : "free", tick,
                   pp_world_hash(stage->world), events);
        }
        complete &= used_every_mechanic(stage);
        pp_stage_destroy(stage);
    }
    return complete ? 0 : 1;
}
