#include "client/bots/doors.h"

#include "common/space/clearance.h"
#include "common/space/door.h"
#include "common/space/outline.h"
#include "common/space/slide.h"

enum {
    DOORWAY_DISTANCE = 24 * PP_ONE,
    /// `use` toggles, so two who use a door at once leave it shut. Those on its two sides cannot
    /// see each other, and take alternate slots of the match's time.
    SHORTEST_SLOT_MS = 200,
    /// It is used early in a slot; the rest is for the result to show.
    WINDOW_MS = 100,
    /// Those on one side go by rank, each this many slots later.
    RANK_SLOTS = 4,
    QUEUE_DISTANCE = PP_DOOR_REACH + PP_ONE,
};

static bool is_standing_door(const pp_thought *thought, const pp_outline *piece, pp_fixed feet)
{
    const pp_wall_traits *traits = &piece->wall->traits;
    return traits->door && !traits->walk_through &&
           thought->scene.walls[piece->index].strength != 0 &&
           !pp_clears(thought->type, feet, traits->top) &&
           traits->bottom < (int64_t)feet + thought->type->height;
}

bool pp_bot_door_is_shut(const pp_thought *thought, int32_t door)
{
    return thought->scene.walls[door].blocks & PP_BLOCKS_BODIES;
}

int32_t pp_bot_door_between(const pp_thought *thought, const pp_solid *from, const pp_solid *to,
                            bool shut_only)
{
    const pp_vec2 start = pp_solid_centre(from), end = pp_solid_centre(to);
    const pp_fixed radius = thought->type->radius;
    pp_outline_query near = pp_outlines_near(&thought->scene, pp_box_around(start, end, radius),
                                             shut_only ? PP_BLOCKS_BODIES : 0);
    for (pp_outline piece; pp_outlines_next(&near, &piece);) {
        if (!is_standing_door(thought, &piece, from->top)) continue;
        pp_sweep sweep = pp_sweep_start(start, end, radius);
        pp_sweep_outline(&sweep, &piece);
        if (sweep.part != PP_NEVER) return piece.index;
    }
    return PP_NONE;
}

static bool survey_doorway(const pp_mover *mover, const pp_segment *segment, pp_fixed z,
                           pp_doorway *doorway)
{
    const pp_vec2 middle = pp_lerp2(segment->a, segment->b, PP_UNIT / 2);
    const pp_vec2 out = pp_along2(pp_right_of(segment->direction), mover->type->radius + PP_HALF);
    *doorway = (pp_doorway){segment->wall, {pp_add2(middle, out), pp_sub2(middle, out)}, {0, 0}};
    const pp_solid *sill =
        pp_terrain_storey(&mover->scene->level->terrain, pp_floor(middle.x), pp_floor(middle.y), z);
    if (!sill) return false;
    const pp_vec3 start = pp_at_height(middle, pp_solid_top(sill, middle));
    for (int side = 0; side < 2; side++) {
        pp_motion motion = pp_motion_start(mover, start, (pp_vec2){0, 0});
        if (pp_slide_by(mover, &motion, pp_sub2(doorway->sides[side], middle)) || !motion.grounded)
            return false;
        doorway->nodes[side] = pp_search_start(mover, motion.at);
        if (doorway->nodes[side] == PP_NONE) return false;
    }
    return true;
}

static bool is_listed(const pp_doorway *doorways, int32_t count, int32_t door)
{
    for (int32_t n = 0; n < count; n++)
        if (doorways[n].door == door) return true;
    return false;
}

int32_t pp_bot_find_doorways(const pp_thought *thought, const pp_scene *opened,
                             pp_doorway *doorways)
{
    if (pp_thought_on_grid(thought)) return 0;
    const pp_mover mover = {opened, thought->type, PP_NONE};
    const pp_vec3 at = thought->own->at;
    int32_t count = 0;
    pp_outline_query near =
        pp_outlines_near(opened, pp_box_around(pp_plan(at), pp_plan(at), DOORWAY_DISTANCE), 0);
    for (pp_outline piece; count < PP_MOST_DOORWAYS && pp_outlines_next(&near, &piece);) {
        if (!piece.segment || !piece.wall->traits.door || is_listed(doorways, count, piece.index))
            continue;
        if (pp_length2(pp_sub2(piece.segment->b, piece.segment->a)) > 2 * thought->type->radius)
            count += survey_doorway(&mover, piece.segment, at.z, &doorways[count]);
    }
    return count;
}

bool pp_bot_can_open(const pp_thought *thought)
{
    const pp_cylinder shape = pp_cylinder_of(thought->type, thought->own->at);
    const int32_t door = pp_door_in_reach(&thought->scene, &shape);
    return door != PP_NONE && pp_bot_door_is_shut(thought, door);
}

/// Ids differ between teams, but players and places do not.
static bool outranks(const pp_view_body *a, const pp_view_body *b)
{
    return a->player != b->player ? a->player < b->player : a->place < b->place;
}

static int32_t rank_at(const pp_thought *thought, pp_vec2 door)
{
    int32_t rank = 0;
    for (int32_t n = 0; n < thought->view->bodies.count; n++) {
        const pp_view_body *other = &thought->view->bodies.rows[n];
        rank += pp_thought_is_alive(thought, other) && other->player != PP_NONE &&
                outranks(other, thought->body) &&
                pp_distance_squared(pp_plan(other->at), door) < pp_square(QUEUE_DISTANCE);
    }
    return rank;
}

/// Doubling makes bots with about the same lag agree.
static int64_t slot_length_ms(const pp_thought *thought)
{
    int64_t slot_ms = SHORTEST_SLOT_MS;
    while (slot_ms < WINDOW_MS + thought->lag_ms) slot_ms *= 2;
    return slot_ms;
}

static bool has_slot(const pp_thought *thought, const pp_leg *leg, int64_t slot_ms)
{
    const pp_vec2 way = pp_sub2(leg->back, leg->front);
    const bool forward = (pp_abs(way.x) >= pp_abs(way.y) ? way.x : way.y) > 0;
    const int64_t match_ms = (int64_t)thought->view->tick * 1000 / thought->rules->tick_rate;
    const int64_t window_ms = pp_max(WINDOW_MS, thought->elapsed_ms);
    return (match_ms + (forward ? slot_ms : 0)) % (2 * slot_ms) < window_ms;
}

void pp_bot_open_door(pp_thought *thought)
{
    pp_trip *trip = &thought->mind->trip;
    const pp_vec2 middle = pp_lerp2(trip->leg.front, trip->leg.back, PP_UNIT / 2);
    const int64_t slot_ms = slot_length_ms(thought);
    const int64_t turn_ms =
        trip->stage_ms + pp_min(rank_at(thought, middle), 3) * RANK_SLOTS * slot_ms;
    if (thought->now_ms < pp_max64(turn_ms, trip->next_use_ms)) return;
    if (!has_slot(thought, &trip->leg, slot_ms)) return;
    thought->order.parts |= PP_ORDER_USE;
    trip->next_use_ms = thought->now_ms + 2 * thought->lag_ms + pp_bot_draw(thought->bot, 500, 900);
}
