// Runs the player's units ahead of the server, with the server's own movement code.
//
// Each new view puts a unit where the server had it, and the orders since then are run again. A
// unit on a goto is not predicted, since only the server knows its path: it stays as last seen.
#pragma once

#include "client/outbox.h"
#include "common/space/motion.h"

/// One unit in one tick.
typedef struct pp_predicted_tick {
    pp_vec2 move;
    bool jump, holds_jump;
    /// Its order has a move, which ends a goto, or a goto.
    bool steers, routes;
    /// `motion`, the state after the tick, was predicted.
    bool known;
    pp_motion motion;
} pp_predicted_tick;

typedef struct pp_predicted_unit {
    /// In the view, or 0 when it has no living body.
    int32_t body;
    bool routed;
    /// After the predictor's tick, and the one before.
    pp_motion motion;
    pp_vec3 before;
    /// What is left of past corrections, to add when drawing so that they do not show as jumps.
    pp_vec3 offset;
    /// By tick, modulo the predictor's `span`.
    pp_predicted_tick *ticks;
} pp_predicted_unit;

typedef struct pp_predictor {
    int32_t squad_size, span;
    /// The last tick with recorded orders, and the last that the units have been run to, if any.
    bool has_orders, has_run;
    uint32_t ordered_tick, tick;
    int64_t corrections;
    pp_predicted_unit units[PP_MAX_SQUAD];
} pp_predictor;

/// False when out of memory.
bool pp_predictor_create(pp_predictor *predictor, const pp_rules *rules, pp_arena *arena);

/// For a new connection: forgets all orders and bodies.
void pp_predictor_restart(pp_predictor *predictor);

/// Notes the orders of a tick that the outbox has just stamped.
void pp_predictor_record(pp_predictor *predictor, const pp_outbox *outbox, uint32_t tick);

/// Starts each unit again from a new view, whose scene this is, and runs it to where it had got.
void pp_predictor_reconcile(pp_predictor *predictor, const pp_scene *scene, const pp_view *view);

/// Runs the units on to the last tick with orders.
void pp_predictor_advance(pp_predictor *predictor, const pp_scene *scene, const pp_view *view);

void pp_predictor_fade(pp_predictor *predictor, int64_t elapsed_us);
