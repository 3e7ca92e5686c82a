// What a bot remembers for its whole squad: where enemies were, and where it has been.
#pragma once

#include "common/base/vec.h"

/// A place where an enemy was seen or heard.
typedef struct pp_lead {
    pp_vec3 at;
    /// 0 for a sound.
    int32_t body;
    /// 0 for an empty slot.
    int64_t noted_ms;
    /// It could not be reached or hurt, and is left alone until then.
    int64_t shunned_until_ms;
} pp_lead;

enum { PP_BOT_LEADS = 12, PP_BOT_TRAIL = 512 };

/// Empty when zeroed.
typedef struct pp_bot_memory {
    pp_lead leads[PP_BOT_LEADS];
    /// When each place or door was last passed, in seconds, by hash. A clash only misleads a bit.
    uint32_t trail[PP_BOT_TRAIL];
} pp_bot_memory;

pp_lead *pp_memory_note(pp_bot_memory *memory, int32_t body, pp_vec3 at, int64_t now_ms);

void pp_memory_forget(pp_bot_memory *memory, int32_t body);

/// The lead that is most worth following from `from`, or NULL.
pp_lead *pp_memory_best_lead(pp_bot_memory *memory, pp_vec3 from, int64_t now_ms);

/// A key of the trail. Places are squares of a few tiles on one storey.
uint64_t pp_trail_place(pp_vec3 at);
uint64_t pp_trail_door(int32_t wall);

void pp_trail_mark(pp_bot_memory *memory, uint64_t key, int64_t now_ms);

/// Seconds since it was marked, up to two minutes.
int32_t pp_trail_age(const pp_bot_memory *memory, uint64_t key, int64_t now_ms);
