// A match under fog whose orders are drawn beforehand, so that drawing them is never timed and the
// peers can be given the same.
#pragma once

#include "server/vision/vision.h"
#include "tests/scenes/stage.h"

typedef struct pp_skirmish {
    pp_stage *stage;
    pp_vision *visions[2];
    /// One for each body and tick. They are played round and round, every other time with each move
    /// reversed, or each body would drift off to a wall.
    pp_order *orders;
    int32_t order_ticks, ticks_played;
    /// The bullets in the air, summed over the ticks played.
    int64_t bullet_ticks;
    /// What its level, world and visions take from the heap, once it is in full swing.
    size_t heap_bytes;
} pp_skirmish;

pp_skirmish pp_skirmish_standard(void);

/// The standard match on the built-in map, which has ramps, a bridge, blocked tiles and cover.
pp_skirmish pp_skirmish_on_real_map(void);

/// Two teams mingled on a field of 64 tiles for each body. A quarter of the walls are pillars.
/// Each body pulls its trigger once in `trigger_ticks`.
pp_skirmish pp_skirmish_of_crowd(int32_t bodies, int32_t walls, int32_t trigger_ticks);

void pp_skirmish_free(pp_skirmish *match);

/// By slot.
const pp_order *pp_skirmish_orders(const pp_skirmish *match, int32_t tick);

/// One step and both teams' views, as the server makes them.
void pp_skirmish_tick(pp_skirmish *match);
