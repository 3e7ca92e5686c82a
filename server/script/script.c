#include "server/script/agenda.h"
#include "server/script/arguments.h"
#include "server/script/callbacks.h"
#include "server/script/keeping.h"
#include "server/script/presence.h"
#include "server/script/sandbox/fault.h"

#include <stdlib.h>
#include <string.h>

enum {
    /// In one tick, beside two for each body.
    MAX_COMMANDS = 1024,
    LINES_PER_SECOND = 10,
    /// For noting events and saving, which run none of the script's code.
    CHORE_INSTRUCTIONS = 50000000,
    PIECE_BYTES = 256,
    SAVE_VERSION = 1,
};

/// What the top level draws for. It runs again on a resume, and must then draw the same.
#define LOADING UINT64_MAX

pp_docket *pp_script_docket(lua_State *lua)
{
    pp_docket *docket = pp_script_of(lua)->docket;
    if (!docket)
        pp_raise(lua, "the match does not exist while the script loads; move this into a "
                      "callback, such as on.start");
    return docket;
}

void pp_guard_table(lua_State *lua, const char *event, lua_CFunction method)
{
    lua_newtable(lua);
    lua_pushcfunction(lua, method);
    lua_setfield(lua, -2, event);
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
}

const luaL_Reg *const pp_script_functions[] = {pp_script_queries, pp_script_commands,
                                               pp_script_orders, NULL};

static int refuse_unknown_function(lua_State *lua)
{
    const char *name = luaL_optstring(lua, 2, "");
    pp_suggestion suggestion = {.typed = name};
    for (const luaL_Reg *const *list = pp_script_functions; *list; list++)
        for (const luaL_Reg *it = *list; it->name; it++) pp_suggestion_offer(&suggestion, it->name);
    if (suggestion.best)
        return luaL_error(lua, "there is no game.%s; did you mean game.%s?", name, suggestion.best);
    return luaL_error(lua, "there is no game.%s; the scripting manual lists what there is", name);
}

static void make_globals(lua_State *lua)
{
    lua_newtable(lua);
    for (const luaL_Reg *const *list = pp_script_functions; *list; list++)
        luaL_setfuncs(lua, *list, 0);
    pp_guard_table(lua, "__index", refuse_unknown_function);
    lua_setglobal(lua, "game");
    lua_newtable(lua);
    lua_setglobal(lua, "state");
    pp_callbacks_open(lua);
    pp_agenda_clear(lua);
}

/// Keeps the line break, and so the numbers of the lines.
static pp_bytes without_shebang(pp_bytes text)
{
    if (text.size == 0 || text.data[0] != '#') return text;
    while (text.size > 0 && text.data[0] != '\n') text = (pp_bytes){text.data + 1, text.size - 1};
    return text;
}

/// In pieces, since some long expressions take the compiler minutes.
static const char *read_piece(lua_State *lua, void *context, size_t *size)
{
    pp_bytes *left = context;
    const char *piece = (const char *)left->data;
    pp_sandbox_spend(lua, 0);
    *size = left->size < PIECE_BYTES ? left->size : PIECE_BYTES;
    if (*size > 0) *left = (pp_bytes){left->data + *size, left->size - *size};
    return piece;
}

static int run_top_level(lua_State *lua)
{
    pp_bytes text = without_shebang(pp_script_of(lua)->def.source.text);
    make_globals(lua);
    if (text.size > 0 && text.data[0] == LUA_SIGNATURE[0])
        return luaL_error(lua, "this is compiled Lua; give its source");
    if (lua_load(lua, read_piece, &text, "=" PP_CHUNK_LABEL, "t") != LUA_OK) return lua_error(lua);
    lua_call(lua, 0, 0);
    pp_callbacks_check(lua);
    pp_state_check(lua);
    return 0;
}

static bool run(pp_script *script, lua_CFunction job, void *context, int64_t instructions)
{
    const pp_script_def *def = &script->def;
    if (!script->loaded) {
        script->loaded = true;
        const pp_sandbox_def box = {def->source.path, (size_t)script->rules->script_memory << 20,
                                    def->world ? def->world->def.seed : 0, def->print,
                                    def->context};
        pp_sandbox_open(&script->box, &box);
        script->box.occasion = LOADING;
        pp_sandbox_run(&script->box, run_top_level, NULL, script->rules->script_instructions);
    }
    return !job || pp_sandbox_run(&script->box, job, context, instructions);
}

static bool is_sound(const pp_script *script, pp_error *error)
{
    if (script->box.fault.code == PP_OK) return true;
    *error = script->box.fault;
    return false;
}

static void release(pp_script *script)
{
    pp_sandbox_close(&script->box);
    pp_json_free(&script->json);
    pp_buffer_free(&script->scratch);
    pp_arena_free(&script->arena);
}

bool pp_script_check(pp_script_source source, const pp_rules *rules, pp_error *error)
{
    pp_script script = {.def.source = source, .rules = rules};
    run(&script, NULL, NULL, 0);
    const bool sound = is_sound(&script, error);
    release(&script);
    return sound;
}

