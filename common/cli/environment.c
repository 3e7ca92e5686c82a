// Options that come from the environment, where nothing else would show a mistyped name.
#include "common/cli/environment.h"

#include "common/base/text.h"

#include <ctype.h>
#include <string.h>

enum { MOST_SLIPS = 2 };

static const char prefix[] = "PARAPET_";

pp_variable_name pp_variable_of(const char *option)
{
    pp_variable_name name;
    snprintf(name.text, sizeof name.text, "%s%s", prefix, option);
    for (char *letter = name.text; *letter; letter++)
        *letter = (char)(*letter == '-' ? '_' : toupper((unsigned char)*letter));
    return name;
}

/// The option that a variable was likely meant for, or NULL if it is an option's or like none.
static const char *meant_by(const pp_cli_command *command, const char *variable)
{
    pp_variable_name typed;
    snprintf(typed.text, sizeof typed.text, "%s", variable + strlen(prefix));
    for (char *letter = typed.text; *letter; letter++)
        *letter = (char)(*letter == '_' ? '-' : tolower((unsigned char)*letter));
    pp_suggestion suggestion = {.typed = typed.text};
    for (size_t n = 0; n < command->option_count; n++) {
        const char *option = command->options[n].name;
        if (strcmp(pp_variable_of(option).text, variable) == 0) return NULL;
        pp_suggestion_offer(&suggestion, option);
    }
    // Stricter than for an argument: Kubernetes sets such names as PARAPET_SERVICE_PORT.
    const char *best = suggestion.best;
    return best && (suggestion.distance <= MOST_SLIPS || strstr(best, typed.text) == best) ? best
                                                                                           : NULL;
}

void pp_warn_of_mistyped_variables(const pp_cli_call *call, char *const *variables, FILE *stream)
{
    for (; *variables; variables++) {
        if (strncmp(*variables, prefix, strlen(prefix)) != 0) continue;
        pp_variable_name name;
        snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(*variables, "="), *variables);
        const char *meant = meant_by(call->command, name.text);
        if (meant)
            fprintf(stream, "%s: %s is no option, and is ignored; did you mean %s?\n", call->path,
                    pp_safe(name.text).text, pp_variable_of(meant).text);
    }
}
