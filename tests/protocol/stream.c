#include "protocol/content_pack.h"
#include "tests/protocol/recording.h"
#include "tests/rig/rig.h"
#include "tests/scenes/busy.h"
#include "tests/wire/any.h"
#include "tests/wire/later.h"
#include "tests/wire/watch.h"
#include "tests/wire/wire.h"

#include <stdlib.h>

static void record_control(pp_recording *recording, bool from_server, const pp_message *message)
{
    pp_packet packet;
    pp_message_encode(message, &packet);
    pp_line_begin(recording, from_server, 0, &packet);
    pp_line_end(recording);
}

static void record_greeting(pp_recording *recording, pp_bytes content, uint32_t tick)
{
    const pp_hello hello = {.team = PP_NONE, .encoding = recording->encoding};
    record_control(recording, false, &(pp_message){.type = PP_MESSAGE_HELLO, .hello = hello});
    pp_welcome welcome = {
        .match = "default", .tick = tick, .send_every = 1, .content_size = (int32_t)content.size};
    pp_content_hash_text(content, welcome.content_hash);
    record_control(recording, true, &(pp_message){.type = PP_MESSAGE_WELCOME, .welcome = welcome});
    for (int32_t at = 0; at < welcome.content_size; at += PP_MAX_CONTENT_CHUNK) {
        const size_t size = pp_min(PP_MAX_CONTENT_CHUNK, welcome.content_size - at);
        const pp_content_chunk chunk = {at, {content.data + at, size}};
        record_control(recording, true,
                       &(pp_message){.type = PP_MESSAGE_CONTENT, .content = chunk});
    }
}

/// The wire's own receiver takes a tick's messages together. This one takes them singly.
typedef struct listening {
    pp_recording *recording;
    pp_test_wire *wire;
    pp_receiver receiver;
    int64_t now_us;
} listening;

static listening begin(pp_recording *recording, pp_stream *stream, const pp_map *map,
                       const pp_rules *rules, uint32_t tick)
{
    pp_arena arena = {0};
    record_greeting(recording, pp_content_pack(map, rules, &arena), tick);
    pp_arena_free(&arena);
    pp_test_wire *wire = pp_test_wire_create(stream, map, rules, 0, recording->encoding);
    wire->loss_percent = 20;
    wire->delay_ticks = 3;
    return (listening){recording, wire, pp_receiver_of(map, rules, 0), 0};
}

static void finish(listening *client)
{
    pp_receiver_free(&client->receiver);
    pp_test_wire_destroy(client->wire);
}

static bool next_event(void *receiver, pp_view_event *event)
{
    return pp_receiver_next_event(receiver, event);
}

/// `view` is what the packet gives, if it is a delta.
static bool take(listening *client, const pp_packet *packet, const pp_view *view)
{
    pp_error error;
    pp_message message;
    if (pp_message_is_control(packet->data, packet->size))
        return pp_message_decode(packet->data, packet->size, &message, &error) &&
               pp_receiver_take_batch(&client->receiver, &message.events, &error);
    int32_t lead;
    pp_line_add_view(client->recording, view);
    return pp_receiver_take_delta(&client->receiver, (pp_bytes){packet->data, packet->size}, &lead,
                                  &error) == PP_DELTA_APPLIED;
}

static void record_packet(listening *client, const pp_packet *packet, const pp_view *view)
{
    pp_line_begin(client->recording, true, client->now_us, packet);
    if (!take(client, packet, view)) abort();
    pp_line_add_events(client->recording, next_event, &client->receiver);
    pp_line_end(client->recording);
}

static void record_tick(listening *client)
{
    if (!pp_test_wire_tick(client->wire)) abort();
    client->now_us += PP_MICROSECONDS / client->receiver.codec.rules->tick_rate;
    const pp_test_flight *sent = client->wire->sent;
    if (client->wire->applied) record_packet(client, &sent->delta, &sent->view);
    for (int32_t n = 0; n < sent->batch_count; n++) record_packet(client, &sent->batches[n], NULL);
}

void pp_record_busy(pp_recording *recording)
{
    const uint32_t first_tick = 1000;
    pp_test_watch watch =
        pp_test_watch_of(pp_busy_create(pp_test_seed(), PP_MOVEMENT_FREE), 0, first_tick);
    listening client =
        begin(recording, watch.stream, &watch.stage->map, &watch.stage->rules, first_tick);
    for (int32_t tick = 0; tick < recording->ticks; tick++) {
        pp_busy_step(watch.stage);
        pp_test_watch_publish(&watch);
        record_tick(&client);
    }
    finish(&client);
    pp_test_watch_free(&watch);
}

void pp_record_extremes(pp_recording *recording)
{
    pp_rig *game = pp_rig_create(recording->map, recording->rules);
    pp_any_match *match = pp_any_match_create(pp_test_seed(), UINT32_MAX - recording->ticks / 2);
    match->codec = pp_codec_of(&game->map, &game->rules);
    pp_stream *stream = pp_stream_create(&game->map, &game->rules);
    listening client = begin(recording, stream, &game->map, &game->rules, match->view.tick);
    for (int32_t tick = 0; tick < recording->ticks; tick++) {
        pp_any_match_tick(match, 6, tick % 100 == 50 ? 300 : 3);
        if (!pp_stream_publish(stream, &match->view,
                               (pp_view_events){match->events, match->event_count}))
            abort();
        record_tick(&client);
    }
    finish(&client);
    pp_stream_destroy(stream);
    pp_any_match_destroy(match);
    pp_rig_destroy(game);
}

/// An `events` message with no events, or one of a later type. Each has a later key.
static pp_packet later_control(const char *type, uint32_t tick)
{
    pp_packet packet;
    pp_writer out = pp_writer_of(packet.data, sizeof packet.data);
    pp_write_map(&out, 5);
    pp_write_text(&out, "weather");
    pp_write_array(&out, 1);
    pp_write_map(&out, 0);
    pp_write_text(&out, "type");
    pp_write_text(&out, type);
    pp_write_text(&out, "after");
    pp_write_int(&out, tick - 1);
    pp_write_text(&out, "through");
    pp_write_int(&out, tick);
    pp_write_text(&out, "events");
    pp_write_array(&out, 0);
    packet.size = out.size;
    return packet;
}

/// No release may give an event this kind, since every one must pass over it in the stored vector.
enum { UNUSED_KIND = 30 };
_Static_assert((int)PP_EVENT_KIND_COUNT <= UNUSED_KIND, "send further kinds as 31");

void pp_record_later(pp_recording *recording)
{
    pp_rig *game = pp_rig_create(recording->map, recording->rules);
    pp_view view = {.tick = 1000};
    pp_stream *stream = pp_stream_create(&game->map, &game->rules);
    listening client = begin(recording, stream, &game->map, &game->rules, view.tick);
    pp_packet packet = later_control("forecast", view.tick);
    pp_line_begin(recording, true, 0, &packet);
    pp_line_end(recording);
    for (int32_t tick = 0; tick < recording->ticks; tick++) {
        client.now_us += PP_MICROSECONDS / game->rules.tick_rate;
        pp_later_delta(&packet, &client.receiver.codec, recording->encoding, UNUSED_KIND, &view);
        record_packet(&client, &packet, &view);
        packet = later_control("events", view.tick);
        if (tick == 0) record_packet(&client, &packet, NULL);
    }
    finish(&client);
    pp_stream_destroy(stream);
    pp_view_free(&view);
    pp_rig_destroy(game);
}
