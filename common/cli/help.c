#include "common/cli/cli.h"

#include <string.h>

enum { WIDTH = 96, HELP_COLUMN = 28 };

typedef struct label {
    char text[128];
} label;

static void append(label *to, const char *text)
{
    const size_t used = strlen(to->text);
    snprintf(to->text + used, sizeof to->text - used, "%s", text);
}

static void append_placeholder(label *to, const pp_option *option)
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

static label label_of(const pp_option *option, bool with_letter)
{
    label made = {{0}};
    if (option->letter && with_letter)
        snprintf(made.text, sizeof made.text, "-%c, ", option->letter);
    if (!option->positional) append(&made, "--");
    append(&made, option->name);
    if (!option->positional && option->type != PP_OPTION_FLAG) append_placeholder(&made, option);
    if (option->type == PP_OPTION_LIST) append(&made, "...");
    return made;
}

/// Continues a line that has reached `indent`, and ends it.
static void print_wrapped(FILE *stream, const char *text, int indent)
{
    for (int column = indent; *text;) {
        const int size = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + size > WIDTH)
            column = fprintf(stream, "\n%*s", indent, "") - 1;
        column += fprintf(stream, "%s%.*s", column > indent ? " " : "", size, text);
        text += size;
        if (*text == '\n') column = fprintf(stream, "\n%*s", indent, "") - 1;
        if (*text) text++;
    }
    fputc('\n', stream);
}

static void print_row(FILE *stream, const char *name, const char *help, int column)
{
    int used = fprintf(stream, "  %s", name);
    if (used + 2 > column) used = fprintf(stream, "\n") - 1;
    fprintf(stream, "%*s", column - used, "");
    print_wrapped(stream, help, column);
}

static void print_usage(const pp_cli_call *call, FILE *stream)
{
    const pp_cli_command *command = call->command;
    bool has_optional = false;
    fprintf(stream, "usage: %s%s", call->path, command->commands ? " COMMAND [ARGUMENTS]" : "");
    for (size_t n = 0; n < command->option_count; n++) {
        const pp_option *option = &command->options[n];
        if (option->positional || option->required)
            fprintf(stream, option->required ? " %s" : " [%s]", label_of(option, false).text);
        else
            has_optional = true;
    }
    fputs(has_optional ? " [OPTIONS]\n\n" : "\n\n", stream);
}

static void print_options(const pp_cli_command *command, FILE *stream)
{
    for (size_t n = 0; n < command->option_count; n++) {
        const pp_option *option = &command->options[n];
        char help[512];
        snprintf(help, sizeof help, "%s%s%s%s", option->help, option->fallback ? " [" : "",
                 option->fallback ? option->fallback : "", option->fallback ? "]" : "");
        print_row(stream, label_of(option, true).text, help, HELP_COLUMN);
    }
    print_row(stream, "-h, --help", "print this help", HELP_COLUMN);
    print_row(stream, "--version", "print the version", HELP_COLUMN);
    if (command->environment)
        fputs("\nEach option is also read from the environment: --an-option from "
              "PARAPET_AN_OPTION.\n",
              stream);
}

static void print_commands(const pp_cli_call *call, FILE *stream)
{
    for (const pp_cli_command *const *each = call->command->commands; *each; each++)
        print_row(stream, (*each)->name, (*each)->summary, HELP_COLUMN / 2);
    fprintf(stream, "\n\"%s COMMAND --help\" says more about each.\n", call->path);
}

void pp_cli_print_help(const pp_cli_call *call, FILE *stream)
{
    const pp_cli_command *command = call->command;
    print_usage(call, stream);
    print_wrapped(stream, command->details ? command->details : command->summary, 0);
    fputc('\n', stream);
    if (command->commands)
        print_commands(call, stream);
    else
        print_options(command, stream);
    if (!command->example) return;
    fputs("\nexample:\n", stream);
    for (const char *line = command->example; *line;) {
        const int size = (int)strcspn(line, "\n");
        fprintf(stream, "  %.*s\n", size, line);
        line += size + (line[size] == '\n');
    }
}
