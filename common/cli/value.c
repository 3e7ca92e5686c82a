#include "common/cli/value.h"

#include "common/base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool set_flag(bool *flag, const char *text, pp_error *error)
{
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes", "off", "on", NULL};
    const int word = pp_text_choose(words, text);
    if (word < 0)
        return pp_fail(error, PP_INVALID, "\"%s\" is not true or false", pp_safe(text).text);
    *flag = word % 2;
    return true;
}

static bool read_number(const pp_option *option, const char *text, double *number, pp_error *error)
{
    const bool whole = option->type == PP_OPTION_INT;
    char *end;
    *number = strtod(text, &end);
    const bool decimal = end > text && !*end && !text[strspn(text, "+-.0123456789eE")];
    const bool within = decimal && *number >= option->min && *number <= option->max;
    if (within && (!whole || *number == (int32_t)*number)) return true;
    return pp_fail(error, PP_INVALID, "\"%s\" %s; give a %s from %.10g to %.10g%s",
                   pp_safe(text).text, decimal && !within ? "is out of range" : "will not do",
                   whole ? "whole number" : "number", option->min, option->max,
                   !whole && strchr(text, ',') ? ", with a point for decimals" : "");
}

static bool set_int(const pp_option *option, int32_t *value, const char *text, pp_error *error)
{
    double number;
    if (!read_number(option, text, &number, error)) return false;
    *value = (int32_t)number;
    return true;
}

static bool set_uint64(uint64_t *value, const char *text, pp_error *error)
{
    errno = 0;
    *value = strtoull(text, NULL, 10);
    if (*text && !text[strspn(text, "0123456789")] && errno == 0) return true;
    return pp_fail(error, PP_INVALID, "\"%s\" will not do; give a whole number from 0 to 2^64 - 1",
                   pp_safe(text).text);
}

static bool set_choice(const pp_option *option, int *choice, const char *text, pp_error *error)
{
    *choice = pp_text_choose(option->choices, text);
    if (*choice >= 0) return true;
    return pp_fail(error, PP_INVALID, "\"%s\" is not a choice; give %s", pp_safe(text).text,
                   pp_text_alternatives(option->choices).text);
}

/// A list's room doubles each time that its count reaches a power of two.
static bool add_item(pp_arena *arena, pp_text_list *list, const char *text, pp_error *error)
{
    if ((list->count & (list->count - 1)) == 0) {
        const char **items = PP_ARENA_NEW(arena, const char *, 2 * (size_t)list->count + 1);
        if (!items) return pp_fail_memory(error);
        for (int32_t n = 0; n < list->count; n++) items[n] = list->items[n];
        list->items = items;
    }
    list->items[list->count++] = text;
    return true;
}

bool pp_option_set(pp_cli_call *call, const pp_option *option, const char *text, pp_error *error)
{
    void *member = (char *)call->settings + option->offset;
    switch (option->type) {
    case PP_OPTION_FLAG: return set_flag(member, text, error);
    case PP_OPTION_INT: return set_int(option, member, text, error);
    case PP_OPTION_UINT64: return set_uint64(member, text, error);
    case PP_OPTION_REAL: return read_number(option, text, member, error);
    case PP_OPTION_CHOICE: return set_choice(option, member, text, error);
    case PP_OPTION_LIST: return add_item(call->arena, member, text, error);
    case PP_OPTION_PATH:
        if (!*text) return pp_fail(error, PP_INVALID, "the path is empty");
        break;
    case PP_OPTION_TEXT: break;
    }
    *(const char **)member = text;
    return true;
}
