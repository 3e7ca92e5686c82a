#include "server/record/rerun.h"

#include "common/base/text.h"
#include "protocol/replay/compare.h"
#include "protocol/replay/rows.h"
#include "server/record/capture.h"
#include "server/sim/state.h"
#include "server/sim/version.h"

#include <inttypes.h>
#include <string.h>

void pp_rerun_free(pp_rerun *rerun)
{
    pp_frame_free(&rerun->frame);
    pp_buffer_free(&rerun->rulings);
    pp_buffer_free(&rerun->orders);
    pp_buffer_free(&rerun->events);
    pp_buffer_free(&rerun->saved);
}

static bool compare(pp_rerun *rerun, const pp_input *input, const pp_events *events,
                    pp_error *error)
{
    const pp_frame *recorded = &rerun->replay->frame;
    pp_difference difference;
    pp_frame_capture(&rerun->frame, rerun->world, input, events);
    if (rerun->frame.failed) return pp_fail_memory(error);
    if (!pp_frames_differ(recorded, "the file", &rerun->frame, "the simulation", PP_SHEET_ROLES,
                          &difference))
        return true;
    return pp_fail(error, PP_INVALID, "%s %" PRIu32 " differs: %s",
                   input ? "tick" : "the keyframe before tick", recorded->ticks - (input != NULL),
                   difference.text);
}

static bool run_tick(pp_rerun *rerun, pp_error *error)
{
    const pp_frame *frame = &rerun->replay->frame;
    // One more event than the file has shows that there are too many.
    const int32_t room = frame->events.count + 1;
    if (!pp_buffer_reserve(&rerun->rulings, (size_t)frame->rulings.count * sizeof(pp_ruling)) ||
        !pp_buffer_reserve(&rerun->orders, (size_t)frame->orders.count * sizeof(pp_order)) ||
        !pp_buffer_reserve(&rerun->events, (size_t)room * sizeof(pp_event)))
        return pp_fail_memory(error);
    pp_ruling *rulings = (void *)rerun->rulings.data;
    pp_order *orders = (void *)rerun->orders.data;
    for (int32_t n = 0; n < frame->rulings.count; n++)
        rulings[n] = pp_ruling_of_row(&frame->rulings.rows[n]);
    for (int32_t n = 0; n < frame->orders.count; n++)
        orders[n] = pp_order_of_row(&frame->orders.rows[n]);
    const pp_input input = {rulings, orders, frame->rulings.count, frame->orders.count};
    pp_events events = {.items = (void *)rerun->events.data,
                        .capacity = pp_min(room, PP_MAX_LISTED)};
    pp_world_step(rerun->world, &input, &events);
    if (!compare(rerun, &input, &events, error)) return false;
    rerun->checked_ticks++;
    return true;
}

static bool check_keyframe(pp_rerun *rerun, pp_error *error)
{
    const pp_bytes saved = rerun->replay->saved_world;
    const uint32_t tick = rerun->replay->frame.ticks;
    const bool loads = rerun->world->tick != tick || (tick == 0 && rerun->trusts_the_start);
    if (loads && !pp_world_load(rerun->world, saved.data, saved.size, error))
        return pp_fail_within(error, "the keyframe before tick %" PRIu32, tick);
    if (!compare(rerun, NULL, NULL, error)) return false;
    if (!pp_buffer_reserve(&rerun->saved, saved.size)) return pp_fail_memory(error);
    if (rerun->world->tick == tick &&
        pp_world_save(rerun->world, rerun->saved.data, saved.size) == saved.size &&
        memcmp(rerun->saved.data, saved.data, saved.size) == 0)
        return true;
    return pp_fail(error, PP_INVALID, "the keyframe before tick %" PRIu32 " holds another world",
                   tick);
}

bool pp_rerun_step(pp_rerun *rerun, pp_error *error)
{
    const pp_replay_header *header = &rerun->replay->header;
    if (header->simulation != PP_SIMULATION_VERSION)
        return pp_fail(
            error, PP_WRONG_VERSION,
            "it needs simulation version %d, as in Parapet %s; this build has version %d",
            (int)header->simulation, pp_safe(header->program).text, PP_SIMULATION_VERSION);
    switch (pp_replay_next(rerun->replay)) {
    case PP_REPLAY_TICK: return run_tick(rerun, error);
    case PP_REPLAY_KEYFRAME: return check_keyframe(rerun, error);
    case PP_REPLAY_DAMAGED: *error = rerun->replay->fault; return false;
    default: return true;
    }
}

bool pp_rerun_to_end(pp_rerun *rerun, pp_error *error)
{
    do {
        if (!pp_rerun_step(rerun, error)) return false;
    } while (!pp_replay_has_stopped(rerun->replay->last_step));
    return true;
}
