// What befalls an actor and its links.
#include "tests/netsim/trial.h"

#include <assert.h>
#include <string.h>

enum {
    SECONDS_BETWEEN_MISHAPS = 4,
    /// Longer than a stream keeps views.
    LONGEST_MISHAP_SECONDS = 3,
    /// The match has no more seats than a few such can use up.
    MOST_LINKS = 20,
    DEAF_AFTER_SECONDS = 5,
};

static const pp_weather calm = {.delay_us = 10000};

static void set_lane(pp_lane *lane, pp_weather weather)
{
    lane->delay_us = weather.delay_us;
    lane->jitter_us = weather.jitter_us;
    lane->loss_percent = weather.loss_percent;
    lane->duplicate_percent = weather.duplicate_percent;
}

static void change_weather(pp_actor *actor)
{
    pp_trial *trial = actor->trial;
    pp_lane *lanes[] = {&actor->client->up, &actor->client->down};
    for (size_t n = 0; n < PP_COUNT_OF(lanes); n++) {
        lanes[n]->random.state = pp_random_next(&trial->random);
        set_lane(lanes[n], pp_trial_is_stormy(trial)
                               ? pp_weather_draw(&trial->random, trial->script.worst)
                               : calm);
    }
    actor->client->frozen = false;
    actor->mishap_ends = 0;
}

/// Loses what is unreliable, and holds the rest until the mishap ends.
static void block(const pp_actor *actor, pp_lane *lane)
{
    const pp_trial *trial = actor->trial;
    const int64_t end_us = (int64_t)actor->mishap_ends * PP_MICROSECONDS / trial->script.tick_rate;
    set_lane(lane, (pp_weather){.loss_percent = 100});
    lane->last_reliable_us = pp_max64(lane->last_reliable_us, end_us);
}

static void open_link(pp_actor *actor, pp_session *session)
{
    pp_rig_client *client = actor->client = pp_rig_join(actor->trial->rig, NULL);
    client->session = session;
    client->context = actor;
    client->on_send = pp_audit_sent;
    client->on_receive = pp_audit_received;
    change_weather(actor);
    pp_session_start(session, actor->trial->rig->now_us);
    actor->stage = PP_ACTOR_PRESENT;
    // The server keeps events only for a player who has shown it where to go on from.
    actor->bookmark.owed = false;
    actor->bookmark.may_have_gap |= actor->role->session.spectate;
}

static void start_session(pp_actor *actor)
{
    pp_session_def def = actor->role->session;
    def.name = actor->name;
    def.resume_key = actor->welcome.resume_key;
    def.cache = actor->cache;
    pp_error error;
    pp_session *session = pp_session_create(&def, &error);
    assert(session);
    actor->stats = (pp_session_stats){0};
    actor->bookmark = (pp_bookmark){0};
    pp_view_clear(&actor->last_view, 0);
    open_link(actor, session);
}

/// The server is not told, and still gets the inputs that are on their way.
static pp_session *abandon_link(pp_actor *actor)
{
    pp_rig_client *client = actor->client;
    pp_session *session = client->session;
    if (client->connection && !client->connection->match) pp_lane_clear(&client->up);
    pp_lane_clear(&client->down);
    client->session = NULL;
    client->on_send = NULL;
    return session;
}

static void cut_link(pp_actor *actor)
{
    if (actor->client->connection && actor->client->connection->seat)
        actor->unseated_us = actor->trial->rig->now_us;
    pp_rig_cut(actor->client);
}

static void expect_comeback(pp_actor *actor, pp_situation situation)
{
    if (actor->welcome.resume_key[0]) actor->comeback = situation;
}

