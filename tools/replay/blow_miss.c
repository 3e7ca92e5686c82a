#include "tools/replay/blow_miss.h"

#include "server/sim/slash_box.h"

#include <math.h>

/// Only a blade that covers eight tiles in a tick is sampled more coarsely than in the step.
enum { MOST_SAMPLES = 256 };

/// Gaps are found by halving, to finer than they are printed.
enum { WIDEST_GAP = (int)PP_MEANT_WITHIN * PP_ONE, FINEST_GAP = PP_ONE / 1024 };

/// A blow at one moment.
typedef struct blow {
    /// Seen from above.
    const pp_area *area;
    pp_fixed lowest, highest;
    /// NULL for a sector.
    pp_slash_box *box;
} blow;

void pp_blow_miss_begin(pp_blow_miss *miss, pp_attack *attack)
{
    *miss = (pp_blow_miss){.attack = attack, .cover = PP_NONE};
}

void pp_blow_miss_free(pp_blow_miss *miss)
{
    pp_buffer_free(&miss->fallen);
}

static bool comes_within(const pp_area *area, const pp_cylinder *body, pp_fixed gap)
{
    pp_vec2 point;
    return pp_area_touches_disc(area, pp_plan(body->at), body->radius + gap, &point);
}

/// As the step tests it. `*z` is the height at which shelter is traced.
static bool touches(const blow *swung, const pp_cylinder *body, pp_fixed *z)
{
    const pp_fixed head = body->at.z + body->height;
    if (swung->box) {
        const pp_area *slice = pp_slash_box_slice(swung->box, body->at.z, head);
        *z = swung->box->centre.z;
        return slice && comes_within(slice, body, 0);
    }
    const pp_fixed bottom = pp_max(swung->lowest, body->at.z), top = pp_min(swung->highest, head);
    if (bottom >= top) return false;
    *z = bottom + (top - bottom) / 2;
    return comes_within(swung->area, body, 0);
}

static void find_shelter(pp_blow_miss *miss, pp_id id, pp_vec3 from, pp_vec3 to)
{
    pp_hindsight *hindsight = miss->attack->hindsight;
    const pp_replay *replay = hindsight->replay;
    int32_t wall = miss->cover;
    pp_vec3 at = from;
    if (!pp_hindsight_trace(hindsight, &miss->fallen, from, to, &wall, &at) && wall == PP_NONE)
        return;
    miss->shelter = pp_phrase_of("%s stopped it on its way to %s",
                                 pp_obstacle_name(&replay->map, wall, at).text,
                                 pp_replay_body_title(replay, id).text);
}

/// Whether more reach would do: the blow covers some of the way to the body.
static bool points_at(const pp_area *area, const pp_cylinder *body)
{
    const pp_vec2 axis = pp_plan(body->at), offset = pp_sub2(axis, area->origin);
    // A sector's disc lies on the way to everything, so only its rim counts.
    const pp_fixed skipped = area->swing ? pp_max(area->swing->reach - PP_SEAM, 0) : 0;
    const pp_vec2 start = pp_add2(area->origin, pp_limit2(offset, skipped));
    pp_vec2 point;
    return pp_area_touches_segment(area, start, axis, &point);
}

static void measure_gap(pp_blow_miss *miss, const blow *swung, pp_id id, const pp_cylinder *body)
{
    const double best = miss->nearest.body == PP_NO_BODY ? PP_MEANT_WITHIN : miss->nearest.gap;
    pp_fixed low = 0, high = (pp_fixed)(best * PP_ONE);
    if (!comes_within(swung->area, body, high)) return;
    if (comes_within(swung->area, body, 0)) high = 0;
    while (high - low > FINEST_GAP) {
        const pp_fixed middle = (low + high) / 2;
        *(comes_within(swung->area, body, middle) ? &high : &low) = middle;
    }
    const double beside = pp_in_tiles(high),
                 above =
                     pp_height_above(body, pp_in_tiles(swung->lowest), pp_in_tiles(swung->highest));
    if (hypot(beside, above) >= best) return;
    const pp_side side = points_at(swung->area, body) ? PP_SHORT_OF : PP_WIDE_OF;
    miss->nearest = pp_approach_of(miss->attack, id, beside, above, side);
}

