#include "server/sim/attacks.h"
#include "server/sim/blows.h"
#include "server/sim/candidates.h"
#include "server/sim/damage.h"
#include "server/sim/history.h"

/// Bodies that were placed alike must tie, although their coordinates were rounded.
enum { TIED_DISTANCE = 2, TIED_ANGLE = 1 << 14 };

typedef struct sweep {
    pp_area area;
    pp_cylinder swinger;
} sweep;

static const pp_area *slice(void *context, pp_fixed bottom, pp_fixed top, pp_fixed *z)
{
    const sweep *swung = context;
    bottom = pp_max(bottom, swung->swinger.at.z);
    top = pp_min(top, swung->swinger.at.z + swung->swinger.height);
    if (bottom >= top) return NULL;
    *z = bottom + (top - bottom) / 2;
    return &swung->area;
}

static pp_fixed distance_to(const pp_area *area, const pp_cylinder *body)
{
    return (pp_fixed)pp_max64(pp_length2(pp_sub2(pp_plan(body->at), area->origin)) - body->radius,
                              0);
}

static int64_t rank_of(const pp_area *area, const pp_cylinder *body)
{
    const pp_vec2 offset = pp_sub2(pp_plan(body->at), area->origin);
    if (area->swing->sort == PP_SORT_DISTANCE) return distance_to(area, body);
    const int64_t off_aim =
        pp_is_zero2(offset) ? 0 : pp_angle_signed(pp_angle_of(offset) - area->aim);
    if (area->swing->sort == PP_SORT_ANGLE) return pp_abs64(off_aim);
    return area->swing->sort == PP_SORT_FIRST ? off_aim : -off_aim;
}

static int32_t gather_candidates(pp_world *world, const pp_shot *shot, sweep *swung)
{
    int32_t count = 0;
    pp_targets targets = pp_targets_near(world, &shot->by, shot->rewind_ticks, swung->area.bounds);
    pp_cylinder body;
    for (int32_t slot; (slot = pp_targets_next(&targets, &body)) != PP_NONE;) {
        pp_fixed z;
        pp_vec2 point;
        if (slice(swung, body.at.z, body.at.z + body.height, &z) &&
            pp_area_touches_disc(&swung->area, pp_plan(body.at), body.radius, &point))
            world->workings->candidates[count++] =
                (pp_candidate){slot, pp_at_height(point, z), rank_of(&swung->area, &body)};
    }
    return count;
}

/// Returns whether it hit any.
static bool hit_bodies(pp_world *world, const pp_shot *shot, sweep *swung)
{
    const pp_weapon *weapon = &world->rules->weapons[shot->by.weapon];
    const int64_t tolerance = weapon->swing.sort == PP_SORT_DISTANCE ? TIED_DISTANCE : TIED_ANGLE;
    const int32_t count = gather_candidates(world, shot, swung);
    pp_candidates_sort(world, count, tolerance);
    int32_t hits = 0;
    for (int32_t n = 0; n < count && hits < weapon->swing.targets; n++) {
        const pp_candidate next = world->workings->candidates[n];
        if (pp_blow_shelter(world, shot, pp_at_height(swung->area.origin, next.at.z), next.slot) !=
            PP_EXPOSED)
            continue;
        const pp_cylinder body = pp_past_shape(world, next.slot, shot->rewind_ticks);
        pp_hit_body(world, shot,
                    &(pp_hit){next.slot, next.at, pp_direction_of(swung->area.aim), weapon->damage,
                              PP_FULL_VIGOUR, PP_NONE, distance_to(&swung->area, &body)});
        hits++;
    }
    return hits > 0;
}

void pp_sector_fire(pp_world *world, const pp_body *body, const pp_shot *first)
{
    const pp_weapon *weapon = &world->rules->weapons[first->by.weapon];
    const pp_unit_type *type = pp_body_type(world, body);
    const pp_vec3 feet = body->motion.at, middle = {feet.x, feet.y, feet.z + type->height / 2};
    sweep swung;
    swung.swinger = pp_cylinder_of(type, feet);
    pp_purchase purchase = {0};
    pp_dir2 away = {0, 0};
    for (int32_t copy = 0; copy < weapon->count; copy++) {
        const pp_shot shot = pp_shot_copy(*first, copy);
        const pp_angle heading = pp_copy_heading(world, first, copy, body->aim);
        pp_report_fire(world, &shot, middle, heading, (pp_vec3){0, 0, 0});
        pp_area_of_swing(&swung.area, &weapon->swing, pp_plan(feet), heading);
        if (hit_bodies(world, &shot, &swung) && pp_is_zero2(away))
            away = pp_negate2(pp_direction_of(heading));
        const pp_blow blow = {&shot, type, feet, swung.area.bounds, slice, &swung};
        pp_blow_meet_walls(world, &blow,
                           pp_has_recoil(weapon) && pp_is_zero2(away) ? &purchase : NULL);
    }
    // Worn last, so that a wall shelters what is behind it from the blow that breaks it.
    for (int32_t wall; (wall = pp_take_struck_wall(world)) != PP_NONE;)
        pp_blow_wear_wall(world, first, wall, middle);
    if (pp_is_zero2(away) && purchase.found)
        away = pp_direction2(pp_sub2(pp_plan(feet), purchase.at));
    pp_recoil(world, first, away);
}
