#include "protocol/delta/reckoning.h"

enum { STEERING_TICKS = 45, RISE_TOLERANCE = PP_ONE / 2, TURN_TOLERANCE = 2 << PP_HEADING_SHIFT };

static bool near(int64_t a, int64_t b, int64_t tolerance)
{
    return pp_abs64(a - b) <= tolerance;
}

static bool near2(pp_vec2 a, pp_vec2 b, int64_t tolerance)
{
    return near(a.x, b.x, tolerance) && near(a.y, b.y, tolerance);
}

static bool near3(pp_vec3 a, pp_vec3 b, int64_t tolerance)
{
    return near2(pp_plan(a), pp_plan(b), tolerance) && near(a.z, b.z, tolerance);
}

/// Of the two steps either side of the true one, that which will have made up more of the present
/// error by the time that a body is likely to turn again.
static pp_fixed steered(pp_fixed step, int64_t error)
{
    const int64_t unit = 1 << PP_BODY_SHIFT, below = step & -unit;
    if (below == step || pp_abs64(step) > PP_PLAN_BOUND)
        return pp_clamp(below, -PP_PLAN_BOUND, PP_PLAN_BOUND);
    const bool is_better = error + (below + unit / 2 - step) * STEERING_TICKS > 0;
    return (pp_fixed)(is_better ? below : below + unit);
}

/// A body that stands still is left where rounding put it.
static void keep_body_on_course(const pp_codec *codec, pp_view_body *body,
                                const pp_view_body *truth, pp_view_body course, int32_t ticks)
{
    const bool walks = !pp_is_zero2(truth->moved);
    if (!walks || !near2(course.moved, truth->moved, (1 << PP_BODY_SHIFT) - 1)) {
        course.moved.x =
            steered(truth->moved.x, (int64_t)course.at.x + truth->moved.x - truth->at.x);
        course.moved.y =
            steered(truth->moved.y, (int64_t)course.at.y + truth->moved.y - truth->at.y);
    }
    body->moved = course.moved;
    pp_forecast_row(codec, PP_TABLE_BODIES, &course, ticks);
    if (walks && near2(pp_plan(course.at), pp_plan(truth->at), PP_BODY_TOLERANCE))
        body->at = pp_at_height(pp_plan(course.at), body->at.z);
    if ((truth->airborne || truth->rise != 0) && course.airborne == body->airborne &&
        near(course.at.z, truth->at.z, PP_BODY_TOLERANCE) &&
        near(course.rise, truth->rise, RISE_TOLERANCE)) {
        body->at.z = course.at.z;
        body->rise = course.rise;
    }
}

static void reckon_bodies(const pp_codec *codec, const pp_view *last, const pp_view *truth,
                          pp_view *result)
{
    const int32_t ticks = pp_ticks_after(truth->tick, last->tick);
    for (int32_t n = 0; n < result->bodies.count; n++) {
        const pp_view_body *body = &truth->bodies.rows[n];
        const pp_view_body *before = pp_view_find(last, PP_TABLE_BODIES, body->id);
        if (before) keep_body_on_course(codec, &result->bodies.rows[n], body, *before, ticks);
    }
}

/// Tries a time, in phases before the last of the event's tick, and returns the square of the miss.
static int64_t miss_at(const pp_backdrop *backdrop, pp_view_event *event, int32_t earlier)
{
    event->rewind_ticks = earlier / PP_PHASES;
    event->phase = PP_PHASES - 1 - earlier % PP_PHASES;
    const pp_vec3 forecast = pp_forecast_place(backdrop, event);
    return pp_square((int64_t)forecast.x - event->at.x) / 2 +
           pp_square((int64_t)forecast.y - event->at.y) / 2;
}

/// The miss falls and then rises with the time, so a bisection finds the least, or nearly.
static void fit_time(const pp_backdrop *backdrop, pp_view_event *event, int32_t ticks)
{
    int32_t low = 0, high = ticks * PP_PHASES - 1;
    while (low < high) {
        const int32_t middle = (low + high) / 2;
        const int64_t miss = miss_at(backdrop, event, middle);
        if (miss_at(backdrop, event, middle + 1) < miss)
            low = middle + 1;
        else
            high = middle;
    }
    miss_at(backdrop, event, low);
}

