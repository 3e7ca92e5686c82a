#include "server/script/portraits.h"

#include "common/space/placement.h"

void pp_push_index(lua_State *lua, int32_t index)
{
    if (index == PP_NONE)
        lua_pushnil(lua);
    else
        lua_pushinteger(lua, index);
}

static void set_index(lua_State *lua, const char *key, int32_t index)
{
    pp_push_index(lua, index);
    lua_setfield(lua, -2, key);
}

static void set_whole(lua_State *lua, const char *key, lua_Integer value)
{
    lua_pushinteger(lua, value);
    lua_setfield(lua, -2, key);
}

static void set_fixed(lua_State *lua, const char *key, int64_t value)
{
    lua_pushnumber(lua, (double)value / PP_ONE);
    lua_setfield(lua, -2, key);
}

static void set_text(lua_State *lua, const char *key, const char *text)
{
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, key);
}

static void set_point(lua_State *lua, const char *key, pp_vec3 point, int axes)
{
    const pp_fixed values[] = {point.x, point.y, point.z};
    lua_createtable(lua, axes, 0);
    for (int n = 0; n < axes; n++) {
        lua_pushnumber(lua, (double)values[n] / PP_ONE);
        lua_rawseti(lua, -2, n + 1);
    }
    lua_setfield(lua, -2, key);
}

void pp_push_unit(lua_State *lua, const pp_world *world, const pp_body *body)
{
    if (!body) {
        lua_pushnil(lua);
        return;
    }
    pp_sandbox_spend(lua, 16);
    lua_createtable(lua, 0, 10);
    set_whole(lua, "id", body->id);
    set_text(lua, "type", pp_body_type(world, body)->name);
    set_index(lua, "team", body->team);
    set_index(lua, "player", body->player);
    set_index(lua, "place", body->player == PP_NONE ? PP_NONE : body->squad_place);
    set_whole(lua, "hp", body->hp);
    set_point(lua, "at", body->motion.at, 3);
    set_point(lua, "push", pp_at_height(body->motion.push, 0), 2);
    lua_pushnumber(lua, body->aim * (360 * 0x1p-32));
    lua_setfield(lua, -2, "aim");
    lua_createtable(lua, body->arms.count, 0);
    for (int32_t n = 0; n < body->arms.count; n++) {
        lua_pushstring(lua, world->rules->weapons[body->arms.weapons[n]].name);
        lua_rawseti(lua, -2, n + 1);
    }
    lua_setfield(lua, -2, "weapons");
    if (!world->rules->has_turns) return;
    set_fixed(lua, "move_points", body->allowance.move);
    set_whole(lua, "action_points", body->allowance.action);
}

void pp_push_player(lua_State *lua, int32_t id, const pp_player *player)
{
    pp_sandbox_spend(lua, 8);
    lua_createtable(lua, 0, 6);
    set_whole(lua, "id", id);
    set_text(lua, "name", player->name);
    set_whole(lua, "team", player->team);
    set_whole(lua, "kills", player->kills);
    set_whole(lua, "deaths", player->deaths);
    lua_pushboolean(lua, player->bot);
    lua_setfield(lua, -2, "bot");
}

void pp_push_region(lua_State *lua, const pp_level *level, int32_t index)
{
    const pp_region *region = &level->map->regions[index];
    const pp_place middle = pp_region_place(&level->terrain, region);
    pp_sandbox_spend(lua, 4 + (uint64_t)region->point_count);
    lua_createtable(lua, 0, 3);
    set_text(lua, "name", region->name);
    set_index(lua, "team", region->team);
    set_point(lua, "at", pp_at_height(middle.at, middle.z), middle.has_z ? 3 : 2);
}

void pp_push_tile(lua_State *lua, const pp_solid *storey, int64_t cost)
{
    lua_createtable(lua, 0, 2);
    set_point(lua, "at", pp_at_height(pp_solid_centre(storey), storey->top), 3);
    set_fixed(lua, "cost", cost);
}
