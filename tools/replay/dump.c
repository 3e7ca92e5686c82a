#include "tools/replay/dump.h"

#include "protocol/replay/rows.h"
#include "server/record/capture.h"
#include "tools/scenario/transcript.h"

#include <stdlib.h>
#include <string.h>

/// A scenario's unit or, in a hosted match, a body.
typedef struct unit {
    /// Its name is NULL for a body.
    pp_role role;
    pp_body_label label;
    int32_t index;
} unit;

void pp_dump_free(pp_dump *dump)
{
    pp_json_free(&dump->json);
    pp_buffer_free(&dump->listed);
    pp_buffer_free(&dump->sorted);
}

const char *pp_line_kind_name(int kind)
{
    if (kind < PP_EVENT_KIND_COUNT) return pp_event_name((pp_event_kind)kind);
    return kind == PP_LINE_STATE ? "state" : kind == PP_LINE_END ? "end" : "publish";
}

static const char *body_name(void *context, pp_id id)
{
    pp_dump *dump = context;
    return pp_replay_body_name(dump->replay, id, &dump->label);
}

static bool answers_to(pp_dump *dump, pp_id id, const char *wanted)
{
    const char *name = body_name(dump, id);
    if (strcmp(name, wanted) == 0) return true;
    const char *number = strrchr(wanted, '#');
    if (name == dump->label.text &&
        strcmp(strrchr(name, '#') + 1, number ? number + 1 : wanted) == 0)
        return true;
    const pp_player_row *player = pp_replay_player_of(dump->replay, id);
    return player && strcmp(pp_name_of_cells(player->name).text, wanted) == 0;
}

static bool is_wanted(pp_dump *dump, pp_id id)
{
    for (int32_t n = 0; id != PP_NO_BODY && n < dump->units.count; n++)
        if (answers_to(dump, id, dump->units.items[n])) return dump->found_a_unit = true;
    return dump->units.count == 0;
}

static void write_event(pp_dump *dump, const pp_event_row *row)
{
    const pp_replay *replay = dump->replay;
    const pp_event event = pp_event_of_row(row, replay->frame.ticks - 1);
    if (!is_wanted(dump, row->unit) && !is_wanted(dump, row->target) &&
        !is_wanted(dump, row->killer))
        return;
    const bool sets_the_scene = event.kind == PP_EVENT_SPAWN && event.tick == 0 &&
                                pp_replay_role_of(replay, event.unit) != PP_NONE;
    if (dump->wanted[row->kind] && !sets_the_scene)
        pp_event_write_line(&dump->json, &event,
                            &(pp_event_names){&replay->map, &replay->rules, body_name, dump});
}

static const char *name_of(const unit *item)
{
    return item->role.name ? item->role.name : item->label.text;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(name_of(a), name_of(b));
}

static size_t list_units(pp_dump *dump)
{
    const pp_replay *replay = dump->replay;
    const pp_frame *frame = &replay->frame;
    dump->listed.size = dump->sorted.size = 0;
    for (int32_t n = 0; n < frame->roles.count; n++) {
        const pp_role_row *row = &frame->roles.rows[n];
        const unit item = {
            {replay->header.roles[n], row->body, row->former_body, row->at, row->push, row->hp},
            .index = n};
        pp_buffer_add(&dump->listed, &item, sizeof item);
    }
    for (int32_t n = 0; !pp_replay_is_of_a_scenario(&replay->header) && n < frame->bodies.count;
         n++) {
        const pp_body_row *row = &frame->bodies.rows[n];
        const unit item = {{NULL, row->id, PP_NO_BODY, row->at, row->push, row->hp},
                           pp_body_label_of(replay->rules.units[row->type].name, row->id),
                           n};
        pp_buffer_add(&dump->listed, &item, sizeof item);
    }
    pp_buffer_add(&dump->sorted, dump->listed.data, dump->listed.size);
    const size_t count = dump->sorted.size / sizeof(unit);
    if (count > 0) qsort(dump->sorted.data, count, sizeof(unit), compare_names);
    return count;
}

static bool sees(const pp_dump *dump, const unit *viewer, const unit *target)
{
    if (dump->world) return pp_body_sees(dump->world, viewer->role.body, target->role.body);
    return dump->replay->frame.roles.rows[viewer->index].sees[target->index / 32] >>
               target->index % 32 &
           1;
}

static void write_unit(pp_dump *dump, const unit *item, size_t count)
{
    const unit *sorted = (const void *)dump->sorted.data;
    pp_transcript_begin_unit(&dump->json, name_of(item), &item->role);
    for (size_t n = 0; n < count; n++)
        if (sees(dump, item, &sorted[n])) pp_json_text(&dump->json, NULL, name_of(&sorted[n]));
    pp_json_end_array(&dump->json);
    pp_json_end_object(&dump->json);
}

static bool write_units(pp_dump *dump, int kind, pp_error *error)
{
    pp_replay *replay = dump->replay;
    const uint32_t ticks = replay->frame.ticks;
    if (!pp_replay_records_sight(&replay->header)) {
        if (!dump->world) dump->world = pp_replay_create_world(replay, error);
        if (!dump->world) return false;
        pp_frame_pose(&replay->frame, dump->world, ticks);
    }
    pp_event_begin_line(&dump->json, pp_line_kind_name(kind), ticks - (kind == PP_LINE_STATE),
                        replay->rules.tick_rate);
    if (kind == PP_LINE_END) pp_json_hex(&dump->json, "hash", replay->frame.hash);
    pp_json_begin_object(&dump->json, "units");
    const size_t count = list_units(dump);
    const unit *listed = (const void *)dump->listed.data;
    for (size_t n = 0; n < count; n++)
        if (is_wanted(dump, listed[n].role.body)) write_unit(dump, &listed[n], count);
    pp_json_end_object(&dump->json);
    pp_json_end_line(&dump->json);
    return (!dump->listed.failed && !dump->sorted.failed) || pp_fail_memory(error);
}

void pp_dump_skip(pp_dump *dump)
{
    pp_frame_published(&dump->replay->frame, dump->printed_bytes, &dump->printed);
}

static void write_published(pp_dump *dump)
{
    const pp_replay *replay = dump->replay;
    char room[PP_MAX_PUBLISHED_BYTES];
    pp_published now;
    pp_frame_published(&replay->frame, room, &now);
    dump->printed.bytes = dump->printed_bytes;
    pp_published_write_changes(&dump->json, &dump->printed, &now, replay->frame.ticks - 1,
                               replay->rules.tick_rate);
}

bool pp_dump_tick(pp_dump *dump, pp_error *error)
{
    const pp_frame *frame = &dump->replay->frame;
    for (int32_t n = 0; n < frame->events.count; n++) write_event(dump, &frame->events.rows[n]);
    if (dump->wanted[PP_LINE_PUBLISH] && dump->units.count == 0) write_published(dump);
    return !dump->wanted[PP_LINE_STATE] || write_units(dump, PP_LINE_STATE, error);
}

bool pp_dump_end(pp_dump *dump, pp_error *error)
{
    return !dump->wanted[PP_LINE_END] || write_units(dump, PP_LINE_END, error);
}
