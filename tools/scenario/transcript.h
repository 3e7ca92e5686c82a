// What happens in a scenario, as JSON Lines.
#pragma once

#include "common/model/event_json.h"
#include "tools/scenario/cast.h"

/// It points into itself, so it stays where it was opened.
typedef struct pp_transcript {
    /// For the step. It prints them when it is full, so none is dropped.
    pp_events events;

    const pp_cast *cast;
    FILE *stream;
    pp_json json;
    pp_event storage[256];
    pp_body_label label;
    pp_published printed;
    char printed_bytes[PP_MAX_PUBLISHED_BYTES];
} pp_transcript;

void pp_transcript_open(pp_transcript *transcript, const pp_cast *cast, FILE *stream);

/// Prints the events of the step just run and, with `trace`, a `state` line. False if any output
/// has been lost.
bool pp_transcript_tick(pp_transcript *transcript, bool trace);

/// Prints the `end` line. False if any output has been lost.
bool pp_transcript_end(pp_transcript *transcript);

/// One unit of a `state` or `end` line. The caller fills and ends its `sees`, and ends the object.
void pp_transcript_begin_unit(pp_json *json, const char *name, const pp_role *role);

void pp_transcript_close(pp_transcript *transcript);
