#include "common/cli/cli.h"
#include "common/cli/environment.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

extern char **environ;

const char *pp_version(void)
{
    return PP_VERSION;
}

int pp_cli_fail(const pp_error *error)
{
    fprintf(stderr, "%s\n", error->message);
    return PP_EXIT_FAILURE;
}

int pp_cli_misuse(const pp_cli_call *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", call->path);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nSee \"%s --help\".\n", call->path);
    va_end(arguments);
    return PP_EXIT_USAGE;
}

static int dispatch(const pp_cli_command *root, int count, char **arguments, pp_arena *arena)
{
    if (count > 0 && strcmp(arguments[0], "--complete") == 0) {
        pp_cli_print_completions(root, count - 1, arguments + 1, stdout);
        return PP_EXIT_SUCCESS;
    }
    if (count == 1 && strcmp(arguments[0], "--manual") == 0) {
        pp_cli_print_manual(root, stdout);
        return PP_EXIT_SUCCESS;
    }
    pp_cli_call call;
    pp_error error;
    if (!pp_cli_parse(root, count, arguments, arena, &call, &error)) {
        if (error.code == PP_NO_MEMORY) return pp_cli_fail(&error);
        if (!call.command->commands) return pp_cli_misuse(&call, "%s", error.message);
        fprintf(stderr, "%s: %s\n\n", call.path, error.message);
        pp_cli_print_help(&call, stderr);
        return PP_EXIT_USAGE;
    }
    if (call.request == PP_CLI_RUN && call.command->environment)
        pp_warn_of_mistyped_variables(&call, environ, stderr);
    switch (call.request) {
    case PP_CLI_RUN: return call.command->run(&call);
    case PP_CLI_HELP: pp_cli_print_help(&call, stdout); break;
    case PP_CLI_VERSION: printf("%s %s\n", root->name, pp_version()); break;
    }
    return PP_EXIT_SUCCESS;
}

int pp_cli_main(const pp_cli_command *root, int argc, char **argv)
{
    pp_arena arena = {0};
    const int status = dispatch(root, argc > 0 ? argc - 1 : 0, argv + 1, &arena);
    pp_arena_free(&arena);
    const bool flushed = fflush(stdout) == 0;
    if (flushed && !ferror(stdout)) return status;
    fprintf(stderr, "%s: cannot write the output: %s\n", root->name,
            flushed ? "the disk may be full, or the reader gone" : strerror(errno));
    return PP_EXIT_FAILURE;
}
