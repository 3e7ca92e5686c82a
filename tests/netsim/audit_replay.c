#include "tests/netsim/audit_replay.h"

#include "server/sim/state.h"

/// Taken ahead, so that the audit of the heap does not see the tape grow.
enum { TAPE_BYTES = 16 * 1024 * 1024 };

static void note_tick(void *context, const pp_tick_report *report)
{
    pp_replay_audit *audit = context;
    audit->ticks = report->world->tick;
    audit->hash = pp_world_hash(report->world);
}

static void prepare(void *context, pp_rig *rig)
{
    pp_replay_audit *audit = context;
    pp_buffer_reserve(&audit->tape.bytes, TAPE_BYTES);
    rig->def.store = (pp_replay_store){pp_take_open, &audit->tape};
    rig->def.on_tick = note_tick;
    rig->def.context = audit;
}

static bool judge(void *context, pp_error *error)
{
    pp_replay_audit *audit = context;
    const pp_verdict verdict = pp_take_verify_from_its_start(pp_buffer_bytes(&audit->tape.bytes));
    pp_tape_free(&audit->tape);
    if (!verdict.sound) return pp_fail(error, PP_INVALID, "its replay: %s", verdict.error.message);
    return (verdict.finished && verdict.checked_ticks == audit->ticks &&
            verdict.hash == audit->hash) ||
           pp_fail(error, PP_INVALID, "its replay has %u of its %u ticks, or another ending",
                   (unsigned)verdict.checked_ticks, (unsigned)audit->ticks);
}

pp_netsim_observer pp_replay_audit_observer(pp_replay_audit *audit)
{
    return (pp_netsim_observer){prepare, judge, audit};
}
