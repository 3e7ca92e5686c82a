#include "common/base/text.h"
#include "tools/commands/commands.h"
#include "tools/files.h"
#include "tools/film/export.h"

#include <string.h>

typedef struct settings {
    const char *file, *output;
    pp_moment_span span;
} settings;

static const pp_option options[] = {
    {PP_REPLAY_FILE_OPTION(settings)},
    {PP_OPTION("output", PATH, settings, output), .letter = 'o', .placeholder = "HTML",
     .help = "the file to write, or - for standard output; without it, FILE with .html for .ppr"},
    PP_SPAN_OPTIONS(settings),
};

/// NULL when out of memory.
static const char *path_beside(const char *replay, pp_arena *arena)
{
    size_t length = strlen(replay);
    if (length > 4 && strcmp(replay + length - 4, ".ppr") == 0) length -= 4;
    char *path = PP_ARENA_NEW(arena, char, length + sizeof ".html");
    if (path) snprintf(path, length + sizeof ".html", "%.*s.html", (int)length, replay);
    return path;
}

static bool save(const pp_cli_call *call, pp_bytes html, pp_error *error)
{
    const settings *given = call->settings;
    const char *path = given->output ? given->output : path_beside(given->file, call->arena);
    if (!path) return pp_fail_memory(error);
    if (pp_is_standard_output(path)) {
        fwrite(html.data, 1, html.size, stdout);
        return true;
    }
    if (!pp_save_file(path, html.data, html.size, error)) return false;
    fprintf(stderr, "wrote %s (%zu KB)\n", pp_safe(path).text, (html.size + 999) / 1000);
    return true;
}

static int export_film(pp_film *film, const pp_cli_call *call)
{
    pp_buffer html = {0};
    pp_error error;
    const bool saved =
        pp_film_export(film, &html, &error) && save(call, pp_buffer_bytes(&html), &error);
    pp_buffer_free(&html);
    return saved ? PP_EXIT_SUCCESS : pp_cli_fail(&error);
}

static int run(const pp_cli_call *call)
{
    const settings *given = call->settings;
    if (pp_is_same_file(given->file, given->output))
        return pp_cli_misuse(call, "--output: that is the replay itself; name another file");
    return pp_with_film(call, given->file, given->span, export_film);
}

const pp_cli_command pp_replay_html_command = {
    .name = "html",
    .summary = "write one web page that plays it",
    .details =
        "The page is that of `replay view`. It opens from disk and needs nothing else, so it "
        "can be sent to a friend. It shows every position, but does not hold the seed.",
    .example = "parapet replay html match.ppr\n"
               "parapet replay html match.ppr --from 1:30 --to 1:45 -o clip.html",
    PP_OPTIONS(options, settings),
    .run = run,
};
