#include "tools/commands/commands.h"
#include "tools/replay/story.h"

typedef struct settings {
    const char *file;
    int32_t shot;
} settings;

static const pp_option options[] = {
    {PP_REPLAY_FILE_OPTION(settings)},
    {PP_OPTION("shot", INT, settings, shot), .min = 1, .max = INT32_MAX, .required = true,
     .help =
         "its number; `parapet replay dump FILE --event fire --unit NAME` lists a player's shots"},
};

static int explain(pp_replay_file *file, const void *context)
{
    const settings *given = context;
    pp_error error;
    if (!pp_story_tell(&file->replay, (uint32_t)given->shot, &error))
        return pp_replay_file_fail(file, &error);
    return pp_replay_file_conclude(file);
}

static int run(const pp_cli_call *call)
{
    const settings *given = call->settings;
    return pp_with_replay(given->file, explain, given);
}

const pp_cli_command pp_replay_explain_command = {
    .name = "explain",
    .summary = "say why a shot hit or missed",
    .details = "Follows one shot in words: its muzzle, its rewind, each roll against cover, each "
               "ricochet, what made it miss and how near it came.",
    .example = "parapet replay explain duel.ppr --shot 3",
    PP_OPTIONS(options, settings),
    .run = run,
};
