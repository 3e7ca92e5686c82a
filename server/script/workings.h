// What a script holds. Private to this folder.
#pragma once

#include "common/base/json_writer.h"
#include "server/script/sandbox/sandbox.h"
#include "server/script/script.h"

/// Which regions each body was in after the last step.
typedef struct pp_presence {
    /// By slot: the bodies as they were, and `words` of bits each.
    pp_body *bodies;
    uint64_t *bits;
    int32_t words;
} pp_presence;

struct pp_script {
    /// First, so that a sandbox leads back to its script.
    pp_sandbox box;
    pp_script_def def;
    const pp_rules *rules;
    pp_arena arena;
    bool loaded;
    /// Only while callbacks run.
    pp_docket *docket;
    /// What its callbacks have used of this tick's budget.
    pp_sandbox_usage usage;
    /// For the coming step.
    pp_order *orders;
    int32_t order_count;
    /// By slot, the bodies that have been refused an order in this turn.
    pp_id *refused;
    /// Each player as last seen, for when it has left.
    pp_player *roster;
    pp_presence presence;
    /// Working space, which is here so that a jump out of the sandbox leaks nothing.
    pp_json json;
    pp_buffer scratch;
};

static inline pp_script *pp_script_of(lua_State *lua)
{
    return (pp_script *)pp_sandbox_of(lua);
}

/// Pushes a global without asking any metatable, and returns its type.
static inline int pp_push_global(lua_State *lua, const char *name)
{
    lua_pushglobaltable(lua);
    lua_pushstring(lua, name);
    const int type = lua_rawget(lua, -2);
    lua_remove(lua, -2);
    return type;
}

/// Gives the table on top of the stack one metamethod, in a metatable that a script cannot reach.
void pp_guard_table(lua_State *lua, const char *event, lua_CFunction method);

/// Raises an error unless a callback is running.
pp_docket *pp_script_docket(lua_State *lua);

/// A round is under way: it has had its `on.start`, and is neither over nor in a lobby.
static inline bool pp_is_in_play(const pp_docket *docket)
{
    return !docket->round_starts && !docket->waiting && !pp_docket_round_is_over(docket);
}

/// The functions of `game`.
extern const luaL_Reg pp_script_queries[], pp_script_commands[], pp_script_orders[];

/// Those lists, and then NULL.
extern const luaL_Reg *const pp_script_functions[];
