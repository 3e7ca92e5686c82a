#include "tests/rig/rig.h"

#include "common/base/hash.h"
#include "common/content/content.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TURNS_PER_TICK = 4, MOST_SETTLING_TICKS = 3600 };

static void insist(bool done, const pp_error *error)
{
    if (!done) fprintf(stderr, "%s\n", error->message);
    assert(done);
}

static pp_source source_of(const char *text, pp_source (*from_path)(const char *))
{
    if (!text || text[0] != '{') return from_path(text);
    return (pp_source){.path = "text", .bytes = text, .size = strlen(text)};
}

static void load_script(pp_rig *rig)
{
    pp_script_source *script = &rig->game.script;
    pp_error error;
    script->path = rig->rules.script_path;
    script->text.data =
        (const uint8_t *)pp_script_read(script->path, &rig->arena, &script->text.size, &error);
    insist(script->text.data != NULL, &error);
}

pp_rig *pp_rig_create(const char *map, const char *rules)
{
    pp_rig *rig = calloc(1, sizeof *rig);
    assert(rig);
    pp_arena *arena = &rig->arena;
    pp_error error;
    insist(pp_map_load(source_of(map, pp_map_source), arena, &rig->map, &error) &&
               pp_rules_load(source_of(rules, pp_rules_source), arena, &rig->rules, &error) &&
               pp_game_check_rules(&rig->rules, &error) &&
               pp_game_build(&rig->game, &rig->map, &rig->rules, arena, &error),
           &error);
    if (rig->rules.script_path) load_script(rig);
    rig->def = pp_default_core_def();
    rig->def.game = &rig->game;
    rig->def.seed = pp_test_seed();
    return rig;
}

void pp_rig_destroy(pp_rig *rig)
{
    pp_core_destroy(rig->core);
    for (pp_rig_client *client = rig->clients; client; client = client->next) {
        pp_lane_clear(&client->up);
        pp_lane_clear(&client->down);
        if (client->session) pp_session_destroy(client->session);
    }
    pp_arena_free(&rig->arena);
    free(rig);
}

static void note_control(pp_rig_client *client, const void *bytes, size_t size)
{
    pp_message message;
    pp_error error;
    insist(pp_message_decode(bytes, size, &message, &error), &error);
    if (message.type == PP_MESSAGE_WELCOME) client->welcome = message.welcome;
    if (message.type == PP_MESSAGE_GOODBYE) client->goodbye = message.goodbye;
    if (message.type == PP_MESSAGE_NOTICE) client->notice = message.notice;
}

static void send_down(void *peer, bool reliable, const void *bytes, size_t size)
{
    pp_rig_client *client = peer;
    for (size_t n = 0; n < size; n++)
        client->sent_hash = pp_hash_add(client->sent_hash, ((const uint8_t *)bytes)[n]);
    client->sent_bytes += (int64_t)size;
    client->sent_deltas += !reliable;
    if (size > client->largest_message) client->largest_message = size;
    if (reliable) note_control(client, bytes, size);
    if (client->on_send) client->on_send(client, reliable, bytes, size);
    if (client->session && (reliable || !client->frozen))
        pp_lane_send(&client->down, client->rig->now_us, reliable, bytes, size);
    if (client->down.reliable_bytes > client->largest_backlog)
        client->largest_backlog = client->down.reliable_bytes;
}

static void hang_up(void *peer)
{
    pp_rig_client *client = peer;
    client->connection = NULL;
}

static size_t backlog_of(void *peer)
{
    const pp_rig_client *client = peer;
    return client->down.reliable_bytes;
}

void pp_rig_reconnect(pp_rig_client *client)
{
    static const pp_transport outside = {
        .send = send_down, .close = hang_up, .backlog = backlog_of};
    static const pp_transport inside = {
        .send = send_down, .close = hang_up, .backlog = backlog_of, .in_house = true};
    pp_rig *rig = client->rig;
    assert(!client->connection);
    if (!rig->core) rig->core = pp_core_create(&rig->def);
    assert(rig->core);
    pp_lane_clear(&client->up);
    pp_lane_clear(&client->down);
    client->connection =
        pp_core_connect(rig->core, rig->now_us, rig->in_house ? &inside : &outside, client, "rig");
    if (client->session) pp_session_start(client->session, rig->now_us);
}

