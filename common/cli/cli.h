// Commands and their options as tables, which drive parsing and help alike.
#pragma once

#include "common/base/arena.h"
#include "common/base/error.h"
#include "common/base/fixed.h"

#include <stdio.h>

enum { PP_EXIT_SUCCESS, PP_EXIT_FAILURE, PP_EXIT_USAGE };

/// Each names the type of the member that it sets.
typedef enum pp_option_type {
    /// bool. It takes no value, except as in `--x=false` or from the environment.
    PP_OPTION_FLAG,
    /// int32_t, from `min` to `max`.
    PP_OPTION_INT,
    /// uint64_t.
    PP_OPTION_UINT64,
    /// double, from `min` to `max`.
    PP_OPTION_REAL,
    /// const char *.
    PP_OPTION_TEXT,
    /// const char *, not empty.
    PP_OPTION_PATH,
    /// An int or an enum: the index in `choices`.
    PP_OPTION_CHOICE,
    /// pp_text_list. It may be repeated or, as the last positional, takes the rest.
    PP_OPTION_LIST,
} pp_option_type;

typedef struct pp_text_list {
    const char **items;
    int32_t count;
} pp_text_list;

typedef struct pp_option {
    /// Without the dashes; for a positional, as the usage line shows it.
    const char *name;
    pp_option_type type;
    /// Of its member in the command's settings.
    size_t offset;
    const char *help;
    /// Stands for the value in help, such as "SECONDS". The type has one of its own.
    const char *placeholder;
    /// The default, as a user would type it. Without one the member is zero.
    const char *fallback;
    double min, max;
    /// Ends with NULL.
    const char *const *choices;
    /// A short form, as in `-o FILE`.
    char letter;
    bool positional, required;
} pp_option;

/// Starts a row: {PP_OPTION("port", INT, settings, port), .max = 65535, .help = "..."}.
#define PP_OPTION(option_name, kind, settings, member) \
    .name = (option_name), .type = PP_OPTION_##kind, .offset = offsetof(settings, member)

/// Gives a command its array of options and the struct that they fill.
#define PP_OPTIONS(table, settings) \
    .options = (table), .option_count = PP_COUNT_OF(table), .settings_size = sizeof(settings)

typedef struct pp_cli_call pp_cli_call;

/// Has either `run` or `commands`.
typedef struct pp_cli_command {
    const char *name;
    /// A few words, for the list of commands.
    const char *summary;
    /// Paragraphs for its help, or NULL.
    const char *details;
    /// Whole command lines, or NULL.
    const char *example;
    const pp_option *options;
    size_t option_count, settings_size;
    /// An option that is not given is read from PARAPET_<NAME>; a list is split at commas.
    bool environment;
    /// Returns the exit status.
    int (*run)(const pp_cli_call *call);
    /// Ends with NULL.
    const struct pp_cli_command *const *commands;
} pp_cli_command;

typedef enum pp_cli_request { PP_CLI_RUN, PP_CLI_HELP, PP_CLI_VERSION } pp_cli_request;

enum { PP_CLI_MAX_PATH = 96 };

struct pp_cli_call {
    pp_cli_request request;
    const pp_cli_command *command;
    /// Such as "parapet map check".
    char path[PP_CLI_MAX_PATH];
    /// The command's struct, filled in. Its text is borrowed from the arguments or the environment.
    void *settings;
    /// By option.
    bool *given;
    /// Freed when the command returns; the command may use it too.
    pp_arena *arena;
};

/// A whole `main`: parses, runs the command or prints help, and checks that the output was written.
int pp_cli_main(const pp_cli_command *root, int argc, char **argv);

/// `arguments` leaves out the program's name. After a failure, `call->command` and `call->path` are
/// as far as it came.
bool pp_cli_parse(const pp_cli_command *root, int count, char *const *arguments, pp_arena *arena,
                  pp_cli_call *call, pp_error *error);

/// Whether the user set an option, as opposed to its default.
bool pp_cli_given(const pp_cli_call *call, const char *name);

/// Prints the error on standard error and returns PP_EXIT_FAILURE.
int pp_cli_fail(const pp_error *error);

/// For a fault that the table cannot state. Prints it and returns PP_EXIT_USAGE.
__attribute__((format(printf, 2, 3))) int pp_cli_misuse(const pp_cli_call *call, const char *format,
                                                        ...);

void pp_cli_print_help(const pp_cli_call *call, FILE *stream);

/// In roff, for `PROGRAM --manual`.
void pp_cli_print_manual(const pp_cli_command *root, FILE *stream);

/// For `PROGRAM --complete WORDS...`, where the last word is under the cursor. Each line is a word,
/// a tab and its help; or ":files", which leaves it to the shell.
void pp_cli_print_completions(const pp_cli_command *root, int count, char *const *words,
                              FILE *stream);

/// Such as "0.1.0".
const char *pp_version(void);
