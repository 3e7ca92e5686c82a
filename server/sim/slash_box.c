#include "server/sim/slash_box.h"

#include "common/space/crossing.h"
#include "server/sim/attacks.h"

static int64_t distance_flown(const pp_blade *blade, int64_t age_us)
{
    const int64_t decays =
        pp_mul_div((int64_t)blade->drag * (PP_UNIT / PP_ONE), age_us, PP_MICROSECONDS);
    const int64_t undragged = pp_mul_div(blade->speed, age_us, PP_MICROSECONDS);
    return pp_min64(pp_mul_div(undragged, pp_mean_decay(decays), PP_UNIT),
                    2 * (int64_t)PP_PLAN_BOUND);
}

/// Its length as a share of its first, in 16.16.
static int64_t growth(const pp_blade *blade, int64_t age_us)
{
    return PP_ONE + pp_mul_div(blade->grow - PP_ONE, age_us, pp_max64(blade->lifetime_us, 1));
}

static pp_vec3 span_of(const pp_blade *blade)
{
    const pp_vec3 *ends = blade->ends;
    return (pp_vec3){ends[1].x - ends[0].x, ends[1].y - ends[0].y, ends[1].z - ends[0].z};
}

/// Half the box along the blade, the aim and the thickness, each as forward, right and up.
static void half_sides(const pp_blade *blade, int64_t age_us, int64_t sides[3][3])
{
    const pp_vec3 span = span_of(blade);
    const int64_t scale = growth(blade, age_us);
    const pp_vec2 across =
        pp_along2(pp_direction2((pp_vec2){span.z, -span.y}), blade->thickness / 2);
    sides[0][0] = pp_shift_round(span.x * scale, 17);
    sides[0][1] = pp_shift_round(span.y * scale, 17);
    sides[0][2] = pp_shift_round(span.z * scale, 17);
    sides[1][0] = blade->depth / 2;
    sides[1][1] = sides[1][2] = sides[2][0] = 0;
    sides[2][1] = across.x;
    sides[2][2] = across.y;
    if (span.y != 0 || span.z != 0) return;
    // A thrust lies along the aim, so its depth adds to its length and it is as wide as it is
    // thick.
    sides[0][0] += span.x < 0 ? -blade->depth / 2 : blade->depth / 2;
    sides[1][0] = 0;
    sides[1][1] = sides[2][2] = blade->thickness / 2;
}

static pp_vec3 place(const pp_slash_box *box, const pp_throw *thrown, const int64_t centre[3],
                     int64_t sides[3][3], int along, int deep, int thick)
{
    int64_t local[3];
    for (int n = 0; n < 3; n++)
        local[n] = centre[n] + along * sides[0][n] + deep * sides[1][n] + thick * sides[2][n];
    return pp_point_on_body(thrown->feet, box->heading, local);
}

void pp_slash_box_at(pp_slash_box *box, const pp_throw *thrown, int64_t age_us)
{
    const pp_blade *blade = thrown->blade;
    const pp_vec3 middle = pp_lerp3(blade->ends[0], blade->ends[1], PP_UNIT / 2);
    const pp_vec2 flown = pp_along2(pp_direction_of(thrown->pitch), distance_flown(blade, age_us));
    const int64_t centre[3] = {(int64_t)middle.x + flown.x, middle.y, (int64_t)middle.z + flown.y};
    const pp_angle turned = pp_angle_from_degrees(pp_mul_div(blade->spin, age_us, PP_MICROSECONDS));
    int64_t sides[3][3];
    half_sides(blade, age_us, sides);

    box->origin = pp_plan(thrown->feet);
    box->heading = pp_direction_of(thrown->heading + turned);
    box->centre = place(box, thrown, centre, sides, 0, 0, 0);
    box->ends[0] = place(box, thrown, centre, sides, -1, 0, 0);
    box->ends[1] = place(box, thrown, centre, sides, 1, 0, 0);
    box->lowest = box->highest = box->centre.z;
    pp_vec2 plan[8];
    for (int n = 0; n < 8; n++) {
        box->corners[n] =
            place(box, thrown, centre, sides, n & 1 ? 1 : -1, n & 2 ? 1 : -1, n & 4 ? 1 : -1);
        box->lowest = pp_min(box->lowest, box->corners[n].z);
        box->highest = pp_max(box->highest, box->corners[n].z);
        plan[n] = pp_plan(box->corners[n]);
    }
    box->bounds = pp_box_of_points(plan, 8);
}

int64_t pp_slash_box_travel(const pp_blade *blade, int64_t from_us, int64_t to_us)
{
    const int64_t time_us = to_us - from_us, half_length = pp_length3(span_of(blade)) / 2;
    const int64_t first = growth(blade, from_us), last = growth(blade, to_us);
    // Drag only slows it, so the speed at the start bounds the rest.
    const int64_t speed = pp_max64(
        blade->speed - pp_shift_round(blade->drag * distance_flown(blade, from_us), 16), 0);
    const int64_t radius = pp_length3(pp_lerp3(blade->ends[0], blade->ends[1], PP_UNIT / 2)) +
                           distance_flown(blade, to_us) + blade->depth + blade->thickness +
                           pp_shift_round(half_length * pp_max64(first, last), 16);
    const int64_t degrees = pp_mul_div(pp_abs(blade->spin), time_us, PP_MICROSECONDS);
    return pp_mul_div(speed, time_us, PP_MICROSECONDS) + pp_mul_div(radius, degrees, 57 * PP_ONE) +
           pp_shift_round(half_length * pp_abs64(last - first), 16);
}

const pp_area *pp_slash_box_slice(pp_slash_box *box, pp_fixed bottom, pp_fixed top)
{
    if (box->highest < bottom || box->lowest > top) return NULL;
    pp_vec2 points[24];
    int32_t count = 0;
    for (int corner = 0; corner < 8; corner++)
        for (int bit = 1; bit < 8; bit *= 2) {
            if (corner & bit) continue;
            const pp_vec3 from = box->corners[corner], to = box->corners[corner | bit];
            const pp_stretch inside = pp_stretch_between(from.z, to.z, bottom, top);
            if (inside.enter > inside.leave) continue;
            points[count++] = pp_lerp2(pp_plan(from), pp_plan(to), inside.enter);
            points[count++] = pp_lerp2(pp_plan(from), pp_plan(to), inside.leave);
        }
    if (count == 0) return NULL;
    pp_area_of_points(&box->slice, box->origin, points, count);
    return &box->slice;
}

static uint64_t squared_gap(const pp_slash_box *box, pp_part part, pp_vec3 foot, pp_fixed height)
{
    const pp_vec3 point = pp_lerp3(box->ends[0], box->ends[1], part);
    const uint64_t above =
        pp_magnitude((int64_t)point.z - pp_clamp(point.z, foot.z, foot.z + height));
    return (uint64_t)pp_distance_squared(pp_plan(point), pp_plan(foot)) + above * above;
}

int32_t pp_slash_box_nearest(const pp_slash_box *box, pp_vec3 foot, pp_fixed height)
{
    // The gap is convex along the blade, so a third of the range can be ruled out each time.
    pp_part low = 0, high = PP_UNIT;
    while (high - low > PP_UNIT >> 14) {
        const pp_part left = low + (high - low) / 3, right = high - (high - low) / 3;
        const uint64_t left_gap = squared_gap(box, left, foot, height),
                       right_gap = squared_gap(box, right, foot, height);
        if (left_gap >= right_gap) low = left;
        if (left_gap <= right_gap) high = right;
    }
    return low + (high - low) / 2;
}
