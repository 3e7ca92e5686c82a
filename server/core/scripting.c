#include "server/core/scripting.h"

#include "server/core/match.h"

#include <string.h>

static void log_line(void *context, const char *line)
{
    const pp_match *match = context;
    pp_log_write(&match->core->def.log, PP_LOG_INFO, "script_print",
                 PP_LOG_FIELDS(PP_LOG_TEXT("match", match->name), PP_LOG_TEXT("text", line)),
                 "[%s] script: %s", match->name, line);
}

bool pp_scripting_start(pp_match *match)
{
    if (!pp_match_rules(match)->script[0]) return true;
    match->script = pp_script_create(&(pp_script_def){
        .source = match->game->script, .world = match->world, .print = log_line, .context = match});
    if (match->script) pp_referee_appoint(match->referee, pp_script_official(match->script));
    return match->script != NULL;
}

bool pp_scripting_resume(pp_match *match, const pp_replay *replay, pp_error *error)
{
    if (!match->script != !replay->header.script.data)
        return pp_fail(error, PP_INVALID, "its script and its rules do not go together");
    if (!match->script) return true;
    const pp_script_source offered = match->game->script;
    pp_script_source source = {offered.path, replay->header.script};
    const bool is_current = offered.text.data && offered.text.size == source.text.size &&
                            (source.text.size == 0 ||
                             memcmp(offered.text.data, source.text.data, source.text.size) == 0);
    if (!is_current) source.path = pp_match_rules(match)->script;
    if (!pp_script_resume(match->script, source, pp_buffer_bytes(&replay->saved_script), error))
        return false;
    if (!is_current)
        pp_log_write(&match->core->def.log, PP_LOG_INFO, "script_kept",
                     PP_LOG_FIELDS(PP_LOG_TEXT("match", match->name)),
                     "[%s] the script has changed; this match keeps the one that it began with",
                     match->name);
    return true;
}

void pp_scripting_end_match(pp_match *match)
{
    const char *fault = pp_referee_fault(match->referee)->message;
    pp_log_write(&match->core->def.log, PP_LOG_ERROR, "script_fault",
                 PP_LOG_FIELDS(PP_LOG_TEXT("match", match->name), PP_LOG_TEXT("reason", fault)),
                 "[%s] %s", match->name, fault);
    // Clients learn neither the server's paths nor what the script knows.
    pp_match_end(match, "failed", "the match's script failed; the server's log says why");
}
