#include "tools/scenario/recording.h"

#include "protocol/content_pack.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static void add_roles(void *context, pp_frame *frame)
{
    const pp_run_recording *recording = context;
    const pp_cast *cast = &recording->run->cast;
    for (int32_t n = 0; n < cast->count; n++) {
        const pp_role *role = &cast->roles[n];
        pp_role_row row = {n, {0}, role->body, role->former_body, role->at, role->push, role->hp};
        for (int32_t other = 0; recording->records_sight && other < cast->count; other++)
            if (pp_body_sees(cast->world, role->body, cast->roles[other].body))
                row.sees[other / 32] |= 1U << other % 32;
        pp_frame_add(frame, PP_SHEET_ROLES, &row);
    }
}

static bool fail_to_write(pp_error *error)
{
    return pp_fail(error, PP_SYSTEM, "cannot write it: %s", strerror(errno));
}

static bool drain(pp_run_recording *recording, pp_error *error)
{
    pp_buffer *bytes = &recording->tape.bytes;
    const size_t size = bytes->size;
    if (bytes->failed) return pp_fail_memory(error);
    bytes->size = 0;
    return size == 0 ||
           (fwrite(bytes->data, 1, size, recording->file) == size &&
            fflush(recording->file) == 0) ||
           fail_to_write(error);
}

bool pp_run_recording_start(pp_run_recording *recording, const pp_run *run, const char *path,
                            pp_error *error)
{
    // A limit on the file's size is then an error with a message.
    (void)signal(SIGXFSZ, SIG_IGN);
    *recording = (pp_run_recording){.run = run, .file = fopen(path, "wb")};
    if (!recording->file) return fail_to_write(error);
    pp_replay_header header =
        pp_replay_header_of(run->world, pp_content_pack(run->level.map, &run->rules, run->arena));
    header.role_count = run->cast.count;
    header.roles = PP_ARENA_NEW(run->arena, const char *, header.role_count);
    if (run->arena->failed) return pp_fail_memory(error);
    for (int32_t n = 0; n < header.role_count; n++) header.roles[n] = run->cast.roles[n].name;
    recording->records_sight = pp_replay_records_sight(&header);
    const pp_recorder_def def = {run->world, pp_tape_sink(&recording->tape), add_roles,
                                 .context = recording};
    recording->recorder = pp_recorder_start(&def, &header, error);
    return recording->recorder && drain(recording, error);
}

bool pp_run_recording_add(pp_run_recording *recording, const pp_events *events, pp_error *error)
{
    if (events->dropped > 0)
        return pp_fail(error, PP_OVER_LIMIT,
                       "a tick has more than the %d events that can be recorded",
                       (int)events->capacity);
    return pp_recorder_add(recording->recorder, &recording->run->input, events, error) &&
           drain(recording, error);
}

bool pp_run_recording_finish(pp_run_recording *recording, bool whole, pp_error *error)
{
    if (recording->recorder) pp_recorder_finish(recording->recorder);
    bool written = !whole || drain(recording, error);
    if (recording->file && fclose(recording->file) != 0 && whole && written)
        written = fail_to_write(error);
    pp_tape_free(&recording->tape);
    return written;
}
