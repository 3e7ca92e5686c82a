#include "server/script/arguments.h"

#include "common/model/field.h"
#include "common/space/placement.h"
#include "server/script/sandbox/library.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// By its address, since a script may call it by any name. NULL if it is none of `game`.
static const char *running_function(lua_State *lua)
{
    lua_Debug frame;
    if (!lua_getstack(lua, 0, &frame) || !lua_getinfo(lua, "f", &frame)) return NULL;
    const lua_CFunction running = lua_tocfunction(lua, -1);
    lua_pop(lua, 1);
    for (const luaL_Reg *const *list = pp_script_functions; *list; list++)
        for (const luaL_Reg *it = *list; it->name; it++)
            if (it->func == running) return it->name;
    return NULL;
}

void pp_raise(lua_State *lua, const char *format, ...)
{
    luaL_checkstack(lua, 4, NULL);
    va_list values;
    va_start(values, format);
    const char *message = lua_pushvfstring(lua, format, values);
    va_end(values);
    const char *function = running_function(lua);
    if (function) luaL_error(lua, "game.%s: %s", function, message);
    luaL_error(lua, "%s", message);
    abort();
}

/// `game:spawn(...)` passes `game` itself first.
static bool is_game(lua_State *lua, int index)
{
    index = lua_absindex(lua, index);
    pp_push_global(lua, "game");
    const bool same = lua_rawequal(lua, index, -1);
    lua_pop(lua, 1);
    return same;
}

static const char *describe(lua_State *lua, int index)
{
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return "nil";
    case LUA_TBOOLEAN: return lua_toboolean(lua, index) ? "true" : "false";
    case LUA_TNUMBER: return isnan(lua_tonumber(lua, index)) ? "nan" : lua_tostring(lua, index);
    case LUA_TSTRING:
        return lua_pushfstring(
            lua, "\"%s\"", pp_safe_bytes(lua_tostring(lua, index), lua_rawlen(lua, index)).text);
    case LUA_TTABLE:
        return is_game(lua, index) ? "`game` itself (call with a dot, not a colon)" : "a table";
    default: return lua_pushfstring(lua, "a %s", luaL_typename(lua, index));
    }
}

void pp_raise_mismatch(lua_State *lua, int index, const char *what, const char *wanted)
{
    pp_raise(lua, "%s is %s; give %s", what, describe(lua, index), wanted);
}

const char *pp_check_text(lua_State *lua, int index, const char *what)
{
    if (lua_type(lua, index) != LUA_TSTRING) pp_raise_mismatch(lua, index, what, "a string");
    size_t size;
    const char *text = lua_tolstring(lua, index, &size);
    pp_sandbox_spend(lua, size / 4);
    if (strlen(text) != size || !pp_utf8_is_valid(text, size))
        pp_raise_mismatch(lua, index, what, "UTF-8 with no zero byte");
    return text;
}

static bool read_whole(lua_State *lua, int index, int64_t low, int64_t high, lua_Integer *value)
{
    int is_whole;
    *value = lua_tointegerx(lua, index, &is_whole);
    return lua_type(lua, index) == LUA_TNUMBER && is_whole && *value >= low && *value <= high;
}

/// What is wanted is worded last, since pushing it would fill the place of a missing argument.
static _Noreturn void raise_range(lua_State *lua, int index, const char *what, const char *noun,
                                  int32_t low, int32_t high)
{
    const char *value = describe(lua, index);
    pp_raise(lua, "%s is %s; give %s from %d to %d", what, value, noun, (int)low, (int)high);
}

int32_t pp_check_whole(lua_State *lua, int index, const char *what, int32_t low, int32_t high)
{
    lua_Integer value;
    if (!read_whole(lua, index, low, high, &value))
        raise_range(lua, index, what, "a whole number", low, high);
    return (int32_t)value;
}

