#include "common/space/crossing.h"
#include "server/sim/attacks.h"
#include "server/sim/blows.h"
#include "server/sim/candidates.h"
#include "server/sim/damage.h"
#include "server/sim/history.h"
#include "server/sim/marks.h"
#include "server/sim/phases.h"
#include "server/sim/slash_box.h"

/// Enough to keep the spacing up to a thousand tiles a tick.
enum { MOST_SAMPLES = 1 << 15 };

static const pp_weapon *weapon_of(const pp_world *world, const pp_slash *slash)
{
    return &world->rules->weapons[slash->shot.by.weapon];
}

static pp_throw throw_of(const pp_world *world, const pp_slash *slash, int32_t copy)
{
    return (pp_throw){&weapon_of(world, slash)->blade, slash->origin,
                      pp_copy_heading(world, &slash->shot, copy, slash->aim), slash->pitch};
}

void pp_slash_fire(pp_world *world, const pp_body *body, const pp_shot *first)
{
    pp_slash *slash = &world->slashes[world->slash_count++];
    *slash = (pp_slash){.shot = *first,
                        .origin = body->motion.at,
                        .aim = body->aim,
                        .pitch = body->pitch,
                        .type = body->type,
                        .first_mark = PP_NONE};
    const pp_weapon *weapon = weapon_of(world, slash);
    world->workings->live_shots += weapon->count;
    for (int32_t copy = 0; copy < weapon->count; copy++) {
        const pp_shot shot = pp_shot_copy(*first, copy);
        const pp_throw thrown = throw_of(world, slash, copy);
        pp_slash_box box;
        pp_slash_box_at(&box, &thrown, 0);
        pp_report_fire(world, &shot, box.centre, thrown.heading,
                       pp_velocity_of(thrown.heading, thrown.pitch, weapon->blade.speed));
    }
}

/// Flags the bodies that a copy has met, or clears those flags.
static void flag_met_bodies(pp_world *world, const pp_slash *slash, int32_t copy, bool met)
{
    const pp_mark *marks = world->workings->marks;
    for (int32_t n = slash->first_mark; n != PP_NONE; n = marks[n].next)
        if (marks[n].copy == copy && pp_world_body(world, marks[n].what))
            world->workings->doings[pp_id_slot(marks[n].what)].met = met;
}

static int32_t gather_candidates(pp_world *world, const pp_slash *slash, int32_t copy,
                                 pp_slash_box *box)
{
    int32_t count = 0;
    pp_targets targets =
        pp_targets_near(world, &slash->shot.by, slash->shot.rewind_ticks, box->bounds);
    pp_cylinder body;
    int32_t slot = pp_targets_next(&targets, &body);
    if (slot == PP_NONE) return 0;
    flag_met_bodies(world, slash, copy, true);
    for (; slot != PP_NONE; slot = pp_targets_next(&targets, &body)) {
        if (world->workings->doings[slot].met) continue;
        const pp_area *area = pp_slash_box_slice(box, body.at.z, body.at.z + body.height);
        pp_vec2 point;
        if (area && pp_area_touches_disc(area, pp_plan(body.at), body.radius, &point))
            world->workings->candidates[count++] = (pp_candidate){slot, pp_at_height(point, 0), 0};
    }
    flag_met_bodies(world, slash, copy, false);
    return count;
}

static void cut(pp_world *world, const pp_shot *shot, const pp_slash_box *box, pp_candidate target)
{
    const pp_weapon *weapon = &world->rules->weapons[shot->by.weapon];
    const pp_cylinder body = pp_past_shape(world, target.slot, shot->rewind_ticks);
    const pp_part along = pp_slash_box_nearest(box, body.at, body.height);
    pp_hit hit = {target.slot, target.at, box->heading, weapon->damage, PP_FULL_VIGOUR, PP_NONE, 0};
    hit.at.z = pp_clamp(pp_lerp(box->ends[0].z, box->ends[1].z, along), body.at.z,
                        body.at.z + body.height);
    for (int32_t zone = 0; zone < weapon->blade.zone_count; zone++) {
        hit.zone = zone;
        hit.damage = weapon->blade.zones[zone].damage;
        if (along / (PP_UNIT / PP_ONE) <= weapon->blade.zones[zone].to) break;
    }
    pp_hit_body(world, shot, &hit);
}

