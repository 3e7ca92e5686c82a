// What a modified client can learn or gain.
#include "tests/unit/server/core/fixture.h"

#include "server/sim/state.h"

#include <stdio.h>

TestSuite(fairness, .timeout = 60, .fini = destroy_rig);

static void act_at_random(pp_rig_client *client, pp_random *random)
{
    pp_unit_order order = {0};
    order.parts = pp_random_between(random, 0, 63) & ~PP_ORDER_PITCH;
    order.move.x = pp_random_between(random, -PP_ONE, PP_ONE);
    order.move.y = pp_random_between(random, -PP_ONE, PP_ONE);
    order.aim = (pp_angle)pp_random_next(random);
    order.weapon = pp_random_between(random, LASER, RIFLE);
    give(client, order);
}

typedef struct outcome {
    uint64_t bytes_hash, world_hash;
} outcome;

/// Team 0 always plays the same. Behind the wall, team 1 plays by `hidden_seed`.
static outcome play_beside(uint64_t hidden_seed, const char *rules, pp_encoding encoding)
{
    rig = pp_rig_create(YARDS, rules);
    pp_session_def def = pp_default_session_def();
    def.team = 0;
    def.encoding = encoding;
    pp_rig_client *watched = pp_rig_join(rig, &def), *hidden = join_team(1);
    pp_rig_settle(rig);
    pp_random ours = {0}, theirs = {hidden_seed};
    for (int32_t turn = 0; turn < 100; turn++) {
        act_at_random(watched, &ours);
        if (hidden_seed != 0) act_at_random(hidden, &theirs);
        pp_rig_run(rig, 5);
    }
    const outcome result = {watched->sent_hash, pp_world_hash(pp_rig_world(watched))};
    destroy_rig();
    return result;
}

Test(fairness, changing_only_what_a_team_cannot_perceive_leaves_its_bytes_identical)
{
    for (pp_encoding encoding = 0; encoding < PP_ENCODING_COUNT; encoding++) {
        const outcome idle = play_beside(0, RULES(""), encoding);
        for (uint64_t seed = pp_test_seed(), end = seed + 5; seed < end; seed++) {
            const outcome busy = play_beside(seed, RULES(""), encoding);
            cr_assert_neq(busy.world_hash, idle.world_hash);
            cr_assert_eq(busy.bytes_hash, idle.bytes_hash, "PP_SEED=%" PRIu64, seed);
        }
    }
    const outcome idle = play_beside(0, RULES(", \"fog\": false"), PP_ENCODING_PLAIN);
    const outcome busy = play_beside(1, RULES(", \"fog\": false"), PP_ENCODING_PLAIN);
    cr_assert_neq(busy.bytes_hash, idle.bytes_hash);
}

Test(fairness, twenty_inputs_a_tick_move_a_unit_no_further_than_one)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    pp_rig_client *honest = join_by_hand(0), *hasty = join_by_hand(1);
    for (int32_t tick = 0; tick < 60; tick++) {
        send_by_hand(honest, walk(0, 1), 0, 0);
        for (int32_t n = 0; n < 20; n++) send_by_hand(hasty, walk(0, 1), tick * 19 + n, 0);
        pp_rig_run(rig, 1);
    }
    cr_assert_leq(pp_abs(pp_rig_unit(honest, 0)->motion.at.y - 14 * PP_ONE), 60);
    cr_assert_eq(pp_rig_unit(hasty, 0)->motion.at.y, pp_rig_unit(honest, 0)->motion.at.y);
}

Test(fairness, a_unit_keeps_walking_through_a_gap_in_input_and_stops_after_half_a_second)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    pp_rig_client *client = join_by_hand(0);
    send_by_hand(client, walk(0, 1), 0, 0);
    pp_rig_run(rig, 120);
    cr_assert_leq(pp_abs(pp_rig_unit(client, 0)->motion.at.y - 12 * PP_ONE), PP_ONE / 10);
}

Test(fairness, no_place_names_another_players_unit)
{
    rig = pp_rig_create(FIELD(""), RULES(", \"squad\": [\"s\", \"s\"]"));
    pp_rig_client *rogue = join_by_hand(0), *mate = join_by_hand(0);
    const pp_vec3 starts[] = {pp_rig_unit(mate, 0)->motion.at, pp_rig_unit(mate, 1)->motion.at};
    pp_unit_order order = {.parts = PP_ORDER_JUMP};
    for (order.place = 0; order.place < PP_MAX_SQUAD; order.place++) {
        send_by_hand(rogue, order, 0, 0);
        pp_rig_run(rig, 1);
        if (order.place < 2) cr_assert_not(pp_rig_unit(rogue, order.place)->motion.grounded);
        for (int32_t place = 0; place < 2; place++)
            cr_assert_arr_eq(&pp_rig_unit(mate, place)->motion.at, &starts[place], sizeof *starts);
    }
}

