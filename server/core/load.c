#include "server/core/load.h"

/// One pause, however long, is not overload.
enum { WINDOW_MS = 1000, BAD_WINDOWS = 2 };

void pp_load_add(pp_core *core, int64_t late_us)
{
    pp_histogram_add(&core->census.tick_lateness, late_us);
    core->load.ticks++;
    core->load.late_us += late_us;
}

void pp_load_judge(pp_core *core)
{
    pp_load *load = &core->load;
    if (!pp_core_has_waited(core, load->since_us, WINDOW_MS)) return;
    const bool bad =
        core->def.overload_us > 0 && load->late_us > load->ticks * core->def.overload_us;
    const int32_t bad_windows = bad ? pp_min(load->bad_windows + 1, BAD_WINDOWS) : 0;
    *load = (pp_load){.since_us = core->now_us, .bad_windows = bad_windows};
    const bool overloaded = bad_windows == BAD_WINDOWS;
    if (overloaded == core->census.overloaded) return;
    core->census.overloaded = overloaded;
    if (overloaded)
        pp_log_write(&core->def.log, PP_LOG_WARNING, "overload_start", PP_LOG_NO_FIELDS,
                     "ticks keep running late, so new matches are refused");
    else
        pp_log_write(&core->def.log, PP_LOG_INFO, "overload_end", PP_LOG_NO_FIELDS,
                     "ticks are on time again, and new matches may start");
}
