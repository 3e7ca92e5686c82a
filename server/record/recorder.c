#include "server/record/recorder.h"

#include "common/base/prefetch.h"
#include "protocol/replay/codec.h"
#include "protocol/replay/sheets.h"
#include "server/sim/state.h"
#include "server/sim/version.h"

#include <stdlib.h>
#include <string.h>

/// A crowded match writes sooner, so that no chunk is large.
enum { FLUSH_BYTES = 1 << 20 };

struct pp_recorder {
    pp_recorder_def def;
    pp_frame_codec codec;
    /// The last frame that was coded, and room for the next.
    pp_frame before, frame;
    pp_frame_output out;
    pp_buffer prefix;
    /// The script's state as last written, and room for the next.
    pp_buffer script_before, script;
    /// The ticks in `out`.
    uint32_t first_tick, tick_count;
    uint32_t keyframe_tick;
    /// A tick is missing, so the next cannot be coded.
    bool broken;
};

pp_replay_header pp_replay_header_of(const pp_world *world, pp_bytes content)
{
    return (pp_replay_header){.format = PP_REPLAY_FORMAT,
                              .simulation = PP_SIMULATION_VERSION,
                              .program = PP_VERSION,
                              .seed = world->def.seed,
                              .max_bodies = world->def.max_bodies,
                              .max_shots = world->def.max_shots,
                              .content = content};
}

static void discard(pp_recorder *self)
{
    pp_buffer *buffers[] = {&self->prefix, &self->out.shape, &self->out.values};
    for (size_t n = 0; n < PP_COUNT_OF(buffers); n++) {
        buffers[n]->size = 0;
        buffers[n]->failed = false;
    }
    self->frame.failed = self->before.failed = self->codec.expected.failed = false;
    self->tick_count = 0;
}

/// It shares a chunk with its ticks, so that no crash can part them. Empty means unchanged.
static void add_script(pp_recorder *self, bool even_if_unchanged)
{
    if (!self->def.save_script) return;
    pp_buffer now = self->script;
    now.size = 0;
    now.failed = false;
    self->def.save_script(self->def.context, &now);
    const pp_buffer before = self->script_before;
    const bool left_out = !even_if_unchanged && !now.failed && now.size == before.size &&
                          memcmp(now.data, before.data, now.size) == 0;
    pp_buffer_add_varint(&self->prefix, left_out ? 0 : (uint32_t)now.size);
    if (!left_out) pp_buffer_add(&self->prefix, now.data, now.size);
    self->prefix.failed |= now.failed;
    self->script_before = now;
    self->script = before;
}

static bool emit(pp_recorder *self, pp_chunk_kind kind, pp_error *error)
{
    add_script(self, kind == PP_CHUNK_KEYFRAME);
    pp_buffer_add_varint(&self->prefix, (uint32_t)self->out.shape.size);
    const pp_chunk chunk = {kind,
                            self->first_tick,
                            self->tick_count,
                            {pp_buffer_bytes(&self->prefix), pp_buffer_bytes(&self->out.shape),
                             pp_buffer_bytes(&self->out.values)},
                            false};
    if (self->prefix.failed) return pp_fail_memory(error);
    if (pp_chunk_size(&chunk) > PP_MAX_CHUNK_BYTES)
        return pp_fail(error, PP_OVER_LIMIT, "a tick is over the limit of %d bytes",
                       PP_MAX_CHUNK_BYTES);
    self->def.sink.take(self->def.sink.context, &chunk);
    self->first_tick += self->tick_count;
    discard(self);
    return true;
}

static bool flush(pp_recorder *self, pp_error *error)
{
    return self->tick_count == 0 || emit(self, PP_CHUNK_TICKS, error);
}

static bool code_frame(pp_recorder *self, const pp_input *input, const pp_events *events,
                       pp_error *error)
{
    pp_frame *frame = &self->frame;
    pp_frame_capture(frame, self->def.world, input, events);
    if (self->def.annotate) self->def.annotate(self->def.context, frame);
    if (pp_max(frame->events.count, pp_max(frame->orders.count, frame->rulings.count)) >
        PP_MAX_LISTED)
        return pp_fail(error, PP_OVER_LIMIT, "a tick has over %d events, orders or rulings",
                       PP_MAX_LISTED);
    if (frame->failed || !pp_frame_encode(&self->codec, &self->before, frame, &self->out))
        return pp_fail_memory(error);
    const pp_frame spare = self->before;
    self->before = *frame;
    *frame = spare;
    return true;
}

