// What passes between clients and a game mode, through the real core.
#include "server/core/state.h"
#include "tests/unit/server/core/fixture.h"

/// An official that publishes each message under its name: to the sender's team if that starts with
/// "our". "disarm" and "smite" act on the first body.
static int32_t heard;

static bool echo(void *self, pp_docket *docket, pp_error *error)
{
    (void)self;
    for (int32_t n = 0; n < docket->news.message_count; n++, heard++) {
        const pp_custom_message *message = &docket->news.messages[n];
        const int32_t team = docket->world->players[message->player].team;
        const char *value = strcmp(message->value, "null") == 0 ? "" : message->value;
        const pp_entry entry = {message->name, strncmp(message->name, "our", 3) ? PP_NONE : team,
                                value};
        if (strcmp(message->name, "disarm") == 0)
            pp_docket_add(docket,
                          (pp_ruling){PP_RULING_TAKE, docket->world->bodies[0].id, .weapon = LASER},
                          error);
        else if (strcmp(message->name, "smite") == 0)
            pp_docket_add(docket,
                          (pp_ruling){PP_RULING_DAMAGE, docket->world->bodies[0].id, .points = 100,
                                      .attacker = docket->world->bodies[1].id},
                          error);
        else
            pp_docket_publish(docket, entry, error);
    }
    return true;
}

static pp_rig_client *blue, *red;

static void start(void)
{
    rig = pp_rig_create(YARDS, RULES(""));
    rig->def.spectator_delay_ms = 1000;
    blue = join_team(0);
    red = join_team(1);
    pp_rig_settle(rig);
    pp_match *match = blue->connection->match;
    pp_referee_appoint(match->referee, (pp_official){.most_rulings = 1000, .rule = echo});
    match->rulings.capacity += 1000;
    match->rulings.items = PP_ARENA_NEW(&match->arena, pp_ruling, match->rulings.capacity);
}

TestSuite(mode, .init = start, .fini = destroy_rig, .timeout = 60);

static void say(pp_rig_client *client, const char *name, const char *value)
{
    pp_error error;
    cr_assert(pp_session_send(client->session, name, value, &error), "%s", error.message);
    pp_rig_run(rig, 4);
}

static const char *known(const pp_rig_client *client, const char *key, int32_t team)
{
    const char *value = pp_published_find(pp_session_published(client->session), key, team);
    return value ? value : "";
}

Test(mode, state_reaches_late_joiners_and_removals_reach_those_who_were_away)
{
    say(blue, "flag", "{\"at\": [1, 2]}");
    say(blue, "old", "1");
    cr_assert_str_eq(known(red, "old", PP_NONE), "1");
    pp_rig_cut(red);
    say(blue, "old", NULL);
    pp_rig_reconnect(red);
    const pp_rig_client *late = join_team(1);
    pp_rig_run(rig, 30);
    cr_assert_str_eq(known(late, "flag", PP_NONE), "{\"at\": [1, 2]}");
    cr_assert_str_eq(known(red, "flag", PP_NONE), "{\"at\": [1, 2]}");
    cr_assert_str_eq(known(red, "old", PP_NONE), "");
}

static int32_t control_messages;

static void count_control(pp_rig_client *client, bool reliable, const void *bytes, size_t size)
{
    (void)client, (void)bytes, (void)size;
    control_messages += reliable;
}

Test(mode, a_teams_state_costs_the_others_no_message_and_reaches_spectators_late)
{
    const pp_rig_client *all = spectate(PP_NONE), *fan = spectate(1);
    pp_rig_run(rig, 2 * rig->rules.tick_rate);
    red->on_send = count_control;
    say(blue, "our_plan", "\"left\"");
    cr_assert_str_eq(known(blue, "our_plan", 0), "\"left\"");
    cr_assert_str_eq(known(all, "our_plan", 0), "");
    pp_rig_run(rig, rig->rules.tick_rate);
    cr_assert_str_eq(known(all, "our_plan", 0), "\"left\"");
    cr_assert(control_messages == 0 && pp_session_published(fan->session)->size == 0);
}

static void fill(char prefix, const char *value)
{
    for (char key[] = {prefix, 'a', 0}; key[1] < 'a' + 16; key[1]++) say(blue, key, value);
}

Test(mode, a_client_that_falls_behind_a_full_state_catches_up)
{
    char value[PP_MAX_VALUE + 1] = "";
    memset(value, '1', PP_MAX_VALUE);
    fill('z', value);
    rig->def.window_bytes = rig->core->def.window_bytes = 1;
    red->frozen = true;
    fill('z', NULL);
    fill('a', value);
    red->frozen = false;
    pp_rig_run(rig, 90);
    const pp_published *truth = &pp_rig_world(blue)->published,
                       *held = pp_session_published(red->session);
    cr_assert(truth->size == 16 * 1006 && held->size == truth->size);
    cr_assert_eq(memcmp(truth->bytes, held->bytes, (size_t)truth->size), 0);
}

Test(mode, messages_over_the_rate_are_dropped_with_a_notice)
{
    const pp_message message = {.type = PP_MESSAGE_CUSTOM, .custom = {"hi", ""}};
    for (int n = 0; n < 30; n++) pp_rig_say(blue, &message);
    pp_rig_run(rig, rig->rules.tick_rate);
    cr_assert_eq(heard, PP_MAX_CUSTOM_RATE);
    cr_assert_str_eq(blue->notice.code, "dropped");
    say(blue, "hi", NULL);
    cr_assert_eq(heard, PP_MAX_CUSTOM_RATE + 1);
}

Test(mode, a_spectator_is_not_heard_and_bad_json_is_malformed)
{
    pp_rig_client *watcher = spectate(PP_NONE);
    pp_rig_run(rig, 5);
    pp_rig_say(watcher, &(pp_message){.type = PP_MESSAGE_CUSTOM, .custom = {"hi", "1"}});
    pp_rig_say(red, &(pp_message){.type = PP_MESSAGE_CUSTOM, .custom = {"hi", "{"}});
    pp_rig_run(rig, 5);
    cr_assert_eq(heard, 0);
    cr_assert_str_eq(watcher->notice.code, "dropped");
    assert_dismissed(red, "malformed", "not JSON");
}

Test(mode, a_player_is_told_its_weapons_again_on_returning)
{
    cr_assert_eq(pp_session_weapons(blue->session, 0).count, 2);
    say(blue, "disarm", NULL);
    cr_assert_eq(pp_session_weapons(blue->session, 0).count, 1);
    pp_rig_cut(blue);
    pp_rig_reconnect(blue);
    pp_rig_run(rig, 10);
    const pp_arms arms = pp_session_weapons(blue->session, 0);
    cr_assert(arms.count == 1 && arms.weapons[0] == RIFLE);
    cr_assert_eq(pp_session_weapons(red->session, 0).count, 2);
}

Test(mode, a_kill_by_the_referees_damage_counts_and_takes_back_what_was_changed)
{
    say(blue, "disarm", NULL);
    say(red, "smite", NULL);
    cr_assert(pp_rig_world(red)->players[1].kills == 1 && pp_rig_world(red)->scores[1] == 1);
    cr_assert_eq(pp_session_weapons(blue->session, 0).count, 2);
}
