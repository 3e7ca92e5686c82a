// Puts recorded frames through the fog of war and the codec of a live match, so that the page plays
// them with the code of the live viewer.
#include "protocol/delta/fields.h"
#include "protocol/sender.h"
#include "server/core/event_room.h"
#include "server/record/capture.h"
#include "server/vision/vision.h"
#include "tools/film/casting.h"
#include "tools/film/film.h"
#include "tools/replay/playback.h"

#include <stdlib.h>

/// The page draws the events of this long, so two reels always hold all that it needs.
enum { REEL_SECONDS = 8 };

typedef struct camera {
    const pp_replay *replay;
    pp_json *json;
    pp_world *world;
    pp_events events;
    pp_casting casting;
    pp_vision *vision;
    pp_stream *stream;
    pp_sender *sender;
    /// What the page holds, if `ack.has_view`.
    pp_view held;
    pp_ack ack;
    /// What the reel has told of the published state.
    pp_published told;
    char told_room[PP_MAX_PUBLISHED_BYTES];
    bool rolling;
    uint32_t reel_tick, last_tick;
} camera;

static void write_row(pp_json *json, const pp_layout *layout, const void *row)
{
    pp_json_begin_array(json, NULL);
    pp_json_int(json, NULL, pp_row_id(row));
    pp_json_begin_object(json, NULL);
    for (const pp_wire_field *field = layout->fields; field < layout->fields + layout->field_count;
         field++)
        if (field->coding == PP_CODING_TEXT)
            pp_json_text(json, field->name, (const char *)row + field->offset);
        else
            pp_json_int(json, field->name, pp_field_get(field, row));
    pp_json_end_object(json);
    pp_json_end_array(json);
}

/// Each table is a list of [id, row].
static void write_view(pp_json *json, const pp_view *view)
{
    pp_json_begin_object(json, "view");
    pp_json_int(json, "tick", view->tick);
    for (pp_table table = 0; table < PP_TABLE_COUNT; table++) {
        pp_json_begin_array(json, pp_layout_of(table)->name);
        for (int32_t n = 0; n < view->tables[table].count; n++)
            write_row(json, pp_layout_of(table), pp_view_row(view, table, n));
        pp_json_end_array(json);
    }
    pp_json_end_object(json);
}

static void end_reel(camera *self)
{
    if (!self->rolling) return;
    pp_json_end_array(self->json);
    pp_json_end_line(self->json);
}

static void begin_reel(camera *self, uint32_t tick)
{
    end_reel(self);
    self->rolling = true;
    self->reel_tick = tick;
    self->told.size = 0;
    pp_json_begin_object(self->json, NULL);
    pp_json_int(self->json, "tick", tick);
    if (self->ack.has_view) write_view(self->json, &self->held);
    pp_json_begin_array(self->json, "messages");
}

static void tell_of_published(camera *self, uint32_t tick)
{
    pp_changes changes = {0};
    for (pp_entry entry;
         pp_published_next_change(&self->told, &self->world->published, &changes, &entry);) {
        pp_json_begin_object(self->json, NULL);
        pp_json_text(self->json, "type", "state");
        pp_json_int(self->json, "tick", tick);
        pp_json_text(self->json, "key", entry.key);
        pp_json_int(self->json, "team", entry.team);
        pp_json_text(self->json, "value", entry.value);
        pp_json_end_object(self->json);
    }
    pp_published_copy(&self->told, &self->world->published);
}

static void send_tick(camera *self, uint32_t tick)
{
    pp_packet packet;
    const bool sent = pp_sender_next_delta(self->sender, PP_NO_LEAD, &packet);
    if (sent) pp_film_write_packed(self->json, NULL, (pp_bytes){packet.data, packet.size});
    while (pp_sender_next_events(self->sender, &packet))
        pp_film_write_packed(self->json, NULL, (pp_bytes){packet.data, packet.size});
    if (!sent) return;
    self->ack = (pp_ack){pp_sender_view(self->sender, &self->held), tick, true, tick};
    pp_sender_ack(self->sender, &self->ack);
}

static bool shoot_frame(camera *self)
{
    const pp_frame *frame = &self->replay->frame;
    const uint32_t tick = frame->ticks - 1;
    const bool jumped = self->rolling && tick != self->last_tick + 1;
    self->last_tick = tick;
    self->events.count = 0;
    pp_replay_add_events(self->replay, &self->events);
    pp_frame_pose(frame, self->world, frame->ticks);
    pp_casting_apply(&self->casting, self->replay, self->world, &self->events);
    if (jumped) pp_vision_forget(self->vision, self->world);
    if (!pp_vision_update(self->vision, self->world, &self->events, tick) ||
        !pp_stream_publish(self->stream, pp_vision_view(self->vision),
                           pp_vision_events(self->vision)))
        return false;
    if (!self->rolling ||
        tick - self->reel_tick >= (uint32_t)(REEL_SECONDS * self->replay->rules.tick_rate))
        begin_reel(self, tick);
    tell_of_published(self, tick);
    send_tick(self, tick);
    return !self->json->failed;
}

static bool shoot(camera *self, const pp_film *film, int32_t team)
{
    self->told.bytes = self->told_room;
    self->vision = pp_vision_create(self->world, team);
    self->stream = pp_stream_create(&self->replay->map, &self->replay->rules);
    if (self->stream) self->sender = pp_sender_create(self->stream, PP_NONE, PP_ENCODING_PLAIN);
    if (!self->vision || !self->sender) return false;
    pp_sender_ack(self->sender, &self->ack);
    pp_film_rewind(film);
    do {
        if (!shoot_frame(self)) return false;
    } while (pp_film_advance(film));
    end_reel(self);
    return !self->json->failed;
}

bool pp_film_write_track(const pp_film *film, int32_t team, pp_json *json, pp_error *error)
{
    pp_replay *replay = &film->file->replay;
    camera self = {
        .replay = replay, .json = json, .world = film->world, .events = pp_growing_events()};
    const bool shot = shoot(&self, film, team);
    pp_sender_destroy(self.sender);
    if (self.stream) pp_stream_destroy(self.stream);
    pp_vision_destroy(self.vision);
    pp_view_free(&self.held);
    free(self.events.items);
    return shot || pp_fail_memory(error);
}
