// The functions of `game` that read the world.
#include "common/model/region.h"
#include "server/script/arguments.h"
#include "server/script/portraits.h"
#include "server/sim/reach.h"

#include <math.h>

/// In instructions.
enum { COST_OF_SEARCHING = 500, COST_OF_A_TILE = 40 };

static const pp_world *world_of(lua_State *lua)
{
    return pp_script_docket(lua)->world;
}

static void append(lua_State *lua)
{
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
}

static int get_time(lua_State *lua)
{
    const pp_world *world = world_of(lua);
    lua_pushnumber(lua, (double)(world->tick - world->round.since_tick) / world->rules->tick_rate);
    return 1;
}

static int is_playing(lua_State *lua)
{
    const pp_docket *docket = pp_script_docket(lua);
    lua_pushboolean(lua, pp_is_in_play(docket));
    return 1;
}

static int get_teams(lua_State *lua)
{
    const int32_t count = world_of(lua)->rules->teams;
    lua_createtable(lua, count, 0);
    for (int32_t team = 0; team < count; team++) {
        lua_pushinteger(lua, team);
        append(lua);
    }
    return 1;
}

static int get_score(lua_State *lua)
{
    const pp_docket *docket = pp_script_docket(lua);
    pp_sandbox_spend(lua, (uint64_t)docket->rulings->count / 4);
    lua_pushinteger(lua, pp_docket_score(docket, pp_check_team(lua, 1)));
    return 1;
}

static int get_player(lua_State *lua)
{
    const pp_world *world = world_of(lua);
    const int32_t id = pp_check_player(lua, 1);
    if (id < world->rules->max_players && world->players[id].present)
        pp_push_player(lua, id, &world->players[id]);
    else
        lua_pushnil(lua);
    return 1;
}

static int get_players(lua_State *lua)
{
    const pp_world *world = world_of(lua);
    const int32_t team = pp_optional_team(lua, 1);
    pp_sandbox_spend(lua, (uint64_t)world->rules->max_players / 4);
    lua_newtable(lua);
    for (int32_t id = 0; id < world->rules->max_players; id++) {
        const pp_player *player = &world->players[id];
        if (!player->present || (team != PP_NONE && player->team != team)) continue;
        pp_push_player(lua, id, player);
        append(lua);
    }
    return 1;
}

static int get_unit(lua_State *lua)
{
    const pp_world *world = world_of(lua);
    pp_push_unit(lua, world, pp_world_body(world, pp_check_unit(lua, 1, "the unit")));
    return 1;
}

/// Each is PP_NONE where any will do.
typedef struct filter {
    int32_t team, player, type, region;
} filter;

static filter check_filter(lua_State *lua)
{
    static const char *const names[] = {"team", "player", "type", "region", NULL};
    const int first = pp_push_options(lua, 1, names);
    filter wanted = {pp_optional_team(lua, first), PP_NONE, PP_NONE, PP_NONE};
    if (!lua_isnil(lua, first + 1)) wanted.player = pp_check_player(lua, first + 1);
    if (!lua_isnil(lua, first + 2)) wanted.type = pp_check_unit_type(lua, first + 2);
    if (!lua_isnil(lua, first + 3)) wanted.region = pp_check_region(lua, first + 3);
    return wanted;
}

static bool passes(const pp_world *world, const pp_body *body, filter wanted)
{
    return pp_body_is_alive(body) && (wanted.team == PP_NONE || body->team == wanted.team) &&
           (wanted.player == PP_NONE || body->player == wanted.player) &&
           (wanted.type == PP_NONE || body->type == wanted.type) &&
           (wanted.region == PP_NONE ||
            pp_region_holds(&world->def.level->map->regions[wanted.region], body->motion.at));
}

static int get_units(lua_State *lua)
{
    const pp_world *world = world_of(lua);
    const filter wanted = check_filter(lua);
    pp_sandbox_spend(lua, (uint64_t)world->body_extent);
    lua_newtable(lua);
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++) {
        if (!passes(world, body, wanted)) continue;
        pp_push_unit(lua, world, body);
        append(lua);
    }
    return 1;
}

static int get_region(lua_State *lua)
{
    const pp_level *level = world_of(lua)->def.level;
    pp_push_region(lua, level, pp_check_region(lua, 1));
    return 1;
}

static int get_regions(lua_State *lua)
{
    const pp_level *level = world_of(lua)->def.level;
    lua_createtable(lua, level->map->region_count, 0);
    for (int32_t n = 0; n < level->map->region_count; n++) {
        pp_push_region(lua, level, n);
        append(lua);
    }
    return 1;
}

static int is_open(lua_State *lua)
{
    const pp_world *world = world_of(lua);
    const pp_wall_state *door = &world->walls[pp_check_door(lua, 1)];
    lua_pushboolean(lua, door->open || door->strength == 0);
    return 1;
}

static int sees(lua_State *lua)
{
    const pp_world *world = world_of(lua);
    const pp_id viewer = pp_check_unit(lua, 1, "the viewer");
    const pp_id target = pp_check_unit(lua, 2, "the target");
    pp_sandbox_spend(lua, 100);
    lua_pushboolean(lua, pp_body_sees(world, viewer, target));
    return 1;
}

static int get_distance(lua_State *lua)
{
    lua_settop(lua, 2);
    const pp_vec2 from = pp_check_place(lua, 1, "the first place").at;
    const pp_vec2 to = pp_check_place(lua, 2, "the second place").at;
    const int64_t x = to.x - from.x, y = to.y - from.y;
    lua_pushnumber(lua, sqrt((double)(x * x + y * y)) / PP_ONE);
    return 1;
}

static int get_reach(lua_State *lua)
{
    // A survey changes only the world's working space.
    pp_world *world = (pp_world *)world_of(lua);
    const pp_body *body = pp_world_body(world, pp_check_unit(lua, 1, "the unit"));
    lua_newtable(lua);
    if (!world->rules->has_turns || !body || !pp_body_is_alive(body)) return 1;
    const pp_reach reach = pp_reach_survey(world, body);
    pp_sandbox_spend(lua, COST_OF_SEARCHING + COST_OF_A_TILE * (uint64_t)reach.count);
    for (int32_t n = 0; n < reach.count; n++) {
        const int32_t node = pp_search_visited(reach.search, n);
        pp_push_tile(lua, &world->def.level->terrain.solids[node],
                     pp_search_cost(reach.search, node));
        append(lua);
    }
    return 1;
}

const luaL_Reg pp_script_queries[] = {
    {"time", get_time},         {"playing", is_playing}, {"teams", get_teams},
    {"score", get_score},       {"player", get_player},  {"players", get_players},
    {"unit", get_unit},         {"units", get_units},    {"region", get_region},
    {"regions", get_regions},   {"is_open", is_open},    {"sees", sees},
    {"distance", get_distance}, {"reach", get_reach},    {0},
};