static void recoil_once(pp_world *world, pp_slash *slash, pp_dir2 away)
{
    if (!slash->recoiled) pp_recoil(world, &slash->shot, away);
    slash->recoiled = true;
}

static void meet_bodies(pp_world *world, pp_slash *slash, int32_t copy, pp_slash_box *box)
{
    const pp_shot shot = pp_shot_copy(slash->shot, copy);
    const pp_vec3 from = pp_at_height(box->origin, box->centre.z);
    const int32_t count = gather_candidates(world, slash, copy, box);
    pp_candidates_sort(world, count, 0);
    for (int32_t n = 0; n < count; n++) {
        const pp_candidate next = world->workings->candidates[n];
        const pp_shelter shelter = pp_blow_shelter(world, &shot, from, next.slot);
        // One behind a wall may yet step out. A hit that cannot be remembered would land twice.
        if (shelter == PP_BEHIND_WALL) continue;
        if (!pp_marks_add(world->workings, &slash->first_mark, world->bodies[next.slot].id, copy))
            continue;
        if (shelter == PP_SAVED_BY_ROLL) continue;
        cut(world, &shot, box, next);
        recoil_once(world, slash, pp_negate2(box->heading));
    }
}

static const pp_area *slice(void *context, pp_fixed bottom, pp_fixed top, pp_fixed *z)
{
    pp_slash_box *box = context;
    *z = box->centre.z;
    return pp_slash_box_slice(box, bottom, top);
}

/// The level line from the attacker's axis to the box's centre.
static const pp_area *slice_arm(void *context, pp_fixed bottom, pp_fixed top, pp_fixed *z)
{
    pp_slash_box *box = context;
    *z = box->centre.z;
    if (*z < bottom || *z > top) return NULL;
    pp_area_of_points(&box->slice, box->origin, (pp_vec2[]){box->origin, pp_plan(box->centre)}, 2);
    return &box->slice;
}

/// The walls that a slash has struck shelter from it for life, so they stand again while it moves.
static void raise_struck_walls(pp_world *world, const pp_slash *slash, bool raised)
{
    const pp_mark *marks = world->workings->marks;
    for (int32_t n = slash->first_mark; n != PP_NONE; n = marks[n].next)
        if (marks[n].copy == PP_NONE && world->walls[marks[n].what].strength == 0)
            world->walls[marks[n].what].blocks = raised ? PP_BLOCKS_SHOTS : 0;
}

static void wear_struck_walls(pp_world *world, pp_slash *slash, const pp_shot *shot, pp_vec3 from)
{
    for (int32_t wall; (wall = pp_take_struck_wall(world)) != PP_NONE;) {
        if (pp_marks_have(world->workings, slash->first_mark, (uint32_t)wall, PP_NONE)) continue;
        if (!pp_marks_add(world->workings, &slash->first_mark, (uint32_t)wall, PP_NONE)) continue;
        pp_blow_wear_wall(world, shot, wall, from);
        raise_struck_walls(world, slash, true);
    }
}

/// A new box has come from the attacker's axis, or it would miss a door that is leant on.
static void meet_walls(pp_world *world, pp_slash *slash, int32_t copy, pp_slash_box *box,
                       bool is_new)
{
    const pp_shot shot = pp_shot_copy(slash->shot, copy);
    pp_blow blow = {&shot, &world->rules->units[slash->type], slash->origin, box->bounds, slice,
                    box};
    pp_purchase purchase = {0};
    pp_purchase *wanted =
        !slash->recoiled && pp_has_recoil(weapon_of(world, slash)) ? &purchase : NULL;
    pp_blow_meet_walls(world, &blow, wanted);
    if (is_new) {
        blow.bounds = pp_box_around(box->origin, pp_plan(box->centre), 0);
        blow.slice = slice_arm;
        pp_blow_meet_walls(world, &blow, purchase.found ? NULL : wanted);
    }
    if (purchase.found) recoil_once(world, slash, pp_direction2(pp_sub2(box->origin, purchase.at)));
    wear_struck_walls(world, slash, &shot, box->centre);
}

