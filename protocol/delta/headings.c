#include "protocol/delta/headings.h"

enum { BITS = 32 - PP_HEADING_SHIFT, TURN = 1 << BITS, HALF_TURN = TURN / 2 };

#define SWING_CODE ((pp_number_code){.order = 4})

static const pp_view_body *shooter_of(const pp_backdrop *backdrop, const pp_view_event *event)
{
    if (event->kind != PP_EVENT_FIRE) return NULL;
    return pp_view_find(backdrop->bodies, PP_TABLE_BODIES, event->unit);
}

static const pp_view_shot *bouncer_of(const pp_backdrop *backdrop, const pp_view_event *event)
{
    if (event->kind != PP_EVENT_RICOCHET) return NULL;
    return pp_view_find(backdrop->shots, PP_TABLE_SHOTS, event->shot);
}

static int32_t steps_of(pp_angle angle)
{
    return (int32_t)(angle >> PP_HEADING_SHIFT);
}

static int32_t wrapped(int64_t heading)
{
    return (int32_t)(heading & (TURN - 1));
}

void pp_heading_write(pp_token_writer *out, const pp_backdrop *backdrop, const pp_view_event *event,
                      int32_t heading)
{
    const pp_view_body *shooter = shooter_of(backdrop, event);
    if (shooter) {
        const int32_t swing = wrapped(heading - steps_of(shooter->aim) + HALF_TURN) - HALF_TURN;
        pp_put_number(out, pp_zigzag(swing), SWING_CODE);
        return;
    }
    const pp_view_shot *shot = bouncer_of(backdrop, event);
    const int32_t sum = shot ? wrapped(heading + steps_of(shot->heading)) : 0;
    if (shot && sum % HALF_TURN == 0)
        pp_put_bits(out, 2 + sum / HALF_TURN, 2);
    else
        pp_put_bits(out, heading, BITS + (shot != NULL));
}

int32_t pp_heading_read(pp_token_reader *in, const pp_backdrop *backdrop,
                        const pp_view_event *event)
{
    const pp_view_body *shooter = shooter_of(backdrop, event);
    if (shooter)
        return wrapped(pp_unzigzag(pp_get_number(in, "heading", SWING_CODE)) +
                       steps_of(shooter->aim));
    const pp_view_shot *shot = bouncer_of(backdrop, event);
    if (shot && pp_get_bits(in, 1))
        return wrapped((int64_t)pp_get_bits(in, 1) * HALF_TURN - steps_of(shot->heading));
    return (int32_t)pp_get_bits(in, BITS);
}
