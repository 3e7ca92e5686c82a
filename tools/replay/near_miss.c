#include "tools/replay/near_miss.h"

#include <math.h>

/// In tiles. A body that is passed this closely was more likely meant than one further along.
#define CLOSE_SHAVE 1.0

/// A point on the plan, in tiles from the start of a line.
typedef struct bearing {
    double ahead, aside;
} bearing;

/// A straight part of the path.
typedef struct stretch {
    pp_vec3 from, to;
    double length;
    int32_t rewind_ticks;
    /// What ends it, if the path goes no further this way.
    const pp_phrase *cut;
} stretch;

typedef struct clearance {
    double beside, above;
    pp_side side;
    bool is_cut_off;
} clearance;

static const pp_weapon *weapon_of(const pp_near_miss *miss)
{
    return &miss->attack->hindsight->replay->rules.weapons[miss->attack->fire.weapon];
}

static bearing bearing_of(pp_vec3 from, pp_angle heading, pp_vec3 point)
{
    const pp_dir2 way = pp_direction_of(heading);
    const double x = pp_in_tiles((int64_t)point.x - from.x) / PP_UNIT,
                 y = pp_in_tiles((int64_t)point.y - from.y) / PP_UNIT;
    return (bearing){x * way.x + y * way.y, fabs(y * way.x - x * way.y)};
}

static bool points_at(pp_vec3 from, pp_angle heading, const pp_cylinder *body)
{
    const bearing place = bearing_of(from, heading, body->at);
    return place.ahead > 0 && place.aside <= pp_in_tiles(body->radius);
}

static void find_mark(pp_near_miss *miss)
{
    const pp_attack *attack = miss->attack;
    const pp_replay *replay = attack->hindsight->replay;
    double nearest = INFINITY;
    for (int32_t n = 0; n < replay->frame.bodies.count; n++) {
        const pp_body_row *row = &replay->frame.bodies.rows[n];
        if (pp_standing_of(attack, row) != PP_FAIR_GAME) continue;
        const pp_cylinder body =
            pp_hindsight_shape(attack->hindsight, row, attack->fire.rewind_ticks);
        const bool on_course = points_at(miss->at, miss->heading, &body);
        if (!on_course && !points_at(miss->at, attack->attacker.aim, &body)) continue;
        const double ahead = bearing_of(miss->at, attack->attacker.aim, body.at).ahead;
        if (ahead >= nearest) continue;
        nearest = ahead;
        miss->mark = row->id;
        miss->mark_at_firing = body;
        miss->turned_off_mark = !on_course;
    }
    if (miss->mark != PP_NO_BODY) miss->mark_title = pp_replay_body_title(replay, miss->mark);
}

static void set_course(pp_near_miss *miss, pp_angle heading, pp_fixed speed)
{
    miss->heading = heading;
    miss->tiles_a_tick =
        pp_in_tiles(pp_max(speed, 1)) / miss->attack->hindsight->replay->rules.tick_rate;
}

void pp_near_miss_begin(pp_near_miss *miss, pp_attack *attack)
{
    *miss = (pp_near_miss){.attack = attack, .at = attack->fire.at};
    set_course(miss, attack->fire.heading, weapon_of(miss)->ballistics.speed);
    if (weapon_of(miss)->kind == PP_WEAPON_BULLET)
        miss->ticks_behind = fmin(attack->fire.rewind_ticks, attack->hindsight->span);
    find_mark(miss);
}

static double height_at(const stretch *path, double distance)
{
    const double part = path->length > 0 ? fmin(fmax(distance / path->length, 0), 1) : distance > 0;
    return pp_in_tiles(path->from.z) + part * pp_in_tiles((int64_t)path->to.z - path->from.z);
}

