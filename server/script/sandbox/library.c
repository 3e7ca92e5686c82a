#include "server/script/sandbox/library.h"

#include "common/base/fixed.h"
#include "common/base/roll.h"
#include "common/base/text.h"

#include <lualib.h>
#include <string.h>

/// Replaces the value at `index` by its text, which has no address in it.
static void make_text(lua_State *lua, int index)
{
    const int type = lua_type(lua, index);
    const bool has_address = type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD;
    const bool has_own_text = luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL;
    lua_pop(lua, has_own_text);
    if (has_address && !has_own_text)
        lua_pushfstring(lua, "%s: %I", lua_typename(lua, type),
                        (lua_Integer)pp_birth_of(lua, index));
    else
        luaL_tolstring(lua, index, NULL);
    lua_replace(lua, index);
}

static int to_text(lua_State *lua)
{
    luaL_checkany(lua, 1);
    lua_settop(lua, 1);
    make_text(lua, 1);
    return 1;
}

static void write_line(pp_sandbox *box, const char *line)
{
    const bool dropped = box->lines_left == 0;
    if (box->def.print && !(dropped && box->lines_dropped))
        box->def.print(box->def.context,
                       dropped ? "(it prints too much, so some lines are left out)" : line);
    box->lines_dropped |= dropped;
    box->lines_left -= !dropped;
}

static int print(lua_State *lua)
{
    const int count = lua_gettop(lua);
    for (int n = 1; n <= count; n++) make_text(lua, n);
    luaL_Buffer line;
    luaL_buffinit(lua, &line);
    for (int n = 1; n <= count; n++) {
        if (n > 1) luaL_addchar(&line, ' ');
        lua_pushvalue(lua, n);
        luaL_addvalue(&line);
        pp_sandbox_spend(lua, 1 + lua_rawlen(lua, n));
    }
    write_line(pp_sandbox_of(lua), pp_safe_bytes(luaL_buffaddr(&line), luaL_bufflen(&line)).text);
    return 0;
}

static uint64_t draw(lua_State *lua)
{
    pp_sandbox *box = pp_sandbox_of(lua);
    return pp_roll(box->def.seed, PP_ROLL_SCRIPT, box->occasion, box->draws++);
}

static uint64_t draw_up_to(lua_State *lua, uint64_t most)
{
    const uint64_t mask = most ? UINT64_MAX >> __builtin_clzll(most) : 0;
    for (;;) {
        const uint64_t value = draw(lua) & mask;
        if (value <= most) return value;
    }
}

static int random_number(lua_State *lua)
{
    const int count = lua_gettop(lua);
    luaL_argcheck(lua, count <= 2, 3, "give at most two numbers");
    if (count == 0) {
        lua_pushnumber(lua, (double)(draw(lua) >> 11) * 0x1p-53);
        return 1;
    }
    const lua_Integer low = count == 2 ? luaL_checkinteger(lua, 1) : 1;
    const lua_Integer high = luaL_checkinteger(lua, count);
    luaL_argcheck(lua, low <= high, count, "interval is empty");
    const uint64_t drawn = (uint64_t)low + draw_up_to(lua, (uint64_t)high - (uint64_t)low);
    lua_pushinteger(lua, (lua_Integer)drawn);
    return 1;
}

static int refuse_seed(lua_State *lua)
{
    return luaL_error(lua, "math.random is seeded by the match; remove math.randomseed");
}

// Each of these checks the arguments of one of Lua's functions, and says what the call will cost
// beyond the memory that it takes and the values that it returns.

static uint64_t cost_nothing(lua_State *lua)
{
    (void)lua;
    return 0;
}

static uint64_t cost_of_reading(lua_State *lua)
{
    return lua_type(lua, 1) == LUA_TSTRING ? lua_rawlen(lua, 1) / 4 : 0;
}

static uint64_t cost_of_repeating(lua_State *lua)
{
    size_t size, between;
    luaL_checklstring(lua, 1, &size);
    luaL_optlstring(lua, 3, "", &between);
    const lua_Integer count = luaL_checkinteger(lua, 2);
    return count > 0 && size + between == 0 ? (uint64_t)count : 0;
}

