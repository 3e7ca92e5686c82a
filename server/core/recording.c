#include "server/core/recording.h"

#include "server/core/match.h"

#include <assert.h>
#include <string.h>

_Static_assert(PP_KEY_DIGEST_BYTES == PP_DIGEST_CELLS * sizeof(uint32_t), "a seat's row holds it");

static void add_seats(void *context, pp_frame *frame)
{
    const pp_match *match = context;
    for (int32_t player = 0; player < match->seat_extent; player++) {
        const pp_seat *seat = &match->seats[player];
        if (seat->stage != PP_SEAT_PLAYING) continue;
        pp_seat_row row = {player, seat->in_house, match->first_tick, {0}};
        for (size_t n = 0; n < PP_DIGEST_CELLS; n++)
            row.key_digest[n] = (uint32_t)pp_load_le(seat->key_digest + 4 * n, 4);
        pp_frame_add(frame, PP_SHEET_SEATS, &row);
    }
}

static void save_script(void *context, pp_buffer *out)
{
    const pp_match *match = context;
    pp_script_save(match->script, out);
}

static void log_failure(const pp_match *match, const pp_error *error)
{
    pp_log_write(
        &match->core->def.log, PP_LOG_WARNING, "replay_fault",
        PP_LOG_FIELDS(PP_LOG_TEXT("match", match->name), PP_LOG_TEXT("reason", error->message)),
        "[%s] the replay will lack some ticks: %s", match->name, error->message);
}

static void record_to(pp_match *match, pp_chunk_sink sink, const pp_replay_header *header)
{
    if (!sink.take) return;
    pp_error error;
    const pp_recorder_def def = {match->world, sink, add_seats, match,
                                 match->script ? save_script : NULL};
    match->recorder = pp_recorder_start(&def, header, &error);
    if (match->recorder) return;
    log_failure(match, &error);
    sink.take(sink.context, &(pp_chunk){PP_CHUNK_END, .tick = match->world->tick});
}

void pp_recording_start(pp_match *match)
{
    const pp_core_def *def = &match->core->def;
    if (!def->store.open) return;
    pp_replay_header header = pp_replay_header_of(match->world, match->game->content);
    memcpy(header.match, match->name, sizeof header.match);
    header.script = match->game->script.text;
    assert(!header.script.data == !match->script);
    const pp_chunk_sink sink = def->store.open(def->store.context, &header, &def->log);
    record_to(match, sink, &header);
}

void pp_core_record_on(pp_core *core, const char *match, pp_chunk_sink sink)
{
    record_to(pp_match_find(core, match), sink, NULL);
}

void pp_recording_add(pp_match *match, const pp_input *input)
{
    pp_error error;
    if (match->recorder && !pp_recorder_add(match->recorder, input, &match->events, &error))
        log_failure(match, &error);
}

void pp_recording_finish(pp_match *match)
{
    if (match->recorder) pp_recorder_finish(match->recorder);
    match->recorder = NULL;
}

void pp_recording_suspend(pp_match *match)
{
    if (match->recorder) pp_recorder_suspend(match->recorder);
    match->recorder = NULL;
}
