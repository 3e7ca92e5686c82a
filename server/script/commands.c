// The functions of `game` that make rulings.
#include "server/script/arguments.h"
#include "server/script/json.h"

/// In instructions: to search for room, and to work out what is published.
enum { COST_OF_PLACING = 500, COST_OF_PUBLISHING = 200 };

static int add(lua_State *lua, pp_ruling ruling)
{
    pp_error error;
    if (!pp_docket_add(pp_script_docket(lua), ruling, &error)) pp_raise(lua, "%s", error.message);
    return 0;
}

/// No room for a body is for the script to deal with. No room for a ruling is an error.
static int report_no_room(lua_State *lua, const pp_docket *docket, const pp_error *error)
{
    if (docket->rulings->count >= docket->limit) pp_raise(lua, "%s", error->message);
    lua_pushnil(lua);
    lua_pushstring(lua, error->message);
    return 2;
}

static int spawn(lua_State *lua)
{
    static const char *const options[] = {"team", "aim", "push", NULL};
    pp_docket *docket = pp_script_docket(lua);
    pp_ruling ruling = {.type = pp_check_unit_type(lua, 1)};
    const int first = pp_push_options(lua, 3, options);
    ruling.team = pp_optional_team(lua, first);
    if (!lua_isnil(lua, first + 1))
        ruling.aim = pp_angle_from_degrees(pp_check_fixed(lua, first + 1, "aim"));
    if (!lua_isnil(lua, first + 2)) ruling.push = pp_check_pair(lua, first + 2, "push");
    const bool at_a_spawn = lua_isnil(lua, 2);
    const pp_place place = at_a_spawn ? (pp_place){0} : pp_check_place_on_map(lua, 2);
    pp_sandbox_spend(lua, COST_OF_PLACING);
    pp_error error;
    const pp_id id = pp_docket_spawn(docket, ruling, at_a_spawn ? NULL : &place, &error);
    if (id == PP_NO_BODY) return report_no_room(lua, docket, &error);
    lua_pushinteger(lua, id);
    return 1;
}

static int move(lua_State *lua)
{
    pp_docket *docket = pp_script_docket(lua);
    const pp_id body = pp_check_unit(lua, 1, "the unit");
    const pp_place place = pp_check_place_on_map(lua, 2);
    pp_sandbox_spend(lua, COST_OF_PLACING);
    pp_error error;
    if (!pp_docket_move(docket, body, place, &error)) return report_no_room(lua, docket, &error);
    lua_pushboolean(lua, true);
    return 1;
}

/// For the unit that is the first argument.
static pp_ruling begin_ruling(lua_State *lua, pp_ruling_kind kind)
{
    pp_script_docket(lua);
    return (pp_ruling){.kind = kind, .body = pp_check_unit(lua, 1, "the unit")};
}

static int remove_unit(lua_State *lua)
{
    return add(lua, begin_ruling(lua, PP_RULING_REMOVE));
}

static int push(lua_State *lua)
{
    pp_ruling ruling = begin_ruling(lua, PP_RULING_PUSH);
    ruling.push = pp_check_pair(lua, 2, "the push");
    return add(lua, ruling);
}

static int damage(lua_State *lua)
{
    pp_ruling ruling = begin_ruling(lua, PP_RULING_DAMAGE);
    ruling.points = pp_check_whole(lua, 2, "the damage", 0, PP_MAX_POINTS);
    if (!lua_isnoneornil(lua, 3)) ruling.attacker = pp_check_unit(lua, 3, "the attacker");
    return add(lua, ruling);
}

static int heal(lua_State *lua)
{
    pp_ruling ruling = begin_ruling(lua, PP_RULING_HEAL);
    ruling.points = lua_isnoneornil(lua, 2)
                        ? PP_MAX_POINTS
                        : pp_check_whole(lua, 2, "the amount", 0, PP_MAX_POINTS);
    return add(lua, ruling);
}

static int rearm(lua_State *lua, pp_ruling_kind kind)
{
    pp_ruling ruling = begin_ruling(lua, kind);
    ruling.weapon = pp_check_weapon(lua, 2);
    return add(lua, ruling);
}

static int give(lua_State *lua)
{
    return rearm(lua, PP_RULING_GIVE);
}

static int take(lua_State *lua)
{
    return rearm(lua, PP_RULING_TAKE);
}

static int set_door(lua_State *lua)
{
    pp_script_docket(lua);
    const int32_t wall = pp_check_door(lua, 1);
    if (!lua_isboolean(lua, 2))
        pp_raise_mismatch(lua, 2, "the second argument", "true to open it, or false");
    return add(lua,
               (pp_ruling){.kind = PP_RULING_DOOR, .wall = wall, .open = lua_toboolean(lua, 2)});
}

static int add_score(lua_State *lua)
{
    pp_ruling ruling = {.kind = PP_RULING_SCORE, .team = pp_check_team(lua, 1), .points = 1};
    if (!lua_isnoneornil(lua, 2))
        ruling.points = pp_check_whole(lua, 2, "the amount", -PP_MAX_POINTS, PP_MAX_POINTS);
    return add(lua, ruling);
}

static int publish(lua_State *lua)
{
    pp_docket *docket = pp_script_docket(lua);
    pp_entry entry = {.key = pp_check_text(lua, 1, "the key")};
    entry.team = pp_optional_team(lua, 3);
    entry.value = lua_isnoneornil(lua, 2) ? "" : pp_json_of_value(lua, 2);
    pp_sandbox_spend(lua, COST_OF_PUBLISHING + 4 * (uint64_t)docket->rulings->count);
    pp_error error;
    if (!pp_docket_publish(docket, entry, &error)) pp_raise(lua, "%s", error.message);
    return 0;
}

static int set_team(lua_State *lua)
{
    const pp_docket *docket = pp_script_docket(lua);
    const pp_ruling ruling = {
        .kind = PP_RULING_TEAM, .player = pp_check_player(lua, 1), .team = pp_check_team(lua, 2)};
    if (ruling.player >= docket->world->rules->max_players) return 0;
    pp_sandbox_spend(lua, (uint64_t)docket->world->body_extent);
    return add(lua, ruling);
}

static int end(lua_State *lua, bool (*rule)(pp_docket *, int32_t, const char *, pp_error *))
{
    pp_docket *docket = pp_script_docket(lua);
    const int32_t winner = pp_optional_team(lua, 1);
    const char *reason = lua_isnoneornil(lua, 2) ? "script" : pp_check_text(lua, 2, "the reason");
    pp_sandbox_spend(lua, (uint64_t)docket->rulings->count / 4);
    pp_error error;
    if (!rule(docket, winner, reason, &error)) pp_raise(lua, "%s", error.message);
    return 0;
}

static int end_round(lua_State *lua)
{
    return end(lua, pp_docket_end_round);
}

static int end_match(lua_State *lua)
{
    return end(lua, pp_docket_end_match);
}

const luaL_Reg pp_script_commands[] = {
    {"spawn", spawn},         {"remove", remove_unit},  {"move", move},
    {"push", push},           {"damage", damage},       {"heal", heal},
    {"give", give},           {"take", take},           {"set_door", set_door},
    {"add_score", add_score}, {"publish", publish},     {"set_team", set_team},
    {"end_round", end_round}, {"end_match", end_match}, {0},
};
