// The archive's thread: it packs what is queued, and keeps every file a run of whole chunks.
#include "server/host/archive/state.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

static const uint64_t prune_interval_ns = UINT64_C(10000000000);

/// Each keeps a descriptor. Beyond this many, the oldest is left for the kernel to write in time.
enum { MAX_UNSYNCED_FILES = 256 };

typedef struct writer {
    pp_archive *archive;
    pp_packer packer;
    pp_buffer packed;
    uint64_t next_prune_ns;
    /// Files that have ended. They are synced while nothing waits to be written, since a sync is
    /// slow and a chunk in the queue would not survive a kill.
    STAILQ_HEAD(, pp_archive_file) unsynced;
    int32_t unsynced_count;
} writer;

/// Returns 0 or an errno. What was written of a chunk that failed is cut off again.
static int append(pp_archive_file *file, pp_bytes bytes)
{
    const pp_archive_def *def = &file->archive->def;
    for (size_t done = 0; done < bytes.size;) {
        const ssize_t put = def->write(def->context, file->fd, bytes.data + done, bytes.size - done,
                                       file->size + (off_t)done);
        const int fault = put < 0 ? errno : EIO;
        if (put > 0)
            done += (size_t)put;
        else if (fault != EINTR)
            return ftruncate(file->fd, file->size) == 0 ? fault : errno;
    }
    file->size += (off_t)bytes.size;
    return 0;
}

/// Makes the file and writes its header, unless an earlier try did.
static int begin(pp_archive_file *file)
{
    if (file->size > 0) return 0;
    if (file->header.size == 0) return ENOMEM;
    if (file->fd < 0)
        file->fd =
            pp_folder_claim(file->archive->folder_fd, &file->name, O_WRONLY | O_CREAT | O_EXCL);
    const int fault = file->fd < 0 ? errno : append(file, pp_buffer_bytes(&file->header));
    if (fault == 0) pp_buffer_free(&file->header);
    return fault;
}

static int store(writer *self, pp_archive_file *file, const pp_chunk *chunk)
{
    if (chunk->kind == PP_CHUNK_HEADER) {
        if (!pp_chunk_pack(&self->packer, chunk, &file->header)) pp_buffer_free(&file->header);
        return begin(file);
    }
    const int fault = begin(file);
    if (fault != 0) return fault;
    self->packed.size = 0;
    self->packed.failed = false;
    if (!pp_chunk_pack(&self->packer, chunk, &self->packed)) return ENOMEM;
    return append(file, pp_buffer_bytes(&self->packed));
}

static void close_file(pp_archive_file *file)
{
    if (file->fd >= 0 && file->size == 0) unlinkat(file->archive->folder_fd, file->name.text, 0);
    if (file->fd >= 0) close(file->fd);
    pp_buffer_free(&file->header);
    free(file);
}

static pp_archive_file *take_unsynced(writer *self)
{
    pp_archive_file *file = STAILQ_FIRST(&self->unsynced);
    STAILQ_REMOVE_HEAD(&self->unsynced, in_unsynced);
    self->unsynced_count--;
    return file;
}

static void end_file(writer *self, pp_archive_file *file)
{
    if (file->size == 0) {
        close_file(file);
        return;
    }
    flock(file->fd, LOCK_UN);
    STAILQ_INSERT_TAIL(&self->unsynced, file, in_unsynced);
    if (++self->unsynced_count > MAX_UNSYNCED_FILES) close_file(take_unsynced(self));
}

/// Returns 0 or an errno. Some file systems cannot sync, which is no fault.
static int sync_descriptor(const pp_archive_def *def, int fd)
{
    return def->sync(def->context, fd) == 0 || errno == EINVAL ? 0 : errno;
}

/// Called with the lock held, and gives it up meanwhile.
static void deliver(writer *self, pp_parcel *parcel)
{
    pp_archive *archive = self->archive;
    pp_archive_file *file = parcel->file;
    const pp_chunk chunk = parcel->chunk;
    const pp_replay_name name = file->name;
    uv_mutex_unlock(&archive->lock);

    const off_t size_before = file->size;
    const bool useless = file->skipping && chunk.kind == PP_CHUNK_TICKS;
    const int fault = useless ? 0 : store(self, file, &chunk);
    const off_t written = file->size - size_before;
    file->skipping = useless || fault != 0;
    if (chunk.kind == PP_CHUNK_END)
        end_file(self, file);
    else
        free(parcel);

    uv_mutex_lock(&archive->lock);
    pp_archive_counters *counters = &archive->counters;
    counters->queued_bytes -= (int64_t)pp_parcel_bytes(&chunk);
    counters->bytes_written += written;
    counters->files_finished += chunk.kind == PP_CHUNK_END && !chunk.suspends && fault == 0;
    if (useless || fault != 0) counters->lost_ticks += chunk.tick_count;
    if (fault != 0)
        pp_archive_note_fault(archive, &counters->write_errors, name.text, strerror(fault));
}

/// The same holds of the lock, here and in the next.
static void sync_oldest(writer *self)
{
    pp_archive *archive = self->archive;
    uv_mutex_unlock(&archive->lock);
    pp_archive_file *file = take_unsynced(self);
    const pp_replay_name name = file->name;
    int fault = sync_descriptor(&archive->def, file->fd);
    if (fault == 0) fault = sync_descriptor(&archive->def, archive->folder_fd);
    close_file(file);
    uv_mutex_lock(&archive->lock);
    if (fault != 0)
        pp_archive_note_fault(archive, &archive->counters.write_errors, name.text, strerror(fault));
}

static void prune(writer *self)
{
    pp_archive *archive = self->archive;
    uv_mutex_unlock(&archive->lock);
    const int64_t deleted =
        pp_folder_prune(archive->folder_fd, archive->def.max_bytes, archive->def.max_age_seconds);
    self->next_prune_ns = uv_hrtime() + prune_interval_ns;
    uv_mutex_lock(&archive->lock);
    archive->counters.files_deleted += deleted;
}

static void wind_up(writer *self)
{
    const uint64_t until_ns = uv_hrtime() + (uint64_t)self->archive->def.closing_sync_ms * 1000000;
    while (self->unsynced_count > 0 && uv_hrtime() < until_ns) sync_oldest(self);
    while (self->unsynced_count > 0) close_file(take_unsynced(self));
    if (self->archive->pruning) prune(self);
}

void pp_archive_write(void *context)
{
    pp_archive *archive = context;
    writer self = {.archive = archive};
    STAILQ_INIT(&self.unsynced);
    uv_mutex_lock(&archive->lock);
    while (archive->first || !archive->closing) {
        pp_parcel *parcel = archive->first;
        if (archive->pruning && uv_hrtime() >= self.next_prune_ns) {
            prune(&self);
        } else if (parcel) {
            archive->first = parcel->next;
            deliver(&self, parcel);
        } else if (self.unsynced_count > 0) {
            sync_oldest(&self);
        } else {
            uv_cond_timedwait(&archive->wake, &archive->lock, prune_interval_ns);
        }
    }
    wind_up(&self);
    uv_mutex_unlock(&archive->lock);
    pp_packer_free(&self.packer);
    pp_buffer_free(&self.packed);
}
