// Content and views with random values in every field.
#pragma once

#include "protocol/delta/fields.h"
#include "tests/support/random.h"

typedef struct any_match {
    pp_map map;
    pp_rules rules;
    pp_unit_type units[3];
    pp_weapon weapons[4];
    pp_codec codec;
    pp_random random;
    pp_view view;
    pp_view_event *events;
    int32_t event_count;
} any_match;

enum { ANY_MAX_EVENTS = 4000 };

any_match *any_match_create(uint64_t seed, uint32_t first_tick);
void any_match_destroy(any_match *match);

/// Moves on a tick, with up to this many changes and events. Ids are few, so they are soon reused.
void any_match_tick(any_match *match, int32_t changes, int32_t events);