static uint64_t cost_of_moving(lua_State *lua)
{
    const lua_Integer first = luaL_checkinteger(lua, 2), last = luaL_checkinteger(lua, 3);
    return last > first ? (uint64_t)last - (uint64_t)first : 0;
}

static uint64_t cost_of_formatting(lua_State *lua)
{
    size_t size;
    const char *at = luaL_checklstring(lua, 1, &size), *end = at + size;
    for (int index = 2; at < end && (at = memchr(at, '%', (size_t)(end - at))); at++) {
        if (*++at == '%') continue;
        at += strspn(at, "-+ #0123456789.");
        luaL_argcheck(lua, *at != 'p', 1, "a script has no addresses; use %s");
        if (*at == 's' && index <= lua_gettop(lua)) make_text(lua, index);
        if (lua_gettop(lua) >= index && lua_type(lua, index) == LUA_TSTRING)
            size += lua_rawlen(lua, index);
        index++;
    }
    return size / 4 + 8 * (uint64_t)lua_gettop(lua);
}

static uint64_t cost_of_a_metatable(lua_State *lua)
{
    if (lua_istable(lua, 2)) pp_sandbox_watch_metatable(lua, 2);
    return 0;
}

static const struct meter {
    const char *library, *name;
    uint64_t (*cost)(lua_State *lua);
} meters[] = {
    {"_G", "setmetatable", cost_of_a_metatable}, {"_G", "tonumber", cost_of_reading},
    {"coroutine", "close", cost_nothing},        {"string", "byte", cost_nothing},
    {"string", "format", cost_of_formatting},    {"string", "rep", cost_of_repeating},
    {"table", "move", cost_of_moving},           {"table", "unpack", cost_nothing},
    {"utf8", "codepoint", cost_of_reading},      {"utf8", "len", cost_of_reading},
    {"utf8", "offset", cost_of_reading},
};

static int call_metered(lua_State *lua)
{
    pp_sandbox_spend(lua, meters[lua_tointeger(lua, lua_upvalueindex(2))].cost(lua));
    const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
    pp_sandbox_of(lua)->usage.spent += results;
    return results;
}

static void fit_meters(lua_State *lua)
{
    for (size_t n = 0; n < PP_COUNT_OF(meters); n++) {
        lua_getglobal(lua, meters[n].library);
        lua_getfield(lua, -1, meters[n].name);
        lua_pushinteger(lua, (lua_Integer)n);
        lua_pushcclosure(lua, call_metered, 2);
        lua_setfield(lua, -2, meters[n].name);
        lua_pop(lua, 1);
    }
}

static const luaL_Reg base_functions[] = {{"print", print}, {"tostring", to_text}, {0}};
static const luaL_Reg math_functions[] = {
    {"random", random_number}, {"randomseed", refuse_seed}, {0}};

static const struct library {
    const char *name;
    lua_CFunction open;
    const luaL_Reg *replaced[2];
    const char *removed[6];
} libraries[] = {
    {"_G",
     luaopen_base,
     {base_functions, pp_traversal_functions},
     {"collectgarbage", "dofile", "load", "loadfile", "warn"}},
    {"coroutine", luaopen_coroutine, {0}, {0}},
    {"math", luaopen_math, {math_functions}, {0}},
    {"string", luaopen_string, {pp_pattern_functions}, {"dump", "pack", "packsize", "unpack"}},
    {"table", luaopen_table, {pp_table_functions}, {0}},
    {"utf8", luaopen_utf8, {0}, {0}},
};

int pp_library_open(lua_State *lua)
{
    for (const struct library *it = libraries; it < libraries + PP_COUNT_OF(libraries); it++) {
        luaL_requiref(lua, it->name, it->open, true);
        for (size_t n = 0; n < PP_COUNT_OF(it->replaced) && it->replaced[n]; n++)
            luaL_setfuncs(lua, it->replaced[n], 0);
        for (const char *const *name = it->removed; *name; name++) {
            lua_pushnil(lua);
            lua_setfield(lua, -2, *name);
        }
        lua_pop(lua, 1);
    }
    fit_meters(lua);
    return 0;
}
