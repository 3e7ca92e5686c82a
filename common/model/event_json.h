// An event as a line of JSON, the same from every command that prints one.
#pragma once

#include "common/base/json_writer.h"
#include "common/model/event.h"
#include "common/model/map.h"
#include "common/model/published.h"
#include "common/model/rules.h"

/// What turns an event's numbers into names.
typedef struct pp_event_names {
    const pp_map *map;
    const pp_rules *rules;
    /// A body's name, valid until the next call. Without one, the body is given by its id.
    const char *(*body)(void *context, pp_id id);
    void *context;
} pp_event_names;

typedef struct pp_body_label {
    char text[64];
} pp_body_label;

/// What a body with no name of its own is called, such as "ball#4098".
pp_body_label pp_body_label_of(const char *type, pp_id id);

/// Opens a line with `event`, `tick` and `time`.
void pp_event_begin_line(pp_json *json, const char *event, uint32_t tick, int32_t tick_rate);

/// The members that the event's kind has, beside those three. An index that names nothing is null.
void pp_event_write_fields(pp_json *json, const pp_event *event, const pp_event_names *names);

/// The whole line.
void pp_event_write_line(pp_json *json, const pp_event *event, const pp_event_names *names);

/// Writes a "publish" line for each change from `printed` to `now`, and brings `printed` up to it.
void pp_published_write_changes(pp_json *json, pp_published *printed, const pp_published *now,
                                uint32_t tick, int32_t tick_rate);
