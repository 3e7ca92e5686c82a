#include "protocol/delta/forecast.h"

enum { MAX_COUNTER = 1 << 30, HALF_TURN = 1 << (31 - PP_HEADING_SHIFT) };

/// To the nearest, halves up: floor(value / divisor + 1/2).
static int64_t nearest(int64_t value, int64_t divisor)
{
    const int64_t twice = 2 * value + divisor;
    return twice / (2 * divisor) - (twice % (2 * divisor) < 0);
}

static int64_t bounded(int64_t length, int shift)
{
    return pp_clamp(length, -(PP_PLAN_BOUND >> shift), PP_PLAN_BOUND >> shift);
}

static pp_fixed stored(int64_t length, int shift)
{
    return (pp_fixed)(bounded(length, shift) * (1 << shift));
}

static void walk(pp_vec3 *at, pp_vec2 moved, int32_t ticks)
{
    at->x = stored(at->x + (int64_t)moved.x * ticks, 0);
    at->y = stored(at->y + (int64_t)moved.y * ticks, 0);
}

/// Tick by tick, so that a forecast in two steps equals one in one.
static void climb(const pp_rules *rules, pp_fixed *z, pp_fixed *rise, bool falls, int shift,
                  int32_t ticks)
{
    if (*rise == 0 && !falls) return;
    const int64_t pull = falls ? nearest(rules->gravity, (int64_t)rules->tick_rate << shift) : 0;
    int64_t height = *z >> shift, speed = *rise >> shift;
    for (int32_t n = 0; n < ticks; n++) {
        height += nearest(2 * speed - pull, 2 * rules->tick_rate);
        speed -= pull;
    }
    *z = stored(height, shift);
    *rise = stored(speed, shift);
}

static void count_up(int32_t *counter, int64_t more)
{
    *counter = (int32_t)pp_min64(*counter + more, MAX_COUNTER);
}

void pp_forecast_row(const pp_codec *codec, pp_table table, void *row, int32_t ticks)
{
    if (table == PP_TABLE_BODIES) {
        pp_view_body *body = row;
        walk(&body->at, body->moved, ticks);
        climb(codec->rules, &body->at.z, &body->rise, body->airborne, PP_BODY_SHIFT, ticks);
    } else if (table == PP_TABLE_OWN) {
        pp_view_own *own = row;
        walk(&own->at, own->moved, ticks);
        climb(codec->rules, &own->at.z, &own->rise, own->airborne, 0, ticks);
        for (int n = 0; n < PP_MAX_UNIT_WEAPONS; n++)
            own->cooldowns[n] = pp_max(0, own->cooldowns[n] - ticks);
    } else if (table == PP_TABLE_SHOTS) {
        count_up(&((pp_view_shot *)row)->flight, (int64_t)ticks * PP_PHASES);
    } else if (table == PP_TABLE_ROUND) {
        count_up(&((pp_view_round *)row)->age_ticks, ticks);
    } else if (table == PP_TABLE_TURN) {
        pp_view_turn *turn = row;
        if (turn->ticks_left > 0) turn->ticks_left = pp_max(0, turn->ticks_left - ticks);
    }
}

bool pp_forecast_table(const pp_codec *codec, pp_view *to, const pp_view *from, pp_table table)
{
    if (!pp_view_copy_table(to, from, table)) return false;
    const int32_t ticks = pp_ticks_after(to->tick, from->tick);
    for (int32_t index = 0; index < to->tables[table].count; index++)
        pp_forecast_row(codec, table, pp_view_row(to, table, index), ticks);
    return true;
}

bool pp_forecast_view(const pp_codec *codec, pp_view *to, const pp_view *from, uint32_t tick)
{
    pp_view_clear(to, tick);
    for (pp_table table = 0; from && table < PP_TABLE_COUNT; table++)
        if (!pp_forecast_table(codec, to, from, table)) return false;
    return true;
}

bool pp_weapon_flies(const pp_rules *rules, int32_t weapon)
{
    return weapon == PP_NONE || rules->weapons[weapon].kind == PP_WEAPON_BULLET ||
           rules->weapons[weapon].kind == PP_WEAPON_HITSCAN;
}

/// length * sin(heading), by Bhaskara's rational approximation, which is within 0.002 and exact to
/// work out in integers.
static int64_t times_sine(int64_t length, int64_t heading)
{
    const int64_t within = heading % HALF_TURN, product = within * (HALF_TURN - within);
    const int64_t sign = heading / HALF_TURN % 2 ? -1 : 1;
    return nearest(sign * length * 16 * product, 5 * HALF_TURN * HALF_TURN - 4 * product);
}

/// A point in the units of shots.
typedef struct point {
    int64_t x, y, z;
} point;

static point ahead(point from, int64_t length, int64_t heading)
{
    return (point){from.x + times_sine(length, heading + HALF_TURN / 2),
                   from.y + times_sine(length, heading), from.z};
}

/// From an event to the end of the backdrop's tick.
static int64_t phases_since(const pp_backdrop *backdrop, const pp_view_event *event)
{
    const int64_t ticks = (int64_t)pp_ticks_after(backdrop->shots->tick, event->tick) + 1;
    return (ticks + event->rewind_ticks) * PP_PHASES - event->phase;
}

