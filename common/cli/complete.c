// What a shell may offer for the word under the cursor.
#include "common/cli/cli.h"

#include <string.h>

typedef struct cursor {
    const pp_cli_command *command;
    /// The option whose value comes next, or NULL.
    const pp_option *awaited;
    int32_t positionals;
    bool options_ended;
} cursor;

static const pp_option *find_option(const pp_cli_command *command, const char *word, size_t size)
{
    for (size_t n = 0; n < command->option_count; n++) {
        const pp_option *option = &command->options[n];
        const bool by_name = word[1] == '-' && strlen(option->name) + 2 == size &&
                             strncmp(option->name, word + 2, size - 2) == 0;
        if (!option->positional && (by_name || (size == 2 && word[1] == option->letter)))
            return option;
    }
    return NULL;
}

static const pp_option *next_positional(const cursor *at)
{
    int32_t left = at->positionals;
    for (size_t n = 0; n < at->command->option_count; n++) {
        const pp_option *option = &at->command->options[n];
        if (option->positional && (left-- == 0 || option->type == PP_OPTION_LIST)) return option;
    }
    return NULL;
}

static void pass(cursor *at, const char *word)
{
    if (at->command->commands) {
        for (const pp_cli_command *const *each = at->command->commands; *each; each++)
            if (strcmp((*each)->name, word) == 0) at->command = *each;
    } else if (at->awaited) {
        // Bash splits --log=json into three words.
        if (strcmp(word, "=") != 0) at->awaited = NULL;
    } else if (strcmp(word, "--") == 0) {
        at->options_ended = true;
    } else if (word[0] == '-' && !at->options_ended) {
        const pp_option *option = find_option(at->command, word, strlen(word));
        if (option && option->type != PP_OPTION_FLAG) at->awaited = option;
    } else {
        at->positionals++;
    }
}

static void offer(FILE *stream, const char *typed, const char *start, const char *rest,
                  const char *help)
{
    char word[128];
    snprintf(word, sizeof word, "%s%s", start, rest);
    if (strncmp(word, typed, strlen(typed)) == 0) fprintf(stream, "%s\t%s\n", word, help);
}

static void offer_values(FILE *stream, const char *typed, const char *start,
                         const pp_option *option)
{
    if (!option) return;
    if (option->type == PP_OPTION_PATH || (option->positional && option->type == PP_OPTION_LIST))
        fputs(":files\n", stream);
    for (size_t n = 0; option->type == PP_OPTION_CHOICE && option->choices[n]; n++)
        offer(stream, typed, start, option->choices[n], "");
}

static void offer_options(FILE *stream, const char *typed, const pp_cli_command *command)
{
    const size_t size = strcspn(typed, "=");
    if (typed[size]) {
        char start[64];
        snprintf(start, sizeof start, "%.*s=", (int)size, typed);
        offer_values(stream, typed, start, find_option(command, typed, size));
        return;
    }
    for (size_t n = 0; n < command->option_count; n++)
        if (!command->options[n].positional)
            offer(stream, typed, "--", command->options[n].name, command->options[n].help);
    offer(stream, typed, "--", "help", "print the help");
    offer(stream, typed, "--", "version", "print the version");
}

void pp_cli_print_completions(const pp_cli_command *root, int count, char *const *words,
                              FILE *stream)
{
    cursor at = {.command = root};
    for (int n = 0; n + 1 < count; n++) pass(&at, words[n]);
    const char *typed = count > 0 ? words[count - 1] : "";
    const bool wants_word = typed[0] != '-' || at.options_ended;
    if (at.awaited) {
        offer_values(stream, strcmp(typed, "=") == 0 ? "" : typed, "", at.awaited);
    } else if (wants_word && at.command->commands) {
        for (const pp_cli_command *const *each = at.command->commands; *each; each++)
            offer(stream, typed, "", (*each)->name, (*each)->summary);
    } else if (wants_word && next_positional(&at)) {
        offer_values(stream, typed, "", next_positional(&at));
    } else {
        offer_options(stream, typed, at.command);
    }
}
