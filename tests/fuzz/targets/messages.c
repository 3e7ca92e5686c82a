// Messages alone, and what clients say to the core as MessagePack and as JSON.
#include "protocol/json_form.h"
#include "server/host/websocket/json_input.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/games.h"

enum { SOWN_TICKS = 14, MOST_MESSAGES = 60 };

static pp_bytes bytes_of(const pp_packet *packet)
{
    return (pp_bytes){packet->data, packet->size};
}

static void require_json_form(pp_bytes packed)
{
    pp_buffer text = {0};
    pp_json_form_write(packed, &text);
    pp_require_json_lines(pp_buffer_bytes(&text));
    pp_buffer_free(&text);
}

static bool round_trip_control(pp_bytes input)
{
    pp_message message;
    pp_error error = {0};
    if (!pp_accepted(pp_message_decode(input.data, input.size, &message, &error), &error) ||
        message.type == PP_MESSAGE_UNKNOWN || message.type == PP_MESSAGE_EVENTS)
        return false;
    pp_packet first, second;
    pp_message_encode(&message, &first);
    pp_require_done(pp_message_decode(first.data, first.size, &message, &error), &error);
    pp_message_encode(&message, &second);
    pp_require_equal(bytes_of(&first), bytes_of(&second));
    return true;
}

static bool round_trip_input(pp_bytes input)
{
    static pp_client_input read;
    pp_packet first, second;
    pp_error error = {0};
    if (!pp_accepted(pp_input_decode(input.data, input.size, &read, &error), &error) ||
        !pp_input_encode(&read, &first))
        return false;
    pp_require_done(pp_input_decode(first.data, first.size, &read, &error), &error);
    PP_REQUIRE(pp_input_encode(&read, &second));
    pp_require_equal(bytes_of(&first), bytes_of(&second));
    return true;
}

static bool run_message(pp_bytes input)
{
    if (input.size > PP_MAX_MESSAGE) return false;
    return pp_message_is_control(input.data, input.size) ? round_trip_control(input)
                                                         : round_trip_input(input);
}

static void keep_message(pp_rig_client *client, bool from_server, const pp_packet *packet)
{
    if (!from_server || pp_message_is_control(packet->data, packet->size))
        pp_buffer_add(pp_fuzz_add_seed(client->rig->def.context), packet->data, packet->size);
}

static void keep_packed(pp_rig_client *client, bool from_server, const pp_packet *packet)
{
    if (!from_server) pp_fuzz_add_piece(client->rig->def.context, packet->data, packet->size);
}

static void keep_json(pp_rig_client *client, bool from_server, const pp_packet *packet)
{
    if (from_server) return;
    pp_json_form_write(bytes_of(packet), client->rig->def.context);
    pp_fuzz_add_piece(client->rig->def.context, "", 0);
}

typedef void keeper(pp_rig_client *client, bool from_server, const pp_packet *packet);

static void overhear(pp_fuzz_game game, keeper *keep, void *into)
{
    pp_rig *rig = pp_game_rig(game);
    rig->def.context = into;
    pp_game_join(rig, PP_ENCODING_PACKED);
    pp_rig_client *client = pp_game_join(rig, game % PP_ENCODING_COUNT);
    client->on_packet = keep;
    pp_rig_run(rig, SOWN_TICKS);
    pp_session_end(client->session, "left", "done");
    pp_rig_run(rig, 1);
    pp_rig_destroy(rig);
}

static void sow_messages(pp_fuzz_seeds *seeds)
{
    for (int game = 0; game < PP_GAME_COUNT; game++) overhear(game, keep_message, seeds);
    const pp_message rare[] = {
        {PP_MESSAGE_REDIRECT, .redirect = {"localhost", 7777, "duel"}},
        {PP_MESSAGE_NOTICE, .notice = {"delay", "two minutes"}},
        {PP_MESSAGE_HELLO, .hello = {"duel", "bo", 1, true, true, .resume_key = "ab", .map = "m"}}};
    for (size_t n = 0; n < PP_COUNT_OF(rare); n++) {
        pp_packet packet;
        pp_message_encode(&rare[n], &packet);
        pp_buffer_add(pp_fuzz_add_seed(seeds), packet.data, packet.size);
    }
}

static void sow_with(pp_fuzz_seeds *seeds, keeper *keep)
{
    for (int game = 0; game < PP_GAME_COUNT; game++) {
        pp_buffer *seed = pp_fuzz_add_seed(seeds);
        pp_buffer_add(seed, &(char){(char)('0' + game)}, 1);
        overhear(game, keep, seed);
    }
}

static void sow_packed(pp_fuzz_seeds *seeds)
{
    sow_with(seeds, keep_packed);
}

static void sow_json(pp_fuzz_seeds *seeds)
{
    sow_with(seeds, keep_json);
}

static void check_sent(pp_rig_client *client, bool reliable, const void *bytes, size_t size)
{
    (void)client;
    PP_REQUIRE(size <= PP_MAX_MESSAGE);
    if (reliable) require_json_form((pp_bytes){bytes, size});
}

static void say_packed(pp_rig_client *client, pp_bytes message)
{
    pp_core_receive(client->connection, client->rig->now_us, message.data, message.size);
}

static void say_json(pp_rig_client *client, pp_bytes text)
{
    pp_packet packet;
    pp_writer out = pp_writer_of(packet.data, sizeof packet.data);
    pp_error error = {0};
    if (pp_accepted(pp_json_input_pack(text, &out, &error), &error) && pp_write_fits(&out))
        say_packed(client, (pp_bytes){out.data, out.size});
}

/// The first byte picks the game. Nothing that one client says may cost another its place.
static bool converse(pp_bytes input, void (*say)(pp_rig_client *client, pp_bytes message))
{
    pp_rig *rig = pp_game_rig(pp_fuzz_take_byte(&input) % PP_GAME_COUNT);
    const pp_rig_client *bystander = pp_game_join(rig, PP_ENCODING_PACKED);
    pp_rig_client *client = pp_rig_join(rig, NULL);
    client->on_send = check_sent;
    pp_rig_run(rig, 1);
    int32_t count = 0;
    for (pp_fuzz_pieces pieces = {.rest = input}; pp_fuzz_next_piece(&pieces); count++) {
        if (count >= MOST_MESSAGES) continue;
        if (!client->connection) pp_rig_reconnect(client);
        say(client, pieces.piece);
        if (client->connection && !pp_message_is_control(pieces.piece.data, pieces.piece.size))
            pp_rig_run(rig, 1);
    }
    pp_rig_run(rig, 2);
    PP_REQUIRE(!client->goodbye.code[0] || client->goodbye.reason[0]);
    PP_REQUIRE(!pp_session_goodbye(bystander->session));
    PP_REQUIRE(pp_session_stats_of(bystander->session).mismatches == 0);
    const bool played = client->sent_deltas > 0;
    pp_rig_destroy(rig);
    return played;
}

static bool run_packed(pp_bytes input)
{
    return converse(input, say_packed);
}

static bool run_json(pp_bytes input)
{
    return converse(input, say_json);
}

const pp_fuzz_target pp_fuzz_message = {"message", run_message, sow_messages, pp_games_open,
                                        .close = pp_games_close};
const pp_fuzz_target pp_fuzz_core = {"core", run_packed, sow_packed, pp_games_open,
                                     .close = pp_games_close};
const pp_fuzz_target pp_fuzz_websocket = {"websocket",   run_json,       sow_json,
                                          pp_games_open, pp_games_close, .is_text = true};