/// A bullet that was in the last view has no rewind to catch up on.
static void time_contact(const pp_backdrop *backdrop, const pp_view *last, pp_view_event *event)
{
    const pp_view_shot *shot = pp_view_find(backdrop->shots, PP_TABLE_SHOTS, event->shot);
    if (!shot) return;
    const bool is_new = !last || !pp_view_find(last, PP_TABLE_SHOTS, event->shot);
    fit_time(backdrop, event, is_new ? pp_clamp(shot->flight / PP_PHASES + 1, 1, UINT8_MAX) : 1);
}

static pp_view_event reckon_event(const pp_backdrop *backdrop, const pp_view *last,
                                  const pp_view_event *truth)
{
    const pp_rules *rules = backdrop->codec->rules;
    pp_view_event event = *truth;
    pp_row_round(backdrop->codec, pp_event_layout(), &event);
    event.tick = backdrop->shots->tick;
    event.phase = 0;
    const bool is_bullet =
        event.weapon == PP_NONE || rules->weapons[event.weapon].kind == PP_WEAPON_BULLET;
    if (event.kind != PP_EVENT_FIRE || !is_bullet) event.rewind_ticks = 0;
    if (event.kind != PP_EVENT_FIRE && is_bullet) time_contact(backdrop, last, &event);
    const pp_vec3 forecast = pp_forecast_place(backdrop, &event);
    if (near(forecast.x, truth->at.x, PP_EVENT_TOLERANCE)) event.at.x = forecast.x;
    if (near(forecast.y, truth->at.y, PP_EVENT_TOLERANCE)) event.at.y = forecast.y;
    if (near(forecast.z, truth->at.z, PP_EVENT_TOLERANCE)) event.at.z = forecast.z;
    return event;
}

static bool is_on_course(const pp_rules *rules, const pp_view_shot *course,
                         const pp_view_shot *truth)
{
    return course->weapon == truth->weapon && pp_weapon_flies(rules, truth->weapon) &&
           near(pp_angle_signed(course->heading - truth->heading), 0, TURN_TOLERANCE) &&
           near3(pp_view_shot_at(course, rules), truth->at, PP_BULLET_TOLERANCE);
}

static void reckon_shots(const pp_codec *codec, const pp_view *courses, const pp_view *truth,
                         pp_view *result)
{
    for (int32_t n = 0; n < result->shots.count; n++) {
        const pp_view_shot *shot = &truth->shots.rows[n];
        const pp_view_shot *course = pp_view_find(courses, PP_TABLE_SHOTS, shot->id);
        if (course && is_on_course(codec->rules, course, shot))
            result->shots.rows[n] = *course;
        else
            pp_row_round(codec, pp_layout_of(PP_TABLE_SHOTS), &result->shots.rows[n]);
    }
}

bool pp_reckon(const pp_codec *codec, const pp_view *last, const pp_view *truth,
               pp_view_events events, pp_view *scratch, pp_view *result, pp_event_log *log)
{
    if (!pp_view_copy(result, truth)) return false;
    for (pp_table table = 0; table < PP_TABLE_COUNT; table++)
        for (int32_t n = 0; n < result->tables[table].count && table != PP_TABLE_SHOTS; n++)
            pp_row_round(codec, pp_layout_of(table), pp_view_row(result, table, n));
    if (last) reckon_bodies(codec, last, truth, result);

    pp_view_clear(scratch, truth->tick);
    if (last && !pp_forecast_table(codec, scratch, last, PP_TABLE_SHOTS)) return false;
    const pp_backdrop backdrop = {codec, result, scratch};
    for (int32_t n = 0; n < events.count; n++) {
        const pp_view_event event = reckon_event(&backdrop, last, &events.items[n]);
        if (!pp_backdrop_apply(&backdrop, &event) || !pp_event_log_add(log, &event)) return false;
    }
    reckon_shots(codec, scratch, truth, result);
    return true;
}
