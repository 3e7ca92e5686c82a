#include "common/base/text.h"
#include "tools/commands/commands.h"
#include "tools/output.h"
#include "tools/replay/roster.h"

#include <inttypes.h>

typedef struct settings {
    const char *file;
    bool json;
} settings;

static const pp_option options[] = {
    {PP_REPLAY_FILE_OPTION(settings)},
    {PP_OPTION("json", FLAG, settings, json), .help = "print one JSON object, not a table"},
};

static void write_participant(pp_json *json, const pp_participant *who)
{
    pp_json_begin_object(json, NULL);
    pp_participant_write(json, who);
    pp_json_int(json, "shots", who->shots);
    pp_json_int(json, "hits", who->hits);
    if (who->shots > 0)
        pp_json_real(json, "accuracy", (double)who->hits / (double)who->shots);
    else
        pp_json_null(json, "accuracy");
    pp_json_int(json, "damage", who->damage);
    pp_json_int(json, "damage_taken", who->damage_taken);
    pp_json_int(json, "kills", who->kills);
    pp_json_int(json, "deaths", who->deaths);
    pp_json_end_object(json);
}

static int print_json(const pp_roster *roster)
{
    pp_json json = {0};
    pp_json_begin_object(&json, NULL);
    pp_json_begin_array(&json, "players");
    for (int32_t n = 0; n < roster->participant_count; n++)
        write_participant(&json, &roster->participants[n]);
    pp_json_end_array(&json);
    pp_json_end_line(&json);
    return pp_print_result(&json);
}

/// The name comes last, so that its width cannot upset the columns.
static void print_table(const pp_roster *roster)
{
    puts("team   shots    hits  accuracy    damage     taken  kills  deaths  player");
    for (int32_t n = 0; n < roster->participant_count; n++) {
        const pp_participant *who = &roster->participants[n];
        char accuracy[16] = "-";
        if (who->shots > 0)
            snprintf(accuracy, sizeof accuracy, "%.1f%%",
                     100.0 * (double)who->hits / (double)who->shots);
        printf("%4d %7" PRId64 " %7" PRId64 " %9s %9" PRId64 " %9" PRId64 " %6" PRId64 " %7" PRId64
               "  %s\n",
               (int)who->team, who->shots, who->hits, accuracy, who->damage, who->damage_taken,
               who->kills, who->deaths, pp_safe(who->name).text);
    }
}

static int tally(pp_replay_file *file, const void *context)
{
    const settings *given = context;
    pp_roster roster;
    pp_error error;
    if (!pp_roster_read(file, &roster, &error)) return pp_replay_file_fail(file, &error);
    if (!given->json)
        print_table(&roster);
    else if (print_json(&roster) != PP_EXIT_SUCCESS)
        return PP_EXIT_FAILURE;
    return pp_replay_file_conclude(file);
}

static int run(const pp_cli_call *call)
{
    const settings *given = call->settings;
    return pp_with_replay(given->file, tally, given);
}

const pp_cli_command pp_replay_stats_command = {
    .name = "stats",
    .summary = "accuracy, damage and kills for each player",
    .details = "Sums up all rounds for each player, or for each unit of a scenario. Accuracy is "
               "the share of shots that hit a body.",
    .example = "parapet replay stats duel.ppr",
    PP_OPTIONS(options, settings),
    .run = run,
};
