// What a server says: into a whole session, and into the decoder of each delta encoding.
#include "client/advice.h"
#include "client/bots/bot.h"
#include "protocol/delta/check.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/games.h"
#include "tests/wire/any.h"
#include "tests/wire/wire.h"

enum { SOWN_TICKS = 24, FRAME_US = 50000, MOST_MESSAGES = 100 };

/// While it is set, every delta passes its check, as those of a server that lies would.
static bool lenient;
static uint32_t claimed_check;

// NOLINTBEGIN(*-reserved-identifier,cert-dcl*): the linker's names
__typeof__(pp_delta_open) __real_pp_delta_open, __wrap_pp_delta_open;
__typeof__(pp_check_finish) __real_pp_check_finish, __wrap_pp_check_finish;

pp_token_reader __wrap_pp_delta_open(const void *data, size_t size, pp_delta_header *header,
                                     pp_error *error)
{
    const pp_token_reader in = __real_pp_delta_open(data, size, header, error);
    claimed_check = header->check;
    return in;
}

uint32_t __wrap_pp_check_finish(uint32_t shared, const pp_view *view)
{
    const uint32_t check = __real_pp_check_finish(shared, view);
    return lenient ? claimed_check : check;
}
// NOLINTEND(*-reserved-identifier,cert-dcl*)

static void use(pp_session *session, pp_bot *bot, int64_t now_us)
{
    pp_view_event event;
    pp_notice notice;
    while (pp_session_next_event(session, &event) || pp_session_next_notice(session, &notice)) {
    }
    pp_bot_think(bot, session);
    pp_session_order(session, &(pp_unit_order){.parts = PP_ORDER_MOVE | PP_ORDER_JUMP,
                                               .move = {PP_ONE, PP_ONE / 2}});
    pp_session_update(session, now_us);
    const pp_view *drawn = pp_session_drawn(session);
    const pp_scene *scene = pp_session_scene(session);
    pp_reached_tile tiles[8];
    if (drawn && drawn->bodies.count > 0)
        pp_session_reach(session, drawn->bodies.rows[0].id, PP_ONE, tiles, PP_COUNT_OF(tiles));
    for (int32_t n = 0; drawn && n < drawn->shots.count; n++)
        pp_view_shot_at(&drawn->shots.rows[n], scene->level->rules);
    bool reliable;
    while (pp_session_next_packet(session, &reliable)) continue;
}

/// The first byte says whether deltas are checked.
static bool run_client(pp_bytes input)
{
    lenient = pp_fuzz_take_byte(&input) != 0;
    const pp_session_def def = pp_default_session_def();
    pp_error error;
    pp_session *session = pp_session_create(&def, &error);
    pp_bot_scratch *scratch = pp_bot_scratch_create();
    pp_bot *bot = pp_bot_create(1, scratch);
    pp_session_start(session, 0);
    int64_t count = 0;
    for (pp_fuzz_pieces pieces = {.rest = input}; pp_fuzz_next_piece(&pieces); count++) {
        if (count >= MOST_MESSAGES) continue;
        if (pieces.piece.size == 0) pp_session_start(session, count * FRAME_US);
        if (pieces.piece.size > 0)
            pp_session_receive(session, count * FRAME_US, pieces.piece.data, pieces.piece.size);
        use(session, bot, count * FRAME_US);
    }
    PP_REQUIRE(pp_session_state_of(session) != PP_SESSION_ENDED || pp_session_goodbye(session));
    const bool played = pp_session_stats_of(session).deltas > 1;
    pp_bot_destroy(bot);
    pp_bot_scratch_destroy(scratch);
    pp_session_destroy(session);
    lenient = false;
    return played;
}

static void keep_message(pp_rig_client *client, bool from_server, const pp_packet *packet)
{
    if (from_server) pp_fuzz_add_piece(client->rig->def.context, packet->data, packet->size);
}