pp_script *pp_script_create(const pp_script_def *def)
{
    pp_script *script = malloc(sizeof *script);
    if (!script) return NULL;
    *script = (pp_script){.def = *def, .rules = def->world->rules};
    script->roster = PP_ARENA_NEW(&script->arena, pp_player, script->rules->max_players);
    script->orders = PP_ARENA_NEW(&script->arena, pp_order, pp_script_most_orders(def->world));
    script->refused = PP_ARENA_NEW(&script->arena, pp_id, def->world->def.max_bodies);
    pp_presence_create(&script->presence, def->world, &script->arena);
    if (!script->arena.failed) return script;
    pp_script_destroy(script);
    return NULL;
}

void pp_script_destroy(pp_script *script)
{
    if (script) release(script);
    free(script);
}

static int run_callbacks(lua_State *lua)
{
    pp_script *script = pp_script_of(lua);
    script->docket = lua_touserdata(lua, 1);
    script->box.occasion = script->def.world->tick;
    script->box.draws = 0;
    script->order_count = 0;
    pp_callbacks_run(lua);
    script->usage = script->box.usage;
    return 0;
}

static int run_deploy(lua_State *lua)
{
    pp_script *script = pp_script_of(lua);
    pp_deployment *unit = lua_touserdata(lua, 1);
    script->box.usage = script->usage;
    pp_callbacks_deploy(lua, unit);
    script->usage = script->box.usage;
    return 0;
}

static int check_state(lua_State *lua)
{
    pp_state_check(lua);
    return 0;
}

static void allow_lines(pp_sandbox *box, int32_t count)
{
    box->lines_left = pp_min(box->lines_left + count, PP_PRINT_BURST);
    box->lines_dropped &= box->lines_left < PP_PRINT_BURST;
}

static bool rule(void *self, pp_docket *docket, pp_error *error)
{
    pp_script *script = self;
    const bool on_the_second = docket->world->tick % (uint32_t)script->rules->tick_rate == 0;
    run(script, run_callbacks, docket, script->rules->script_instructions);
    script->docket = NULL;
    if (script->def.on_trial || on_the_second) {
        allow_lines(&script->box, script->def.on_trial ? PP_PRINT_BURST : LINES_PER_SECOND);
        run(script, check_state, NULL, CHORE_INSTRUCTIONS);
    }
    return is_sound(script, error);
}

static bool deploy(void *self, pp_docket *docket, pp_deployment *unit, pp_error *error)
{
    pp_script *script = self;
    script->docket = docket;
    run(script, run_deploy, unit, script->rules->script_instructions);
    script->docket = NULL;
    return is_sound(script, error);
}

int32_t pp_script_take_orders(pp_script *script, pp_order *orders)
{
    const int32_t count = script->order_count;
    memcpy(orders, script->orders, (size_t)count * sizeof *orders);
    script->order_count = 0;
    return count;
}

pp_official pp_script_official(pp_script *script)
{
    return (pp_official){.self = script,
                         .most_rulings = MAX_COMMANDS + 2 * script->def.world->def.max_bodies,
                         .rule = rule,
                         .deploy = deploy};
}

static int note_step(lua_State *lua)
{
    pp_agenda_note_events(lua, lua_touserdata(lua, 1));
    pp_presence_update(lua);
    return 0;
}

void pp_script_observe(pp_script *script, const pp_events *events)
{
    run(script, note_step, (void *)events, CHORE_INSTRUCTIONS);
}

static int save(lua_State *lua)
{
    pp_buffer *out = lua_touserdata(lua, 1);
    pp_state_write(lua, out);
    pp_agenda_push(lua);
    pp_plain_write(lua, out);
    return 0;
}

void pp_script_save(pp_script *script, pp_buffer *out)
{
    const size_t start = out->size;
    pp_buffer_add_varint(out, SAVE_VERSION);
    if (!run(script, save, out, CHORE_INSTRUCTIONS) && !out->failed) out->size = start + 1;
}

static int restore(lua_State *lua)
{
    pp_bytes saved = *(const pp_bytes *)lua_touserdata(lua, 1);
    uint32_t version;
    if (!pp_bytes_take_varint(&saved, &version) || version != SAVE_VERSION)
        return luaL_error(lua, "its saved state is missing, or from another release");
    if (saved.size == 0) return luaL_error(lua, "it had failed");
    lua_pushglobaltable(lua);
    lua_pushliteral(lua, "state");
    pp_plain_read(lua, &saved);
    lua_rawset(lua, -3);
    pp_plain_read(lua, &saved);
    pp_agenda_set(lua);
    return 0;
}

bool pp_script_resume(pp_script *script, pp_script_source source, pp_bytes saved, pp_error *error)
{
    const pp_world *world = script->def.world;
    script->def.source = source;
    run(script, restore, &saved, CHORE_INSTRUCTIONS);
    script->def.source.text = (pp_bytes){0};
    memcpy(script->roster, world->players, (size_t)world->rules->max_players * sizeof(pp_player));
    pp_presence_survey(&script->presence, world);
    return is_sound(script, error);
}
