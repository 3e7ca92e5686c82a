#include "protocol/replay/forecast.h"

#include "protocol/replay/sheets.h"

#include <string.h>

/// Sums wrap, since a file may hold anything.
static pp_fixed plus(pp_fixed a, int64_t b)
{
    return (pp_fixed)(uint32_t)((uint32_t)a + (uint64_t)b);
}

/// To the nearest, with halves away from zero.
static int64_t divided(int64_t value, int64_t divisor)
{
    return (value + (value < 0 ? -divisor : divisor) / 2) / divisor;
}

static void move_body(const pp_forecast *from, pp_body_row *body)
{
    if (body->airborne) {
        const int64_t before = body->rise;
        body->rise = plus(body->rise, -divided(from->gravity, from->tick_rate));
        body->moved.z = (pp_fixed)divided(before + body->rise, 2 * (int64_t)from->tick_rate);
    }
    body->at = (pp_vec3){plus(body->at.x, body->moved.x), plus(body->at.y, body->moved.y),
                         plus(body->at.z, body->moved.z)};
}

static void expect_bodies(const pp_forecast *from, pp_frame *expected)
{
    for (int32_t n = 0; n < expected->bodies.count; n++)
        if (expected->bodies.rows[n].hp > 0) move_body(from, &expected->bodies.rows[n]);
    for (int32_t n = 0; n < from->now->orders.count; n++) {
        const pp_order_row *order = &from->now->orders.rows[n];
        pp_body_row *body = pp_frame_body(expected, order->body);
        if (!body || body->hp <= 0) continue;
        if (order->parts & PP_ORDER_MOVE) body->move = order->move;
        if (order->parts & PP_ORDER_AIM) body->aim = order->aim;
        if (order->parts & PP_ORDER_PITCH) body->pitch = order->pitch;
    }
}

/// `time` is in 2^-32 of a second.
static void move_bullet(pp_bullet_row *bullet, int64_t time)
{
    const int64_t second = (int64_t)1 << 32, fall = divided(bullet->gravity * time, second);
    const pp_vec3 at = bullet->at, velocity = bullet->velocity;
    bullet->at = (pp_vec3){plus(at.x, divided(velocity.x * time, second)),
                           plus(at.y, divided(velocity.y * time, second)),
                           plus(at.z, divided((velocity.z - fall / 2) * time, second))};
    bullet->velocity.z = plus(velocity.z, -fall);
}

static void launch_bullet(pp_frame *expected, const pp_event_row *fire, int64_t time)
{
    const int32_t count = expected->bullets.count;
    if (count > 0 && expected->bullets.rows[count - 1].shot >= fire->shot) return;
    if ((fire->velocity.x | fire->velocity.y | fire->velocity.z) == 0) return;
    pp_bullet_row bullet = {fire->shot, fire->at, fire->velocity, 0, fire->unit, fire->weapon};
    move_bullet(&bullet, time);
    pp_frame_add(expected, PP_SHEET_BULLETS, &bullet);
}

/// A bullet that has ended is left with no weapon.
static void heed_event(pp_frame *expected, const pp_event_row *event, int64_t time)
{
    if (event->kind == PP_EVENT_FIRE) launch_bullet(expected, event, time);
    pp_bullet_row *bullet = pp_frame_find(expected, PP_SHEET_BULLETS, event->shot);
    if (!bullet) return;
    if (event->kind == PP_EVENT_RICOCHET) {
        bullet->at = event->at;
        bullet->velocity = event->velocity;
    }
    if (event->kind >= PP_EVENT_IMPACT && event->kind <= PP_EVENT_HIT) bullet->weapon = PP_NONE;
}

static void expect_bullets(const pp_forecast *from, pp_frame *expected)
{
    const int64_t time = divided((int64_t)1 << 32, from->tick_rate);
    for (int32_t n = 0; n < expected->bullets.count; n++)
        move_bullet(&expected->bullets.rows[n], time);
    for (int32_t n = 0; n < from->now->events.count; n++)
        heed_event(expected, &from->now->events.rows[n], time);
    int32_t kept = 0;
    for (int32_t n = 0; n < expected->bullets.count; n++)
        if (expected->bullets.rows[n].weapon != PP_NONE)
            expected->bullets.rows[kept++] = expected->bullets.rows[n];
    expected->bullets.count = kept;
}

