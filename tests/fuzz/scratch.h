// A temporary folder for targets that work on files, and the toolbox's commands run in it.
//
// An input may name other files. It can read none but those in this folder and the source tree.
#pragma once

#include "common/cli/cli.h"
#include "protocol/reader.h"

void pp_scratch_open(void);
void pp_scratch_close(void);

/// Removes every file.
void pp_scratch_clear(void);

typedef struct pp_scratch_path {
    char text[256];
} pp_scratch_path;

pp_scratch_path pp_scratch_path_of(const char *name);
pp_scratch_path pp_scratch_write(const char *name, pp_bytes content);

typedef enum pp_output_form { PP_OUTPUT_TEXT, PP_OUTPUT_JSON_LINES } pp_output_form;

/// Runs a command, and returns whether it succeeded. It must print only text of that form, and say
/// why it fails. `arguments` ends with NULL.
bool pp_scratch_run(const pp_cli_command *command, pp_output_form form,
                    const char *const *arguments);

#define PP_RUN(command, form, ...) \
    pp_scratch_run(&(command), form, (const char *const[]){__VA_ARGS__, NULL})
