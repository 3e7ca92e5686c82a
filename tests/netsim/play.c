// The orders that actors give: not good play, but every kind of order and plenty of fighting.
#include "tests/netsim/trial.h"

enum { DECISIONS_PER_SECOND = 8 };

pp_angle pp_actor_last_aim(const pp_actor *actor, int32_t place)
{
    return (pp_angle)(actor->name[0] * PP_MAX_SQUAD + place) << 20;
}

/// At the first enemy in view, if there is one.
static pp_angle choose_aim(pp_actor *actor, const pp_view *view, int32_t place)
{
    const pp_view_own *own = NULL;
    for (int32_t n = 0; n < view->own.count; n++)
        if (view->own.rows[n].place == place) own = &view->own.rows[n];
    for (int32_t n = 0; own && n < view->bodies.count; n++) {
        const pp_view_body *body = &view->bodies.rows[n];
        if (body->hp > 0 && body->team != PP_NONE && body->team != actor->role->session.team)
            return pp_angle_of(pp_sub2(pp_plan(body->at), pp_plan(own->at)));
    }
    return (pp_angle)pp_random_next(&actor->trial->random);
}

static uint32_t choose_parts(pp_random *random)
{
    static const struct {
        uint32_t part;
        int32_t percent;
    } odds[] = {{PP_ORDER_MOVE, 35}, {PP_ORDER_AIM, 90},       {PP_ORDER_PITCH, 10},
                {PP_ORDER_JUMP, 8},  {PP_ORDER_FIRE, 30},      {PP_ORDER_USE, 12},
                {PP_ORDER_GOTO, 8},  {PP_ORDER_HOLD_FIRE, 20}, {PP_ORDER_HOLD_JUMP, 4}};
    uint32_t parts = 0;
    for (size_t n = 0; n < PP_COUNT_OF(odds); n++)
        if (pp_random_chance(random, odds[n].percent)) parts |= odds[n].part;
    return parts;
}

static pp_unit_order random_order(pp_actor *actor, const pp_view *view, int32_t place)
{
    pp_random *random = &actor->trial->random;
    const pp_rig *rig = actor->trial->rig;
    pp_unit_order order = {.place = place, .parts = choose_parts(random)};
    order.move.x = pp_random_between(random, -PP_ONE, PP_ONE);
    order.move.y = pp_random_between(random, -PP_ONE, PP_ONE);
    order.aim = choose_aim(actor, view, place);
    order.pitch = (pp_angle)pp_random_between(random, -(1 << 26), 1 << 26);
    order.weapon = pp_random_between(random, 0, rig->rules.weapon_count - 1);
    order.held_weapon = pp_random_between(random, PP_NONE, rig->rules.weapon_count - 1);
    order.held_jump = pp_random_chance(random, 30);
    order.goal_i = pp_random_between(random, 0, rig->map.width - 1);
    order.goal_j = pp_random_between(random, 0, rig->map.height - 1);
    return order;
}

static pp_unit_order last_order(const pp_actor *actor, int32_t place)
{
    return (pp_unit_order){.place = place,
                           .parts = PP_ORDER_MOVE | PP_ORDER_AIM | PP_ORDER_HOLD_FIRE |
                                    PP_ORDER_HOLD_JUMP,
                           .aim = pp_actor_last_aim(actor, place),
                           .held_weapon = PP_NONE};
}

void pp_actor_play(pp_actor *actor)
{
    if (actor->stage != PP_ACTOR_PRESENT || actor->role->idle || actor->client->frozen) return;
    pp_trial *trial = actor->trial;
    pp_session *session = actor->client->session;
    const pp_view *view = pp_session_view(session);
    const bool stormy = pp_trial_is_stormy(trial);
    if (stormy) pp_actor_talk(actor);
    for (int32_t place = 0; view && place < trial->script.squad_size; place++) {
        const int32_t roll = pp_random_between(&trial->random, 1, trial->script.tick_rate);
        if (stormy && roll > DECISIONS_PER_SECOND) continue;
        const pp_unit_order order =
            stormy ? random_order(actor, view, place) : last_order(actor, place);
        pp_session_order(session, &order);
    }
}
