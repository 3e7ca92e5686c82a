// The table functions that loop over a length, which a script can make as large as it likes.
#include "server/script/sandbox/library.h"

/// It is paid for in advance, so no caller's arithmetic on it can overflow.
static lua_Integer length_of_list(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    const lua_Integer length = luaL_len(lua, 1);
    if (length > INT32_MAX) pp_sandbox_spend(lua, (uint64_t)length);
    return length > 0 ? length : 0;
}

static void copy_item(lua_State *lua, int from, lua_Integer at, int to, lua_Integer place)
{
    lua_geti(lua, from, at);
    lua_seti(lua, to, place);
}

static int insert(lua_State *lua)
{
    const lua_Integer end = length_of_list(lua) + 1;
    const int count = lua_gettop(lua);
    if (count != 2 && count != 3) return luaL_error(lua, "wrong number of arguments to 'insert'");
    const lua_Integer place = count == 3 ? luaL_checkinteger(lua, 2) : end;
    luaL_argcheck(lua, place >= 1 && place <= end, 2, "position out of bounds");
    pp_sandbox_spend(lua, (uint64_t)(end - place));
    for (lua_Integer n = end; n > place; n--) copy_item(lua, 1, n - 1, 1, n);
    lua_seti(lua, 1, place);
    return 0;
}

static int take_out(lua_State *lua)
{
    const lua_Integer last = length_of_list(lua);
    lua_Integer place = luaL_optinteger(lua, 2, last);
    luaL_argcheck(lua, place == last || (place >= 1 && place <= last + 1), 2,
                  "position out of bounds");
    pp_sandbox_spend(lua, (uint64_t)(last + 1 - place));
    lua_geti(lua, 1, place);
    for (; place < last; place++) copy_item(lua, 1, place + 1, 1, place);
    lua_pushnil(lua);
    lua_seti(lua, 1, place);
    return 1;
}

static int concat(lua_State *lua)
{
    const lua_Integer length = length_of_list(lua);
    size_t between_size;
    const char *between = luaL_optlstring(lua, 2, "", &between_size);
    const lua_Integer first = luaL_optinteger(lua, 3, 1), last = luaL_optinteger(lua, 4, length);
    luaL_Buffer text;
    luaL_buffinit(lua, &text);
    for (lua_Integer n = first; n <= last; n++) {
        pp_sandbox_spend(lua, 2);
        lua_geti(lua, 1, n);
        if (!lua_isstring(lua, -1))
            return luaL_error(lua, "invalid value (%s) at index %I in table for 'concat'",
                              luaL_typename(lua, -1), n);
        luaL_addvalue(&text);
        if (n == last) break;
        luaL_addlstring(&text, between, between_size);
    }
    luaL_pushresult(&text);
    return 1;
}

enum { LIST = 1, IS_BEFORE, RUNS, MERGED };

static bool is_before(lua_State *lua, lua_Integer a, lua_Integer b)
{
    const bool has_own_order = !lua_isnil(lua, IS_BEFORE);
    lua_pushvalue(lua, IS_BEFORE);
    lua_rawgeti(lua, RUNS, a);
    const bool is_text = lua_rawgeti(lua, RUNS, b) == LUA_TSTRING;
    pp_sandbox_spend(lua, 2 + (is_text ? lua_rawlen(lua, -1) / PP_BYTES_PER_INSTRUCTION : 0));
    if (has_own_order) lua_call(lua, 2, 1);
    const bool before = has_own_order ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT);
    lua_settop(lua, MERGED);
    return before;
}

static void merge(lua_State *lua, lua_Integer start, lua_Integer middle, lua_Integer end)
{
    for (lua_Integer left = start, right = middle, out = start; out < end; out++) {
        const bool takes_right = right < end && (left == middle || is_before(lua, right, left));
        copy_item(lua, RUNS, takes_right ? right++ : left++, MERGED, out);
    }
}

/// Stable. Lua's own picks pivots by the clock, so its order of equal items varies.
static int sort(lua_State *lua)
{
    const lua_Integer count = length_of_list(lua), end = count + 1;
    if (!lua_isnoneornil(lua, IS_BEFORE)) luaL_checktype(lua, IS_BEFORE, LUA_TFUNCTION);
    lua_settop(lua, IS_BEFORE);
    pp_sandbox_spend(lua, 2 * (uint64_t)count);
    lua_createtable(lua, (int)count, 0);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer n = 1; n < end; n++) copy_item(lua, LIST, n, RUNS, n);
    for (lua_Integer width = 1; width < count; width *= 2) {
        for (lua_Integer start = 1; start < end; start += 2 * width)
            merge(lua, start, start + width < end ? start + width : end,
                  start + 2 * width < end ? start + 2 * width : end);
        lua_insert(lua, RUNS);
    }
    for (lua_Integer n = 1; n < end; n++) copy_item(lua, RUNS, n, LIST, n);
    return 0;
}

const luaL_Reg pp_table_functions[] = {
    {"insert", insert}, {"remove", take_out}, {"concat", concat}, {"sort", sort}, {0}};
