#include "server/script/sandbox/fault.h"

#include "common/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CALLERS = 3, MAX_LEVELS = 64 };

/// Finds the next line of the script, outwards from `level`; 0 if there is none.
static int next_line(lua_State *running, int *level)
{
    lua_Debug frame;
    while (running && *level < MAX_LEVELS && lua_getstack(running, (*level)++, &frame))
        if (lua_getinfo(running, "l", &frame) && frame.currentline > 0) return frame.currentline;
    return 0;
}

static void add_callers(pp_error *fault, lua_State *running, int blamed)
{
    int level = 0, count = 0;
    for (int line, last = blamed; count < MAX_CALLERS && (line = next_line(running, &level));
         last = line) {
        if (line == last || line == blamed) continue;
        const size_t size = strlen(fault->message);
        snprintf(fault->message + size, sizeof fault->message - size, "%s%d",
                 count++ ? ", " : " (by way of line ", line);
    }
    const size_t size = strlen(fault->message);
    if (count > 0) snprintf(fault->message + size, sizeof fault->message - size, ")");
}

static void make_printable(char *text)
{
    for (size_t left = strlen(text), size; left > 0; left -= size, text += size) {
        uint32_t character;
        size = pp_utf8_decode(text, left, &character);
        if (size == 0)
            text[size++] = '?';
        else if (pp_is_control(character))
            memset(text, ' ', size);
    }
}

static void place(pp_error *fault, lua_State *running, const char *path, int line)
{
    int level = 0;
    if (line == 0) line = next_line(running, &level);
    if (line > 0)
        pp_fail_within(fault, "%s:%d", pp_safe(path).text, line);
    else
        pp_fail_within(fault, "%s", pp_safe(path).text);
    add_callers(fault, running, line);
    make_printable(fault->message);
}

void pp_fault_locate(pp_error *fault, lua_State *running, const char *path)
{
    place(fault, running, path, 0);
}

/// Takes off each "script:LINE: " and returns the last, which is the innermost, or 0.
static int take_line(const char **message)
{
    static const char label[] = PP_CHUNK_LABEL ":";
    long line = 0;
    while (strncmp(*message, label, strlen(label)) == 0) {
        char *end;
        const long number = strtol(*message + strlen(label), &end, 10);
        if (number <= 0 || number > INT32_MAX || strncmp(end, ": ", 2) != 0) break;
        line = number;
        *message = end + 2;
    }
    return (int)line;
}

void pp_fault_describe(pp_error *fault, lua_State *running, int index, const char *path)
{
    int line = 0;
    if (lua_type(running, index) == LUA_TSTRING) {
        const char *message = lua_tostring(running, index);
        line = take_line(&message);
        pp_fail(fault, PP_INVALID, "%.300s", message);
    } else {
        pp_fail(fault, PP_INVALID, "error() was given a %s; give it a string",
                lua_typename(running, lua_type(running, index)));
    }
    place(fault, running, path, line);
}