pp_fixed pp_check_fixed(lua_State *lua, int index, const char *what)
{
    const double value = lua_type(lua, index) == LUA_TNUMBER ? lua_tonumber(lua, index) : NAN;
    if (!(fabs(value) <= PP_MAX_LENGTH))
        raise_range(lua, index, what, "a number", -PP_MAX_LENGTH, PP_MAX_LENGTH);
    return (pp_fixed)lround(value * PP_ONE);
}

int32_t pp_check_team(lua_State *lua, int index)
{
    return pp_check_whole(lua, index, "the team", 0, pp_script_of(lua)->rules->teams - 1);
}

int32_t pp_optional_team(lua_State *lua, int index)
{
    return lua_isnoneornil(lua, index) ? PP_NONE : pp_check_team(lua, index);
}

/// A table must also have `mark`, so that a player is not taken for a unit.
static bool read_id(lua_State *lua, int index, const char *mark, int64_t low, int64_t high,
                    lua_Integer *id)
{
    if (!lua_istable(lua, index)) return read_whole(lua, index, low, high, id);
    index = lua_absindex(lua, index);
    const bool is_marked = lua_getfield(lua, index, mark) != LUA_TNIL;
    lua_getfield(lua, index, "id");
    const bool has_id = read_whole(lua, -1, low, high, id);
    lua_pop(lua, 2);
    return is_marked && has_id;
}

pp_id pp_check_unit(lua_State *lua, int index, const char *what)
{
    lua_Integer id;
    if (!read_id(lua, index, "type", 1 << PP_ID_SLOT_BITS, UINT32_MAX, &id))
        pp_raise_mismatch(lua, index, what,
                          "a unit or its id (for a player's units, see game.units)");
    return (pp_id)id;
}

int32_t pp_check_player(lua_State *lua, int index)
{
    lua_Integer id;
    if (!read_id(lua, index, "name", 0, PP_MAX_PLAYERS - 1, &id))
        pp_raise_mismatch(lua, index, "the player", "a player or its id, such as unit.player");
    return (int32_t)id;
}

static int32_t check_name(lua_State *lua, int index, const pp_catalog *catalog, const void *root)
{
    if (lua_type(lua, index) != LUA_TSTRING) {
        const char *value = describe(lua, index);
        pp_raise(lua, "the %s is %s; give a name from %s", catalog->noun, value, catalog->list);
    }
    const char *name = pp_check_text(lua, index, "the name");
    const int32_t count = pp_catalog_count(catalog, root);
    pp_sandbox_spend(lua, (uint64_t)count / 2);
    for (int32_t n = 0; n < count; n++)
        if (strcmp(pp_catalog_name(catalog, root, n), name) == 0) return n;
    pp_sandbox_spend(lua, (uint64_t)count);
    pp_suggestion suggestion = {.typed = name};
    for (int32_t n = 0; n < count; n++)
        pp_suggestion_offer(&suggestion, pp_catalog_name(catalog, root, n));
    if (suggestion.best)
        pp_raise(lua, "there is no %s \"%s\"; did you mean \"%s\"?", catalog->noun,
                 pp_safe(name).text, pp_safe(suggestion.best).text);
    pp_raise(lua, "there is no %s \"%s\"; add it to %s", catalog->noun, pp_safe(name).text,
             catalog->list);
}

int32_t pp_check_unit_type(lua_State *lua, int index)
{
    static const pp_catalog types =
        PP_CATALOG("unit type", "the rules' units", pp_rules, units, unit_count, pp_unit_type);
    return check_name(lua, index, &types, pp_script_of(lua)->rules);
}

int32_t pp_check_weapon(lua_State *lua, int index)
{
    static const pp_catalog weapons =
        PP_CATALOG("weapon", "the rules' weapons", pp_rules, weapons, weapon_count, pp_weapon);
    return check_name(lua, index, &weapons, pp_script_of(lua)->rules);
}

static const pp_map *map_of(lua_State *lua)
{
    return pp_script_docket(lua)->world->def.level->map;
}

