#include "client/bots/footwork.h"

#include "client/bots/controls.h"
#include "common/space/slide.h"

enum {
    LONGEST_PROBE = 8 * PP_ONE,
    /// Longer than an ordinary jump lasts.
    JUMP_MS = 800,
    JUMP_PERCENT = 15,
};

typedef enum ground { OPEN, BLOCKED, UNSAFE } ground;

static bool stands_in_harm(const pp_thought *thought, const pp_motion *motion)
{
    const pp_modifier *modifier = pp_motion_modifier(thought->scene.level, motion);
    return modifier && modifier->damage_per_second > 0;
}

static pp_motion standing_motion(const pp_thought *thought)
{
    return (pp_motion){.at = thought->own->at,
                       .eased_ticks = PP_NONE,
                       .grounded = !thought->own->airborne,
                       .stride = {.node = PP_NONE}};
}

bool pp_bot_is_in_harm(const pp_thought *thought)
{
    const pp_motion motion = standing_motion(thought);
    return stands_in_harm(thought, &motion);
}

/// Whether no void or harmful tile is close by. The margin allows for being jostled.
static bool has_margin(const pp_thought *thought, pp_vec3 at)
{
    const pp_level *level = thought->scene.level;
    const pp_fixed margin = PP_FIXED(1, 4);
    for (int32_t corner = 0; corner < 4; corner++) {
        const int32_t i = pp_floor(at.x + (corner & 1 ? margin : -margin));
        const int32_t j = pp_floor(at.y + (corner & 2 ? margin : -margin));
        if (!pp_terrain_has_tile(&level->terrain, i, j)) continue;
        if (!pp_column(&level->terrain, i, j)) return false;
        const pp_solid *storey = pp_terrain_storey(&level->terrain, i, j, at.z);
        if (storey && pp_modifier_harms(level->map, storey->modifier)) return false;
    }
    return true;
}

/// Where the unit will be when an order given now takes effect.
static pp_motion motion_after_lag(const pp_thought *thought)
{
    const pp_mover mover = pp_thought_mover(thought);
    const pp_motion now = standing_motion(thought);
    pp_motion later = now;
    pp_slide_by(&mover, &later, pp_thought_travel(thought, thought->own->moved, thought->lag_ms));
    return later.grounded ? later : now;
}

/// Tries a walk in steps of half a tile. One that slides along a wall for most of it is blocked.
static ground probe(const pp_thought *thought, pp_vec2 way, int64_t length)
{
    const pp_mover mover = pp_thought_mover(thought);
    const pp_dir2 direction = pp_direction2(way);
    const int32_t steps = pp_clamp((length + PP_HALF - 1) / PP_HALF, 1, LONGEST_PROBE / PP_HALF);
    pp_motion motion = motion_after_lag(thought);
    const pp_vec2 start = pp_plan(motion.at);
    const bool harmed = stands_in_harm(thought, &motion);
    for (int32_t n = 0; n < steps; n++) {
        pp_slide_by(&mover, &motion, pp_along2(direction, PP_HALF));
        if (!motion.grounded || (!harmed && !has_margin(thought, motion.at))) return UNSAFE;
    }
    const int64_t gained = pp_project2(pp_sub2(pp_plan(motion.at), start), direction);
    return gained >= (int64_t)steps * PP_HALF * 3 / 4 ? OPEN : BLOCKED;
}

/// Looks as far as the unit gets before it can change its mind, and `extra_ms` more.
static ground probe_ahead(const pp_thought *thought, pp_vec2 way, int32_t extra_ms)
{
    const int64_t blind_ms = 2 * (int64_t)thought->elapsed_ms + thought->lag_ms + extra_ms;
    const int64_t length = PP_HALF + thought->type->speed * blind_ms / 1000;
    if (!pp_thought_on_grid(thought)) return probe(thought, way, length);
    const bool across = pp_abs(way.x) >= pp_abs(way.y);
    return probe(thought, across ? (pp_vec2){way.x, 0} : (pp_vec2){0, way.y}, length + PP_HALF);
}

