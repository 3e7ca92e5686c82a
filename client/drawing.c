#include "client/drawing.h"

/// With no newer view, bodies keep going for two intervals and a tenth of a second, then wait.
enum { EXTRAPOLATION_DIVISOR = 10 };

/// `share` is in PP_MOMENTS.
static pp_fixed between(pp_fixed from, pp_fixed to, int64_t share)
{
    return (pp_fixed)(from + pp_div_round(((int64_t)to - from) * share, PP_MOMENTS));
}

static pp_vec3 point_between(pp_vec3 from, pp_vec3 to, int64_t share)
{
    return (pp_vec3){between(from.x, to.x, share), between(from.y, to.y, share),
                     between(from.z, to.z, share)};
}

static pp_angle angle_between(pp_angle from, pp_angle to, int64_t share)
{
    return from + (pp_angle)pp_div_round(pp_angle_signed(to - from) * share, PP_MOMENTS);
}

/// Moves a body on by `elapsed` of the `ticks` to its next known state, or else along its course.
static void move_body(const pp_codec *codec, pp_view_body *body, const pp_view_body *next,
                      int32_t ticks, int64_t elapsed)
{
    pp_view_body course = *body;
    if (!next) {
        ticks = (int32_t)(elapsed / PP_MOMENTS) + 1;
        pp_forecast_row(codec, PP_TABLE_BODIES, &course, ticks);
        next = &course;
    }
    const int64_t share = elapsed / ticks;
    body->at = point_between(body->at, next->at, share);
    body->aim = angle_between(body->aim, next->aim, share);
    body->pitch = angle_between(body->pitch, next->pitch, share);
}

/// The last view before the drawn moment, and how long before. It does not look across an outage.
static const pp_view *view_before(const pp_history *history, const pp_clock *clock,
                                  int64_t *elapsed)
{
    const pp_view *view = pp_history_newest(history);
    const int64_t furthest = clock->tick_rate / EXTRAPOLATION_DIVISOR + 2 * clock->send_every;
    *elapsed =
        pp_min64(pp_clock_drawn(clock) - clock->view_tick * PP_MOMENTS, furthest * PP_MOMENTS);
    for (; *elapsed < 0 && view > history->views; view--) {
        const int32_t ticks = pp_ticks_after(view->tick, view[-1].tick);
        if (ticks > clock->tick_rate) break;
        *elapsed += (int64_t)ticks * PP_MOMENTS;
    }
    *elapsed = pp_max64(*elapsed, 0);
    return view;
}

bool pp_draw_past(pp_view *drawn, const pp_receiver *receiver, const pp_clock *clock)
{
    int64_t elapsed;
    const pp_view *newest = pp_history_newest(&receiver->history);
    const pp_view *from = view_before(&receiver->history, clock, &elapsed);
    if (!pp_view_copy(drawn, newest) || !pp_view_copy_table(drawn, from, PP_TABLE_BODIES) ||
        !pp_view_copy_table(drawn, from, PP_TABLE_SHOTS))
        return false;
    drawn->tick = from->tick + (uint32_t)(elapsed / PP_MOMENTS);
    const pp_view *to = from == newest ? NULL : from + 1;
    for (int32_t n = 0; n < drawn->bodies.count; n++) {
        pp_view_body *body = &drawn->bodies.rows[n];
        const pp_view_body *next = to ? pp_view_find(to, PP_TABLE_BODIES, body->id) : NULL;
        const int32_t ticks = to ? pp_ticks_after(to->tick, from->tick) : 0;
        move_body(&receiver->codec, body, next, ticks, elapsed);
    }
    for (int32_t n = 0; n < drawn->shots.count; n++) {
        int32_t *flight = &drawn->shots.rows[n].flight;
        *flight = pp_clamp(*flight + elapsed * PP_PHASES / PP_MOMENTS, 0, INT32_MAX);
    }
    return true;
}

bool pp_draw_own(pp_view *drawn, const pp_view *newest, const pp_predictor *predictor,
                 const pp_outbox *outbox, const pp_clock *clock)
{
    for (int32_t place = 0; place < predictor->squad_size; place++) {
        const pp_predicted_unit *unit = &predictor->units[place];
        const pp_view_body *seen = pp_view_find(newest, PP_TABLE_BODIES, unit->body);
        if (!seen) continue;
        pp_view_body body = *seen;
        const pp_vec3 at =
            point_between(unit->before, unit->motion.at, pp_clock_input_fraction(clock));
        body.at = (pp_vec3){at.x + unit->offset.x, at.y + unit->offset.y, at.z + unit->offset.z};
        if (!unit->routed) {
            body.moved = pp_sub2(pp_plan(unit->motion.at), pp_plan(unit->before));
            body.rise = unit->motion.rise;
            body.airborne = !unit->motion.grounded;
        }
        // An aim shows in the frame that gives it, and does not wait for a tick.
        pp_unit_order newest_order = outbox->held[place];
        pp_unit_order_merge(&newest_order, &outbox->given[place], PP_ORDER_AIM | PP_ORDER_PITCH);
        if (newest_order.parts & PP_ORDER_AIM) body.aim = newest_order.aim;
        if (newest_order.parts & PP_ORDER_PITCH) body.pitch = newest_order.pitch;
        if (!pp_view_put(drawn, PP_TABLE_BODIES, &body)) return false;
    }
    return true;
}
