#include "common/cli/label.h"

#include <string.h>

enum { WIDTH = 96, HELP_COLUMN = 28 };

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

static void print_options(const pp_cli_command *command, FILE *stream)
{
    for (size_t n = 0; n < command->option_count; n++) {
        const pp_option *option = &command->options[n];
        print_row(stream, pp_option_label(option, true).text, pp_option_description(option).text,
                  HELP_COLUMN);
    }
    print_row(stream, "-h, --help", "print this help", HELP_COLUMN);
    print_row(stream, "--version", "print the version", HELP_COLUMN);
    if (command->environment) fputs("\n" PP_ENVIRONMENT_NOTE "\n", stream);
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
    fprintf(stream, "usage: %s%s\n\n", call->path, pp_command_arguments(command).text);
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
