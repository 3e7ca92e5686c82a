#include "tools/commands/commands.h"
#include "tools/film/film.h"
#include "tools/pages/page_server.h"

typedef struct settings {
    const char *file;
    pp_moment_span span;
    pp_page_options page;
} settings;

static const pp_option options[] = {
    {PP_REPLAY_FILE_OPTION(settings)},
    PP_SPAN_OPTIONS(settings),
    PP_PAGE_OPTIONS(settings),
};

static void answer_part(void *context, pp_exchange *exchange)
{
    const char *name = pp_exchange_query(exchange, "name");
    pp_json json = {0};
    pp_error error;
    if (pp_film_write_part(context, name ? name : "", &json, &error)) {
        pp_exchange_answer(exchange, 200, "text/plain; charset=utf-8", json.text, json.size);
        return;
    }
    pp_json_free(&json);
    pp_exchange_fail(exchange, error.code == PP_INVALID ? 404 : 503, "%s", error.message);
}

static int show(pp_film *film, const pp_cli_call *call)
{
    static const pp_page_route routes[] = {{"GET", "part", answer_part}};
    const pp_page_def page = {"replay", routes, PP_COUNT_OF(routes), film,
                              ((const settings *)call->settings)->page};
    pp_error error;
    return pp_page_serve(&page, &error) ? PP_EXIT_SUCCESS : pp_cli_fail(&error);
}

static int run(const pp_cli_call *call)
{
    const settings *given = call->settings;
    return pp_with_film(call, given->file, given->span, show);
}

const pp_cli_command pp_replay_view_command = {
    .name = "view",
    .summary = "watch it in a browser",
    .details = "Opens the viewer with a timeline, as any team saw the match or all-seeing. Click a "
               "shot for its explanation.",
    .example = "parapet replay view match.ppr",
    PP_OPTIONS(options, settings),
    .run = run,
};