static int32_t last_rewind;

static void note_rewind(void *context, const pp_tick_report *report)
{
    (void)context;
    for (int32_t n = 0; n < report->input->order_count; n++)
        if (report->input->orders[n].parts & PP_ORDER_FIRE)
            last_rewind = report->input->orders[n].rewind_ticks;
}

Test(fairness, a_client_with_no_latency_cannot_claim_the_whole_rewind)
{
    rig = pp_rig_create(FIELD(""), RULES(", \"max_rewind\": 1"));
    rig->def.on_tick = note_rewind;
    pp_rig_client *client = join_by_hand(0);
    send_by_hand(client, fire(LASER, 0), 0, 60);
    pp_rig_run(rig, 1);
    cr_assert_eq(last_rewind, 6);
    send_by_hand(client, fire(LASER, 0), 0, 2);
    pp_rig_run(rig, 1);
    cr_assert_eq(last_rewind, 2);
}

Test(fairness, no_latency_earns_more_rewind_than_the_rules_allow)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    rig->def.on_tick = note_rewind;
    pp_rig_client *client = join_team(0);
    client->up.delay_us = client->down.delay_us = 250000;
    pp_rig_run(rig, 240);
    give(client, fire(LASER, 0));
    pp_rig_run(rig, 60);
    cr_assert_eq(last_rewind, 12);
}

/// Of ten shots, each aimed at where a target that crosses at 8 tiles a second is drawn.
static int32_t hits_at_150_ms(const char *max_rewind_field)
{
    char rules[400];
    snprintf(rules, sizeof rules,
             "{\"parapet\": 1, \"units\": {\"s\": {\"speed\": 8, \"sight\": 60, \"weapons\": "
             "[\"laser\"]}}, \"weapons\": {\"laser\": {\"kind\": \"hitscan\", \"damage\": 1}}%s}",
             max_rewind_field);
    rig = pp_rig_create(FIELD(""), rules);
    pp_rig_client *shooter = join_team(0), *target = join_team(1);
    shooter->up.delay_us = shooter->down.delay_us = 75000;
    pp_rig_run(rig, 300);
    give(target, walk(0, 1));
    pp_rig_run(rig, 20);
    for (int32_t shot = 0; shot < 10; shot++) {
        const pp_view_body *bodies = pp_session_drawn(shooter->session)->bodies.rows;
        const pp_view_body *own = &bodies[bodies[0].team], *other = &bodies[!bodies[0].team];
        give(shooter, fire(LASER, pp_angle_of(pp_sub2(pp_plan(other->at), pp_plan(own->at)))));
        pp_rig_run(rig, 15);
    }
    const int32_t hits = 100 - pp_rig_unit(target, 0)->hp;
    destroy_rig();
    return hits;
}

Test(fairness, a_shot_aimed_where_a_moving_target_was_drawn_hits_at_150_ms)
{
    cr_assert_eq(hits_at_150_ms(""), 10);
    cr_assert_eq(hits_at_150_ms(", \"max_rewind\": 0"), 0);
}

Test(fairness, a_malformed_message_costs_its_sender_alone)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    pp_rig_client *bystander = join_team(0);
    pp_rig_settle(rig);
    static const struct {
        uint8_t bytes[PP_MAX_MESSAGE + 1];
        size_t size;
    } wrong[] = {{"", 0},           {"\xc1", 1}, {"\xdd\xff\xff\xff\xff", 5},
                 {"\x81\xa4ty", 4}, {"\x80", 1}, {"", PP_MAX_MESSAGE + 1}};
    for (size_t n = 0; n < PP_COUNT_OF(wrong); n++) {
        pp_rig_client *sender = join_by_hand(1);
        pp_core_receive(sender->connection, rig->now_us, wrong[n].bytes, wrong[n].size);
        assert_dismissed(sender, "malformed", " ");
        pp_rig_run(rig, 3);
        cr_assert_eq(pp_session_view(bystander->session)->players.count, 1);
    }
    pp_rig_client *repeater = join_by_hand(1);
    pp_rig_say(repeater, &(pp_message){.type = PP_MESSAGE_HELLO});
    pp_rig_run(rig, 1);
    assert_dismissed(repeater, "malformed", "second hello");
    cr_assert_eq(pp_session_stats_of(bystander->session).mismatches, 0);
}