static bool write_keyframe(pp_recorder *self, pp_error *error)
{
    const pp_world *world = self->def.world;
    self->first_tick = self->keyframe_tick = world->tick;
    const size_t size = pp_world_save(world, NULL, 0);
    pp_buffer_add_varint(&self->prefix, (uint32_t)size);
    if (!pp_buffer_reserve(&self->prefix, size)) return pp_fail_memory(error);
    self->prefix.size += pp_world_save(world, self->prefix.data + self->prefix.size, size);
    pp_frame_clear(&self->before);
    return code_frame(self, NULL, NULL, error) && emit(self, PP_CHUNK_KEYFRAME, error);
}

static bool write_header(pp_recorder *self, const pp_replay_header *header, pp_error *error)
{
    pp_replay_header_encode(header, &self->prefix);
    if (self->prefix.failed) return pp_fail_memory(error);
    self->def.sink.take(
        self->def.sink.context,
        &(pp_chunk){PP_CHUNK_HEADER, .parts = {pp_buffer_bytes(&self->prefix), header->content}});
    discard(self);
    return true;
}

static void destroy(pp_recorder *self)
{
    pp_frame_free(&self->before);
    pp_frame_free(&self->frame);
    pp_frame_free(&self->codec.expected);
    pp_buffer_free(&self->out.shape);
    pp_buffer_free(&self->out.values);
    pp_buffer_free(&self->prefix);
    pp_buffer_free(&self->script_before);
    pp_buffer_free(&self->script);
    free(self);
}

pp_recorder *pp_recorder_start(const pp_recorder_def *def, const pp_replay_header *header,
                               pp_error *error)
{
    pp_recorder *self = malloc(sizeof *self);
    if (!self) {
        pp_fail_memory(error);
        return NULL;
    }
    const pp_rules *rules = def->world->rules;
    *self = (pp_recorder){.def = *def,
                          .codec = {.tick_rate = rules->tick_rate, .gravity = rules->gravity}};
    if ((!header || write_header(self, header, error)) && write_keyframe(self, error)) return self;
    destroy(self);
    return NULL;
}

/// A newcomer is written at once, so that a crash does not cost the place.
static bool is_time_to_flush(const pp_recorder *self, const pp_input *input)
{
    for (int32_t n = 0; n < input->ruling_count; n++)
        if (input->rulings[n].kind == PP_RULING_JOIN) return true;
    return self->tick_count >= (uint32_t)self->codec.tick_rate * 3 / 4 ||
           self->out.shape.size + self->out.values.size >= FLUSH_BYTES;
}

static bool add_tick(pp_recorder *self, const pp_input *input, const pp_events *events,
                     pp_error *error)
{
    if (!code_frame(self, input, events, error)) return false;
    self->tick_count++;
    return !is_time_to_flush(self, input) || flush(self, error);
}

bool pp_recorder_add(pp_recorder *recorder, const pp_input *input, const pp_events *events,
                     pp_error *error)
{
    const uint32_t age = recorder->def.world->tick - recorder->keyframe_tick;
    const bool due = age >= (uint32_t)recorder->codec.tick_rate * PP_KEYFRAME_SECONDS;
    if (recorder->broken && !due) return true;
    recorder->broken = (!recorder->broken && !add_tick(recorder, input, events, error)) ||
                       (due && !(flush(recorder, error) && write_keyframe(recorder, error)));
    if (recorder->broken) discard(recorder);
    return !recorder->broken;
}

static void prefetch_rows(const pp_frame *frame)
{
    for (pp_sheet sheet = 0; sheet < PP_SHEET_COUNT; sheet++)
        pp_prefetch(frame->sheets[sheet].rows, frame->sheets[sheet].count * pp_row_bytes(sheet));
}

void pp_recorder_prefetch(const pp_recorder *recorder)
{
    prefetch_rows(&recorder->before);
    prefetch_rows(&recorder->frame);
    prefetch_rows(&recorder->codec.expected);
}

static void stop(pp_recorder *self, bool suspends)
{
    // What cannot be written shows as a gap before the end.
    pp_error error;
    flush(self, &error);
    const pp_chunk end = {PP_CHUNK_END, .tick = self->def.world->tick, .suspends = suspends};
    self->def.sink.take(self->def.sink.context, &end);
    destroy(self);
}

void pp_recorder_finish(pp_recorder *recorder)
{
    stop(recorder, false);
}

void pp_recorder_suspend(pp_recorder *recorder)
{
    stop(recorder, true);
}
