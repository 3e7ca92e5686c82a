#include "server/sim/blows.h"

#include "common/space/outline.h"
#include "common/space/stance.h"
#include "common/space/trace.h"
#include "server/sim/damage.h"
#include "server/sim/history.h"

/// Rolls are for a target's id, or for 0 on the way to a wall; those are not reported.
static pp_shelter trace_level(pp_world *world, const pp_shot *shot, pp_vec3 from, pp_vec2 to,
                              pp_id target)
{
    pp_ray ray = {
        .kind = PP_RAY_SHOT, .from = from, .to = pp_at_height(to, from.z), .origin = pp_plan(from)};
    const int64_t length = pp_length2(pp_sub2(to, pp_plan(from)));
    for (uint32_t crossing = 0;; crossing++) {
        const pp_contact contact = pp_trace(&world->scene, &ray);
        if (contact.part == PP_NEVER) return PP_EXPOSED;
        if (!contact.partial) return PP_BEHIND_WALL;
        ray.passed_part = contact.part;
        ray.passed_wall = contact.wall;
        const pp_fixed lean = world->rules->lean_distance;
        if (lean > 0 && pp_shift_round(length * contact.part, 30) <= lean) continue;
        const uint32_t subject = (uint32_t)pp_id_slot(target) << 20 | crossing;
        const pp_share roll = pp_cover_roll(world, shot, contact.wall, subject);
        if (target != PP_NO_BODY)
            pp_report_cover(world, shot, contact.wall, pp_lerp3(ray.from, ray.to, contact.part),
                            roll);
        if (roll < pp_scene_traits(&world->scene, contact.wall)->cover) return PP_SAVED_BY_ROLL;
    }
}

pp_shelter pp_blow_shelter(pp_world *world, const pp_shot *shot, pp_vec3 from, int32_t slot)
{
    const pp_vec2 axis = pp_plan(pp_past_shape(world, slot, shot->rewind_ticks).at);
    return trace_level(world, shot, from, axis, world->bodies[slot].id);
}

static bool reaches(pp_world *world, const pp_blow *blow, pp_vec2 point, pp_fixed z)
{
    const pp_vec2 axis = pp_plan(blow->feet);
    const pp_vec2 just_short = pp_add2(point, pp_limit2(pp_sub2(axis, point), PP_SEAM));
    return trace_level(world, blow->shot, pp_at_height(axis, z), just_short, PP_NO_BODY) ==
           PP_EXPOSED;
}

static bool is_nearer(const pp_purchase *purchase, const pp_blow *blow, pp_vec2 point)
{
    const pp_vec2 axis = pp_plan(blow->feet);
    return purchase && !pp_equal2(point, axis) &&
           (!purchase->found ||
            pp_distance_squared(point, axis) < pp_distance_squared(purchase->at, axis));
}

static void meet_wall(pp_world *world, const pp_blow *blow, const pp_outline *piece,
                      pp_purchase *purchase)
{
    pp_workings *workings = world->workings;
    const pp_wall *wall = piece->wall;
    const pp_wall_state *state = &world->walls[piece->index];
    const bool wears = state->strength > 0 && (state->blocks & PP_BLOCKS_SHOTS) &&
                       !workings->is_struck[piece->index];
    if (pp_clears(blow->type, blow->feet.z, wall->traits.top)) purchase = NULL;
    if (!wears && !purchase) return;

    pp_fixed z;
    pp_vec2 point;
    const pp_area *area = blow->slice(blow->context, wall->traits.bottom, wall->traits.top, &z);
    if (!area) return;
    const bool touches =
        piece->segment ? pp_area_touches_segment(area, piece->segment->a, piece->segment->b, &point)
                       : pp_area_touches_circle(area, wall->centre, wall->radius, &point);
    if (!touches || !reaches(world, blow, point, z)) return;
    if (is_nearer(purchase, blow, point)) *purchase = (pp_purchase){true, point};
    if (!wears) return;
    workings->is_struck[piece->index] = true;
    workings->struck_walls[workings->struck_count++] = piece->index;
}