/// False unless the stretch draws level with the body, or is cut before it can. `slack` is how far
/// the body may have come to meet it since the last.
static bool measure(const pp_near_miss *miss, const stretch *path, const pp_cylinder *body,
                    double slack, clearance *found)
{
    const bearing place = bearing_of(path->from, miss->heading, body->at);
    const double radius = pp_in_tiles(body->radius), beyond = place.ahead - path->length;
    if (place.ahead < -radius - slack || (!path->cut && beyond > radius)) return false;
    const double half_chord = sqrt(fmax(radius * radius - place.aside * place.aside, 0));
    const double entering = height_at(path, place.ahead - half_chord),
                 leaving = height_at(path, place.ahead + half_chord);
    const double off_the_ends = fmax(fmax(beyond, -place.ahead), 0);
    *found = (clearance){fmax(hypot(off_the_ends, place.aside) - radius, 0),
                         pp_height_above(body, fmin(entering, leaving), fmax(entering, leaving)),
                         path->cut && beyond > place.aside ? PP_SHORT_OF : PP_WIDE_OF,
                         path->cut && beyond > 0};
    return true;
}

static bool touches(clearance found)
{
    return found.beside == 0 && found.above == 0;
}

static void keep_if_nearer(const pp_near_miss *miss, pp_pass *pass, const stretch *path, pp_id body,
                           clearance found)
{
    // What cuts the path has the last word on a body, since a point of contact is rounded.
    const double allowance = found.is_cut_off && pass->approach.body == body ? 0.01 : 0;
    if (pass->approach.body != PP_NO_BODY &&
        hypot(found.beside, found.above) >= pass->approach.gap + allowance)
        return;
    pass->approach = pp_approach_of(miss->attack, body, found.beside, found.above, found.side);
    pass->cut = found.is_cut_off ? *path->cut : (pp_phrase){""};
}

static void look_for_escape(pp_near_miss *miss, const stretch *path)
{
    const pp_hindsight *hindsight = miss->attack->hindsight;
    clearance found;
    if (!measure(miss, path, &miss->mark_at_firing, 0, &found) || !touches(found)) return;
    const pp_body_row *row = pp_frame_body(&hindsight->replay->frame, miss->mark);
    if (!row || !pp_hindsight_stood(hindsight, row)) {
        miss->escape = pp_phrase_of("%s was %s before it got there", miss->mark_title.text,
                                    row ? "dead" : "gone");
        return;
    }
    const pp_vec3 then = miss->mark_at_firing.at,
                  now = pp_hindsight_shape(hindsight, row, path->rewind_ticks).at;
    const double moved = hypot(pp_in_tiles(pp_length2(pp_sub2(pp_plan(now), pp_plan(then)))),
                               pp_in_tiles((int64_t)now.z - then.z));
    if (moved > 0)
        miss->escape = pp_phrase_of("it was on target, but %s moved %.2f tiles while it flew",
                                    miss->mark_title.text, moved);
}

static void measure_bodies(pp_near_miss *miss, const stretch *path)
{
    pp_attack *attack = miss->attack;
    const pp_frame *frame = &attack->hindsight->replay->frame;
    const bool seeks_mark = miss->mark != PP_NO_BODY && !miss->has_bounced;
    if (seeks_mark && !miss->escape.text[0]) look_for_escape(miss, path);
    for (int32_t n = 0; n < frame->bodies.count; n++) {
        const pp_body_row *row = &frame->bodies.rows[n];
        const pp_standing standing = pp_standing_of(attack, row);
        if (standing == PP_BYSTANDER) continue;
        const pp_cylinder body = pp_hindsight_shape(attack->hindsight, row, path->rewind_ticks);
        const double step = fabs(pp_in_tiles(row->moved.x)) + fabs(pp_in_tiles(row->moved.y));
        clearance found;
        if (!measure(miss, path, &body, step, &found)) continue;
        if (standing == PP_FAIR_GAME) keep_if_nearer(miss, &miss->to_any, path, row->id, found);
        if (seeks_mark && row->id == miss->mark)
            keep_if_nearer(miss, &miss->to_mark, path, row->id, found);
        if (standing == PP_TEAM_MATE && touches(found) && attack->mate.body == PP_NO_BODY)
            attack->mate = pp_approach_of(attack, row->id, 0, 0, PP_WIDE_OF);
    }
}

static void fly_straight(pp_near_miss *miss, pp_vec3 to, int32_t rewind_ticks, const pp_phrase *cut)
{
    const double length = fmax(bearing_of(miss->at, miss->heading, to).ahead, 0);
    measure_bodies(miss, &(stretch){miss->at, to, length, rewind_ticks, cut});
    miss->at = to;
}

