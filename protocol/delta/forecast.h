// What both ends can work out, so that only the difference from it is sent.
//
// This is part of the protocol: changing any result breaks released clients. It uses the wire's
// units and no number beyond 53 bits.
#pragma once

#include "protocol/delta/fields.h"

/// Where a row will be in `ticks` if nothing happens to it.
void pp_forecast_row(const pp_codec *codec, pp_table table, void *row, int32_t ticks);

/// Copies a table, and brings it to `to->tick`. These two fail only when out of memory.
bool pp_forecast_table(const pp_codec *codec, pp_view *to, const pp_view *from, pp_table table);

/// With a NULL `from`, an empty view.
bool pp_forecast_view(const pp_codec *codec, pp_view *to, const pp_view *from, uint32_t tick);

/// A view while a delta's events are applied to it.
typedef struct pp_backdrop {
    const pp_codec *codec;
    /// Its bodies are those of the delta's own tick, which is not before any event's.
    const pp_view *bodies;
    /// Its shots are the baseline's, brought to that tick and changed by the events so far.
    pp_view *shots;
} pp_backdrop;

/// Forecasts those fields of an event that depend on the ones before `field` and on no later one.
/// Start from a blank event and call it before each field, in order, up to PP_AT_WALL.
void pp_forecast_event(const pp_backdrop *backdrop, pp_view_event *event, int32_t field);

/// Where an event happened, from its kind, tick, shot, unit, weapon, phase, rewind and heading.
pp_vec3 pp_forecast_place(const pp_backdrop *backdrop, const pp_view_event *event);

/// Lets an event start, turn or end its bullet. False when out of memory.
bool pp_backdrop_apply(const pp_backdrop *backdrop, const pp_view_event *event);

/// Whether a weapon's shots are points in flight. An unknown weapon's are.
bool pp_weapon_flies(const pp_rules *rules, int32_t weapon);
