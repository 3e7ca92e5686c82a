#include "protocol/replay/compare.h"
#include "tools/commands/commands.h"
#include "tools/replay/file.h"

#include <inttypes.h>
#include <string.h>

typedef struct settings {
    const char *file, *other;
} settings;

static const pp_option options[] = {
    {PP_REPLAY_FILE_OPTION(settings)},
    {PP_OPTION("OTHER", PATH, settings, other), .positional = true, .required = true,
     .help = "the replay to compare it with"},
};

static bool compare_headers(const pp_replay_header *a, const pp_replay_header *b)
{
    const bool same_content = a->content.size == b->content.size &&
                              !memcmp(a->content.data, b->content.data, a->content.size);
    if (!same_content) puts("the maps or the rules differ");
    if (a->seed != b->seed)
        printf("the seeds differ: %" PRIu64 " and %" PRIu64 "\n", a->seed, b->seed);
    if (a->simulation != b->simulation)
        printf("the simulation versions differ: %d and %d\n", (int)a->simulation,
               (int)b->simulation);
    return same_content && a->seed == b->seed;
}

static bool next_tick(pp_replay_file *file)
{
    while (pp_replay_file_next(file) == PP_REPLAY_KEYFRAME) continue;
    return file->replay.last_step == PP_REPLAY_TICK;
}

/// Only the first difference of the hashes is told, and the search goes on for one that shows.
static bool compare_ticks(pp_replay_file *first, pp_replay_file *second)
{
    const pp_frame *a = &first->replay.frame, *b = &second->replay.frame;
    for (bool same = true;;) {
        const bool has_a = next_tick(first), has_b = next_tick(second);
        if (!has_a && !has_b) return same;
        if (!has_a || !has_b || a->ticks != b->ticks) {
            const bool in_a = has_a && (!has_b || a->ticks < b->ticks);
            printf("tick %" PRIu32 " is only in the %s\n", (in_a ? a : b)->ticks - 1,
                   in_a ? "first" : "second");
            return false;
        }
        pp_difference difference;
        if (!pp_frames_differ(a, "the first", b, "the second", PP_SHEET_SEATS, &difference))
            continue;
        if (same || difference.shows)
            printf("tick %" PRIu32 " differs: %s\n", a->ticks - 1, difference.text);
        if (difference.shows) return false;
        same = false;
    }
}

static int compare(pp_replay_file *second, const void *context)
{
    pp_replay_file *first = *(pp_replay_file *const *)context;
    second->next_progress_us = INT64_MAX;
    bool same = compare_headers(&first->replay.header, &second->replay.header);
    same &= compare_ticks(first, second);
    same &= pp_replay_file_conclude(first) == PP_EXIT_SUCCESS;
    same &= pp_replay_file_conclude(second) == PP_EXIT_SUCCESS;
    if (same) printf("the same for all %" PRIu32 " ticks\n", first->replay.frame.ticks);
    return same ? PP_EXIT_SUCCESS : PP_EXIT_FAILURE;
}

static int open_other(pp_replay_file *first, const void *context)
{
    return pp_with_replay(((const settings *)context)->other, compare, (const void *)&first);
}

static int run(const pp_cli_call *call)
{
    const settings *given = call->settings;
    return pp_with_replay(given->file, open_other, given);
}

const pp_cli_command pp_replay_diff_command = {
    .name = "diff",
    .summary = "find the first tick at which two replays differ",
    .details = "Compares two replays with no simulation, and names the first tick, body and field "
               "that differ. The exit status is 0 only if they are the same.",
    .example = "parapet replay diff before.ppr after.ppr",
    PP_OPTIONS(options, settings),
    .run = run,
};