pp_rig_client *pp_rig_join(pp_rig *rig, const pp_session_def *def)
{
    pp_rig_client *client = PP_ARENA_NEW(&rig->arena, pp_rig_client, 1);
    assert(client);
    client->rig = rig;
    pp_error error;
    if (def) client->session = pp_session_create(def, &error);
    insist(!def || client->session, &error);
    pp_rig_client **link = &rig->clients;
    while (*link) link = &(*link)->next;
    *link = client;
    pp_rig_reconnect(client);
    return client;
}

void pp_rig_cut(pp_rig_client *client)
{
    if (client->connection) pp_core_disconnect(client->connection, client->rig->now_us, "cut");
    client->connection = NULL;
    pp_lane_clear(&client->up);
    pp_lane_clear(&client->down);
}

void pp_rig_say(pp_rig_client *client, const pp_message *message)
{
    pp_packet packet;
    pp_message_encode(message, &packet);
    pp_lane_send(&client->up, client->rig->now_us, true, packet.data, packet.size);
}

static void run_session(pp_rig_client *client, int64_t now_us)
{
    for (pp_packet packet; pp_lane_receive(&client->down, now_us, &packet);) {
        pp_session_receive(client->session, now_us, packet.data, packet.size);
        if (client->on_receive) client->on_receive(client);
        if (client->on_packet) client->on_packet(client, true, &packet);
    }
    if (client->think) client->think(client);
    pp_session_update(client->session, now_us);
    bool reliable;
    for (const pp_packet *packet; (packet = pp_session_next_packet(client->session, &reliable));) {
        if (client->on_packet) client->on_packet(client, false, packet);
        if (client->connection)
            pp_lane_send(&client->up, now_us, reliable, packet->data, packet->size);
    }
}

static void take_turn(pp_rig *rig)
{
    for (pp_rig_client *client = rig->clients; client; client = client->next) {
        if (client->session && !client->frozen) run_session(client, rig->now_us);
        pp_packet packet;
        while (client->connection && pp_lane_receive(&client->up, rig->now_us, &packet))
            pp_core_receive(client->connection, rig->now_us, packet.data, packet.size);
    }
    if (rig->core) pp_core_advance(rig->core, rig->now_us);
}

void pp_rig_run(pp_rig *rig, int32_t ticks)
{
    const int64_t rate = (int64_t)rig->rules.tick_rate * TURNS_PER_TICK;
    int64_t turn = pp_div_round(rig->now_us * rate, PP_MICROSECONDS);
    for (const int64_t end = turn + (int64_t)ticks * TURNS_PER_TICK; turn < end;) {
        rig->now_us = ++turn * PP_MICROSECONDS / rate;
        take_turn(rig);
    }
}

static bool is_settled(const pp_rig_client *client)
{
    if (!client->session || client->frozen) return true;
    if (pp_session_state_of(client->session) == PP_SESSION_JOINING) return false;
    const pp_view *view = pp_session_view(client->session);
    return !view || client->welcome.player == PP_NONE || view->own.count > 0;
}

void pp_rig_settle(pp_rig *rig)
{
    int32_t ticks = 0;
    for (const pp_rig_client *client = rig->clients; client; client = client->next) {
        for (; !is_settled(client); ticks++) {
            assert(ticks < MOST_SETTLING_TICKS);
            pp_rig_run(rig, 1);
        }
    }
}

const pp_world *pp_rig_world(const pp_rig_client *client)
{
    return pp_core_world(client->rig->core, client->welcome.match);
}

const pp_body *pp_rig_unit(const pp_rig_client *client, int32_t place)
{
    const pp_world *world = pp_rig_world(client);
    for (int32_t slot = 0; world && slot < world->body_extent; slot++) {
        const pp_body *body = &world->bodies[slot];
        if (body->id != PP_NO_BODY && body->player == client->welcome.player &&
            body->squad_place == place)
            return body;
    }
    return NULL;
}
