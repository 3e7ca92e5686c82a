// string.find, match, gmatch and gsub, on the matcher that counts its steps.
#include "server/script/sandbox/library.h"
#include "server/script/sandbox/matcher.h"

#include <string.h>

static void prepare(pp_matcher *matcher, lua_State *lua, int text, int pattern)
{
    size_t text_size, pattern_size;
    matcher->lua = lua;
    matcher->text = luaL_checklstring(lua, text, &text_size);
    matcher->text_end = matcher->text + text_size;
    matcher->pattern = luaL_checklstring(lua, pattern, &pattern_size);
    matcher->pattern_end = matcher->pattern + pattern_size;
}

static bool take_anchor(pp_matcher *matcher)
{
    const bool anchored = *matcher->pattern == '^';
    matcher->pattern += anchored;
    return anchored;
}

/// The offset that the third argument names, which is at most one past the text's end.
static lua_Integer starting_offset(const pp_matcher *matcher)
{
    const lua_Integer size = matcher->text_end - matcher->text;
    const lua_Integer given = luaL_optinteger(matcher->lua, 3, 1);
    if (given > 0) return given > size + 1 ? size + 1 : given - 1;
    return given == 0 || given < -size ? 0 : size + given;
}

/// A pattern with no captures has the whole match as its first.
static void push_capture(const pp_matcher *matcher, int n, const char *start, const char *end)
{
    lua_State *lua = matcher->lua;
    if (n > 0 && n >= matcher->capture_count)
        luaL_error(lua, "the pattern has no capture %d", n + 1);
    const pp_capture capture =
        n < matcher->capture_count ? matcher->captures[n] : (pp_capture){start, end - start};
    if (capture.size == PP_CAPTURE_OPEN) luaL_error(lua, "the pattern has a ( with no )");
    if (capture.size == PP_CAPTURE_POSITION)
        lua_pushinteger(lua, capture.start - matcher->text + 1);
    else
        lua_pushlstring(lua, capture.start, (size_t)capture.size);
}

static int push_captures(const pp_matcher *matcher, int least, const char *start, const char *end)
{
    const int count = matcher->capture_count > least ? matcher->capture_count : least;
    luaL_checkstack(matcher->lua, count, NULL);
    for (int n = 0; n < count; n++) push_capture(matcher, n, start, end);
    return count;
}

static const char *match_plainly(pp_matcher *matcher, const char *at)
{
    const ptrdiff_t size = matcher->pattern_end - matcher->pattern;
    matcher->capture_count = 0;
    if (size > matcher->text_end - at) return NULL;
    pp_sandbox_spend(matcher->lua, 1 + (uint64_t)size / PP_BYTES_PER_INSTRUCTION);
    return memcmp(at, matcher->pattern, (size_t)size) == 0 ? at + size : NULL;
}

static bool has_magic(const pp_matcher *matcher)
{
    for (const char *at = matcher->pattern; at < matcher->pattern_end; at++)
        if (*at && strchr("^$*+?.([%-", *at)) return true;
    return false;
}

static int search(lua_State *lua, bool gives_place)
{
    pp_matcher matcher;
    prepare(&matcher, lua, 1, 2);
    const size_t size = (size_t)(matcher.pattern_end - matcher.pattern);
    pp_sandbox_spend(lua, size / 4);
    const bool plain = gives_place && (lua_toboolean(lua, 4) || !has_magic(&matcher));
    const bool anchored = !plain && take_anchor(&matcher);
    for (const char *at = matcher.text + starting_offset(&matcher); at <= matcher.text_end; at++) {
        const char *end = plain ? match_plainly(&matcher, at) : pp_match_at(&matcher, at);
        if (end && !gives_place) return push_captures(&matcher, 1, at, end);
        if (end) {
            lua_pushinteger(lua, at - matcher.text + 1);
            lua_pushinteger(lua, end - matcher.text);
            return 2 + push_captures(&matcher, 0, at, end);
        }
        if (anchored) break;
    }
    lua_pushnil(lua);
    return 1;
}

static int find(lua_State *lua)
{
    return search(lua, true);
}

static int match(lua_State *lua)
{
    return search(lua, false);
}

