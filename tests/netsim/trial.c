// The course of one seed: the storm, the calm, and the verdict.
#include "tests/netsim/trial.h"

#include "server/core/match.h"
#include "server/core/recording.h"
#include "server/vision/knowledge.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    /// From the arrival of the last packet that the storm held up.
    CALM_SECONDS = 12,
    /// So that the connections that clients abandon linger to the end.
    PATIENCE_MS = 3600 * 1000,
    LAST_GENERATION = UINT32_MAX >> PP_ID_SLOT_BITS,
    SHOTS_TO_WRAP = 20,
};

void pp_trial_fail(pp_trial *trial, const pp_actor *actor, const char *format, ...)
{
    if (trial->failed) return;
    trial->failed = true;
    char fault[sizeof trial->error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fault, sizeof fault, format, arguments);
    va_end(arguments);
    pp_fail(trial->error, PP_INVALID, "%d ticks in (the storm has %d)%s%s: %s", trial->tick,
            trial->script.storm_ticks, actor ? ", client " : "", actor ? actor->name : "", fault);
}

static void build_rig(pp_trial *trial)
{
    const pp_script *script = &trial->script;
    char *map = pp_script_map(script), *rules = pp_script_rules(script);
    trial->rig = pp_rig_create(map, rules);
    free(map);
    free(rules);
    pp_core_def *def = &trial->rig->def;
    def->seed = pp_random_next(&trial->random);
    def->first_tick = script->first_tick;
    def->grace_ms = script->grace_ms;
    def->spectator_delay_ms = script->spectator_delay_ms;
    def->hello_ms = def->silence_ms = PATIENCE_MS;
}

/// A client that never finishes loading keeps the match open, whatever befalls the others.
static void open_match(pp_trial *trial)
{
    pp_rig_client *keeper = pp_rig_join(trial->rig, NULL);
    pp_packet hello;
    pp_message_encode(&(pp_message){.type = PP_MESSAGE_HELLO}, &hello);
    pp_core_receive(keeper->connection, trial->rig->now_us, hello.data, hello.size);
    trial->match = pp_match_find(trial->rig->core, PP_DEFAULT_MATCH);
    assert(trial->match);
}

/// No input could do this, so a recording has to start again.
static void age_world(pp_match *match)
{
    pp_world *world = match->world;
    pp_recording_suspend(match);
    world->shots_fired = UINT32_MAX - SHOTS_TO_WRAP;
    world->body_extent = world->def.max_bodies;
    for (int32_t slot = 0; slot < world->body_extent; slot++)
        world->bodies[slot].generation = LAST_GENERATION - 1;
    pp_recording_start(match);
}

static void age_views(pp_trial *trial)
{
    for (int32_t n = 0; n < trial->script.role_count; n++) {
        const pp_session_def *def = &trial->script.roles[n].session;
        pp_feed *feed = trial->old_feeds[n] =
            pp_feed_acquire(trial->match, def->team, def->spectate);
        assert(feed);
        feed->vision->last_body_id = INT32_MAX - pp_random_between(&trial->random, 1, 8);
        feed->vision->last_shot_id = INT32_MAX - SHOTS_TO_WRAP;
    }
}

static void note_world_wraps(pp_trial *trial)
{
    const pp_world *world = trial->match->world;
    bool wrapped = false;
    for (int32_t slot = 0; slot < world->body_extent; slot++)
        wrapped |= world->bodies[slot].generation < LAST_GENERATION - 1;
    pp_trial_count(trial, PP_MET_GENERATION_WRAP, wrapped);
    pp_trial_count(trial, PP_MET_SHOT_NUMBER_WRAP, world->shots_fired < INT32_MAX);
}

static void cast(pp_trial *trial)
{
    for (int32_t n = 0; n < trial->script.role_count; n++) {
        pp_actor *actor = &trial->actors[n];
        actor->trial = trial;
        actor->role = &trial->script.roles[n];
        actor->comeback = actor->role->join_tick > 0 ? PP_MET_LATE_JOIN : PP_SITUATION_COUNT;
        snprintf(actor->name, sizeof actor->name, "%c%s", '0' + n,
                 actor->role->idle ? " idle" : "");
        // With a cache that outlives a crash, it need not load the map again.
        if (pp_random_chance(&trial->random, 50)) actor->cache = pp_content_cache_create();
    }
}

