// `pairs` and `next` in an order that depends on the keys alone. Lua's own follows a hash that is
// seeded by addresses, so it changes with every run.
#include "server/script/sandbox/library.h"

#include <stdlib.h>
#include <string.h>

typedef enum rank { NUMBER, TEXT, BOOLEAN, OBJECT, BUILT_IN } rank;

/// Its text lasts as long as the key does.
typedef struct key {
    rank rank;
    double number;
    /// Settles what `number` or `text` leaves equal.
    int64_t whole;
    const char *text;
    lua_Integer found_at;
} key;

static key key_at(lua_State *lua, int index)
{
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER: {
        const double number = lua_tonumber(lua, index);
        const int64_t beyond = number > 0 ? INT64_MAX : INT64_MIN;
        return (key){NUMBER, number,
                     .whole = lua_isinteger(lua, index) ? lua_tointeger(lua, index) : beyond};
    }
    case LUA_TSTRING:
        return (key){TEXT, .whole = (int64_t)lua_rawlen(lua, index),
                     .text = lua_tostring(lua, index)};
    case LUA_TBOOLEAN: return (key){BOOLEAN, .whole = lua_toboolean(lua, index)};
    default: {
        const uint64_t birth = pp_birth_of(lua, index);
        return birth ? (key){OBJECT, .whole = (int64_t)birth}
                     : (key){BUILT_IN, .whole = (intptr_t)lua_topointer(lua, index)};
    }
    }
}

static int compare(const void *first, const void *second)
{
    const key *a = first, *b = second;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    const int order =
        a->text ? memcmp(a->text, b->text, (size_t)(a->whole < b->whole ? a->whole : b->whole)) : 0;
    return order ? order : (a->whole > b->whole) - (a->whole < b->whole);
}

static uint64_t cost_of_comparing(const key *it)
{
    return 1 + (it->text ? (uint64_t)it->whole / PP_BYTES_PER_INSTRUCTION : 0);
}

/// Replaces the list on top of the stack.
static void sort_keys(lua_State *lua, lua_Integer count)
{
    key *keys = lua_newuserdatauv(lua, (size_t)count * sizeof *keys, 0);
    for (lua_Integer n = 0; n < count; n++) {
        lua_rawgeti(lua, -2, n + 1);
        keys[n] = key_at(lua, -1);
        keys[n].found_at = n + 1;
        lua_pop(lua, 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer n = 0; n < count; n++) {
        lua_rawgeti(lua, -3, keys[n].found_at);
        lua_rawseti(lua, -2, n + 1);
    }
    lua_replace(lua, -3);
    lua_pop(lua, 1);
}

lua_Integer pp_push_keys(lua_State *lua, int index)
{
    index = lua_absindex(lua, index);
    luaL_checkstack(lua, 8, NULL);
    lua_newtable(lua);
    lua_Integer count = 0;
    uint64_t cost = 0;
    bool is_list = true;
    for (lua_pushnil(lua); lua_next(lua, index);) {
        lua_copy(lua, -2, -1);
        const key it = key_at(lua, -1);
        is_list &= it.rank == NUMBER && it.whole == count + 1;
        cost += cost_of_comparing(&it);
        lua_rawseti(lua, -3, ++count);
    }
    const bool is_sorted = is_list || count < 2;
    pp_sandbox_spend(lua, is_sorted ? cost : cost * (64 - __builtin_clzll((uint64_t)count)));
    if (!is_sorted) sort_keys(lua, count);
    return count;
}

/// Its upvalues are the table, its keys and how many have been taken.
static int take_pair(lua_State *lua)
{
    lua_Integer taken = lua_tointeger(lua, lua_upvalueindex(3));
    while (lua_rawgeti(lua, lua_upvalueindex(2), taken + 1) != LUA_TNIL) {
        lua_pushinteger(lua, ++taken);
        lua_replace(lua, lua_upvalueindex(3));
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 2;
        lua_pop(lua, 2);
    }
    return 1;
}

static int pairs(lua_State *lua)
{
    luaL_checkany(lua, 1);
    lua_settop(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_insert(lua, 1);
        lua_call(lua, 1, 3);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_pushvalue(lua, 1);
    pp_push_keys(lua, 1);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, take_pair, 3);
    lua_insert(lua, 1);
    lua_pushnil(lua);
    return 3;
}

/// It looks at every key, so `pairs` is the way to walk a large table.
static int next(lua_State *lua)
{
    enum { TABLE = 1, AFTER, BEST };
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, AFTER);
    lua_pushnil(lua);
    const bool is_first = lua_isnil(lua, AFTER);
    const key after = key_at(lua, AFTER);
    key best = after;
    uint64_t cost = 0;
    for (lua_pushnil(lua); lua_next(lua, TABLE);) {
        lua_pop(lua, 1);
        const key it = key_at(lua, -1);
        cost += cost_of_comparing(&it);
        if (!is_first && compare(&it, &after) <= 0) continue;
        if (!lua_isnil(lua, BEST) && compare(&it, &best) >= 0) continue;
        best = it;
        lua_copy(lua, -1, BEST);
    }
    pp_sandbox_spend(lua, cost);
    if (lua_isnil(lua, BEST)) return 1;
    lua_pushvalue(lua, BEST);
    lua_rawget(lua, TABLE);
    return 2;
}

const luaL_Reg pp_traversal_functions[] = {{"pairs", pairs}, {"next", next}, {0}};
