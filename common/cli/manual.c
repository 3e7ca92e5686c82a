// A manual page in roff, from the same tables as the help.
#include "common/cli/label.h"

#include <string.h>

/// A line must not start with a dot or a quote, and a bare dash would be set as a hyphen.
static void print_text(FILE *stream, const char *text)
{
    for (bool at_start = true; *text; at_start = *text++ == '\n') {
        if (at_start && (*text == '.' || *text == '\'')) fputs("\\&", stream);
        if (*text == '-')
            fputs("\\-", stream);
        else if (*text == '\\')
            fputs("\\e", stream);
        else
            fputc(*text, stream);
    }
}

static void print_between(FILE *stream, const char *before, const char *text, const char *after)
{
    fputs(before, stream);
    print_text(stream, text);
    fputs(after, stream);
}

static void print_usage(FILE *stream, const pp_cli_command *command, const char *path)
{
    print_between(stream, "\\fB", path, "\\fR");
    print_between(stream, "", pp_command_arguments(command).text, "\n");
}

static void print_description(FILE *stream, const pp_cli_command *command)
{
    print_between(stream, "", command->details ? command->details : command->summary, "\n");
}

static void print_options(FILE *stream, const pp_cli_command *command)
{
    for (size_t n = 0; n < command->option_count; n++) {
        const pp_option *option = &command->options[n];
        print_between(stream, ".TP\n\\fB", pp_option_label(option, true).text, "\\fR\n");
        print_between(stream, "", pp_option_description(option).text, "\n");
    }
}

static void print_example(FILE *stream, const pp_cli_command *command)
{
    print_between(stream, ".RS 4\n.EX\n", command->example, "\n.EE\n.RE\n");
}

static void print_commands(FILE *stream, const pp_cli_command *group, const char *group_path)
{
    for (const pp_cli_command *const *each = group->commands; *each; each++) {
        const pp_cli_command *command = *each;
        char path[PP_CLI_MAX_PATH];
        snprintf(path, sizeof path, "%.64s %.30s", group_path, command->name);
        if (command->commands) {
            print_commands(stream, command, path);
            continue;
        }
        print_between(stream, ".SS ", path, "\n");
        print_usage(stream, command, path);
        fputs(".PP\n", stream);
        print_description(stream, command);
        print_options(stream, command);
        if (!command->example) continue;
        fputs(".PP\nExample:\n", stream);
        print_example(stream, command);
    }
}

void pp_cli_print_manual(const pp_cli_command *root, FILE *stream)
{
    fprintf(stream, ".TH %s 1 \"\" \"Parapet %s\" \"Parapet\"\n.ad l\n.nh\n", root->name,
            pp_version());
    print_between(stream, ".SH NAME\n", root->name, " \\- ");
    print_between(stream, "", root->summary, "\n.SH SYNOPSIS\n");
    print_usage(stream, root, root->name);
    fputs(".SH DESCRIPTION\n", stream);
    print_description(stream, root);
    fputs(root->commands ? ".SH COMMANDS\n" : ".SH OPTIONS\n", stream);
    if (root->commands) print_commands(stream, root, root->name);
    print_options(stream, root);
    if (root->environment) print_between(stream, ".SH ENVIRONMENT\n", PP_ENVIRONMENT_NOTE, "\n");
    fputs(".SH EXIT STATUS\n0 for success, 1 for a failure and 2 for wrong usage.\n", stream);
    if (root->example) {
        fputs(".SH EXAMPLES\n", stream);
        print_example(stream, root);
    }
    fprintf(stream, ".SH SEE ALSO\n\\fB%s\\fR(1), and the manual in share/doc/parapet.\n",
            strcmp(root->name, "parapet") == 0 ? "parapet\\-server" : "parapet");
}
