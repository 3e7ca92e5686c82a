// An archive's life, and its faults.
#include "server/host/archive/state.h"
#include "server/host/loops.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

static const uint64_t report_interval_ns = UINT64_C(10000000000);

static ssize_t write_to_disk(void *context, int fd, const void *bytes, size_t size, off_t offset)
{
    (void)context;
    return pwrite(fd, bytes, size, offset);
}

static int sync_to_disk(void *context, int fd)
{
    (void)context;
    return fsync(fd);
}

pp_archive_def pp_default_archive_def(void)
{
    return (pp_archive_def){.max_queued_bytes = 32 * 1024 * 1024,
                            .closing_sync_ms = 2000,
                            .write = write_to_disk,
                            .sync = sync_to_disk};
}

static bool start_writer(pp_archive *archive)
{
    if (uv_mutex_init(&archive->lock) != 0) return false;
    if (uv_cond_init(&archive->wake) == 0) {
        if (pp_thread_start(&archive->writer, pp_archive_write, archive) == 0) return true;
        uv_cond_destroy(&archive->wake);
    }
    uv_mutex_destroy(&archive->lock);
    return false;
}

pp_archive *pp_archive_open(const pp_archive_def *def, pp_error *error)
{
    const int folder_fd = pp_folder_open(def->folder, error);
    if (folder_fd < 0) return NULL;
    pp_archive *archive = malloc(sizeof *archive);
    if (archive) *archive = (pp_archive){.def = *def, .folder_fd = folder_fd};
    if (archive && start_writer(archive)) return archive;
    pp_fail(error, PP_SYSTEM, "cannot start a thread to write replays");
    close(folder_fd);
    free(archive);
    return NULL;
}

void pp_archive_close(pp_archive *archive, const pp_log *log)
{
    if (!archive) return;
    uv_mutex_lock(&archive->lock);
    archive->closing = true;
    archive->next_report_ns = 0;
    uv_cond_signal(&archive->wake);
    uv_mutex_unlock(&archive->lock);
    uv_thread_join(&archive->writer);
    pp_archive_report(archive, log);
    uv_cond_destroy(&archive->wake);
    uv_mutex_destroy(&archive->lock);
    close(archive->folder_fd);
    free(archive);
}

void pp_archive_start_pruning(pp_archive *archive)
{
    uv_mutex_lock(&archive->lock);
    archive->pruning = archive->def.max_bytes > 0 || archive->def.max_age_seconds > 0;
    uv_cond_signal(&archive->wake);
    uv_mutex_unlock(&archive->lock);
}

pp_archive_counters pp_archive_count(pp_archive *archive)
{
    uv_mutex_lock(&archive->lock);
    const pp_archive_counters counters = archive->counters;
    uv_mutex_unlock(&archive->lock);
    return counters;
}

void pp_archive_note_fault(pp_archive *archive, int64_t *counter, const char *file,
                           const char *reason)
{
    ++*counter;
    pp_fail(&archive->last_fault, PP_SYSTEM, "%s: %s", file, reason);
    archive->has_news = true;
}

void pp_archive_report(pp_archive *archive, const pp_log *log)
{
    if (!archive || !archive->has_news) return;
    const uint64_t now_ns = uv_hrtime();
    uv_mutex_lock(&archive->lock);
    const bool due = now_ns >= archive->next_report_ns;
    const pp_error fault = archive->last_fault;
    const pp_archive_counters counters = archive->counters;
    if (due) archive->next_report_ns = now_ns + report_interval_ns;
    if (due) archive->has_news = false;
    uv_mutex_unlock(&archive->lock);
    if (!due) return;
    pp_log_write(log, PP_LOG_WARNING, "replay_fault",
                 PP_LOG_FIELDS(PP_LOG_TEXT("reason", fault.message),
                               PP_LOG_NUMBER("write_errors", counters.write_errors),
                               PP_LOG_NUMBER("overflows", counters.overflows),
                               PP_LOG_NUMBER("lost_ticks", counters.lost_ticks),
                               PP_LOG_NUMBER("unrecorded_matches", counters.unrecorded_matches)),
                 "cannot record to %s/%s; play goes on, and replays have lost %" PRId64
                 " ticks so far",
                 archive->def.folder, fault.message, counters.lost_ticks);
}