static void run_tick(pp_trial *trial)
{
    for (int32_t n = 0; n < trial->script.role_count; n++) {
        pp_actor_live(&trial->actors[n]);
        pp_actor_play(&trial->actors[n]);
    }
    const uint32_t before = trial->match->world->tick;
    pp_rig_run(trial->rig, 1);
    assert(trial->match->world->tick == before + 1);
    pp_audit_tick(trial);
    pp_audit_memory(trial);
    trial->tick++;
}

static int64_t last_arrival_us(const pp_rig *rig)
{
    int64_t last_us = rig->now_us;
    for (const pp_rig_client *client = rig->clients; client; client = client->next)
        last_us =
            pp_max64(last_us, pp_max64(client->up.last_reliable_us, client->down.last_reliable_us));
    return last_us;
}

static bool all_converge(pp_trial *trial, bool overdue)
{
    bool all = true;
    for (int32_t n = 0; n < trial->script.role_count; n++) {
        pp_actor *actor = &trial->actors[n];
        if (actor->stage == PP_ACTOR_GONE || actor->converged) continue;
        const char *amiss = pp_actor_disagreement(actor);
        if (amiss && overdue) pp_trial_fail(trial, actor, "it never converged: %s", amiss);
        actor->converged = !amiss;
        pp_trial_count(trial, PP_CONVERGED, actor->converged);
        all &= actor->converged;
    }
    return all;
}

/// A goto outlasts its player's connection, until the grace period ends.
static bool has_stray_walker(const pp_match *match)
{
    const pp_world *world = match->world;
    for (int32_t slot = 0; slot < world->body_extent; slot++) {
        const pp_body *body = &world->bodies[slot];
        if (pp_body_is_alive(body) && world->routes[slot].stage != PP_ROUTE_IDLE &&
            !match->seats[body->player].connection)
            return true;
    }
    return false;
}

static void run_match(pp_trial *trial)
{
    trial->heap_at_start = pp_heap_in_use();
    while (!trial->failed && pp_trial_is_stormy(trial)) run_tick(trial);
    int64_t deadline_us = last_arrival_us(trial->rig) + CALM_SECONDS * PP_MICROSECONDS;
    while (!trial->failed) {
        run_tick(trial);
        if (has_stray_walker(trial->match))
            deadline_us = pp_max64(deadline_us, trial->rig->now_us + 2 * PP_MICROSECONDS);
        if (all_converge(trial, trial->rig->now_us > deadline_us)) return;
    }
}

static void clear_up(pp_trial *trial)
{
    for (int32_t n = 0; n < PP_MOST_ROLES; n++) pp_feed_release(trial->old_feeds[n]);
    pp_rig_destroy(trial->rig);
    for (int32_t n = 0; n < PP_MOST_ROLES; n++) {
        pp_content_cache_destroy(trial->actors[n].cache);
        pp_view_free(&trial->actors[n].last_view);
    }
    for (int32_t n = 0; n < PP_VIEWPOINTS; n++) free(trial->annals[n].events);
    pp_view_free(&trial->view);
    free(trial);
}

bool pp_netsim_run(uint64_t seed, const pp_netsim_observer *observer, pp_situations *reached,
                   pp_error *error)
{
    pp_trial *trial = calloc(1, sizeof *trial);
    assert(trial);
    trial->random.state = seed;
    trial->reached = reached;
    trial->error = error;
    trial->script = pp_script_draw(seed, &trial->random);
    const bool old_world = trial->script.old_world;

    build_rig(trial);
    if (observer->prepare) observer->prepare(observer->context, trial->rig);
    open_match(trial);
    pp_trial_appoint_mode(trial);
    if (old_world) age_world(trial->match);
    if (trial->script.old_views) age_views(trial);
    cast(trial);
    run_match(trial);
    if (old_world) note_world_wraps(trial);

    const bool passed = !trial->failed;
    clear_up(trial);
    return passed && (!observer->judge || observer->judge(observer->context, error));
}