static void meet_bodies(pp_blow_miss *miss, const blow *swung)
{
    pp_attack *attack = miss->attack;
    const pp_frame *frame = &attack->hindsight->replay->frame;
    for (int32_t n = 0; n < frame->bodies.count && !miss->shelter.text[0]; n++) {
        const pp_body_row *row = &frame->bodies.rows[n];
        const pp_standing standing = pp_standing_of(attack, row);
        const pp_cylinder body =
            pp_hindsight_shape(attack->hindsight, row, attack->fire.rewind_ticks);
        const pp_vec2 axis = pp_plan(body.at);
        if (standing == PP_BYSTANDER ||
            !pp_boxes_meet(swung->area->bounds,
                           pp_box_around(axis, axis, body.radius + WIDEST_GAP)))
            continue;
        pp_fixed z;
        const bool touched = touches(swung, &body, &z);
        if (standing == PP_TEAM_MATE && touched && attack->mate.body == PP_NO_BODY)
            attack->mate = pp_approach_of(attack, row->id, 0, 0, PP_WIDE_OF);
        else if (standing == PP_FAIR_GAME && touched)
            find_shelter(miss, row->id, pp_at_height(swung->area->origin, z),
                         pp_at_height(axis, z));
        else if (standing == PP_FAIR_GAME)
            measure_gap(miss, swung, row->id, &body);
    }
}

static void sweep_sector(pp_blow_miss *miss, const pp_rules *rules, const pp_swing *swing)
{
    const pp_body_row *attacker = &miss->attack->attacker;
    pp_area area;
    pp_area_of_swing(&area, swing, pp_plan(attacker->at), miss->attack->fire.heading);
    meet_bodies(miss, &(blow){&area, attacker->at.z,
                              attacker->at.z + rules->units[attacker->type].height, NULL});
}

static void sample_slash(pp_blow_miss *miss, const pp_blade *blade, int64_t age_us)
{
    const pp_body_row *attacker = &miss->attack->attacker;
    pp_slash_box box;
    pp_slash_box_at(&box,
                    &(pp_throw){blade, attacker->at, miss->attack->fire.heading, attacker->pitch},
                    age_us);
    pp_vec2 corners[PP_COUNT_OF(box.corners)];
    for (size_t n = 0; n < PP_COUNT_OF(corners); n++) corners[n] = pp_plan(box.corners[n]);
    pp_area area;
    pp_area_of_points(&area, box.origin, corners, PP_COUNT_OF(corners));
    meet_bodies(miss, &(blow){&area, box.lowest, box.highest, &box});
}

static int64_t age_at(const pp_rules *rules, const pp_blade *blade, int64_t ticks)
{
    return pp_min64(ticks * PP_MICROSECONDS / rules->tick_rate, blade->lifetime_us);
}

static void sweep_slash(pp_blow_miss *miss, const pp_rules *rules, const pp_blade *blade)
{
    const int64_t start_us = age_at(rules, blade, miss->age_ticks),
                  end_us = age_at(rules, blade, miss->age_ticks + 1);
    const int64_t samples =
        pp_min64(pp_slash_box_travel(blade, start_us, end_us) / PP_SLASH_SPACING + 1, MOST_SAMPLES);
    for (int64_t sample = miss->age_ticks > 0; sample <= samples; sample++)
        sample_slash(miss, blade, start_us + (end_us - start_us) * sample / samples);
    miss->age_ticks++;
}

void pp_blow_miss_sweep(pp_blow_miss *miss)
{
    const pp_replay *replay = miss->attack->hindsight->replay;
    const pp_weapon *weapon = &replay->rules.weapons[miss->attack->fire.weapon];
    if (miss->shelter.text[0] || miss->attack->attacker.id == PP_NO_BODY) return;
    for (int32_t n = 0; n < replay->frame.events.count; n++) {
        const pp_event_row *event = &replay->frame.events.rows[n];
        if (event->kind == PP_EVENT_DESTROYED)
            pp_buffer_add(&miss->fallen, &event->wall, sizeof event->wall);
        if (event->kind == PP_EVENT_COVER && event->shot == miss->attack->fire.shot &&
            event->stopped)
            miss->cover = event->wall;
    }
    switch (weapon->kind) {
    case PP_WEAPON_BULLET:
    case PP_WEAPON_HITSCAN: break;
    case PP_WEAPON_SLASH: sweep_slash(miss, &replay->rules, &weapon->blade); break;
    case PP_WEAPON_SECTOR: sweep_sector(miss, &replay->rules, &weapon->swing); break;
    }
}

pp_verdict pp_blow_miss_verdict(const pp_blow_miss *miss)
{
    const pp_approach *nearest = &miss->nearest;
    if (miss->shelter.text[0]) return (pp_verdict){.cause = miss->shelter};
    if (nearest->body == PP_NO_BODY)
        return (pp_verdict){.cause = {"no body that it could harm was near it"}};
    if (nearest->side == PP_SHORT_OF)
        return (pp_verdict){pp_phrase_of("%s was out of its reach", nearest->title.text), *nearest};
    return (pp_verdict){
        pp_phrase_of("it went %s %s", pp_side_name(nearest->side), nearest->title.text), *nearest};
}
