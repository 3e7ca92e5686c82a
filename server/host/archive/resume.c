// Finds the unfinished replays of a folder, and has a core carry them on.
#include "server/core/control.h"
#include "server/host/archive/state.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

typedef struct rescue {
    pp_archive *archive;
    pp_core *core;
    int64_t now_us;
    const pp_log *log;
    const pp_replay_name *name;
    /// -1 once a sink owns it.
    int fd;
} rescue;

/// Only part of a chunk is ever cut off.
static pp_chunk_sink reopen(rescue *self, const pp_replay *replay)
{
    const off_t size = (off_t)replay->chunk_offset;
    if (ftruncate(self->fd, size) != 0) return (pp_chunk_sink){0};
    const pp_chunk_sink sink = pp_archive_sink(self->archive, self->name, self->fd, size);
    if (sink.take) self->fd = -1;
    return sink;
}

/// Or it would come back at some later start, long after its players had moved on.
static bool retire(rescue *self, pp_replay *replay, pp_error *error)
{
    pp_replay_seek(replay, UINT32_MAX);
    const pp_chunk_sink sink =
        replay->last_step == PP_REPLAY_UNFINISHED ? reopen(self, replay) : (pp_chunk_sink){0};
    if (sink.take) sink.take(sink.context, &(pp_chunk){PP_CHUNK_END, .tick = replay->frame.ticks});
    return pp_fail(error, PP_INVALID, "a later replay has a match of the same name");
}

static bool carry_on(rescue *self, pp_replay *replay, pp_error *error)
{
    const char *match = replay->header.match;
    if (!pp_core_hosts(self->core, match)) return true;
    if (pp_core_world(self->core, match)) return retire(self, replay, error);
    if (!pp_core_resume(self->core, self->now_us, replay, error)) return false;
    const pp_chunk_sink sink = reopen(self, replay);
    pp_core_record_on(self->core, match, sink);
    const pp_frame *frame = &replay->frame;
    pp_log_write(self->log, sink.take ? PP_LOG_INFO : PP_LOG_WARNING, "match_resume",
                 PP_LOG_FIELDS(PP_LOG_TEXT("match", match), PP_LOG_TEXT("file", self->name->text),
                               PP_LOG_NUMBER("ticks", frame->ticks),
                               PP_LOG_NUMBER("players", frame->seats.count)),
                 "[%s] resumed from %s after %u ticks, with places kept for %d players%s", match,
                 self->name->text, (unsigned)frame->ticks, (int)frame->seats.count,
                 sink.take ? "" : "; the rest of it cannot be recorded");
    return true;
}

static bool resume_file(rescue *self, pp_error *error)
{
    pp_replay_source source;
    if (!pp_replay_in_file(self->fd, &source, error)) return false;
    if (pp_replay_seems_finished(&source)) return true;
    pp_replay replay;
    const bool resumed = pp_replay_open(&replay, source, error) && carry_on(self, &replay, error);
    pp_replay_close(&replay);
    return resumed;
}

static void try_file(rescue *self)
{
    pp_error error;
    self->fd = pp_folder_claim(self->archive->folder_fd, self->name, O_RDWR);
    const bool fine =
        self->fd >= 0 ? resume_file(self, &error)
                      : errno == EWOULDBLOCK || pp_fail(&error, PP_SYSTEM, "%s", strerror(errno));
    if (self->fd >= 0) close(self->fd);
    if (fine) return;
    pp_log_write(
        self->log, PP_LOG_WARNING, "resume_refusal",
        PP_LOG_FIELDS(PP_LOG_TEXT("file", self->name->text), PP_LOG_TEXT("reason", error.message)),
        "cannot resume %s/%s: %s", self->archive->def.folder, self->name->text, error.message);
}

void pp_archive_resume(pp_archive *archive, pp_core *core, int64_t now_us, const pp_log *log)
{
    pp_buffer memory = {0};
    size_t count;
    const pp_folder_entry *entries = pp_folder_list(archive->folder_fd, &memory, &count);
    while (count > 0) try_file(&(rescue){archive, core, now_us, log, &entries[--count].name, -1});
    pp_buffer_free(&memory);
}
