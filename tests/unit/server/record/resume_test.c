// A core that dies, and another that takes its match up from the replay.
#include "server/sim/state.h"
#include "tests/replays/takes.h"
#include "tests/rig/rig.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

static pp_rig *rig;
static pp_tape tape;
static pp_error error;

static void clear_up(void)
{
    if (rig) pp_rig_destroy(rig);
    pp_tape_free(&tape);
}

TestSuite(resume, .timeout = 120, .fini = clear_up);

static pp_rig_client *join(const char *name, const char *key)
{
    pp_session_def def = pp_default_session_def();
    def.name = name;
    def.resume_key = key;
    return pp_rig_join(rig, &def);
}

static void start(void)
{
    rig = pp_rig_create(NULL, NULL);
    rig->def.store = (pp_replay_store){pp_take_open, &tape};
}

static void walk(pp_rig_client *client, int32_t ticks)
{
    for (int32_t n = 0; n < ticks; n += 10) {
        pp_session_order(
            client->session,
            &(pp_unit_order){.parts = PP_ORDER_MOVE, .move = {n % 60 < 30 ? PP_ONE : -PP_ONE, 0}});
        pp_rig_run(rig, 10);
    }
}

/// Nothing more reaches the tape or the clients, and the last chunk is half written.
static void crash(void)
{
    const size_t size = tape.bytes.size;
    for (pp_rig_client *client = rig->clients; client; client = client->next) pp_rig_cut(client);
    pp_core_destroy(rig->core);
    tape.bytes.size = size + PP_CHUNK_LABEL_BYTES / 2;
    rig->def.secret[0]++;
    rig->core = pp_core_create(&rig->def);
}

static bool resume(void)
{
    pp_replay replay;
    cr_assert(pp_replay_open(&replay, pp_replay_in_memory(pp_buffer_bytes(&tape.bytes)), &error));
    const bool resumed = pp_core_resume(rig->core, rig->now_us, &replay, &error);
    if (resumed) {
        cr_assert_eq(pp_world_hash(pp_core_world(rig->core, "default")), replay.frame.hash);
        tape.bytes.size = (size_t)replay.chunk_offset;
        pp_core_record_on(rig->core, "default", pp_tape_sink(&tape));
    }
    pp_replay_close(&replay);
    return resumed;
}

Test(resume, players_get_their_places_back_and_the_file_verifies_throughout)
{
    start();
    pp_rig_client *ada = join("Ada", NULL), *bo = join("Bo", NULL);
    pp_rig_settle(rig);
    const pp_id body = pp_rig_unit(ada, 0)->id;
    for (int round = 0; round < 3; round++) {
        walk(ada, 430);
        const uint32_t died_at = pp_rig_world(ada)->tick;
        crash();
        cr_assert(resume(), "%s", error.message);
        cr_assert_lt(died_at - pp_core_world(rig->core, "default")->tick,
                     (uint32_t)rig->rules.tick_rate);
        pp_rig_run(rig, 100 * round);
        pp_rig_reconnect(bo);
        pp_rig_reconnect(ada);
        walk(ada, 60);
        cr_assert_eq(pp_session_state_of(ada->session), PP_SESSION_PLAYING);
        cr_assert_eq(pp_rig_unit(ada, 0)->id, body);
        cr_assert_neq(pp_rig_unit(ada, 0)->move.x, 0, "her orders count again");
        cr_assert_eq(bo->welcome.player, 1);
    }
    cr_assert_eq(pp_session_stats_of(ada->session).mismatches, 0);
    const uint32_t ticks = pp_rig_world(ada)->tick;
    pp_rig_destroy(rig);
    rig = NULL;
    const pp_verdict verdict = pp_take_verify(pp_buffer_bytes(&tape.bytes));
    cr_assert(verdict.sound && verdict.finished, "%s", verdict.error.message);
    cr_assert(verdict.checked_ticks == ticks && verdict.missing_ticks == 0);
}

