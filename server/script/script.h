// A Lua script as an official of one match. docs/scripting.md has what the script sees.
//
// After each step `pp_script_observe` notes which callbacks are due, and they run when the referee
// next rules. So the script's `state` and those notes are all that lasts between two ticks.
#pragma once

#include "protocol/replay/buffer.h"
#include "server/referee/docket.h"

/// Room for what a script spawns, where the rules leave `max_bodies` to be worked out.
enum { PP_SCRIPT_SPARE_BODIES = 64 };

/// Borrowed.
typedef struct pp_script_source {
    /// For messages.
    const char *path;
    /// UTF-8.
    pp_bytes text;
} pp_script_source;

typedef struct pp_script_def {
    pp_script_source source;
    /// Borrowed for the script's life.
    const pp_world *world;
    /// Is given each line that it prints, as UTF-8 with no control characters. May be NULL.
    void (*print)(void *context, const char *line);
    void *context;
    /// For trying a mode out: `state` is checked after every tick, and more may be printed.
    bool on_trial;
} pp_script_def;

typedef struct pp_script pp_script;

/// Compiles it and runs its top level, under the rules' budgets. Every error of a script starts
/// with its path and, if there is one to blame, its line.
bool pp_script_check(pp_script_source source, const pp_rules *rules, pp_error *error);

/// Nothing runs until it is first used. NULL when out of memory.
pp_script *pp_script_create(const pp_script_def *def);

/// `script` may be NULL.
void pp_script_destroy(pp_script *script);

/// For `pp_referee_appoint`. It fails from the first time that anything here has.
pp_official pp_script_official(pp_script *script);

/// The most orders that a script may give in one tick.
static inline int32_t pp_script_most_orders(const pp_world *world)
{
    return 2 * world->def.max_bodies;
}

/// Moves those that it gave as the referee ruled to `orders`, for the step. Returns how many.
int32_t pp_script_take_orders(pp_script *script, pp_order *orders);

/// Call after each step, with all its events.
void pp_script_observe(pp_script *script, const pp_events *events);

/// Appends what the script needs to go on from the last step. Never nothing.
void pp_script_save(pp_script *script, pp_buffer *out);

/// Before any other use, and with the world as it was when `saved` was. Any bytes are safe.
///
/// @param source  Takes the place of the script's own. Its text is borrowed only for the call.
bool pp_script_resume(pp_script *script, pp_script_source source, pp_bytes saved, pp_error *error);
