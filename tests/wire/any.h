// Content and views with random values in every field.
#pragma once

#include "protocol/delta/fields.h"
#include "tests/support/random.h"

typedef struct pp_any_match {
    pp_map map;
    pp_rules rules;
    pp_unit_type units[3];
    pp_weapon weapons[4];
    pp_codec codec;
    pp_random random;
    pp_view view;
    pp_view_event *events;
    int32_t event_count;
} pp_any_match;

enum { PP_ANY_MAX_EVENTS = 4000 };

pp_any_match *pp_any_match_create(uint64_t seed, uint32_t first_tick);
void pp_any_match_destroy(pp_any_match *match);

/// Moves on a tick, with up to this many changes and events. Ids are few, so they are soon reused.
void pp_any_match_tick(pp_any_match *match, int32_t changes, int32_t events);