Test(resume, what_the_file_holds_of_a_key_opens_nothing)
{
    start();
    pp_rig_client *ada = join("Ada", NULL);
    pp_rig_settle(rig);
    crash();
    pp_replay replay;
    cr_assert(pp_replay_open(&replay, pp_replay_in_memory(pp_buffer_bytes(&tape.bytes)), &error));
    pp_replay_seek(&replay, UINT32_MAX);
    cr_assert_eq(replay.frame.seats.count, 1);
    char digest[33];
    for (size_t n = 0; n < 16; n++)
        snprintf(digest + 2 * n, 3, "%02x",
                 replay.frame.seats.rows[0].key_digest[n / 4] >> n % 4 * 8 & 0xff);
    pp_replay_close(&replay);
    cr_assert(resume());
    pp_rig_client *thief = join("Eve", digest), *owner = join("Ada", ada->welcome.resume_key);
    pp_rig_run(rig, 30);
    cr_assert_str_eq(thief->goodbye.code, "denied");
    cr_assert_eq(pp_session_state_of(owner->session), PP_SESSION_PLAYING);
}

Test(resume, only_the_servers_own_bot_takes_a_place_back_by_name)
{
    start();
    rig->in_house = true;
    join("house-1", NULL);
    pp_rig_settle(rig);
    crash();
    cr_assert(resume());
    rig->in_house = false;
    pp_rig_client *impostor = join("house-1", NULL);
    pp_rig_run(rig, 10);
    rig->in_house = true;
    pp_rig_client *bot = join("house-1", NULL);
    pp_rig_run(rig, 10);
    cr_assert(impostor->welcome.player == 1 && bot->connection && bot->welcome.player == 0);
}

Test(resume, a_match_that_nobody_returns_to_ends_after_the_grace_period)
{
    start();
    rig->def.grace_ms = 1000;
    join("Ada", NULL);
    pp_rig_settle(rig);
    crash();
    cr_assert(resume());
    pp_rig_run(rig, 50);
    cr_assert_eq(pp_core_match_count(rig->core), 1);
    pp_rig_run(rig, 20);
    cr_assert_eq(pp_core_match_count(rig->core), 0);
    const pp_verdict verdict = pp_take_verify(pp_buffer_bytes(&tape.bytes));
    cr_assert(verdict.sound && verdict.finished);
}

Test(resume, a_slow_start_takes_nothing_from_the_grace_period)
{
    start();
    rig->def.grace_ms = 1000;
    pp_rig_client *ada = join("Ada", NULL);
    pp_rig_settle(rig);
    crash();
    cr_assert(resume());
    const uint32_t resumed_at = pp_core_world(rig->core, "default")->tick;
    rig->now_us += 2 * PP_MICROSECONDS;
    pp_rig_run(rig, 50);
    cr_assert_eq(pp_core_match_count(rig->core), 1);
    cr_assert_leq(pp_core_world(rig->core, "default")->tick - resumed_at, 50, "it owes no ticks");
    pp_rig_reconnect(ada);
    pp_rig_run(rig, 30);
    cr_assert_eq(pp_session_state_of(ada->session), PP_SESSION_PLAYING);
}

Test(resume, a_slow_start_takes_nothing_from_an_empty_matchs_wait)
{
    start();
    rig->def.empty_ms = 1000;
    pp_session_def spectator = pp_default_session_def();
    spectator.spectate = true;
    pp_rig_join(rig, &spectator);
    pp_rig_run(rig, 120);
    crash();
    cr_assert(resume(), "%s", error.message);
    rig->now_us += 2 * PP_MICROSECONDS;
    pp_rig_run(rig, 50);
    cr_assert_eq(pp_core_match_count(rig->core), 1);
    pp_rig_run(rig, 20);
    cr_assert_eq(pp_core_match_count(rig->core), 0);
}

Test(resume, damage_is_refused_and_leaves_no_match)
{
    start();
    pp_rig_client *ada = join("Ada", NULL);
    pp_rig_settle(rig);
    walk(ada, 200);
    crash();
    tape.bytes.data[tape.bytes.size - 200] ^= 1;
    cr_assert_not(resume());
    cr_assert_not_null(strstr(error.message, "damaged"), "%s", error.message);
    cr_assert_eq(pp_core_match_count(rig->core), 0);
}
