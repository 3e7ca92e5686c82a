#include "common/cli/label.h"

#include <string.h>

static void append(pp_cli_label *to, const char *text)
{
    const size_t used = strlen(to->text);
    snprintf(to->text + used, sizeof to->text - used, "%s", text);
}

static void append_placeholder(pp_cli_label *to, const pp_option *option)
{
    static const char *const by_type[] = {
        [PP_OPTION_INT] = "N",     [PP_OPTION_UINT64] = "N",  [PP_OPTION_REAL] = "X",
        [PP_OPTION_TEXT] = "TEXT", [PP_OPTION_PATH] = "FILE", [PP_OPTION_LIST] = "TEXT"};
    if (option->placeholder || option->type != PP_OPTION_CHOICE) {
        append(to, " ");
        append(to, option->placeholder ? option->placeholder : by_type[option->type]);
        return;
    }
    for (size_t n = 0; option->choices[n]; n++) {
        append(to, n ? "|" : " ");
        append(to, option->choices[n]);
    }
}

pp_cli_label pp_option_label(const pp_option *option, bool with_letter)
{
    pp_cli_label made = {{0}};
    if (option->letter && with_letter)
        snprintf(made.text, sizeof made.text, "-%c, ", option->letter);
    if (!option->positional) append(&made, "--");
    append(&made, option->name);
    if (!option->positional && option->type != PP_OPTION_FLAG) append_placeholder(&made, option);
    if (option->type == PP_OPTION_LIST) append(&made, "...");
    return made;
}

static void append_range(pp_cli_label *to, const pp_option *option)
{
    if (option->type != PP_OPTION_INT && option->type != PP_OPTION_REAL) return;
    char range[64];
    snprintf(range, sizeof range, " (%.10g to %.10g)", option->min, option->max);
    append(to, range);
}

pp_cli_label pp_option_description(const pp_option *option)
{
    pp_cli_label made = {{0}};
    append(&made, option->help);
    append_range(&made, option);
    if (!option->fallback) return made;
    append(&made, " [");
    append(&made, option->fallback);
    append(&made, "]");
    return made;
}

pp_cli_label pp_command_arguments(const pp_cli_command *command)
{
    pp_cli_label made = {{0}};
    bool has_optional = false;
    if (command->commands) append(&made, " COMMAND [ARGUMENTS]");
    for (size_t n = 0; n < command->option_count; n++) {
        const pp_option *option = &command->options[n];
        if (!option->positional && !option->required) {
            has_optional = true;
            continue;
        }
        append(&made, option->required ? " " : " [");
        append(&made, pp_option_label(option, false).text);
        if (!option->required) append(&made, "]");
    }
    if (has_optional) append(&made, " [OPTIONS]");
    return made;
}
