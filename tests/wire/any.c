#include "tests/wire/any.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

pp_any_match *pp_any_match_create(uint64_t seed, uint32_t first_tick)
{
    pp_any_match *match = calloc(1, sizeof *match);
    if (!match) abort();
    match->events = calloc(PP_ANY_MAX_EVENTS, sizeof *match->events);
    match->random.state = seed;
    match->map = pp_default_map(64, 64);
    match->map.wall_count = 40;
    match->rules = pp_default_rules();
    match->rules.tick_rate =
        seed % 3 ? 60 : pp_random_between(&match->random, 30, PP_MAX_TICK_RATE);
    for (size_t n = 0; n < PP_COUNT_OF(match->units); n++) match->units[n] = pp_default_unit_type();
    match->rules.units = match->units;
    match->rules.unit_count = PP_COUNT_OF(match->units);
    match->rules.weapons = match->weapons;
    match->rules.weapon_count = PP_COUNT_OF(match->weapons);
    for (pp_weapon_kind kind = 0; kind <= PP_WEAPON_SECTOR; kind++)
        match->weapons[kind] = pp_default_weapon(kind);
    match->weapons[0].ballistics.muzzle = (pp_vec3){PP_HALF, -PP_HALF / 2, PP_ONE};
    match->codec = pp_codec_of(&match->map, &match->rules);
    match->view.tick = first_tick;
    return match;
}

void pp_any_match_destroy(pp_any_match *match)
{
    pp_view_free(&match->view);
    free(match->events);
    free(match);
}

/// Mostly small, and often at an end of the range.
static int32_t any_within(pp_random *random, pp_range range)
{
    const int32_t bits = pp_random_between(random, 0, 34);
    if (bits > 31) return bits == 32 ? range.low : range.high;
    const int64_t value =
        (int64_t)(pp_random_next(random) % (UINT64_C(2) << bits)) - (INT64_C(1) << bits);
    const int64_t count = (int64_t)range.high - range.low + 1;
    return (int32_t)(range.low + ((value - range.low) % count + count) % count);
}

static int32_t any_id(pp_any_match *match, pp_field_domain domain)
{
    const pp_range ids = match->codec.ranges[domain];
    const int32_t step = pp_random_between(&match->random, 0, 11);
    return pp_clamp(step < 10 ? pp_max(ids.low, 0) + step : ids.high - (step - 10),
                    pp_max(ids.low, 0), ids.high);
}

static void scramble(pp_any_match *match, const pp_layout *layout, void *row, int32_t percent)
{
    for (const pp_wire_field *field = layout->fields; field < layout->fields + layout->field_count;
         field++) {
        if (!pp_random_chance(&match->random, percent)) continue;
        int32_t value = any_within(&match->random, pp_field_range(&match->codec, field));
        if (field->coding == PP_CODING_BODY || field->coding == PP_CODING_SHOT)
            value = any_id(match, PP_DOMAIN_NATURAL);
        if (field->coding == PP_CODING_TEXT)
            snprintf((char *)row + field->offset, PP_MAX_PLAYER_NAME + 1, "Zo\xc3\xab %.*d",
                     pp_random_between(&match->random, 0, 58), 7);
        pp_field_set(field, row, value);
    }
}

static void change_a_row(pp_any_match *match)
{
    const pp_table table = pp_random_between(&match->random, 0, PP_TABLE_COUNT - 1);
    const pp_layout *layout = pp_layout_of(table);
    pp_any_row row = pp_row_blank(table, any_id(match, layout->id_domain));
    const void *old = pp_view_find(&match->view, table, row.id);
    if (old) memcpy(&row, old, pp_view_row_size(table));
    scramble(match, layout, &row, 15);
    if (table == PP_TABLE_OWN) row.own.player = pp_random_between(&match->random, 0, 2);
    if (pp_random_chance(&match->random, 30))
        pp_view_remove(&match->view, table, row.id);
    else if (!pp_view_put(&match->view, table, &row))
        abort();
}

void pp_any_match_tick(pp_any_match *match, int32_t changes, int32_t events)
{
    match->view.tick++;
    for (int32_t n = pp_random_between(&match->random, 0, changes); n > 0; n--) change_a_row(match);
    match->event_count = pp_random_between(&match->random, 0, events);
    for (pp_view_event *event = match->events; event < match->events + match->event_count;
         event++) {
        const bool of_shot = pp_random_chance(&match->random, 50);
        const int32_t last_kind = of_shot ? PP_EVENT_HIT : PP_EVENT_KIND_COUNT - 1;
        *event =
            pp_view_event_blank(pp_random_between(&match->random, 0, last_kind), match->view.tick);
        scramble(match, pp_event_layout(), event, 20);
        event->shot = of_shot ? any_id(match, PP_DOMAIN_NATURAL) : 0;
        event->reason %= PP_REFUSAL_COUNT;
    }
}
