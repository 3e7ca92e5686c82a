// Bots against the real core, with what really happened counted on the server's side.
#pragma once

#include "client/bots/bot.h"
#include "tests/rig/rig.h"

/// JSON text without the escapes, from the members of a map or of rules.
#define PP_FILE_OF(...) "{\"parapet\": 1, " #__VA_ARGS__ "}"

/// Runs the next statement for this many seeds, as `seed`.
#define PP_FOR_SEEDS(count) \
    for (uint64_t seed = pp_test_seed(), end = seed + (count); seed < end; seed++)

enum { PP_MOST_SKIRMISHERS = 16 };

typedef struct pp_skirmish {
    pp_rig *rig;
    pp_content_cache *cache;
    pp_bot_scratch *scratch;
    pp_bot *bots[PP_MOST_SKIRMISHERS];
    pp_rig_client *clients[PP_MOST_SKIRMISHERS];
    int32_t count;
    pp_rig_client *dummy;

    int32_t events[PP_EVENT_KIND_COUNT], refusals[PP_REFUSAL_COUNT];
    /// By weapon, and by the attacker's place in its squad. Only hits on units count.
    int32_t fired[PP_MAX_UNIT_WEAPONS], hits[PP_MAX_UNIT_WEAPONS], hits_by_place[PP_MAX_SQUAD];
    int32_t unit_hits, prop_hits, doors_shut;
    /// Deaths that no attack caused.
    int32_t accidents;
    /// When each kind of event first happened.
    uint32_t first_ticks[PP_EVENT_KIND_COUNT];
    uint32_t last_spawn_tick;
} pp_skirmish;

/// `map` and `rules` are as for `pp_rig_create`. Players join teams in turn.
pp_skirmish *pp_skirmish_create(const char *map, const char *rules, uint64_t seed);
void pp_skirmish_destroy(pp_skirmish *skirmish);

void pp_skirmish_add_bots(pp_skirmish *skirmish, int32_t count, int32_t one_way_delay_ms);

/// A player who does only what the test orders.
void pp_skirmish_add_dummy(pp_skirmish *skirmish);

void pp_skirmish_run(pp_skirmish *skirmish, int32_t seconds);

/// Stops early once there has been such an event, and returns whether there has.
bool pp_skirmish_run_until(pp_skirmish *skirmish, pp_event_kind kind, int32_t seconds);

/// A bot against a dummy who stands still, until the first `kind` of event or for `seconds`.
pp_skirmish *pp_skirmish_hunt(const char *map, const char *rules, uint64_t seed, pp_event_kind kind,
                              int32_t seconds);

/// The sum of what the bots counted themselves.
pp_bot_tally pp_skirmish_tally(const pp_skirmish *skirmish);
