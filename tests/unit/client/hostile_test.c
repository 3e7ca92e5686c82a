// A server whose messages are well formed and whose values are anything at all.
#include "protocol/content_pack.h"
#include "protocol/sender.h"
#include "tests/unit/client/course.h"
#include "tests/wire/any.h"

TestSuite(hostile, .timeout = 120, .fini = close_course);

static void greet(pp_session *session)
{
    const pp_bytes content = pp_content_pack(&rig->map, &rig->rules, &rig->arena);
    pp_message message = {PP_MESSAGE_WELCOME,
                          .welcome = {.send_every = 1, .content_size = (int32_t)content.size}};
    pp_content_hash_text(content, message.welcome.content_hash);
    pp_packet packet;
    pp_session_start(session, 0);
    pp_message_encode(&message, &packet);
    pp_session_receive(session, 0, packet.data, packet.size);
    for (size_t at = 0; at < content.size; at += PP_MAX_CONTENT_CHUNK) {
        const size_t size = (size_t)pp_min64(PP_MAX_CONTENT_CHUNK, (int64_t)(content.size - at));
        pp_message_encode(
            &(pp_message){PP_MESSAGE_CONTENT, .content = {(int32_t)at, {content.data + at, size}}},
            &packet);
        pp_session_receive(session, 0, packet.data, packet.size);
    }
}

/// Makes most own rows count, so that their values reach the movement code.
static void make_plausible(pp_view *view)
{
    for (pp_view_own *own = view->own.rows; own && own < view->own.rows + view->own.count; own++) {
        own->player = own->place = 0;
        own->at.x = pp_abs(own->at.x) % (60 * PP_ONE);
        own->at.y = pp_abs(own->at.y) % (20 * PP_ONE);
        own->routed = false;
    }
}

static void play_a_frame(pp_session *session, int64_t now_us, pp_sender *sender)
{
    pp_session_order(
        session, &(pp_unit_order){.parts = PP_ORDER_MOVE | PP_ORDER_JUMP, .move = {PP_ONE, 99}});
    pp_session_update(session, now_us);
    const pp_view *drawn = pp_session_drawn(session);
    cr_assert_not_null(drawn);
    pp_reached_tile tiles[8];
    for (int32_t n = 0; n < drawn->bodies.count; n++)
        pp_session_reach(session, drawn->bodies.rows[n].id, PP_ONE, tiles, 8);
    for (int32_t n = 0; n < drawn->shots.count; n++)
        pp_view_shot_at(&drawn->shots.rows[n], &rig->rules);
    bool reliable;
    pp_error error;
    static pp_client_input input;
    for (const pp_packet *packet; (packet = pp_session_next_packet(session, &reliable));)
        if (!reliable && pp_input_decode(packet->data, packet->size, &input, &error))
            pp_sender_ack(sender, &input.ack);
}

Test(hostile, any_values_in_a_view_can_be_predicted_drawn_and_searched)
{
    open_course("");
    for (uint64_t seed = pp_test_seed(), end = seed + 40; seed < end; seed++) {
        pp_any_match *match = pp_any_match_create(seed, (uint32_t)seed << 29);
        match->codec = pp_codec_of(&rig->map, &rig->rules);
        pp_stream *stream = pp_stream_create(&rig->map, &rig->rules);
        pp_sender *sender = pp_sender_create(stream, 0, seed % 2);
        pp_sender_ack(sender, &(pp_ack){0});
        pp_error error;
        const pp_session_def def = pp_default_session_def();
        pp_session *session = pp_session_create(&def, &error);
        greet(session);
        for (int64_t tick = 0; tick < 200; tick++) {
            pp_any_match_tick(match, 8, 0);
            make_plausible(&match->view);
            pp_packet packet;
            cr_assert(pp_stream_publish(stream, &match->view, (pp_view_events){0}));
            if (pp_sender_next_delta(
                    sender, pp_random_between(&match->random, PP_NO_LEAD, PP_MAX_LEAD), &packet))
                pp_session_receive(session, tick * 16667, packet.data, packet.size);
            play_a_frame(session, tick * 16667, sender);
        }
        cr_assert_gt(pp_session_stats_of(session).deltas, 100, "PP_SEED=%" PRIu64, seed);
        pp_session_destroy(session);
        pp_sender_destroy(sender);
        pp_stream_destroy(stream);
        pp_any_match_destroy(match);
    }
}