/// The four sides of a rectangle that stands between two heights.
static void meet_faces(pp_world *world, const pp_blow *blow, pp_box sides, pp_fixed bottom,
                       pp_fixed top, pp_purchase *purchase)
{
    const pp_vec2 corners[] = {
        sides.min, {sides.max.x, sides.min.y}, sides.max, {sides.min.x, sides.max.y}};
    pp_fixed z;
    const pp_area *area = blow->slice(blow->context, bottom, top, &z);
    for (int n = 0; area && n < 4; n++) {
        pp_vec2 point;
        if (pp_area_touches_segment(area, corners[n], corners[(n + 1) % 4], &point) &&
            is_nearer(purchase, blow, point) && reaches(world, blow, point, z))
            *purchase = (pp_purchase){true, point};
    }
}

static void meet_terrain(pp_world *world, const pp_blow *blow, pp_purchase *purchase)
{
    const pp_terrain *terrain = &world->def.level->terrain;
    const pp_mover attacker = {&world->scene, blow->type, PP_NONE};
    const pp_stance stance = pp_stance_of(&attacker, blow->feet, true);
    const pp_vec2 axis = pp_plan(blow->feet);
    const pp_box whole_map = {{0, 0}, {terrain->width * PP_ONE, terrain->height * PP_ONE}};
    meet_faces(world, blow, whole_map, PP_NO_BOTTOM, PP_NO_TOP, purchase);
    if (terrain->highest <= stance.climb) return;

    pp_solids_query near =
        pp_solids_near(terrain, pp_box_around(blow->bounds.min, blow->bounds.max, 1));
    for (const pp_solid *solid; (solid = pp_solids_next(&near));) {
        if (!is_nearer(purchase, blow, pp_solid_nearest(solid, axis)) ||
            !pp_solid_is_in_way(&stance, solid))
            continue;
        const pp_vec2 centre = pp_solid_centre(solid);
        meet_faces(world, blow, pp_box_around(centre, centre, PP_HALF),
                   pp_solid_bottom(solid, axis), pp_solid_top(solid, axis), purchase);
    }
}

void pp_blow_meet_walls(pp_world *world, const pp_blow *blow, pp_purchase *purchase)
{
    if (!purchase && world->def.level->changing_wall_count == 0) return;
    pp_outline_query near =
        pp_outlines_near(&world->scene, blow->bounds, PP_BLOCKS_SHOTS | PP_BLOCKS_BODIES);
    for (pp_outline piece; pp_outlines_next(&near, &piece);)
        meet_wall(world, blow, &piece, purchase);
    if (purchase) meet_terrain(world, blow, purchase);
}

int32_t pp_take_struck_wall(pp_world *world)
{
    pp_workings *workings = world->workings;
    if (workings->struck_count == 0) return PP_NONE;
    const int32_t wall = workings->struck_walls[--workings->struck_count];
    workings->is_struck[wall] = false;
    return wall;
}

void pp_blow_wear_wall(pp_world *world, const pp_shot *shot, int32_t wall, pp_vec3 from)
{
    const pp_wall *outline = &world->def.level->map->walls[wall];
    const pp_fixed z = pp_clamp(from.z, outline->traits.bottom, outline->traits.top);
    pp_wear_wall(world, shot, wall, pp_at_height(pp_wall_nearest(outline, pp_plan(from)), z));
}

bool pp_has_recoil(const pp_weapon *weapon)
{
    return weapon->impulse != 0 && weapon->recoil > 0;
}

void pp_recoil(pp_world *world, const pp_shot *shot, pp_dir2 away)
{
    const pp_weapon *weapon = &world->rules->weapons[shot->by.weapon];
    const pp_body *attacker = pp_living_body(world, shot->by.body);
    if (attacker)
        pp_shove(world, attacker, away,
                 pp_div_round((int64_t)weapon->impulse * weapon->recoil, PP_WHOLE));
}
