#include "tests/unit/client/bots/skirmish.h"

#include <assert.h>
#include <stdlib.h>

static void count_hit(pp_skirmish *skirmish, const pp_world *world, const pp_event *event)
{
    if (world->bodies[pp_id_slot(event->target)].team == PP_NONE) {
        skirmish->prop_hits++;
        return;
    }
    skirmish->unit_hits++;
    skirmish->hits[event->weapon]++;
    skirmish->hits_by_place[world->bodies[pp_id_slot(event->unit)].squad_place]++;
}

static void observe(void *context, const pp_tick_report *report)
{
    pp_skirmish *skirmish = context;
    for (int32_t n = 0; n < report->events->count; n++) {
        const pp_event *event = &report->events->items[n];
        if (skirmish->events[event->kind]++ == 0) skirmish->first_ticks[event->kind] = event->tick;
        if (event->kind == PP_EVENT_REFUSED) skirmish->refusals[event->reason]++;
        if (event->kind == PP_EVENT_SPAWN) skirmish->last_spawn_tick = event->tick;
        if (event->kind == PP_EVENT_FIRE) skirmish->fired[event->weapon]++;
        if (event->kind == PP_EVENT_HIT) count_hit(skirmish, report->world, event);
        skirmish->doors_shut += event->kind == PP_EVENT_DOOR && !event->open;
        skirmish->accidents += event->kind == PP_EVENT_DEATH && event->weapon == PP_NONE;
    }
}

pp_skirmish *pp_skirmish_create(const char *map, const char *rules, uint64_t seed)
{
    pp_skirmish *skirmish = calloc(1, sizeof *skirmish);
    assert(skirmish);
    skirmish->rig = pp_rig_create(map, rules);
    skirmish->rig->def.seed = seed;
    skirmish->rig->def.on_tick = observe;
    skirmish->rig->def.context = skirmish;
    skirmish->cache = pp_content_cache_create();
    skirmish->scratch = pp_bot_scratch_create();
    return skirmish;
}

void pp_skirmish_destroy(pp_skirmish *skirmish)
{
    pp_rig_destroy(skirmish->rig);
    for (int32_t n = 0; n < skirmish->count; n++) pp_bot_destroy(skirmish->bots[n]);
    pp_bot_scratch_destroy(skirmish->scratch);
    pp_content_cache_destroy(skirmish->cache);
    free(skirmish);
}

static void think(pp_rig_client *client)
{
    pp_bot_think(client->context, client->session);
}

void pp_skirmish_add_bots(pp_skirmish *skirmish, int32_t count, int32_t one_way_delay_ms)
{
    for (; count > 0; count--) {
        const int32_t n = skirmish->count++;
        assert(n < PP_MOST_SKIRMISHERS);
        const pp_bot_name name = pp_bot_name_of(n);
        const pp_session_def def = pp_bot_session_def(&name, skirmish->cache);
        pp_rig_client *client = skirmish->clients[n] = pp_rig_join(skirmish->rig, &def);
        skirmish->bots[n] =
            pp_bot_create(skirmish->rig->def.seed * PP_MOST_SKIRMISHERS + n, skirmish->scratch);
        client->context = skirmish->bots[n];
        client->think = think;
        client->up.delay_us = client->down.delay_us = one_way_delay_ms * 1000;
    }
    pp_rig_settle(skirmish->rig);
}

void pp_skirmish_add_dummy(pp_skirmish *skirmish)
{
    pp_session_def def = pp_default_session_def();
    def.cache = skirmish->cache;
    skirmish->dummy = pp_rig_join(skirmish->rig, &def);
    pp_rig_settle(skirmish->rig);
}

void pp_skirmish_run(pp_skirmish *skirmish, int32_t seconds)
{
    pp_rig_run(skirmish->rig, seconds * skirmish->rig->rules.tick_rate);
}

bool pp_skirmish_run_until(pp_skirmish *skirmish, pp_event_kind kind, int32_t seconds)
{
    for (; seconds > 0 && skirmish->events[kind] == 0; seconds--) pp_skirmish_run(skirmish, 1);
    return skirmish->events[kind] > 0;
}

pp_skirmish *pp_skirmish_hunt(const char *map, const char *rules, uint64_t seed, pp_event_kind kind,
                              int32_t seconds)
{
    pp_skirmish *skirmish = pp_skirmish_create(map, rules, seed);
    pp_skirmish_add_bots(skirmish, 1, 0);
    pp_skirmish_add_dummy(skirmish);
    pp_skirmish_run_until(skirmish, kind, seconds);
    return skirmish;
}

pp_bot_tally pp_skirmish_tally(const pp_skirmish *skirmish)
{
    pp_bot_tally sum = {0};
    for (int32_t n = 0; n < skirmish->count; n++) {
        const pp_bot_tally tally = pp_bot_tally_of(skirmish->bots[n]);
        pp_bot_tally_add(&sum, &tally);
    }
    return sum;
}
