#include "tools/replay/near_miss.h"

#include <inttypes.h>
#include <math.h>

static bool is_target(const pp_near_miss *miss, const pp_replay *replay, const pp_body_row *body)
{
    return body->hp > 0 && body->id != miss->by &&
           (replay->rules.friendly_fire || body->team == PP_NONE || body->team != miss->team);
}

static double tiles_between(pp_fixed from, pp_fixed to)
{
    return ((double)to - from) / PP_ONE;
}

static void measure_body(pp_near_miss *miss, const pp_replay *replay, const pp_body_row *body,
                         pp_vec3 from, pp_vec3 to, uint32_t tick)
{
    const pp_unit_type *type = &replay->rules.units[body->type];
    const double dx = tiles_between(from.x, to.x), dy = tiles_between(from.y, to.y);
    const double bx = tiles_between(from.x, body->at.x), by = tiles_between(from.y, body->at.y);
    const double squared = dx * dx + dy * dy,
                 along = squared > 0 ? (bx * dx + by * dy) / squared : 0;
    // What lies behind the muzzle was not shot at.
    if (along < 0 && miss->body != body->id) return;
    const double part = fmin(fmax(along, 0), 1);
    const double beside =
        fmax(hypot(bx - part * dx, by - part * dy) - tiles_between(0, type->radius), 0);
    const double height = tiles_between(body->at.z, from.z) + part * tiles_between(from.z, to.z);
    const double above = height < 0 ? height : fmax(height - tiles_between(0, type->height), 0);
    if (miss->body != PP_NO_BODY && hypot(beside, above) >= hypot(miss->beside, miss->above))
        return;
    *miss = (pp_near_miss){miss->by, miss->team, body->id,  pp_replay_body_title(replay, body->id),
                           beside,   above,      along > 1, tick};
}

void pp_near_miss_measure(pp_near_miss *miss, const pp_replay *replay, pp_vec3 from, pp_vec3 to,
                          uint32_t tick)
{
    for (int32_t n = 0; n < replay->frame.bodies.count; n++)
        if (is_target(miss, replay, &replay->frame.bodies.rows[n]))
            measure_body(miss, replay, &replay->frame.bodies.rows[n], from, to, tick);
}

void pp_near_miss_print(const pp_near_miss *miss, FILE *out)
{
    if (miss->body == PP_NO_BODY) return;
    const char *where = miss->fell_short                    ? "short of"
                        : miss->beside >= fabs(miss->above) ? "wide of"
                        : miss->above > 0                   ? "over"
                                                            : "under";
    fprintf(out, "At its nearest, in tick %" PRIu32 ", it was %.2f tiles %s %s.\n", miss->tick,
            hypot(miss->beside, miss->above), where, miss->title.text);
}