static int64_t age_us(const pp_world *world, const pp_slash *slash)
{
    return pp_min64((int64_t)slash->age_ticks * PP_MICROSECONDS / world->rules->tick_rate,
                    weapon_of(world, slash)->blade.lifetime_us);
}

/// How far a box is from the map; not positive when it is on it.
static int64_t gap_to_map(const pp_map *map, pp_box box)
{
    return pp_max64(pp_max64(-box.max.x, (int64_t)box.min.x - map->width * PP_ONE),
                    pp_max64(-box.max.y, (int64_t)box.min.y - map->height * PP_ONE));
}

/// Meets what each copy touches at one age. Returns how far they all are from the map.
static int64_t take_sample(pp_world *world, pp_slash *slash, int64_t at_us, bool first, bool last)
{
    int64_t gap = INT64_MAX;
    pp_slash_box box;
    for (int32_t copy = 0; copy < weapon_of(world, slash)->count; copy++) {
        const pp_throw thrown = throw_of(world, slash, copy);
        const pp_shot shot = pp_shot_copy(slash->shot, copy);
        pp_slash_box_at(&box, &thrown, at_us);
        meet_bodies(world, slash, copy, &box);
        meet_walls(world, slash, copy, &box, first);
        if (last) pp_emit(world, pp_shot_event(world, PP_EVENT_EXPIRE, &shot, box.centre));
        gap = pp_min64(gap, gap_to_map(world->def.level->map, box.bounds));
    }
    return gap;
}

/// Returns whether it lives on.
static bool advance(pp_world *world, pp_slash *slash)
{
    const pp_blade *blade = &weapon_of(world, slash)->blade;
    const int64_t first_sample = slash->age_ticks > 0, start_us = age_us(world, slash);
    slash->age_ticks++;
    const int64_t end_us = age_us(world, slash);
    const bool ends = end_us == blade->lifetime_us;
    const int64_t travel = pp_slash_box_travel(blade, start_us, end_us);
    const int64_t samples = pp_min64(travel / PP_SLASH_SPACING + 1, MOST_SAMPLES);
    for (int64_t sample = first_sample;;) {
        const int64_t at_us = start_us + (end_us - start_us) * sample / samples;
        const int64_t gap =
            take_sample(world, slash, at_us, sample == 0, ends && sample == samples);
        if (sample == samples) return !ends;
        // Off the map there is nothing to meet until it has had time to come back.
        sample = pp_min64(sample + pp_max64(gap / (travel / samples + 1), 1), samples);
    }
}

void pp_slashes_advance(pp_world *world)
{
    int32_t kept = 0;
    for (int32_t n = 0; n < world->slash_count; n++) {
        pp_slash *slash = &world->slashes[n];
        raise_struck_walls(world, slash, true);
        const bool lives = advance(world, slash);
        raise_struck_walls(world, slash, false);
        if (lives) {
            world->slashes[kept++] = *slash;
        } else {
            pp_marks_release(world->workings, slash->first_mark);
            world->workings->live_shots -= weapon_of(world, slash)->count;
        }
    }
    world->slash_count = kept;
}

void pp_slashes_report_expiry(pp_world *world)
{
    for (const pp_slash *slash = world->slashes; slash < world->slashes + world->slash_count;
         slash++)
        for (int32_t copy = 0; copy < weapon_of(world, slash)->count; copy++) {
            const pp_throw thrown = throw_of(world, slash, copy);
            const pp_shot shot = pp_shot_copy(slash->shot, copy);
            pp_slash_box box;
            pp_slash_box_at(&box, &thrown, age_us(world, slash));
            pp_emit(world, pp_shot_event(world, PP_EVENT_EXPIRE, &shot, box.centre));
        }
}
