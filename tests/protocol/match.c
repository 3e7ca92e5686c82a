#include "client/advice.h"
#include "tests/protocol/recording.h"
#include "tests/rig/rig.h"

#include <string.h>

enum { BEAT_TICKS = 4 };

static bool next_event(void *session, pp_view_event *event)
{
    return pp_session_next_event(session, event);
}

typedef struct subject {
    pp_recording *recording;
    int64_t deltas;
} subject;

static void record_packet(pp_rig_client *client, bool from_server, const pp_packet *packet)
{
    subject *recorded = client->context;
    pp_line_begin(recorded->recording, from_server, client->rig->now_us, packet);
    const int64_t deltas = pp_session_stats_of(client->session).deltas;
    if (deltas > recorded->deltas)
        pp_line_add_view(recorded->recording, pp_session_view(client->session));
    recorded->deltas = deltas;
    if (from_server) pp_line_add_events(recorded->recording, next_event, client->session);
    pp_line_end(recorded->recording);
}

static pp_angle heading_to_enemy(const pp_view *view, const pp_view_body *me, int32_t beat)
{
    for (const pp_view_body *body = view->bodies.rows;
         body < view->bodies.rows + view->bodies.count; body++)
        if (body->hp > 0 && body->team != PP_NONE && body->team != me->team)
            return pp_angle_of((pp_vec2){body->at.x - me->at.x, body->at.y - me->at.y});
    return (pp_angle)beat * 0x33000000U;
}

/// Over a few seconds it has every part of an order, and fires every weapon.
static pp_unit_order order_for(const pp_rules *rules, int32_t beat)
{
    static const uint32_t parts[] = {
        PP_ORDER_USE | PP_ORDER_FIRE,
        PP_ORDER_MOVE | PP_ORDER_FIRE,
        PP_ORDER_JUMP | PP_ORDER_PITCH | PP_ORDER_FIRE,
        PP_ORDER_GOTO | PP_ORDER_HOLD_FIRE,
        PP_ORDER_HOLD_JUMP | PP_ORDER_PITCH,
        PP_ORDER_HOLD_JUMP | PP_ORDER_HOLD_FIRE | PP_ORDER_FIRE,
        PP_ORDER_ROUTE | PP_ORDER_FIRE,
    };
    const int32_t phase = beat % (int32_t)PP_COUNT_OF(parts);
    return (pp_unit_order){.parts = parts[phase] | PP_ORDER_AIM,
                           .move = {PP_HALF, PP_ONE},
                           .pitch = phase == 2 ? 0x08000000U : 0,
                           .weapon = beat % rules->weapon_count,
                           .held_weapon = phase == 3 ? 0 : PP_NONE,
                           .held_jump = phase == 4,
                           .goal_i = 8 + beat % 4,
                           .goal_j = 7 + beat % 2};
}

/// Most are out of turn, and are refused.
static pp_unit_order order_in_turns(int32_t beat)
{
    static const uint32_t parts[] = {PP_ORDER_GOTO, PP_ORDER_AIM | PP_ORDER_FIRE,
                                     PP_ORDER_OVERWATCH, PP_ORDER_GOTO, PP_ORDER_END_TURN};
    return (pp_unit_order){.parts = parts[beat % (int32_t)PP_COUNT_OF(parts)],
                           .goal_i = 8 + beat % 2 * 3,
                           .goal_j = 7};
}

/// Says each control message of play.
static void talk(pp_rig_client *client, int32_t beat)
{
    const pp_view *view = pp_session_view(client->session);
    if (!view || view->own.count == 0 || beat % 4 != 2) return;
    pp_error ignored;
    pp_session_send(client->session, "wave", "{\"to\":\"Zo\xc3\xab\"}", &ignored);
    if (!client->rig->rules.has_turns) return;
    pp_session_set_ready(client->session, true);
    pp_session_ask_reach(client->session, 0);
    const pp_chance_question question = {.target = view->bodies.rows[view->bodies.count - 1].id};
    pp_session_ask_chance(client->session, &question);
}

/// One unit of the squad gets an order, so that a large squad stays a short recording.
static void give_order(pp_rig_client *client, int32_t beat)
{
    const pp_view *view = pp_session_view(client->session);
    if (!view || view->own.count == 0) return;
    const pp_view_own *own = &view->own.rows[beat % view->own.count];
    const pp_view_body *me = pp_view_find(view, PP_TABLE_BODIES, own->id);
    if (!me) return;
    const pp_rules *rules = &client->rig->rules;
    pp_unit_order order = rules->has_turns ? order_in_turns(beat) : order_for(rules, beat);
    order.place = own->place;
    order.aim = heading_to_enemy(view, me, beat);
    pp_session_order(client->session, &order);
}

static pp_rig_client *join(pp_rig *rig, const pp_recording *recording, const char *name,
                           bool spectate)
{
    pp_session_def def = pp_default_session_def();
    def.name = name;
    def.encoding = recording->encoding;
    def.spectate = spectate;
    def.send_rate = spectate ? rig->rules.tick_rate / 4 : 0;
    return pp_rig_join(rig, &def);
}

/// An outage of over two seconds leaves the server with no baseline.
static void spoil(pp_rig_client *client, int32_t tick)
{
    const int32_t rate = client->rig->rules.tick_rate;
    const bool cut_off = tick > 3 * rate && tick < 11 * rate / 2;
    client->up.delay_us = client->down.delay_us = 100000;
    client->up.jitter_us = client->down.jitter_us = 120000;
    client->down.duplicate_percent = 15;
    client->up.loss_percent = 20;
    client->down.loss_percent = cut_off ? 100 : 20;
}

/// Returns the last. A crowd is in place before the recorded client comes, so no delta holds it
/// all.
static pp_rig_client *join_others(pp_rig *rig, const pp_recording *recording)
{
    static const char *const names[] = {"Zo\xc3\xab", "b", "c", "d", "e", "f", "g"};
    const bool crowd = strcmp(recording->scene, "crowd") == 0;
    pp_rig_client *last = NULL;
    for (size_t n = 0; n < (crowd ? PP_COUNT_OF(names) : 3); n++)
        last = join(rig, recording, names[n], false);
    if (crowd) pp_rig_settle(rig);
    return last;
}

void pp_record_match(pp_recording *recording)
{
    pp_rig *rig = pp_rig_create(recording->map, recording->rules);
    const pp_rig_client *leaver = join_others(rig, recording);
    subject recorded = {.recording = recording};
    pp_rig_client *client =
        join(rig, recording, "recorded", strcmp(recording->scene, "spectator") == 0);
    client->on_packet = record_packet;
    client->context = &recorded;

    for (int32_t tick = 0; tick < recording->ticks; tick++) {
        if (strcmp(recording->scene, "lossy") == 0) spoil(client, tick);
        if (tick == recording->ticks * 7 / 8) pp_session_end(leaver->session, "left", "");
        int32_t beat = tick / BEAT_TICKS;
        for (pp_rig_client *each = rig->clients; each && tick % BEAT_TICKS == 0;
             each = each->next) {
            talk(each, tick / BEAT_TICKS);
            give_order(each, beat++);
        }
        pp_rig_run(rig, 1);
    }
    pp_session_end(client->session, "left", "the recording is over");
    pp_lane_clear(&client->down);
    pp_rig_run(rig, 1);
    pp_rig_destroy(rig);
}
