#include "common/base/text.h"
#include "common/cli/environment.h"
#include "common/cli/value.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct parser {
    pp_cli_call *call;
    char *const *next, *const *end;
    pp_error *error;
} parser;

/// A negative number is a value, and so is a lone dash.
static bool looks_like_option(const char *word)
{
    return word[0] == '-' && word[1] && word[1] != '.' && !isdigit((unsigned char)word[1]);
}

static pp_cli_request request_of(const char *word)
{
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) return PP_CLI_HELP;
    return strcmp(word, "--version") == 0 ? PP_CLI_VERSION : PP_CLI_RUN;
}

static bool fail_unknown(parser *in, const char *what, const char *word, const char *dashes,
                         const char *best)
{
    if (!best) return pp_fail(in->error, PP_INVALID, "unknown %s \"%s\"", what, pp_safe(word).text);
    return pp_fail(in->error, PP_INVALID, "unknown %s \"%s\"; did you mean \"%s%s\"?", what,
                   pp_safe(word).text, dashes, best);
}

static void enter(pp_cli_call *call, const pp_cli_command *command)
{
    const size_t used = strlen(call->path);
    snprintf(call->path + used, sizeof call->path - used, "%s%s", used ? " " : "", command->name);
    call->command = command;
}

/// The command of this group that has one called `word`, or NULL.
static const pp_cli_command *parent_of(const pp_cli_command *group, const char *word)
{
    for (const pp_cli_command *const *each = group->commands; *each; each++)
        for (const pp_cli_command *const *inner = (*each)->commands; inner && *inner; inner++)
            if (strcmp((*inner)->name, word) == 0) return *each;
    return NULL;
}

static bool enter_named(parser *in, const char *word)
{
    pp_suggestion suggestion = {.typed = word};
    for (const pp_cli_command *const *each = in->call->command->commands; *each; each++) {
        if (strcmp((*each)->name, word) == 0) {
            enter(in->call, *each);
            return true;
        }
        pp_suggestion_offer(&suggestion, (*each)->name);
    }
    const pp_cli_command *parent = parent_of(in->call->command, word);
    if (parent)
        return pp_fail(in->error, PP_INVALID, "unknown command \"%s\"; did you mean \"%s %s\"?",
                       word, parent->name, word);
    if (!looks_like_option(word)) return fail_unknown(in, "command", word, "", suggestion.best);
    pp_suggestion option = {.typed = word + strspn(word, "-")};
    pp_suggestion_offer(&option, "help");
    pp_suggestion_offer(&option, "version");
    return fail_unknown(in, "option", word, "--", option.best);
}

static bool find_command(parser *in)
{
    pp_cli_call *call = in->call;
    while (call->command->commands && in->next < in->end) {
        const char *word = *in->next++;
        if (strcmp(word, "help") == 0)
            call->request = PP_CLI_HELP;
        else if (request_of(word) != PP_CLI_RUN)
            call->request = request_of(word);
        else if (!enter_named(in, word))
            return false;
    }
    for (char *const *word = in->next; word < in->end && strcmp(*word, "--") != 0; word++)
        if (call->request == PP_CLI_RUN) call->request = request_of(*word);
    if (!call->command->commands || call->request != PP_CLI_RUN) return true;
    return pp_fail(in->error, PP_INVALID, "a command is missing");
}

static bool give(parser *in, const pp_option *option, const char *text)
{
    in->call->given[option - in->call->command->options] = true;
    if (pp_option_set(in->call, option, text, in->error)) return true;
    return pp_fail_within(in->error, "%s%s", option->positional ? "" : "--", option->name);
}

static const pp_option *find_option(parser *in, const char *word)
{
    const pp_cli_command *command = in->call->command;
    const bool is_long = word[1] == '-';
    const char *name = word + 1 + is_long;
    pp_suggestion suggestion = {.typed = name};
    for (size_t n = 0; n < command->option_count; n++) {
        const pp_option *option = &command->options[n];
        if (option->positional) continue;
        if (is_long ? strcmp(option->name, name) == 0
                    : *name && *name == option->letter && !name[1])
            return option;
        pp_suggestion_offer(&suggestion, option->name);
    }
    pp_suggestion_offer(&suggestion, "help");
    pp_suggestion_offer(&suggestion, "version");
    fail_unknown(in, "option", word, "--", suggestion.best);
    return NULL;
}

