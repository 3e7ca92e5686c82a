#include "server/script/callbacks.h"

#include "common/base/text.h"
#include "server/script/arguments.h"
#include "server/script/json.h"
#include "server/script/orders.h"
#include "server/script/portraits.h"
#include "server/script/sandbox/fault.h"
#include "server/script/sandbox/library.h"

#include <string.h>

enum { MAX_ARGUMENTS = 4 };

/// In instructions: each question starts a new count, and may end before the first.
enum { COST_OF_DEPLOYING = 100 };

static const char *const callbacks[] = {"start",   "finish", "tick",  "join",   "leave",
                                        "spawn",   "hit",    "death", "enter",  "exit",
                                        "message", "turn",   "act",   "deploy", NULL};

/// Its address is the key, in the registry, of a list of {name, arguments...}.
static const char due_key;

void pp_callbacks_push_due(lua_State *lua)
{
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &due_key);
}

void pp_callbacks_set_due(lua_State *lua)
{
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &due_key);
}

/// The key and the value are on top of the stack.
static void check_member(lua_State *lua)
{
    const char *name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "?";
    pp_suggestion suggestion = {.typed = name};
    for (const char *const *known = callbacks; *known; known++) {
        pp_suggestion_offer(&suggestion, *known);
        if (strcmp(*known, name) != 0) continue;
        if (!lua_isfunction(lua, -1) && !lua_isnil(lua, -1))
            luaL_error(lua, "on.%s is a %s; make it a function", name, luaL_typename(lua, -1));
        return;
    }
    if (suggestion.best)
        luaL_error(lua, "there is no callback on.%s; did you mean on.%s?", name, suggestion.best);
    luaL_error(lua, "there is no callback on.%s; give %s", name,
               pp_text_alternatives(callbacks).text);
}

static int define(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 3);
    check_member(lua);
    lua_rawset(lua, 1);
    return 0;
}

void pp_callbacks_open(lua_State *lua)
{
    lua_newtable(lua);
    pp_callbacks_set_due(lua);
    lua_newtable(lua);
    pp_guard_table(lua, "__newindex", define);
    lua_setglobal(lua, "on");
}

static void push_callbacks(lua_State *lua)
{
    if (pp_push_global(lua, "on") != LUA_TTABLE)
        luaL_error(lua, "the global `on` must stay the table of callbacks; use another name");
}

void pp_callbacks_check(lua_State *lua)
{
    push_callbacks(lua);
    for (lua_Integer n = 1, count = pp_push_keys(lua, -1); n <= count; n++) {
        lua_rawgeti(lua, -1, n);
        lua_pushvalue(lua, -1);
        lua_rawget(lua, -4);
        check_member(lua);
        lua_pop(lua, 2);
    }
    lua_pop(lua, 2);
}

/// Pushes nothing if the script has no such callback.
static bool push_callback(lua_State *lua, const char *name)
{
    push_callbacks(lua);
    lua_pushstring(lua, name);
    const bool defined = lua_rawget(lua, -2) != LUA_TNIL;
    if (defined && !lua_isfunction(lua, -1))
        luaL_error(lua, "on.%s is a %s; make it a function", name, luaL_typename(lua, -1));
    lua_remove(lua, -2);
    lua_pop(lua, !defined);
    return defined;
}

/// If true, the caller pushes the arguments and ends the note.
static bool begin_note(lua_State *lua, const char *name)
{
    if (!push_callback(lua, name)) return false;
    lua_pop(lua, 1);
    lua_createtable(lua, 1 + MAX_ARGUMENTS, 0);
    lua_pushstring(lua, name);
    return true;
}

static void end_note(lua_State *lua, int argument_count)
{
    for (int n = argument_count + 1; n > 0; n--) lua_rawseti(lua, -n - 1, n);
    pp_callbacks_push_due(lua);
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

void pp_callbacks_note_events(lua_State *lua, const pp_events *events)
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

void pp_callbacks_note_crossing(lua_State *lua, const pp_body *body, int32_t region, bool enters)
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
        !push_callback(lua, lua_tostring(lua, -1)))
        return;
    int count = MAX_ARGUMENTS;
    for (int n = 0; n < count; n++) lua_rawgeti(lua, note, n + 2);
    for (; count > 0 && lua_isnil(lua, -1); count--) lua_pop(lua, 1);
    lua_call(lua, count, 0);
}

