// What a shard does for each request.
#include "server/core/control.h"
#include "server/host/threads/state.h"

#include <stdlib.h>

static pp_outcome run_out_of_memory(pp_errand *errand)
{
    pp_fail_memory(&errand->reason);
    return PP_OUTCOME_REFUSED;
}

static pp_outcome create(pp_errand *errand, pp_core *core, int64_t now_us)
{
    if (errand->match_count > 0) {
        pp_fail(&errand->reason, PP_INVALID, "a match of that name is running");
        return PP_OUTCOME_EXISTS;
    }
    pp_denial denial;
    if (!pp_core_start_match(core, now_us, errand->match, errand->map, errand->rules, &denial)) {
        pp_fail(&errand->reason, PP_INVALID, "%s", denial.why.message);
        return denial.rebuff == PP_REBUFF_UNKNOWN_CONTENT ? PP_OUTCOME_INVALID : PP_OUTCOME_REFUSED;
    }
    errand->match_count = pp_core_describe(core, errand->match, errand->matches);
    return PP_OUTCOME_DONE;
}

static pp_outcome inspect(pp_errand *errand, const pp_core *core)
{
    const int32_t count = errand->matches->players;
    errand->players = calloc((size_t)count + 1, sizeof *errand->players);
    if (!errand->players) return run_out_of_memory(errand);
    pp_core_list_players(core, errand->match, errand->players);
    errand->player_count = count;
    return PP_OUTCOME_DONE;
}

static pp_outcome kick(pp_errand *errand, pp_core *core)
{
    if (pp_core_kick(core, errand->match, errand->player)) return PP_OUTCOME_DONE;
    pp_fail(&errand->reason, PP_INVALID, "the match has no player %d", errand->player);
    return PP_OUTCOME_NOT_FOUND;
}

static pp_outcome run(pp_errand *errand, pp_core *core, int64_t now_us)
{
    const int32_t listed = errand->kind == PP_ERRAND_LIST ? pp_core_match_count(core) : 0;
    errand->matches = calloc((size_t)listed + 1, sizeof *errand->matches);
    if (!errand->matches) return run_out_of_memory(errand);
    if (errand->kind == PP_ERRAND_LIST) {
        pp_core_list(core, errand->matches);
        errand->match_count = listed;
        return PP_OUTCOME_DONE;
    }
    errand->match_count = pp_core_describe(core, errand->match, errand->matches);
    if (errand->kind == PP_ERRAND_CREATE) return create(errand, core, now_us);
    if (errand->match_count == 0) {
        pp_fail(&errand->reason, PP_INVALID, "there is no such match");
        return PP_OUTCOME_NOT_FOUND;
    }
    if (errand->kind == PP_ERRAND_INSPECT) return inspect(errand, core);
    if (errand->kind == PP_ERRAND_KICK) return kick(errand, core);
    pp_core_end_match(core, errand->match);
    return PP_OUTCOME_DONE;
}

void pp_errand_run(pp_errand *errand, pp_core *core, int64_t now_us)
{
    errand->outcome = run(errand, core, now_us);
}