/// Its upvalues are the text, the pattern, the offset to go on from, and whether a match ended
/// there.
static int take_match(lua_State *lua)
{
    pp_matcher matcher;
    prepare(&matcher, lua, lua_upvalueindex(1), lua_upvalueindex(2));
    const char *at = matcher.text + lua_tointeger(lua, lua_upvalueindex(3));
    const char *last_end = lua_toboolean(lua, lua_upvalueindex(4)) ? at : NULL;
    for (; at <= matcher.text_end; at++) {
        const char *end = pp_match_at(&matcher, at);
        if (!end || end == last_end) continue;
        lua_pushinteger(lua, end - matcher.text);
        lua_replace(lua, lua_upvalueindex(3));
        lua_pushboolean(lua, true);
        lua_replace(lua, lua_upvalueindex(4));
        return push_captures(&matcher, 1, at, end);
    }
    return 0;
}

static int match_all(lua_State *lua)
{
    pp_matcher matcher;
    prepare(&matcher, lua, 1, 2);
    const lua_Integer offset = starting_offset(&matcher);
    lua_settop(lua, 2);
    lua_pushinteger(lua, offset);
    lua_pushboolean(lua, false);
    lua_pushcclosure(lua, take_match, 4);
    return 1;
}

enum { REPLACEMENT = 3 };

static void add_template(const pp_matcher *matcher, luaL_Buffer *out, const char *start,
                         const char *end)
{
    size_t size;
    const char *template = lua_tolstring(matcher->lua, REPLACEMENT, &size);
    for (const char *at = template; at < template + size; at++) {
        pp_sandbox_spend(matcher->lua, 1);
        if (*at != '%' || *++at == '%') {
            luaL_addchar(out, *at);
        } else if (*at == '0') {
            luaL_addlstring(out, start, (size_t)(end - start));
        } else if (*at >= '1' && *at <= '9') {
            push_capture(matcher, *at - '1', start, end);
            luaL_addvalue(out);
        } else {
            luaL_error(matcher->lua, "in a replacement, %% needs a digit or another %% after it");
        }
    }
}

static void add_looked_up(const pp_matcher *matcher, luaL_Buffer *out, const char *start,
                          const char *end)
{
    lua_State *lua = matcher->lua;
    if (lua_istable(lua, REPLACEMENT)) {
        push_capture(matcher, 0, start, end);
        lua_gettable(lua, REPLACEMENT);
    } else {
        lua_pushvalue(lua, REPLACEMENT);
        lua_call(lua, push_captures(matcher, 1, start, end), 1);
    }
    if (!lua_toboolean(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushlstring(lua, start, (size_t)(end - start));
    }
    if (!lua_isstring(lua, -1))
        luaL_error(lua, "a replacement is a %s; give a string", luaL_typename(lua, -1));
    luaL_addvalue(out);
}

static int substitute(lua_State *lua)
{
    pp_matcher matcher;
    prepare(&matcher, lua, 1, 2);
    const bool has_template = lua_isstring(lua, REPLACEMENT), anchored = take_anchor(&matcher);
    luaL_argexpected(
        lua, has_template || lua_istable(lua, REPLACEMENT) || lua_isfunction(lua, REPLACEMENT),
        REPLACEMENT, "string/function/table");
    const lua_Integer most = luaL_optinteger(lua, 4, LUA_MAXINTEGER);
    lua_Integer count = 0;
    luaL_Buffer out;
    luaL_buffinit(lua, &out);
    const char *at = matcher.text, *last_end = NULL;
    while (count < most) {
        const char *end = pp_match_at(&matcher, at);
        if (end && end != last_end) {
            (has_template ? add_template : add_looked_up)(&matcher, &out, at, end);
            at = last_end = end;
            count++;
        } else if (at < matcher.text_end) {
            luaL_addchar(&out, *at++);
        } else {
            break;
        }
        if (anchored) break;
    }
    luaL_addlstring(&out, at, (size_t)(matcher.text_end - at));
    luaL_pushresult(&out);
    lua_pushinteger(lua, count);
    return 2;
}

const luaL_Reg pp_pattern_functions[] = {
    {"find", find}, {"match", match}, {"gmatch", match_all}, {"gsub", substitute}, {0}};
