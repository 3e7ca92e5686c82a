#include "server/script/json.h"

#include "common/base/json_scan.h"
#include "server/script/arguments.h"
#include "server/script/sandbox/library.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void write_value(lua_State *lua, pp_json *json, const char *key, int depth);

/// The sorted keys are on top of the stack.
static bool is_list(lua_State *lua, lua_Integer count)
{
    bool in_sequence = true;
    for (lua_Integer n = 1; n <= count && in_sequence; n++) {
        lua_rawgeti(lua, -1, n);
        in_sequence = lua_isinteger(lua, -1) && lua_tointeger(lua, -1) == n;
        lua_pop(lua, 1);
    }
    return in_sequence;
}

static const char *check_key(lua_State *lua)
{
    if (lua_isinteger(lua, -1)) return lua_tostring(lua, -1);
    if (lua_type(lua, -1) != LUA_TSTRING)
        pp_raise_mismatch(lua, -1, "a key in the value", "a string or a whole number");
    return pp_check_text(lua, -1, "a key in the value");
}

static void write_table(lua_State *lua, pp_json *json, const char *key, int depth)
{
    if (depth == PP_MAX_SCAN_DEPTH)
        pp_raise(lua, "the value nests over %d deep; look for a table that holds itself", depth);
    const int table = lua_gettop(lua);
    const lua_Integer count = pp_push_keys(lua, table);
    const bool as_array = is_list(lua, count);
    (as_array ? pp_json_begin_array : pp_json_begin_object)(json, key);
    for (lua_Integer n = 1; n <= count; n++) {
        lua_rawgeti(lua, table + 1, n);
        const char *member = as_array ? NULL : check_key(lua);
        lua_rawgeti(lua, table + 1, n);
        lua_rawget(lua, table);
        write_value(lua, json, member, depth + 1);
        lua_settop(lua, table + 1);
    }
    (as_array ? pp_json_end_array : pp_json_end_object)(json);
}

/// The value is on top of the stack.
static void write_value(lua_State *lua, pp_json *json, const char *key, int depth)
{
    const int type = lua_type(lua, -1);
    pp_sandbox_spend(lua, 8);
    if (type == LUA_TTABLE)
        write_table(lua, json, key, depth);
    else if (type == LUA_TSTRING)
        pp_json_text(json, key, pp_check_text(lua, -1, "a string in the value"));
    else if (type == LUA_TBOOLEAN)
        pp_json_bool(json, key, lua_toboolean(lua, -1));
    else if (lua_isinteger(lua, -1))
        pp_json_int(json, key, lua_tointeger(lua, -1));
    else if (type == LUA_TNUMBER && fabs(lua_tonumber(lua, -1)) < 1e14)
        pp_json_real(json, key, lua_tonumber(lua, -1));
    else
        pp_raise_mismatch(lua, -1, key ? pp_safe(key).text : "the value",
                          "a boolean, a number below 1e14, a string or a table of those");
    if (json->size > PP_MAX_VALUE)
        pp_raise(lua, "the value is over %d bytes of JSON; split it among several keys",
                 PP_MAX_VALUE);
}

const char *pp_json_of_value(lua_State *lua, int index)
{
    pp_json *json = &pp_script_of(lua)->json;
    pp_json_clear(json);
    lua_pushvalue(lua, index);
    write_value(lua, json, NULL, 0);
    if (json->failed) pp_raise(lua, "out of memory");
    return lua_pushlstring(lua, json->text, json->size);
}

/// `*at` is after the u.
static uint32_t take_hex(const char **at)
{
    char digits[5] = "";
    memcpy(digits, *at, 4);
    *at += 4;
    return (uint32_t)strtoul(digits, NULL, 16);
}

/// `*at` is after the backslash. What could not be published again becomes U+FFFD.
static uint32_t take_escape(const char **at)
{
    static const char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
    const char letter = *(*at)++, *known = strchr(letters, letter);
    if (letter != 'u') return (uint32_t)(known ? meanings[known - letters] : letter);
    const uint32_t unit = take_hex(at);
    if (unit >> 10 == 0xd800 >> 10 && strncmp(*at, "\\u", 2) == 0) {
        const char *after = *at + 2;
        const uint32_t low = take_hex(&after);
        if (low >> 10 == 0xdc00 >> 10) {
            *at = after;
            return 0x10000 + ((unit & 0x3ff) << 10 | (low & 0x3ff));
        }
    }
    return unit == 0 || unit >> 11 == 0xd800 >> 11 ? 0xfffd : unit;
}

static const char *push_string(lua_State *lua, const char *at)
{
    char text[PP_MAX_VALUE];
    size_t size = 0;
    for (at++; *at != '"';) {
        const char byte = *at++;
        if (byte == '\\')
            size += pp_utf8_encode(take_escape(&at), text + size);
        else
            text[size++] = byte;
    }
    lua_pushlstring(lua, text, size);
    return at + 1;
}

static const char *push_word(lua_State *lua, const char *at)
{
    const size_t size = strcspn(at, ",]} \t\r\n");
    const char *word = lua_pushlstring(lua, at, size);
    if (*word == 't' || *word == 'f')
        lua_pushboolean(lua, *word == 't');
    else if (isinf(strtod(word, NULL)) || lua_stringtonumber(lua, word) == 0)
        lua_pushnil(lua);
    lua_remove(lua, -2);
    return at + size;
}

/// The text is known to be valid, so its commas and colons say nothing.
static const char *skip_filler(const char *at)
{
    return at + strspn(at, ",: \t\r\n");
}

static const char *push_value(lua_State *lua, const char *at)
{
    luaL_checkstack(lua, 4, NULL);
    at = skip_filler(at);
    if (*at == '"') return push_string(lua, at);
    if (*at != '[' && *at != '{') return push_word(lua, at);
    const bool is_array = *at == '[';
    lua_newtable(lua);
    at = skip_filler(at + 1);
    for (lua_Integer n = 1; *at != ']' && *at != '}'; n++) {
        if (is_array)
            lua_pushinteger(lua, n);
        else
            at = push_string(lua, at);
        at = skip_filler(push_value(lua, at));
        lua_rawset(lua, -3);
    }
    return at + 1;
}

void pp_push_json(lua_State *lua, const char *text)
{
    push_value(lua, text[0] ? text : "null");
}
