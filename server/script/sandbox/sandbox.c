#include "server/script/sandbox/sandbox.h"

#include "server/script/sandbox/fault.h"
#include "server/script/sandbox/library.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

enum {
    HOOK_INTERVAL = 100,
    LEAST_GARBAGE_BYTES = 128 * 1024,
    LONG_RUN_MS = 10,
    MILLION = 1000000,
    /// Some releases of Lua lose count of nested C calls when they close a coroutine.
    MAX_STACK_BYTES = 1 << 20,
};

/// Stands before all that Lua allocates, so that it can be freed without running any Lua.
typedef struct pp_block {
    LIST_ENTRY(pp_block) in_sandbox;
    uint64_t birth;
} pp_block;

pp_sandbox *pp_sandbox_of(lua_State *lua)
{
    void *box;
    lua_getallocf(lua, &box);
    return box;
}

/// `running` is the coroutine whose line to blame, or NULL.
static _Noreturn void leave(pp_sandbox *box, lua_State *running)
{
    pp_fault_locate(&box->fault, running, box->def.path);
    longjmp(box->way_out, 1);
}

static _Noreturn void leave_for_memory(pp_sandbox *box, lua_State *running)
{
    pp_fail(&box->fault, PP_OVER_LIMIT,
            "the script is over its %zu MiB of memory; keep less, or raise script_memory in the "
            "rules",
            box->def.memory_bytes >> 20);
    leave(box, running);
}

static void check_stack(pp_sandbox *box, lua_State *running)
{
    if (box->stack_base - (uintptr_t)__builtin_frame_address(0) < MAX_STACK_BYTES) return;
    pp_fail(&box->fault, PP_OVER_LIMIT, "calls are nested too deeply; look for endless recursion");
    leave(box, running);
}

static int64_t read_ms(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / MILLION;
}

/// A few instructions take as long as their operands are large, such as `<` on huge strings.
static void check_time(pp_sandbox *box, lua_State *running)
{
    const int64_t now_ms = read_ms(CLOCK_MONOTONIC_COARSE);
    if (now_ms - box->usage.began_ms < LONG_RUN_MS) return;
    box->usage.began_ms = now_ms;
    const int64_t cpu_ms = read_ms(CLOCK_THREAD_CPUTIME_ID);
    if (box->usage.began_cpu_ms < 0) box->usage.began_cpu_ms = cpu_ms;
    const int64_t limit_ms = PP_SANDBOX_CPU_MS * ((box->budget + MILLION - 1) / MILLION);
    if (cpu_ms - box->usage.began_cpu_ms <= limit_ms) return;
    pp_fail(&box->fault, PP_OVER_LIMIT,
            "the script took over %" PRId64 " ms in one tick; work on smaller strings and tables",
            limit_ms);
    leave(box, running);
}

/// Its address is the key, in the registry, of a weak set of every metatable in use.
static const char metatables_key;

/// The metatable is on top of the stack.
static void refuse_field(lua_State *lua, const char *name)
{
    lua_pushstring(lua, name);
    if (lua_rawget(lua, -2) != LUA_TNIL) {
        pp_sandbox *box = pp_sandbox_of(lua);
        pp_fail(&box->fault, PP_INVALID, "a script's metatables cannot have %s; remove it", name);
        leave(box, lua);
    }
    lua_pop(lua, 1);
}

void pp_sandbox_watch_metatable(lua_State *lua, int index)
{
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &metatables_key);
    lua_pushvalue(lua, index);
    refuse_field(lua, "__gc");
    refuse_field(lua, "__mode");
    lua_pushboolean(lua, true);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

/// Lua never collects by itself, so it never meets a table that has been made weak since.
static void collect(pp_sandbox *box, lua_State *running)
{
    if (!lua_checkstack(running, 4)) return;
    lua_rawgetp(running, LUA_REGISTRYINDEX, &metatables_key);
    for (lua_pushnil(running); lua_next(running, -2);) {
        lua_pop(running, 1);
        refuse_field(running, "__mode");
    }
    lua_pop(running, 1);
    lua_gc(running, LUA_GCCOLLECT);
    const size_t live = box->used_bytes, limit = box->def.memory_bytes;
    if (live > limit) leave_for_memory(box, running);
    // The margin keeps a script that is near its limit from collecting at every turn.
    const size_t usual = 2 * live + LEAST_GARBAGE_BYTES, most = limit + limit / 8;
    box->collect_at_bytes = usual < most ? usual : most;
}

void pp_sandbox_spend(lua_State *lua, uint64_t instructions)
{
    pp_sandbox *box = pp_sandbox_of(lua);
    if (box->used_bytes > box->collect_at_bytes) collect(box, lua);
    box->usage.spent += instructions < INT32_MAX ? (int64_t)instructions : INT32_MAX;
    if (box->usage.spent > box->budget) {
        pp_fail(&box->fault, PP_OVER_LIMIT,
                "the script ran over %" PRId64 " instructions in one tick; look for an endless "
                "loop, or raise script_instructions in the rules",
                box->budget);
        leave(box, lua);
    }
    check_stack(box, lua);
    check_time(box, lua);
}