static int64_t covered(const pp_rules *rules, pp_fixed speed, int64_t phases)
{
    const int64_t divisor = rules->tick_rate * PP_PHASES >> (PP_SPEED_SHIFT - PP_SHOT_SHIFT);
    return bounded(nearest((speed >> PP_SPEED_SHIFT) * phases, divisor), PP_SHOT_SHIFT);
}

static point on_course(const pp_backdrop *backdrop, const pp_view_shot *shot,
                       const pp_view_event *event)
{
    const pp_rules *rules = backdrop->codec->rules;
    const int64_t phases = shot->flight - phases_since(backdrop, event);
    const point from = {shot->at.x >> PP_SHOT_SHIFT, shot->at.y >> PP_SHOT_SHIFT,
                        (shot->at.z >> PP_SHOT_SHIFT) + covered(rules, shot->climb, phases)};
    return ahead(from, covered(rules, shot->speed, phases), shot->heading >> PP_HEADING_SHIFT);
}

/// The event's gun, if it is the firing of a known one.
static const pp_ballistics *gun_of(const pp_rules *rules, const pp_view_event *event)
{
    if (event->kind != PP_EVENT_FIRE || event->weapon == PP_NONE) return NULL;
    return pp_weapon_flies(rules, event->weapon) ? &rules->weapons[event->weapon].ballistics : NULL;
}

static point at_body(const pp_backdrop *backdrop, const pp_view_body *body,
                     const pp_view_event *event)
{
    const int64_t ticks = pp_ticks_after(backdrop->shots->tick, event->tick);
    const int64_t unit = 1 << PP_SHOT_SHIFT;
    point at = {nearest(body->at.x - body->moved.x * ticks, unit),
                nearest(body->at.y - body->moved.y * ticks, unit), nearest(body->at.z, unit)};
    const pp_ballistics *gun = gun_of(backdrop->codec->rules, event);
    if (!gun) return at;
    const int64_t heading = event->heading >> PP_HEADING_SHIFT;
    at.z += nearest(gun->muzzle.z, unit);
    at = ahead(at, nearest(gun->muzzle.x, unit), heading);
    return ahead(at, nearest(gun->muzzle.y, unit), heading + HALF_TURN / 2);
}

static const pp_view_shot *shot_of(const pp_backdrop *backdrop, const pp_view_event *event)
{
    if (event->kind == PP_EVENT_FIRE) return NULL;
    return pp_view_find(backdrop->shots, PP_TABLE_SHOTS, event->shot);
}

pp_vec3 pp_forecast_place(const pp_backdrop *backdrop, const pp_view_event *event)
{
    const pp_view_shot *shot = shot_of(backdrop, event);
    const pp_view_body *body = pp_view_find(backdrop->bodies, PP_TABLE_BODIES, event->unit);
    point at = {0, 0, 0};
    if (shot)
        at = on_course(backdrop, shot, event);
    else if (body && event->kind != PP_EVENT_REFUSED)
        at = at_body(backdrop, body, event);
    return (pp_vec3){stored(at.x, PP_SHOT_SHIFT), stored(at.y, PP_SHOT_SHIFT),
                     stored(at.z, PP_SHOT_SHIFT)};
}

static int32_t next_shot_id(const pp_view *view)
{
    const int32_t highest = view->shots.count ? view->shots.rows[view->shots.count - 1].id : 0;
    return highest % INT32_MAX + 1;
}

static void inherit(pp_view_event *event, const pp_view_shot *shot)
{
    if (!shot) return;
    event->unit = shot->unit;
    event->weapon = shot->weapon;
    if (event->kind != PP_EVENT_RICOCHET) return;
    event->speed = shot->speed;
    event->climb = shot->climb;
}

void pp_forecast_event(const pp_backdrop *backdrop, pp_view_event *event, int32_t field)
{
    if (field == PP_AT_SHOT && event->kind == PP_EVENT_FIRE) {
        event->shot = next_shot_id(backdrop->shots);
    } else if (field == PP_AT_UNIT) {
        inherit(event, shot_of(backdrop, event));
    } else if (field == PP_AT_WALL) {
        const pp_ballistics *gun = gun_of(backdrop->codec->rules, event);
        if (gun) event->speed = stored(nearest(gun->speed, 1 << PP_SPEED_SHIFT), PP_SPEED_SHIFT);
        event->at = pp_forecast_place(backdrop, event);
    }
}

bool pp_backdrop_apply(const pp_backdrop *backdrop, const pp_view_event *event)
{
    const int32_t kind = event->kind;
    if (event->shot == 0 || !pp_weapon_flies(backdrop->codec->rules, event->weapon)) return true;
    if (kind == PP_EVENT_IMPACT || kind == PP_EVENT_EXPIRE || kind == PP_EVENT_HIT)
        pp_view_remove(backdrop->shots, PP_TABLE_SHOTS, event->shot);
    if (kind != PP_EVENT_FIRE && kind != PP_EVENT_RICOCHET) return true;
    pp_view_shot shot = {.id = event->shot,
                         .unit = event->unit,
                         .weapon = event->weapon,
                         .at = event->at,
                         .heading = event->heading,
                         .speed = event->speed,
                         .climb = event->climb};
    count_up(&shot.flight, phases_since(backdrop, event));
    return pp_view_put(backdrop->shots, PP_TABLE_SHOTS, &shot);
}