int32_t pp_check_region(lua_State *lua, int index)
{
    static const pp_catalog regions =
        PP_CATALOG("region", "the map's regions", pp_map, regions, region_count, pp_region);
    return check_name(lua, index, &regions, map_of(lua));
}

int32_t pp_check_door(lua_State *lua, int index)
{
    static const pp_catalog walls =
        PP_CATALOG("door", "the map's walls", pp_map, walls, wall_count, pp_wall);
    const pp_map *map = map_of(lua);
    const int32_t wall = check_name(lua, index, &walls, map);
    if (!map->walls[wall].traits.door)
        pp_raise(lua, "the wall \"%s\" is no door; give it \"door\": true in the map",
                 pp_safe(map->walls[wall].id).text);
    return wall;
}

static pp_fixed check_axis(lua_State *lua, int index, int axis)
{
    static const char *const names[] = {"x", "y", "z"};
    lua_geti(lua, index, axis + 1);
    const pp_fixed value = pp_check_fixed(lua, -1, names[axis]);
    lua_pop(lua, 1);
    return value;
}

static bool has_item(lua_State *lua, int index, int n)
{
    const bool has = lua_geti(lua, index, n) != LUA_TNIL;
    lua_pop(lua, 1);
    return has;
}

pp_vec2 pp_check_pair(lua_State *lua, int index, const char *what)
{
    if (!lua_istable(lua, index) || !has_item(lua, index, 1))
        pp_raise_mismatch(lua, index, what, "a list of two numbers, as in {3, 4}");
    const pp_fixed x = check_axis(lua, index, 0);
    return (pp_vec2){x, check_axis(lua, index, 1)};
}

pp_place pp_check_place(lua_State *lua, int index, const char *what)
{
    if (lua_type(lua, index) == LUA_TSTRING) {
        const int32_t region = pp_check_region(lua, index);
        const pp_level *level = pp_script_docket(lua)->world->def.level;
        return pp_region_place(&level->terrain, &level->map->regions[region]);
    }
    if (lua_istable(lua, index) && lua_getfield(lua, index, "at") != LUA_TNIL)
        index = lua_gettop(lua);
    if (!lua_istable(lua, index) || !has_item(lua, index, 1))
        pp_raise_mismatch(lua, index, what,
                          "a point such as {3, 4}, a unit's table or a region's name");
    pp_place place = {.at = pp_check_pair(lua, index, what)};
    place.has_z = has_item(lua, index, 3);
    if (place.has_z) place.z = check_axis(lua, index, 2);
    return place;
}

static void check_option(lua_State *lua, const char *const *names)
{
    const char *key = lua_type(lua, -1) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    for (const char *const *name = names; *name; name++)
        if (strcmp(*name, key) == 0) return;
    pp_raise_mismatch(lua, -1, "a key of the last argument", pp_text_alternatives(names).text);
}

int pp_push_options(lua_State *lua, int index, const char *const *names)
{
    const bool given = !lua_isnoneornil(lua, index);
    if (given && !lua_istable(lua, index))
        pp_raise_mismatch(lua, index, "the last argument", "a table, as in {team = 0}");
    lua_settop(lua, index);
    for (lua_Integer n = 1, count = given ? pp_push_keys(lua, index) : 0; n <= count; n++) {
        lua_rawgeti(lua, -1, n);
        check_option(lua, names);
        lua_pop(lua, 1);
    }
    lua_settop(lua, index);
    for (; *names; names++) {
        if (given)
            lua_getfield(lua, index, *names);
        else
            lua_pushnil(lua);
    }
    return index + 1;
}

pp_place pp_check_place_on_map(lua_State *lua, int index)
{
    const pp_map *map = map_of(lua);
    const pp_place place = pp_check_place(lua, index, "the place");
    if (place.at.x < 0 || place.at.x > map->width * PP_ONE || place.at.y < 0 ||
        place.at.y > map->height * PP_ONE)
        pp_raise(lua, "the place is off the map; give a point from {0, 0} to {%d, %d}",
                 (int)map->width, (int)map->height);
    return place;
}
