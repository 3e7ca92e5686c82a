#include "tools/commands/commands.h"
#include "tools/output.h"
#include "tools/replay/dump.h"
#include "tools/replay/file.h"

#include <string.h>
#include <unistd.h>

typedef struct settings {
    const char *file;
    pp_moment_span span;
    pp_text_list events, units;
    bool trace;
} settings;

static const pp_option options[] = {
    {PP_REPLAY_FILE_OPTION(settings)},
    {PP_OPTION("trace", FLAG, settings, trace), .help = "print every unit after every tick"},
    PP_SPAN_OPTIONS(settings),
    {PP_OPTION("event", LIST, settings, events), .placeholder = "KIND",
     .help = "print only these kinds of line, such as hit,death"},
    {PP_OPTION("unit", LIST, settings, units), .placeholder = "NAME",
     .help = "print only what involves this unit or player"},
};

static bool want_kind(pp_dump *dump, const char *name, size_t length, pp_error *error)
{
    const pp_safe_text typed = pp_safe_bytes(name, length);
    pp_suggestion suggestion = {.typed = typed.text};
    for (int kind = 0; kind < PP_LINE_KIND_COUNT; kind++) {
        if (pp_text_equal_folded(typed.text, pp_line_kind_name(kind)))
            return dump->wanted[kind] = true;
        pp_suggestion_offer(&suggestion, pp_line_kind_name(kind));
    }
    return pp_fail(error, PP_INVALID, "--event: there is no kind \"%s\"; try %s", typed.text,
                   suggestion.best ? suggestion.best
                                   : "fire, cover, ricochet, impact, hit, death, state or end");
}

static bool choose_kinds(pp_dump *dump, const settings *given, pp_error *error)
{
    for (int kind = 0; kind < PP_LINE_KIND_COUNT; kind++)
        dump->wanted[kind] = kind == PP_LINE_STATE ? given->trace : given->events.count == 0;
    for (int32_t n = 0; n < given->events.count; n++)
        for (const char *name = given->events.items[n];; name++) {
            const size_t length = strcspn(name, ",");
            if (!want_kind(dump, name, length, error)) return false;
            name += length;
            if (*name == '\0') break;
        }
    return true;
}

static int print_lines(pp_replay_file *file, pp_dump *dump, pp_tick_span span)
{
    pp_replay *replay = &file->replay;
    const pp_frame *frame = &replay->frame;
    pp_error error;
    pp_replay_seek_keyframe(replay, span.first);
    while (!pp_replay_has_stopped(pp_replay_file_next(file)) &&
           frame->ticks <= (uint64_t)span.last + 1) {
        if (replay->last_step != PP_REPLAY_TICK || frame->ticks <= span.first) {
            pp_dump_skip(dump);
            continue;
        }
        if (!pp_dump_tick(dump, &error)) return pp_replay_file_fail(file, &error);
        if (!pp_json_flush(&dump->json, stdout)) return pp_fail_output();
    }
    const bool ends = replay->last_step == PP_REPLAY_FINISHED && replay->has_frame &&
                      frame->ticks >= span.first && frame->ticks <= span.last;
    if (ends && !pp_dump_end(dump, &error)) return pp_replay_file_fail(file, &error);
    if (!pp_json_flush(&dump->json, stdout)) return pp_fail_output();
    if (dump->units.count > 0 && !dump->found_a_unit)
        fprintf(stderr, "no line involves a unit or a player called \"%s\"\n",
                pp_safe(dump->units.items[0]).text);
    return pp_replay_file_conclude(file);
}

static int dump_file(pp_replay_file *file, const void *context)
{
    const pp_cli_call *call = context;
    const settings *given = call->settings;
    pp_dump dump = {.replay = &file->replay, .units = given->units};
    pp_tick_span span;
    pp_error error;
    if (!choose_kinds(&dump, given, &error) ||
        !pp_parse_span(given->span, file->replay.rules.tick_rate, &span, &error))
        return pp_cli_misuse(call, "%s", error.message);
    if (isatty(STDOUT_FILENO)) file->next_progress_us = INT64_MAX;
    const int status = print_lines(file, &dump, span);
    pp_dump_free(&dump);
    return status;
}

static int run(const pp_cli_call *call)
{
    return pp_with_replay(((const settings *)call->settings)->file, dump_file, call);
}

const pp_cli_command pp_replay_dump_command = {
    .name = "dump",
    .summary = "print what happened, as JSON Lines",
    .details =
        "Prints the same lines as `parapet sim`, from what was recorded and with no simulation.",
    .example = "parapet replay dump match.ppr --from 1:30 --to 1:45 --event hit,death --unit Ada",
    PP_OPTIONS(options, settings),
    .run = run,
};
