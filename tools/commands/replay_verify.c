#include "server/record/rerun.h"
#include "tools/commands/commands.h"
#include "tools/replay/file.h"

#include <inttypes.h>

typedef struct settings {
    const char *file;
} settings;

static const pp_option options[] = {{PP_REPLAY_FILE_OPTION(settings)}};

static bool simulate(pp_replay_file *file, pp_rerun *rerun, pp_error *error)
{
    while (!pp_replay_has_stopped(file->replay.last_step)) {
        if (!pp_rerun_step(rerun, error)) return false;
        pp_replay_file_show_progress(file);
    }
    return true;
}

static int verify(pp_replay_file *file, const void *context)
{
    (void)context;
    pp_replay *replay = &file->replay;
    pp_error error;
    pp_rerun rerun = {.replay = replay, .world = pp_replay_create_world(replay, &error)};
    const bool same = rerun.world && simulate(file, &rerun, &error);
    pp_rerun_free(&rerun);
    if (!same) return pp_replay_file_fail(file, &error);
    pp_replay_file_conclude(file);
    printf("verified %" PRIu32 " ticks (%s)%s\n", rerun.checked_ticks,
           pp_format_moment(rerun.checked_ticks, replay->rules.tick_rate).text,
           replay->missing_ticks > 0 ? ", but nothing proves what happened in the missing ones"
                                     : "");
    return replay->missing_ticks > 0 ? PP_EXIT_FAILURE : PP_EXIT_SUCCESS;
}

static int run(const pp_cli_call *call)
{
    return pp_with_replay(((const settings *)call->settings)->file, verify, NULL);
}

const pp_cli_command pp_replay_verify_command = {
    .name = "verify",
    .summary = "simulate it again, and check every tick",
    .details = "Simulates the recorded inputs, and checks each tick's hash, events and state. It "
               "names the first tick that differs, and fails. It needs the simulation version that "
               "made the file.",
    .example = "parapet replay verify duel.ppr",
    PP_OPTIONS(options, settings),
    .run = run,
};