static bool take_option(parser *in, const char *word)
{
    const size_t size = strcspn(word, "=");
    const char *name = pp_arena_text(in->call->arena, word, size);
    if (!name) return pp_fail_memory(in->error);
    const pp_option *option = find_option(in, size > 1 ? name : word);
    if (!option) return false;
    if (word[size] == '=') return give(in, option, word + size + 1);
    if (option->type == PP_OPTION_FLAG) return give(in, option, "true");
    if (in->next == in->end || strncmp(*in->next, "--", 2) == 0)
        return pp_fail(in->error, PP_INVALID, "--%s needs a value", option->name);
    return give(in, option, *in->next++);
}

static bool take_positional(parser *in, const char *word)
{
    const pp_cli_command *command = in->call->command;
    for (size_t n = 0; n < command->option_count; n++) {
        const pp_option *option = &command->options[n];
        if (option->positional && (!in->call->given[n] || option->type == PP_OPTION_LIST))
            return give(in, option, word);
    }
    return pp_fail(in->error, PP_INVALID, "\"%s\" is one argument too many", pp_safe(word).text);
}

static bool take_arguments(parser *in)
{
    bool options_ended = false;
    while (in->next < in->end) {
        const char *word = *in->next++;
        if (options_ended || !looks_like_option(word)) {
            if (!take_positional(in, word)) return false;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (!take_option(in, word)) {
            return false;
        }
    }
    return true;
}

static bool give_each(parser *in, const pp_option *option, const char *text)
{
    if (option->type != PP_OPTION_LIST) return give(in, option, text);
    while (*text) {
        const size_t size = strcspn(text, ",");
        const char *item = pp_arena_text(in->call->arena, text, size);
        if (!item) return pp_fail_memory(in->error);
        if (!give(in, option, item)) return false;
        text += size + (text[size] == ',');
    }
    return true;
}

/// An empty variable counts as unset, which is what container files often leave.
static bool take_environment(parser *in, const pp_option *option)
{
    const pp_variable_name name = pp_variable_of(option->name);
    const char *text = getenv(name.text);
    if (!text || !*text || give_each(in, option, text)) return true;
    return pp_fail_within(in->error, "%s", name.text);
}

static bool complete(parser *in, const pp_option *option, const bool *given)
{
    const bool ask = !*given && in->call->command->environment && !option->positional;
    if (ask && !take_environment(in, option)) return false;
    if (*given) return true;
    if (option->required)
        return pp_fail(in->error, PP_INVALID, "%s%s is missing", option->positional ? "" : "--",
                       option->name);
    return !option->fallback || pp_option_set(in->call, option, option->fallback, in->error);
}

bool pp_cli_parse(const pp_cli_command *root, int count, char *const *arguments, pp_arena *arena,
                  pp_cli_call *call, pp_error *error)
{
    *call = (pp_cli_call){.arena = arena};
    parser in = {call, arguments, arguments + count, error};
    enter(call, root);
    if (!find_command(&in)) return false;
    if (call->request != PP_CLI_RUN) return true;

    const pp_cli_command *command = call->command;
    call->settings = pp_arena_alloc(arena, 1, command->settings_size);
    call->given = PP_ARENA_NEW(arena, bool, command->option_count);
    if (arena->failed) return pp_fail_memory(error);
    if (!take_arguments(&in)) return false;
    for (size_t n = 0; n < command->option_count; n++)
        if (!complete(&in, &command->options[n], &call->given[n])) return false;
    return true;
}

bool pp_cli_given(const pp_cli_call *call, const char *name)
{
    for (size_t n = 0; n < call->command->option_count; n++)
        if (strcmp(call->command->options[n].name, name) == 0) return call->given[n];
    return false;
}