static pp_fixed between(pp_fixed from, pp_fixed to, double part)
{
    return (pp_fixed)lround(from + part * ((double)to - from));
}

/// Each tick of a bullet's rewind meets the bodies as they were in it.
static void fly(pp_near_miss *miss, pp_vec3 to, const pp_phrase *cut)
{
    while (miss->ticks_behind > 0) {
        const pp_vec3 from = miss->at;
        const double rewind = ceil(miss->ticks_behind), left = miss->ticks_behind - (rewind - 1);
        const double needed =
            hypot(bearing_of(from, miss->heading, to).ahead, pp_in_tiles((int64_t)to.z - from.z)) /
            miss->tiles_a_tick;
        if (needed <= left) {
            miss->ticks_behind -= needed;
            fly_straight(miss, to, (int32_t)rewind, cut);
            return;
        }
        const double part = left / needed;
        const pp_vec3 next = {between(from.x, to.x, part), between(from.y, to.y, part),
                              between(from.z, to.z, part)};
        miss->ticks_behind = rewind - 1;
        fly_straight(miss, next, (int32_t)rewind, NULL);
    }
    const bool is_instant = weapon_of(miss)->kind == PP_WEAPON_HITSCAN;
    fly_straight(miss, to, is_instant ? miss->attack->fire.rewind_ticks : 0, cut);
}

void pp_near_miss_fly(pp_near_miss *miss, pp_vec3 to)
{
    fly(miss, to, NULL);
    miss->ticks_behind = 0;
}

static pp_phrase cut_by(const pp_near_miss *miss, const pp_event *event)
{
    if (event->kind == PP_EVENT_EXPIRE)
        return pp_phrase_of("it used up its range of %.2f tiles",
                            pp_in_tiles(weapon_of(miss)->ballistics.range));
    const pp_map *map = &miss->attack->hindsight->replay->map;
    return pp_phrase_of("%s %s", pp_obstacle_name(map, event->wall, event->at).text,
                        event->kind == PP_EVENT_RICOCHET ? "turned it away" : "stopped it");
}

void pp_near_miss_meet(pp_near_miss *miss, const pp_event *event)
{
    const bool ends = event->kind == PP_EVENT_IMPACT || event->kind == PP_EVENT_EXPIRE;
    if (!ends && event->kind != PP_EVENT_RICOCHET) return;
    const pp_phrase cut = cut_by(miss, event);
    fly(miss, event->at, &cut);
    if (ends) {
        miss->ending = cut;
    } else {
        miss->has_bounced = true;
        set_course(miss, event->heading, event->speed);
    }
}

static bool was_meant_for_mark(const pp_near_miss *miss)
{
    const pp_approach *other = &miss->to_any.approach;
    return miss->to_mark.approach.body != PP_NO_BODY &&
           (other->body == miss->mark || other->gap > CLOSE_SHAVE || miss->to_any.cut.text[0]);
}

pp_verdict pp_near_miss_verdict(const pp_near_miss *miss)
{
    if (miss->escape.text[0]) return (pp_verdict){miss->escape, miss->to_mark.approach};
    const bool for_mark = was_meant_for_mark(miss);
    const pp_pass *pass = for_mark ? &miss->to_mark : &miss->to_any;
    const pp_approach *nearest = &pass->approach;
    const bool was_meant =
        for_mark || (nearest->body != PP_NO_BODY && nearest->gap <= PP_MEANT_WITHIN);
    pp_phrase cause = miss->ending.text[0] ? miss->ending : (pp_phrase){"a new round removed it"};
    if (was_meant && pass->cut.text[0])
        cause = pass->cut;
    else if (for_mark && miss->turned_off_mark && nearest->side == PP_WIDE_OF)
        cause = pp_phrase_of("the aim was on %s, but spread and fan turned it wide",
                             nearest->title.text);
    else if (was_meant)
        cause = pp_phrase_of("it went %s %s", pp_side_name(nearest->side), nearest->title.text);
    return (pp_verdict){cause, *nearest};
}
