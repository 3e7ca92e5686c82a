// One viewpoint's recent views and events, as its clients are to hold them.
//
// Publishing rounds a view to what the wire carries, and keeps each body and bullet on the course
// that clients can work out for as long as that is near the truth. docs/protocol.md has the bounds.
// Memory follows the slowest client's round trip, up to two seconds of views.
#pragma once

#include "common/model/map.h"
#include "common/model/view_event.h"

typedef struct pp_stream pp_stream;

/// Borrows both for the stream's life. NULL when out of memory.
pp_stream *pp_stream_create(const pp_map *map, const pp_rules *rules);

/// Destroy its senders first.
void pp_stream_destroy(pp_stream *stream);

/// Call after each tick, sent or not, with exact values. False when out of memory; the stream is
/// then fit only to be destroyed.
///
/// @param view    Sorted, and of a later tick than the last. `own` has rows for the bodies of all
///                who play from this viewpoint; each client is sent its own alone. A bullet's row
///                has where it is now, and a `flight` of 0.
/// @param events  Of that tick. A bullet's events and its row have the same id.
bool pp_stream_publish(pp_stream *stream, const pp_view *view, pp_view_events events);

/// The last view and its events as published, valid until the next. NULL and none before the first.
const pp_view *pp_stream_view(const pp_stream *stream);
pp_view_events pp_stream_events(const pp_stream *stream);

/// A hint that a view will soon be published.
void pp_stream_prefetch(const pp_stream *stream);