static void sow_client(pp_fuzz_seeds *seeds)
{
    for (int n = 0; n < PP_GAME_COUNT * PP_ENCODING_COUNT; n++) {
        pp_rig *rig = pp_game_rig(n / PP_ENCODING_COUNT);
        rig->def.context = pp_fuzz_add_seed(seeds);
        pp_buffer_add(rig->def.context, "1", 1);
        pp_rig_client *client = pp_game_join(rig, n % PP_ENCODING_COUNT);
        client->on_packet = keep_message;
        pp_game_join(rig, PP_ENCODING_PACKED);
        pp_rig_run(rig, SOWN_TICKS);
        pp_rig_cut(client);
        pp_fuzz_add_piece(rig->def.context, "", 0);
        pp_rig_reconnect(client);
        pp_rig_run(rig, 3);
        pp_rig_destroy(rig);
    }
}

/// Only its map and rules are used.
static pp_any_match *setting;

static void open_setting(void)
{
    setting = pp_any_match_create(1, 0);
}

static void close_setting(void)
{
    pp_any_match_destroy(setting);
}

static bool take(pp_receiver *receiver, pp_bytes bytes)
{
    pp_error error = {0};
    pp_message message;
    int32_t lead;
    if (!pp_message_is_control(bytes.data, bytes.size)) {
        const pp_delta_outcome outcome = pp_receiver_take_delta(receiver, bytes, &lead, &error);
        return pp_accepted(outcome != PP_DELTA_FAILED, &error) && outcome == PP_DELTA_APPLIED;
    }
    if (pp_message_decode(bytes.data, bytes.size, &message, &error) &&
        message.type == PP_MESSAGE_EVENTS)
        pp_accepted(pp_receiver_take_batch(receiver, &message.events, &error), &error);
    return false;
}

static bool run_deltas(pp_bytes input)
{
    pp_receiver receiver = pp_receiver_of(&setting->map, &setting->rules, 0);
    int32_t applied = 0;
    lenient = true;
    for (pp_fuzz_pieces pieces = {.rest = input}; pp_fuzz_next_piece(&pieces);)
        if (pieces.piece.size <= PP_MAX_MESSAGE) applied += take(&receiver, pieces.piece);
    lenient = false;
    pp_receiver_free(&receiver);
    return applied > 1;
}

static void sow_stream(pp_buffer *seed, uint64_t number, pp_encoding encoding)
{
    pp_any_match *match = pp_any_match_create(1, (uint32_t)number << 29);
    match->random = (pp_random){number};
    pp_stream *stream = pp_stream_create(&match->map, &match->rules);
    pp_test_wire *wire = pp_test_wire_create(stream, &match->map, &match->rules, 0, encoding);
    wire->delay_ticks = (int32_t)number % 3;
    for (int tick = 0; tick < 7; tick++) {
        pp_any_match_tick(match, 5, 3);
        PP_REQUIRE(pp_stream_publish(stream, &match->view,
                                     (pp_view_events){match->events, match->event_count}));
        pp_require_done(pp_test_wire_tick(wire), &wire->fault);
        const pp_test_flight *sent = wire->sent;
        if (sent->has_delta) pp_fuzz_add_piece(seed, sent->delta.data, sent->delta.size);
        for (int32_t n = 0; n < sent->batch_count; n++)
            pp_fuzz_add_piece(seed, sent->batches[n].data, sent->batches[n].size);
    }
    pp_test_wire_destroy(wire);
    pp_stream_destroy(stream);
    pp_any_match_destroy(match);
}

static void sow_plain(pp_fuzz_seeds *seeds)
{
    for (uint64_t n = 0; n < 16; n++) sow_stream(pp_fuzz_add_seed(seeds), n, PP_ENCODING_PLAIN);
}

static void sow_packed(pp_fuzz_seeds *seeds)
{
    for (uint64_t n = 0; n < 16; n++) sow_stream(pp_fuzz_add_seed(seeds), n, PP_ENCODING_PACKED);
}

const pp_fuzz_target pp_fuzz_client = {"client", run_client, sow_client, pp_games_open,
                                       .close = pp_games_close};
const pp_fuzz_target pp_fuzz_delta_plain = {"delta_plain", run_deltas, sow_plain, open_setting,
                                            .close = close_setting};
const pp_fuzz_target pp_fuzz_delta_packed = {"delta_packed", run_deltas, sow_packed, open_setting,
                                             .close = close_setting};
