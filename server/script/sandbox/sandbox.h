// A Lua state that reaches nothing outside itself and cannot outrun its budgets.
//
// A spent budget is not a Lua error, which a script could catch, or answer with a handler that runs
// unmetered. It jumps clean out of the interpreter, which is then never entered again.
#pragma once

#include "common/base/error.h"

#include <lauxlib.h>
#include <setjmp.h>
#include <sys/queue.h>

enum {
    /// Work on this many bytes counts as one instruction.
    PP_BYTES_PER_INSTRUCTION = 32,
    /// Of one thread's time, for a budget of up to a million instructions.
    PP_SANDBOX_CPU_MS = 250,
    /// Lines that `print` may write at once.
    PP_PRINT_BURST = 100,
};

typedef struct pp_sandbox_def {
    /// The script's file, for messages. Borrowed.
    const char *path;
    size_t memory_bytes;
    uint64_t seed;
    /// Is given one line of UTF-8 with no control characters. May be NULL.
    void (*print)(void *context, const char *line);
    void *context;
} pp_sandbox_def;

typedef struct pp_sandbox_usage {
    int64_t spent;
    /// By the cheap clock, and by the thread's own once the run has proved to be a long one.
    int64_t began_ms, began_cpu_ms;
} pp_sandbox_usage;

/// It stays where it was opened.
typedef struct pp_sandbox {
    pp_sandbox_def def;
    lua_State *lua;
    /// Once it is set, nothing more runs.
    pp_error fault;

    /// What `math.random` draws for, and how often it has.
    uint64_t occasion, draws;
    /// Lines that `print` may still write.
    int32_t lines_left;
    bool lines_dropped;

    LIST_HEAD(, pp_block) blocks;
    size_t used_bytes, collect_at_bytes;
    uint64_t births;
    int64_t budget;
    /// Each run starts it afresh.
    pp_sandbox_usage usage;
    uintptr_t stack_base;
    jmp_buf way_out;
} pp_sandbox;

/// With the safe part of the standard library. Close it even after a failure.
bool pp_sandbox_open(pp_sandbox *box, const pp_sandbox_def *def);
void pp_sandbox_close(pp_sandbox *box);

/// Calls `job` with `context` as a light userdata, and so many instructions to spend. False if it
/// or an earlier one has failed.
bool pp_sandbox_run(pp_sandbox *box, lua_CFunction job, void *context, int64_t instructions);

// The rest is for functions that run inside.

pp_sandbox *pp_sandbox_of(lua_State *lua);

/// Counts work that was, or is about to be, done in C. It does not return if a budget is spent.
void pp_sandbox_spend(lua_State *lua, uint64_t instructions);

/// Numbers tables, functions and coroutines as they are made; 0 for anything else, and for built-in
/// functions. Unlike an address, it is the same in every run.
uint64_t pp_birth_of(lua_State *lua, int index);

/// Fails the script if the table at `index` has `__gc` or `__mode`, or is later found with the
/// second. Finalizers would run unmetered, and weak tables can make one collection take minutes.
void pp_sandbox_watch_metatable(lua_State *lua, int index);
