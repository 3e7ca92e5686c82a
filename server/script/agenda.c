#include "server/script/agenda.h"

#include "server/script/callbacks.h"
#include "server/script/portraits.h"

#include <string.h>

enum { MAX_ARGUMENTS = 4 };

/// Its address is the key, in the registry, of a list of {name, arguments...}.
static const char due_key;

void pp_agenda_push(lua_State *lua)
{
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &due_key);
}

void pp_agenda_set(lua_State *lua)
{
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &due_key);
}

void pp_agenda_clear(lua_State *lua)
{
    lua_newtable(lua);
    pp_agenda_set(lua);
}

/// If true, the caller pushes the arguments and ends the note.
static bool begin_note(lua_State *lua, const char *name)
{
    if (!pp_push_callback(lua, name)) return false;
    lua_pop(lua, 1);
    lua_createtable(lua, 1 + MAX_ARGUMENTS, 0);
    lua_pushstring(lua, name);
    return true;
}

static void end_note(lua_State *lua, int argument_count)
{
    for (int n = argument_count + 1; n > 0; n--) lua_rawseti(lua, -n - 1, n);
    pp_agenda_push(lua);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    lua_pop(lua, 1);
}

static void note_player(lua_State *lua, const char *name, int32_t id)
{
    if (!begin_note(lua, name)) return;
    pp_push_player(lua, id, &pp_script_of(lua)->roster[id]);
    end_note(lua, 1);
}

static void note_body(lua_State *lua, const char *name, pp_id id, pp_id by, const pp_event *event)
{
    const pp_world *world = pp_script_of(lua)->def.world;
    const pp_body *body = pp_world_body(world, id);
    if (!body || !begin_note(lua, name)) return;
    const int start = lua_gettop(lua);
    pp_push_unit(lua, world, body);
    if (event->kind != PP_EVENT_SPAWN) {
        pp_push_unit(lua, world, pp_world_body(world, by));
        lua_pushstring(lua,
                       event->weapon == PP_NONE ? NULL : world->rules->weapons[event->weapon].name);
    }
    if (event->kind == PP_EVENT_HIT) lua_pushinteger(lua, event->damage);
    end_note(lua, lua_gettop(lua) - start);
}

static void note_turn(lua_State *lua, const pp_event *event)
{
    const pp_world *world = pp_script_of(lua)->def.world;
    memset(pp_script_of(lua)->refused, 0, (size_t)world->body_extent * sizeof(pp_id));
    if (!begin_note(lua, "turn")) return;
    pp_push_index(lua, event->team);
    lua_pushinteger(lua, event->round);
    pp_push_unit(lua, world, pp_world_body(world, event->unit));
    end_note(lua, 3);
}

static void note_play(lua_State *lua, const pp_event *event)
{
    switch (event->kind) {
    case PP_EVENT_SPAWN: note_body(lua, "spawn", event->unit, PP_NO_BODY, event); break;
    case PP_EVENT_HIT: note_body(lua, "hit", event->target, event->unit, event); break;
    case PP_EVENT_DEATH: note_body(lua, "death", event->unit, event->killer, event); break;
    case PP_EVENT_TURN: note_turn(lua, event); break;
    case PP_EVENT_REFUSED:
        if (event->unit != PP_NO_BODY)
            pp_script_of(lua)->refused[pp_id_slot(event->unit)] = event->unit;
        break;
    default: break;
    }
}

static void note_event(lua_State *lua, const pp_event *event)
{
    pp_script *script = pp_script_of(lua);
    const pp_world *world = script->def.world;
    if (event->kind == PP_EVENT_JOIN) {
        script->roster[event->player] = world->players[event->player];
        note_player(lua, "join", event->player);
    } else if (event->kind == PP_EVENT_LEAVE) {
        note_player(lua, "leave", event->player);
    } else if (event->kind == PP_EVENT_ROUND_END && begin_note(lua, "finish")) {
        pp_push_index(lua, event->team);
        end_note(lua, 1);
    } else if (!world->round.over) {
        note_play(lua, event);
    }
}

static bool starts_a_round(const pp_world *world, const pp_events *events)
{
    for (int32_t n = 0; n < events->count; n++)
        if (events->items[n].kind == PP_EVENT_ROUND_START) return true;
    return world->tick == 1;
}

void pp_agenda_note_events(lua_State *lua, const pp_events *events)
{
    pp_script *script = pp_script_of(lua);
    const pp_world *world = script->def.world;
    if (starts_a_round(world, events) && begin_note(lua, "start")) {
        lua_pushinteger(lua, world->round.number);
        end_note(lua, 1);
    }
    for (int32_t n = 0; n < events->count; n++) note_event(lua, &events->items[n]);
    for (int32_t id = 0; id < world->rules->max_players; id++)
        if (world->players[id].present) script->roster[id] = world->players[id];
}

void pp_agenda_note_crossing(lua_State *lua, const pp_body *body, int32_t region, bool enters)
{
    const pp_world *world = pp_script_of(lua)->def.world;
    if (!begin_note(lua, enters ? "enter" : "exit")) return;
    pp_push_unit(lua, world, body);
    lua_pushstring(lua, world->def.level->map->regions[region].name);
    end_note(lua, 2);
}

/// The note is on top of the stack. It may have come from a file.
static void call_note(lua_State *lua)
{
    const int note = lua_gettop(lua);
    if (!lua_istable(lua, note) || lua_rawgeti(lua, note, 1) != LUA_TSTRING ||
        !pp_push_callback(lua, lua_tostring(lua, -1)))
        return;
    int count = MAX_ARGUMENTS;
    for (int n = 0; n < count; n++) lua_rawgeti(lua, note, n + 2);
    for (; count > 0 && lua_isnil(lua, -1); count--) lua_pop(lua, 1);
    lua_call(lua, count, 0);
}

void pp_agenda_run(lua_State *lua)
{
    pp_agenda_push(lua);
    const int due = lua_gettop(lua);
    if (lua_rawlen(lua, due) == 0) return;
    pp_agenda_clear(lua);
    for (lua_Integer n = 1; lua_rawgeti(lua, due, n) != LUA_TNIL; n++) {
        call_note(lua);
        lua_settop(lua, due);
    }
}
