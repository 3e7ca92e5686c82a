#include "common/base/text.h"
#include "server/core/event_room.h"
#include "tools/commands/commands.h"
#include "tools/files.h"
#include "tools/output.h"
#include "tools/scenario/recording.h"
#include "tools/scenario/transcript.h"

#include <stdlib.h>

typedef struct settings {
    const char *scenario, *record;
    bool trace;
    uint64_t seed;
} settings;

static const pp_option options[] = {
    {PP_OPTION("SCENARIO", PATH, settings, scenario), .positional = true, .required = true,
     .help = "a scenario file"},
    {PP_OPTION("trace", FLAG, settings, trace), .help = "print every unit after every tick"},
    {PP_OPTION("seed", UINT64, settings, seed), .help = "use this seed, not the scenario's"},
    {PP_OPTION("record", PATH, settings, record), .help = "write a replay too"},
};

/// What is not the run's own fault is the output's.
static int fail(const pp_run *run)
{
    if (run->fault.code == PP_OK) return pp_fail_output();
    fflush(stdout);
    fprintf(stderr, "%s\n", run->fault.message);
    return PP_EXIT_FAILURE;
}

static int play(pp_run *run, bool trace)
{
    pp_transcript transcript;
    pp_transcript_open(&transcript, &run->cast, stdout);
    bool ok = true;
    while (ok && !pp_run_is_over(run))
        ok = pp_run_step(run, &transcript.events) && pp_transcript_tick(&transcript, trace);
    ok = ok && pp_transcript_end(&transcript);
    pp_transcript_close(&transcript);
    return ok ? PP_EXIT_SUCCESS : fail(run);
}

/// A recording needs all of a tick's events at once, so the transcript gets them afterwards.
static bool record_tick(pp_run_recording *recording, const pp_events *events,
                        pp_transcript *transcript, pp_error *error)
{
    for (int32_t n = 0; n < events->count; n++)
        pp_events_add(&transcript->events, &events->items[n]);
    return pp_run_recording_add(recording, events, error);
}

static int play_and_record(pp_run *run, const settings *given)
{
    pp_transcript transcript;
    pp_transcript_open(&transcript, &run->cast, stdout);
    pp_run_recording recording;
    pp_events events = pp_growing_events();
    pp_error error;
    bool recorded = pp_run_recording_start(&recording, run, given->record, &error), printed = true;
    while (recorded && printed && !pp_run_is_over(run)) {
        if (!pp_run_step(run, &events)) break;
        recorded = record_tick(&recording, &events, &transcript, &error);
        printed = pp_transcript_tick(&transcript, given->trace);
    }
    recorded &= pp_run_recording_finish(&recording, recorded && printed, &error);
    printed = printed && run->fault.code == PP_OK && (!recorded || pp_transcript_end(&transcript));
    pp_transcript_close(&transcript);
    free(events.items);
    if (!recorded) pp_report_in(given->record, &error);
    return !recorded ? PP_EXIT_FAILURE : printed ? PP_EXIT_SUCCESS : fail(run);
}

/// Which of the run's files the recording would replace, or NULL.
static const char *file_at_risk(const settings *given, const pp_scenario *scenario)
{
    if (pp_is_same_file(given->record, given->scenario)) return "scenario";
    if (pp_is_same_file(given->record, scenario->map_path)) return "map";
    if (pp_is_same_file(given->record, scenario->rules_path)) return "rules";
    return pp_is_same_file(given->record, scenario->rules.script_path) ? "script" : NULL;
}

static void warn_of_a_late_cue(const char *path, const pp_scenario *scenario)
{
    const int64_t tick_count = pp_scenario_tick(scenario, scenario->duration_ns);
    for (int32_t n = 0; n < scenario->cue_count; n++) {
        if (pp_scenario_tick(scenario, scenario->cues[n].time_ns) < tick_count) continue;
        fprintf(stderr,
                "%s: script[%d].time: warning: the run ends before then; raise \"seconds\"\n",
                pp_safe(path).text, (int)n);
        return;
    }
}

static int simulate(const pp_cli_call *call)
{
    const settings *given = call->settings;
    if (pp_is_standard_output(given->record))
        return pp_cli_misuse(call, "--record: the events go to standard output; name a file");
    pp_scenario scenario;
    pp_run run;
    pp_error error;
    if (!pp_scenario_load(pp_reported_source(given->scenario), call->arena, &scenario, &error))
        return PP_EXIT_FAILURE;
    const char *at_risk = file_at_risk(given, &scenario);
    if (at_risk)
        return pp_cli_misuse(call, "--record would overwrite the %s; give another file", at_risk);
    warn_of_a_late_cue(given->scenario, &scenario);
    const uint64_t seed = pp_cli_given(call, "seed") ? given->seed : (uint64_t)scenario.seed;
    int status = PP_EXIT_FAILURE;
    if (pp_run_start(&run, &scenario, seed, call->arena, &error))
        status = given->record ? play_and_record(&run, given) : play(&run, given->trace);
    else
        pp_report_in(given->scenario, &error);
    pp_run_stop(&run);
    return status;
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
