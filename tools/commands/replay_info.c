#include "common/base/text.h"
#include "tools/commands/commands.h"
#include "tools/output.h"
#include "tools/replay/roster.h"

#include <inttypes.h>
#include <time.h>

typedef struct settings {
    const char *file;
    bool json;
} settings;

static const pp_option options[] = {
    {PP_REPLAY_FILE_OPTION(settings)},
    {PP_OPTION("json", FLAG, settings, json), .help = "print one JSON object"},
};

static bool is_complete(const pp_replay *replay)
{
    return replay->last_step == PP_REPLAY_FINISHED && replay->missing_ticks == 0;
}

static pp_clock_text start_of(const pp_replay *replay)
{
    const time_t seconds = (time_t)replay->header.started;
    struct tm parts;
    pp_clock_text text = {""};
    if (seconds > 0 && gmtime_r(&seconds, &parts))
        strftime(text.text, sizeof text.text, "%FT%TZ", &parts);
    return text;
}

static void write_players(pp_json *json, const pp_roster *roster)
{
    pp_json_begin_array(json, "players");
    for (int32_t n = 0; n < roster->participant_count; n++) {
        const pp_participant *participant = &roster->participants[n];
        pp_json_begin_object(json, NULL);
        pp_participant_write(json, participant);
        pp_json_int(json, "joined", participant->joined_tick);
        if (participant->left) pp_json_int(json, "left", participant->left_tick);
        pp_json_end_object(json);
    }
    pp_json_end_array(json);
}

static void write_result(pp_json *json, const pp_replay *replay, const pp_roster *roster)
{
    pp_json_begin_object(json, "result");
    pp_json_begin_array(json, "rounds");
    for (int32_t n = 0; n < roster->round_count; n++) {
        const pp_round_result *round = &roster->rounds[n];
        pp_json_begin_object(json, NULL);
        pp_json_int(json, "round", round->round);
        pp_json_int(json, "tick", round->tick);
        pp_json_index(json, "winner", round->winner);
        pp_json_end_object(json);
    }
    pp_json_end_array(json);
    pp_json_begin_array(json, "scores");
    for (int32_t team = 0; team < replay->rules.teams; team++)
        pp_json_int(json, NULL, pp_frame_score(&replay->frame, team));
    pp_json_end_array(json);
    pp_json_end_object(json);
}

static int print_json(const pp_replay *replay, const pp_roster *roster)
{
    const pp_replay_header *header = &replay->header;
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, header->seed);
    pp_json json = {0};
    pp_json_begin_object(&json, NULL);
    pp_json_text(&json, "match", pp_replay_is_of_a_scenario(header) ? NULL : header->match);
    pp_json_text(&json, "map", replay->map.name);
    pp_json_text(&json, "started", header->started ? start_of(replay).text : NULL);
    pp_json_text(&json, "seed", seed);
    pp_json_int(&json, "format", header->format);
    pp_json_int(&json, "simulation", header->simulation);
    pp_json_text(&json, "program", header->program);
    pp_json_int(&json, "ticks", replay->frame.ticks);
    pp_json_int(&json, "tick_rate", replay->rules.tick_rate);
    pp_json_ratio(&json, "seconds", replay->frame.ticks, replay->rules.tick_rate);
    pp_json_bool(&json, "complete", is_complete(replay));
    pp_json_text(&json, "status", pp_replay_status(replay));
    pp_json_int(&json, "missing_ticks", replay->missing_ticks);
    write_players(&json, roster);
    write_result(&json, replay, roster);
    pp_json_end_line(&json);
    return pp_print_result(&json);
}

static void print_result(const pp_replay *replay, const pp_roster *roster)
{
    for (int32_t n = 0; n < roster->round_count; n++) {
        const pp_round_result *round = &roster->rounds[n];
        printf("result    round %d, at %s: ", (int)round->round,
               pp_format_moment(round->tick, replay->rules.tick_rate).text);
        printf(round->winner == PP_NONE ? "a draw\n" : "team %d won\n", (int)round->winner);
    }
    if (roster->round_count == 0) puts("result    no round has ended");
    fputs("scores   ", stdout);
    for (int32_t team = 0; team < replay->rules.teams; team++)
        printf("%s %d", team ? " :" : "", (int)pp_frame_score(&replay->frame, team));
    putchar('\n');
}

static void print_players(const pp_replay *replay, const pp_roster *roster)
{
    const int32_t rate = replay->rules.tick_rate;
    printf("players   %d\n", (int)roster->participant_count);
    for (int32_t n = 0; n < roster->participant_count; n++) {
        const pp_participant *who = &roster->participants[n];
        printf("  team %d  %s%s", (int)who->team, pp_safe(who->name).text,
               who->bot ? " (bot)" : "");
        if (who->player != PP_NONE)
            printf(", from %s", pp_format_moment(who->joined_tick, rate).text);
        if (who->left) printf(" to %s", pp_format_moment(who->left_tick, rate).text);
        putchar('\n');
    }
}

static void print_text(const pp_replay *replay, const pp_roster *roster)
{
    const pp_replay_header *header = &replay->header;
    printf("match     %s\n",
           pp_replay_is_of_a_scenario(header) ? "a scenario" : pp_safe(header->match).text);
    printf("map       %s\n", replay->map.name[0] ? pp_safe(replay->map.name).text : "unnamed");
    if (header->started) printf("started   %s\n", start_of(replay).text);
    printf("length    %s (%" PRIu32 " ticks at %d a second)\n",
           pp_format_moment(replay->frame.ticks, replay->rules.tick_rate).text, replay->frame.ticks,
           (int)replay->rules.tick_rate);
    printf("complete  %s%s\n", is_complete(replay) ? "yes" : "no: ",
           is_complete(replay) ? "" : pp_replay_status(replay));
    printf("versions  format %d, simulation %d, Parapet %s\n", (int)header->format,
           (int)header->simulation, pp_safe(header->program).text);
    printf("seed      %" PRIu64 "\n", header->seed);
    print_result(replay, roster);
    print_players(replay, roster);
}

static int describe(pp_replay_file *file, const void *context)
{
    const settings *given = context;
    pp_roster roster;
    pp_error error;
    if (!pp_roster_read(file, &roster, &error)) return pp_replay_file_fail(file, &error);
    if (!given->json)
        print_text(&file->replay, &roster);
    else if (print_json(&file->replay, &roster) != PP_EXIT_SUCCESS)
        return PP_EXIT_FAILURE;
    return pp_replay_file_conclude(file);
}

static int run(const pp_cli_call *call)
{
    const settings *given = call->settings;
    return pp_with_replay(given->file, describe, given);
}

const pp_cli_command pp_replay_info_command = {
    .name = "info",
    .summary = "players, length, versions and result",
    .details = "Reads the whole file, and says what it holds and whether it is complete.",
    .example = "parapet replay info duel.ppr --json",
    PP_OPTIONS(options, settings),
    .run = run,
};
