// What an archive holds. Private to this folder.
#pragma once

#include "server/host/archive/archive.h"
#include "server/host/archive/folder.h"

#include <stdatomic.h>
#include <sys/queue.h>
#include <uv.h>

/// A chunk on its way to the writer. Its bytes follow it in memory.
typedef struct pp_parcel {
    struct pp_parcel *next;
    struct pp_archive_file *file;
    pp_chunk chunk;
} pp_parcel;

typedef struct pp_archive_file {
    pp_archive *archive;
    pp_replay_name name;
    /// The shard's: the queue refused a chunk, and no keyframe has got in since.
    bool dropping;
    /// Always at hand, so that the file is closed whatever else is dropped.
    pp_parcel end;

    // The rest is the writer's.
    /// -1 until the file is made.
    int fd;
    /// Of its whole chunks.
    off_t size;
    /// The packed header, until it is written.
    pp_buffer header;
    /// The disk refused a chunk, and has taken no keyframe since.
    bool skipping;
    STAILQ_ENTRY(pp_archive_file) in_unsynced;
} pp_archive_file;

struct pp_archive {
    pp_archive_def def;
    int folder_fd;
    uv_thread_t writer;
    atomic_bool has_news;

    /// Guards the rest, and is never held while the disk is used.
    uv_mutex_t lock;
    uv_cond_t wake;
    pp_parcel *first, *last;
    bool closing, pruning;
    pp_archive_counters counters;
    pp_error last_fault;
    uint64_t next_report_ns;
};

/// The writer's thread, until the archive is closing and the queue is empty.
void pp_archive_write(void *context);

/// Counts a loss under `*counter`, and keeps the reason for the log. Hold the lock.
void pp_archive_note_fault(pp_archive *archive, int64_t *counter, const char *file,
                           const char *reason);

/// A sink that goes on with a locked file after `size` bytes, and owns `fd` unless it declines.
pp_chunk_sink pp_archive_sink(pp_archive *archive, const pp_replay_name *name, int fd, off_t size);

static inline size_t pp_parcel_bytes(const pp_chunk *chunk)
{
    return sizeof(pp_parcel) + pp_chunk_size(chunk);
}