static void count_instructions(lua_State *lua, lua_Debug *where)
{
    (void)where;
    if (lua_gethookcount(lua) != HOOK_INTERVAL)
        lua_sethook(lua, count_instructions, LUA_MASKCOUNT, HOOK_INTERVAL);
    pp_sandbox_spend(lua, HOOK_INTERVAL);
}

/// Garbage may take the heap past the budget until the next count, but only so far. Lua's stack can
/// be read while it makes an object, and not while it moves one.
static void admit(pp_sandbox *box, size_t growth, bool is_new)
{
    const size_t ceiling = box->def.memory_bytes * (is_new ? 2 : 3);
    lua_State *running = is_new ? box->lua : NULL;
    if (growth > ceiling || box->used_bytes + growth > ceiling) leave_for_memory(box, running);
    check_stack(box, running);
    if (box->used_bytes <= box->collect_at_bytes &&
        box->used_bytes + growth > box->collect_at_bytes)
        lua_sethook(box->lua, count_instructions, LUA_MASKCOUNT, 1);
    box->usage.spent += (int64_t)(growth / PP_BYTES_PER_INSTRUCTION);
}

/// With no `old`, Lua gives the type of the new object in place of `old_size`.
static void *allocate(void *context, void *old, size_t old_size, size_t size)
{
    pp_sandbox *box = context;
    const size_t type = old ? LUA_TNIL : old_size, had = old ? old_size : 0;
    if (size > had) admit(box, size - had, !old);
    // A coroutine counts its instructions afresh, and may end before the first count.
    if (type == LUA_TTHREAD) box->usage.spent += HOOK_INTERVAL;

    pp_block *block = old ? (pp_block *)old - 1 : NULL;
    if (block) LIST_REMOVE(block, in_sandbox);
    box->used_bytes = box->used_bytes - had + size;
    pp_block *moved = size > 0 ? realloc(block, sizeof *block + size) : NULL;
    if (!moved) {
        free(block);
        if (size == 0) return NULL;
        pp_fail_memory(&box->fault);
        leave(box, NULL);
    }
    LIST_INSERT_HEAD(&box->blocks, moved, in_sandbox);
    if (type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD)
        moved->birth = ++box->births;
    return moved + 1;
}

static bool is_built_in(lua_State *lua, int index)
{
    if (!lua_iscfunction(lua, index)) return false;
    if (!lua_getupvalue(lua, index, 1)) return true;
    lua_pop(lua, 1);
    return false;
}

uint64_t pp_birth_of(lua_State *lua, int index)
{
    const pp_block *start = NULL;
    if (lua_isthread(lua, index)) {
        lua_State *thread = lua_tothread(lua, index);
        start = lua_getextraspace(thread);
    } else if (lua_istable(lua, index) ||
               (lua_isfunction(lua, index) && !is_built_in(lua, index))) {
        start = lua_topointer(lua, index);
    }
    return start ? start[-1].birth : 0;
}

static int note_error(lua_State *lua)
{
    pp_sandbox *box = pp_sandbox_of(lua);
    pp_fault_describe(&box->fault, lua, 1, box->def.path);
    return 1;
}

static int set_up(lua_State *lua)
{
    lua_gc(lua, LUA_GCSTOP);
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushliteral(lua, "k");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &metatables_key);
    return pp_library_open(lua);
}

static void call(pp_sandbox *box, lua_CFunction job, void *context)
{
    if (!box->lua) box->lua = lua_newstate(allocate, box);
    lua_State *lua = box->lua;
    const bool is_untidy = box->used_bytes > box->collect_at_bytes;
    lua_sethook(lua, count_instructions, LUA_MASKCOUNT, is_untidy ? 1 : HOOK_INTERVAL);
    lua_pushcfunction(lua, note_error);
    lua_pushcfunction(lua, job);
    lua_pushlightuserdata(lua, context);
    if (lua_pcall(lua, 1, 0, 1) != LUA_OK && box->fault.code == PP_OK)
        pp_fault_describe(&box->fault, lua, -1, box->def.path);
    lua_settop(lua, 0);
}

bool pp_sandbox_run(pp_sandbox *box, lua_CFunction job, void *context, int64_t instructions)
{
    if (box->fault.code != PP_OK) return false;
    box->budget = instructions;
    box->usage.spent = 0;
    box->usage.began_ms = read_ms(CLOCK_MONOTONIC_COARSE);
    box->usage.began_cpu_ms = -1;
    // With room for this function's own frame, wherever the compiler puts it.
    box->stack_base = (uintptr_t)__builtin_frame_address(0) + 4096;
    if (setjmp(box->way_out) == 0) call(box, job, context);
    return box->fault.code == PP_OK;
}

bool pp_sandbox_open(pp_sandbox *box, const pp_sandbox_def *def)
{
    *box = (pp_sandbox){
        .def = *def, .lines_left = PP_PRINT_BURST, .collect_at_bytes = LEAST_GARBAGE_BYTES};
    return pp_sandbox_run(box, set_up, NULL, MILLION);
}

void pp_sandbox_close(pp_sandbox *box)
{
    for (pp_block *block = LIST_FIRST(&box->blocks), *next; block; block = next) {
        next = LIST_NEXT(block, in_sandbox);
        free(block);
    }
    *box = (pp_sandbox){0};
}