static void expect_slashes(pp_frame *expected)
{
    for (int32_t n = 0; n < expected->slashes.count; n++)
        expected->slashes.rows[n].age_ticks = plus(expected->slashes.rows[n].age_ticks, 1);
}

static void expect_match(const pp_forecast *from, pp_frame *expected)
{
    for (int32_t n = 0; expected->match.count > 0 && n < from->now->events.count; n++)
        if (from->now->events.rows[n].kind == PP_EVENT_FIRE)
            expected->match.rows[0].shots_fired = from->now->events.rows[n].shot;
}

static void expect_roles(const pp_forecast *from, pp_frame *expected)
{
    for (int32_t n = 0; n < expected->roles.count; n++) {
        pp_role_row *role = &expected->roles.rows[n];
        const pp_body_row *body = pp_frame_body(from->now, role->body);
        if (!body) continue;
        role->at = body->at;
        role->push = body->push;
        role->hp = body->hp;
    }
}

void pp_forecast_sheet(const pp_forecast *from, pp_sheet sheet, pp_frame *expected)
{
    expected->sheets[sheet].count = 0;
    pp_frame_append(expected, sheet, from->before->sheets[sheet].rows,
                    from->before->sheets[sheet].count);
    switch (sheet) {
    case PP_SHEET_BODIES: expect_bodies(from, expected); break;
    case PP_SHEET_BULLETS: expect_bullets(from, expected); break;
    case PP_SHEET_SLASHES: expect_slashes(expected); break;
    case PP_SHEET_MATCH: expect_match(from, expected); break;
    case PP_SHEET_ROLES: expect_roles(from, expected); break;
    default: break;
    }
}

static void expect_order(const pp_forecast *from, int32_t index, const pp_order_row *row,
                         pp_order_row *order)
{
    if (index > 0) order->body = from->now->orders.rows[index - 1].body;
    const pp_body_row *body = row->parts ? pp_frame_body(from->before, row->body) : NULL;
    if (!body) return;
    if (row->parts & PP_ORDER_MOVE) order->move = body->move;
    if (row->parts & PP_ORDER_AIM) order->aim = body->aim;
    if (row->parts & PP_ORDER_PITCH) order->pitch = body->pitch;
}

static void expect_event(const pp_forecast *from, const pp_event_row *row, pp_event_row *event)
{
    event->wall = event->weapon = event->zone = event->player = event->team = PP_NONE;
    const pp_bullet_row *bullet = NULL;
    if (pp_event_row_is_of_a_shot(row)) {
        event->weapon = 0;
        if (from->before->match.count > 0) event->shot = from->before->match.rows[0].shots_fired;
        bullet = pp_frame_find(from->before, PP_SHEET_BULLETS, row->shot);
    }
    const pp_body_row *body = pp_frame_body(from->now, row->unit);
    if (bullet) {
        event->unit = bullet->unit;
        event->weapon = bullet->weapon;
        event->at = bullet->at;
        if (row->kind == PP_EVENT_RICOCHET) event->velocity = bullet->velocity;
    } else if (body) {
        event->at = body->at;
        if (row->kind == PP_EVENT_FIRE) event->heading = body->aim;
    }
}

void pp_forecast_listed(const pp_forecast *from, pp_sheet sheet, int32_t index, const uint32_t *row,
                        uint32_t *expected)
{
    memset(expected, 0, pp_row_bytes(sheet));
    if (sheet == PP_SHEET_ORDERS)
        expect_order(from, index, (const pp_order_row *)row, (pp_order_row *)expected);
    if (sheet == PP_SHEET_EVENTS)
        expect_event(from, (const pp_event_row *)row, (pp_event_row *)expected);
}
