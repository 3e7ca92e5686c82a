// The folder that matches are recorded in. One thread of its own compresses and writes, so no tick
// waits for a disk; any number of shards may use it at once.
#pragma once

#include "server/core/core.h"

#include <sys/types.h>

typedef struct pp_archive pp_archive;

/// Start from `pp_default_archive_def`.
typedef struct pp_archive_def {
    /// Made if it is missing. Borrowed.
    const char *folder;
    /// The oldest replays that nobody is writing are deleted beyond either; 0 is no cap.
    int64_t max_bytes, max_age_seconds;
    /// Chunks are dropped while this much waits for the disk.
    size_t max_queued_bytes;
    /// How long closing may go on syncing files, once all are written.
    int32_t closing_sync_ms;
    /// As `pwrite` and `fsync`, which they are unless a test stands in for the disk.
    ssize_t (*write)(void *context, int fd, const void *bytes, size_t size, off_t offset);
    int (*sync)(void *context, int fd);
    void *context;
} pp_archive_def;

/// Since it was opened, but for `queued_bytes`.
typedef struct pp_archive_counters {
    int64_t files_started, files_finished, files_deleted, bytes_written, queued_bytes;
    /// Writes and syncs that the disk refused, and chunks that found the queue full.
    int64_t write_errors, overflows;
    int64_t lost_ticks, unrecorded_matches;
} pp_archive_counters;

pp_archive_def pp_default_archive_def(void);

/// NULL, with the path and the user id, if the folder cannot be written.
pp_archive *pp_archive_open(const pp_archive_def *def, pp_error *error);

/// Destroy the cores first. Writes what is queued, and logs any faults. `archive` may be NULL.
void pp_archive_close(pp_archive *archive, const pp_log *log);

pp_replay_store pp_archive_store(pp_archive *archive);

/// Gives `core` each unfinished match that no other process is writing, and logs what it did.
void pp_archive_resume(pp_archive *archive, pp_core *core, int64_t now_us, const pp_log *log);

/// The caps apply from here on. Resume first, or an unfinished match may be deleted.
void pp_archive_start_pruning(pp_archive *archive);

/// Call each turn: logs new faults, at most every ten seconds. `archive` may be NULL.
void pp_archive_report(pp_archive *archive, const pp_log *log);

pp_archive_counters pp_archive_count(pp_archive *archive);