static void suffer_for_a_while(pp_actor *actor)
{
    pp_trial *trial = actor->trial;
    const int32_t ticks =
        pp_random_between(&trial->random, 1, LONGEST_MISHAP_SECONDS * trial->script.tick_rate);
    actor->mishap_ends = pp_min(trial->tick + ticks, trial->script.storm_ticks);
    enum { CUT, FREEZE, NO_UP, NO_DOWN, NEITHER };
    const int32_t kind = pp_random_between(&trial->random, CUT, NEITHER);
    if (kind == CUT) {
        cut_link(actor);
        actor->stage = PP_ACTOR_CUT_OFF;
        expect_comeback(actor, PP_MET_RETURN_AFTER_CUT);
    }
    actor->client->frozen = kind == FREEZE;
    if (kind == NO_UP || kind == NEITHER) block(actor, &actor->client->up);
    if (kind == NO_DOWN || kind == NEITHER) block(actor, &actor->client->down);
    pp_trial_count(trial, PP_MET_OUTAGE, kind >= NO_UP);
}

static int32_t count_connections(const pp_rig *rig)
{
    int32_t count = 0;
    for (const pp_rig_client *client = rig->clients; client; client = client->next)
        count += client->connection != NULL;
    return count;
}

static void suffer(pp_actor *actor)
{
    const int32_t roll = pp_random_between(&actor->trial->random, 0, 99);
    const bool may_move = count_connections(actor->trial->rig) < MOST_LINKS - PP_MOST_ROLES;
    if (roll < 15 && may_move) {
        pp_session_destroy(abandon_link(actor));
        expect_comeback(actor, PP_MET_RETURN_AFTER_CRASH);
        start_session(actor);
    } else if (roll < 30 && may_move) {
        expect_comeback(actor, PP_MET_RETURN_FROM_NEW_ADDRESS);
        open_link(actor, abandon_link(actor));
    } else if (roll < 50) {
        change_weather(actor);
    } else {
        suffer_for_a_while(actor);
    }
}

static void go_deaf(pp_actor *actor)
{
    actor->mishap_ends = actor->trial->script.storm_ticks;
    actor->bookmark.may_have_gap = true;
    block(actor, &actor->client->down);
    pp_trial_count(actor->trial, PP_MET_LONG_DEAFNESS, true);
}

static void leave(pp_actor *actor)
{
    if (actor->role->vanishes || actor->stage == PP_ACTOR_CUT_OFF) cut_link(actor);
    actor->client->frozen = false;
    pp_session_end(actor->client->session, "left", "");
    actor->stage = PP_ACTOR_GONE;
}

/// Nothing but the end of the grace period may cost a player its place.
static void start_afresh(pp_actor *actor, const pp_goodbye *goodbye)
{
    pp_trial *trial = actor->trial;
    const bool late = actor->unseated_us > 0 &&
                      trial->rig->now_us - actor->unseated_us >= trial->script.grace_ms * 1000LL;
    if (!late || strcmp(goodbye->code, "denied") != 0) {
        pp_trial_fail(trial, actor, "its session ended: %s: %s", goodbye->code, goodbye->reason);
        return;
    }
    pp_session_destroy(abandon_link(actor));
    actor->welcome = (pp_welcome){0};
    actor->comeback = PP_MET_RETURN_TOO_LATE;
    start_session(actor);
}

static void weather_the_storm(pp_actor *actor)
{
    pp_trial *trial = actor->trial;
    const int32_t rate = trial->script.tick_rate;
    if (actor->role->deaf) {
        if (trial->tick == DEAF_AFTER_SECONDS * rate) go_deaf(actor);
    } else if (pp_random_between(&trial->random, 1, SECONDS_BETWEEN_MISHAPS * rate) == 1) {
        suffer(actor);
    }
}

void pp_actor_live(pp_actor *actor)
{
    const pp_trial *trial = actor->trial;
    if (trial->tick == actor->role->join_tick) start_session(actor);
    if (trial->tick == actor->role->leave_tick) leave(actor);
    if (actor->stage == PP_ACTOR_WAITING || actor->stage == PP_ACTOR_GONE) return;

    const pp_goodbye *goodbye = pp_session_goodbye(actor->client->session);
    if (goodbye)
        start_afresh(actor, goodbye);
    else if (trial->tick < actor->mishap_ends)
        return;
    else if (actor->stage == PP_ACTOR_CUT_OFF)
        open_link(actor, abandon_link(actor));
    else if (actor->mishap_ends > 0 || trial->tick == trial->script.storm_ticks)
        change_weather(actor);
    else if (pp_trial_is_stormy(trial))
        weather_the_storm(actor);
}