bool pp_bot_can_charge(const pp_thought *thought, const pp_mark *mark)
{
    if (pp_thought_on_grid(thought) || mark->distance > LONGEST_PROBE) return false;
    if (pp_abs64((int64_t)mark->body->at.z - thought->own->at.z) > thought->type->height)
        return false;
    if (thought->own->airborne) return thought->mind->trip.stage == PP_TRIP_NONE;
    const pp_vec2 way = pp_thought_offset(thought, pp_plan(mark->body->at));
    return probe(thought, way, mark->distance - mark->type->radius - thought->type->radius) == OPEN;
}

bool pp_bot_can_walk(const pp_thought *thought, pp_vec2 way)
{
    const int64_t length = pp_length2(way);
    return !pp_thought_on_grid(thought) &&
           (length < PP_HALF || probe(thought, way, length) == OPEN);
}

/// Returns whether it has changed.
static bool vary_side(pp_thought *thought)
{
    static const int32_t sides[] = {-1, -1, 0, 1, 1};
    pp_duel *duel = &thought->mind->duel;
    if (thought->now_ms < duel->next_side_ms) return false;
    duel->side = sides[pp_bot_draw(thought->bot, 0, PP_COUNT_OF(sides) - 1)];
    duel->next_side_ms = thought->now_ms + pp_bot_draw(thought->bot, 500, 1400);
    return true;
}

static pp_vec2 circling_way(const pp_thought *thought, const pp_mark *mark, int64_t distance,
                            int32_t side)
{
    const pp_dir2 towards = pp_direction2(pp_thought_offset(thought, pp_plan(mark->body->at)));
    const int64_t inward = mark->distance > distance           ? 2 * PP_ONE
                           : mark->distance < distance * 3 / 5 ? -PP_ONE
                                                               : 0;
    return pp_add2(pp_along2(towards, inward), pp_along2(pp_right_of(towards), side * PP_ONE));
}

void pp_bot_circle(pp_thought *thought, const pp_mark *mark, int64_t distance)
{
    if (thought->own->airborne) return;
    pp_duel *duel = &thought->mind->duel;
    const bool fresh = vary_side(thought);
    const int32_t sides[] = {duel->side, -duel->side, 0};
    pp_vec2 way = {0, 0};
    for (size_t n = 0; n < PP_COUNT_OF(sides) && pp_is_zero2(way); n++) {
        way = circling_way(thought, mark, distance, sides[n]);
        if (!pp_is_zero2(way) && probe_ahead(thought, way, 0) == OPEN)
            duel->side = sides[n];
        else
            way = (pp_vec2){0, 0};
    }
    pp_bot_steer(thought, way);
    if (fresh && pp_bot_draw(thought->bot, 0, 99) < JUMP_PERCENT &&
        probe_ahead(thought, way, JUMP_MS) != UNSAFE)
        pp_bot_jump(thought);
}

void pp_bot_wriggle(pp_thought *thought)
{
    const pp_angle first = (pp_angle)pp_bot_draw(thought->bot, 0, UINT16_MAX) << 16;
    // With no open way it is on a pillar or the like, and must get down somehow.
    pp_vec2 way = pp_direction_of(first);
    for (pp_angle n = 0; n < 8 && !thought->own->airborne; n++) {
        const pp_vec2 tried = pp_direction_of(first + n * (PP_QUARTER_TURN / 2));
        if (probe_ahead(thought, tried, 0) != OPEN) continue;
        way = tried;
        if (probe_ahead(thought, way, JUMP_MS) != UNSAFE) pp_bot_jump(thought);
        break;
    }
    pp_bot_steer(thought, way);
}

void pp_bot_mind_step(pp_thought *thought)
{
    const pp_vec2 way = thought->mind->sent.move;
    if (thought->own->airborne || pp_is_zero2(way)) return;
    if (probe_ahead(thought, way, 0) == UNSAFE) pp_bot_steer(thought, (pp_vec2){0, 0});
}
