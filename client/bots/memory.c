#include "client/bots/memory.h"

#include "common/base/hash.h"

#include <stddef.h>

enum {
    LEAD_LIFE_MS = 15000,
    /// Sounds this close together are one lead.
    SAME_SOUND = 5 * PP_ONE,
    /// A lead that is a second older counts as this much further away.
    DRIFT_PER_SECOND = 2 * PP_ONE,
    TRAIL_SECONDS = 120,
};

static pp_lead *slot_for(pp_bot_memory *memory, int32_t body, pp_vec3 at)
{
    pp_lead *oldest = memory->leads;
    for (pp_lead *lead = memory->leads; lead < memory->leads + PP_BOT_LEADS; lead++) {
        const bool near =
            pp_distance_squared(pp_plan(lead->at), pp_plan(at)) < pp_square(SAME_SOUND);
        if (lead->noted_ms != 0 && lead->body == body && (body != 0 || near)) return lead;
        if (lead->noted_ms < oldest->noted_ms) oldest = lead;
    }
    *oldest = (pp_lead){.body = body};
    return oldest;
}

pp_lead *pp_memory_note(pp_bot_memory *memory, int32_t body, pp_vec3 at, int64_t now_ms)
{
    pp_lead *lead = slot_for(memory, body, at);
    lead->at = at;
    lead->noted_ms = now_ms;
    return lead;
}

void pp_memory_forget(pp_bot_memory *memory, int32_t body)
{
    for (int32_t n = 0; n < PP_BOT_LEADS && body != 0; n++)
        if (memory->leads[n].body == body) memory->leads[n] = (pp_lead){0};
}

pp_lead *pp_memory_best_lead(pp_bot_memory *memory, pp_vec3 from, int64_t now_ms)
{
    pp_lead *best = NULL;
    int64_t least = INT64_MAX;
    for (pp_lead *lead = memory->leads; lead < memory->leads + PP_BOT_LEADS; lead++) {
        const int64_t age_ms = now_ms - lead->noted_ms;
        if (age_ms > LEAD_LIFE_MS || now_ms < lead->shunned_until_ms) continue;
        const int64_t distance = pp_length2(pp_sub2(pp_plan(lead->at), pp_plan(from))) +
                                 age_ms * DRIFT_PER_SECOND / 1000 + (lead->body ? 0 : SAME_SOUND);
        if (distance >= least) continue;
        least = distance;
        best = lead;
    }
    return best;
}

uint64_t pp_trail_place(pp_vec3 at)
{
    const uint64_t column = pp_hash_add(PP_HASH_START, (uint64_t)(pp_floor(at.x) >> 2));
    const uint64_t square = pp_hash_add(column, (uint64_t)(pp_floor(at.y) >> 2));
    return pp_hash_add(square, (uint64_t)((pp_floor(at.z) + 1) >> 1));
}

uint64_t pp_trail_door(int32_t wall)
{
    return pp_hash_add(~PP_HASH_START, (uint64_t)wall);
}

void pp_trail_mark(pp_bot_memory *memory, uint64_t key, int64_t now_ms)
{
    memory->trail[key % PP_BOT_TRAIL] = (uint32_t)(now_ms / 1000);
}

int32_t pp_trail_age(const pp_bot_memory *memory, uint64_t key, int64_t now_ms)
{
    return (int32_t)pp_min64(now_ms / 1000 - memory->trail[key % PP_BOT_TRAIL], TRAIL_SECONDS);
}
