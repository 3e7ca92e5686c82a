#include "tools/commands/commands.h"
#include "tools/files.h"
#include "tools/scenario/run.h"
#include "tools/scenario/transcript.h"

typedef struct settings {
    const char *scenario;
    bool trace;
    uint64_t seed;
} settings;

static const pp_option options[] = {
    {PP_OPTION("SCENARIO", PATH, settings, scenario), .positional = true, .required = true,
     .help = "a scenario file"},
    {PP_OPTION("trace", FLAG, settings, trace), .help = "print every unit after every tick"},
    {PP_OPTION("seed", UINT64, settings, seed), .help = "use this seed, not the scenario's"},
};

static int play(pp_run *run, bool trace)
{
    pp_transcript transcript;
    pp_transcript_open(&transcript, &run->cast, stdout);
    bool ok = true;
    while (ok && !pp_run_is_over(run))
        ok = pp_run_step(run, &transcript.events) && pp_transcript_tick(&transcript, trace);
    ok = ok && pp_transcript_end(&transcript);
    pp_transcript_close(&transcript);
    return ok ? PP_EXIT_SUCCESS : pp_fail_output();
}

static int simulate(const pp_cli_call *call)
{
    const settings *given = call->settings;
    pp_scenario scenario;
    pp_run run;
    pp_error error;
    if (!pp_scenario_load(pp_reported_source(given->scenario), call->arena, &scenario, &error))
        return PP_EXIT_FAILURE;
    const uint64_t seed = pp_cli_given(call, "seed") ? given->seed : (uint64_t)scenario.seed;
    if (pp_run_start(&run, &scenario, seed, call->arena, &error)) return play(&run, given->trace);
    pp_report_in(given->scenario, &error);
    return PP_EXIT_FAILURE;
}

const pp_cli_command pp_sim_command = {
    .name = "sim",
    .summary = "run a scenario and print what happens",
    .details = "Runs a scenario with no network and no clock, and prints each event as a line of "
               "JSON. The last line has every unit and a hash of the world.",
    .example = "parapet sim examples/deathmatch/duel.json --seed 7",
    PP_OPTIONS(options, settings),
    .run = simulate,
};