static void call_those_due(lua_State *lua)
{
    pp_callbacks_push_due(lua);
    const int due = lua_gettop(lua);
    if (lua_rawlen(lua, due) == 0) return;
    lua_newtable(lua);
    pp_callbacks_set_due(lua);
    for (lua_Integer n = 1; lua_rawgeti(lua, due, n) != LUA_TNIL; n++) {
        call_note(lua);
        lua_settop(lua, due);
    }
}

static void deliver(lua_State *lua, const pp_world *world, const pp_custom_message *message)
{
    const pp_player *player = &world->players[message->player];
    if (!player->present || !push_callback(lua, "message")) return;
    pp_push_player(lua, message->player, player);
    lua_pushstring(lua, message->name);
    pp_push_json(lua, message->value);
    lua_call(lua, 3, 0);
}

/// One that was refused would be given the same order again, and the turn would never end.
static bool may_act(const pp_script *script, const pp_body *body)
{
    return (body->allowance.move > 0 || body->allowance.action > 0) &&
           script->refused[pp_id_slot(body->id)] != body->id;
}

/// Asks the script's units whose turn it is until one is given an order. If none is, they are done.
static void play_extras(lua_State *lua, const pp_world *world)
{
    const pp_script *script = pp_script_of(lua);
    if (world->turn.phase != PP_TURN_WAITING || world->turn.waiting_count > 0) return;
    pp_id idle = PP_NO_BODY;
    for (int32_t slot = 0; slot < world->body_extent && script->order_count == 0; slot++) {
        const pp_body *body = &world->bodies[slot];
        if (!pp_body_is_alive(body) || !pp_body_is_an_extra(body) || !body->allowance.active)
            continue;
        idle = body->id;
        if (!may_act(script, body) || !push_callback(lua, "act")) continue;
        pp_push_unit(lua, world, body);
        lua_call(lua, 1, 0);
    }
    if (idle != PP_NO_BODY && script->order_count == 0)
        pp_script_add_order(lua, (pp_order){.body = idle, .parts = PP_ORDER_END_TURN});
}

void pp_callbacks_run(lua_State *lua)
{
    const pp_docket *docket = pp_script_docket(lua);
    const pp_world *world = docket->world;
    call_those_due(lua);
    for (int32_t n = 0; n < docket->news.message_count; n++)
        deliver(lua, world, &docket->news.messages[n]);
    if (pp_is_in_play(docket) && push_callback(lua, "tick")) {
        lua_pushnumber(lua, 1.0 / world->rules->tick_rate);
        lua_call(lua, 1, 0);
    }
    if (world->rules->has_turns && pp_is_in_play(docket)) play_extras(lua, world);
}

/// Takes the deployment, and the two values that the script returned.
static int read_deployment(lua_State *lua)
{
    pp_deployment *unit = lua_touserdata(lua, 1);
    unit->withheld = lua_isboolean(lua, 2) && !lua_toboolean(lua, 2);
    if (unit->withheld) return 0;
    if (!lua_isnil(lua, 2)) unit->type = pp_check_unit_type(lua, 2);
    unit->placed = !lua_isnil(lua, 3);
    if (unit->placed) unit->place = pp_check_place_on_map(lua, 3);
    return 0;
}

void pp_callbacks_deploy(lua_State *lua, pp_deployment *unit)
{
    if (!push_callback(lua, "deploy")) return;
    const int callback = lua_gettop(lua);
    pp_sandbox_spend(lua, COST_OF_DEPLOYING + (uint64_t)pp_script_docket(lua)->rulings->count / 4);
    lua_pushcfunction(lua, read_deployment);
    lua_pushlightuserdata(lua, unit);
    lua_pushvalue(lua, callback);
    pp_push_player(lua, unit->player, &pp_script_of(lua)->def.world->players[unit->player]);
    lua_pushinteger(lua, unit->squad_place);
    lua_call(lua, 2, 2);
    if (lua_pcall(lua, 3, 0, 0) == LUA_OK) return;
    // It has returned, so the line where it starts is all that there is to blame.
    lua_Debug source;
    lua_pushvalue(lua, callback);
    lua_getinfo(lua, ">S", &source);
    luaL_error(lua, PP_CHUNK_LABEL ":%d: in what on.deploy returned, %s",
               pp_max(source.linedefined, 1), lua_tostring(lua, callback + 1));
}
