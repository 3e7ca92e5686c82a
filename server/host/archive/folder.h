// The replays in a folder: naming, listing, locking and deleting them.
//
// Whoever writes a replay holds its lock, so processes may share a folder.
#pragma once

#include "protocol/replay/buffer.h"

/// The time and a random part. Nothing that a client chose is in it.
typedef struct pp_replay_name {
    char text[sizeof "20260131-235959.999-0123456789ab.ppr"];
} pp_replay_name;

typedef struct pp_folder_entry {
    pp_replay_name name;
    int64_t size, modified;
} pp_folder_entry;

/// Makes it and its parents if need be, and proves that it can be written. -1 on failure.
int pp_folder_open(const char *path, pp_error *error);

/// A new name, and the seconds since 1970 that it tells of.
pp_replay_name pp_replay_name_new(int64_t *now);

/// Whether it has the form of such a name, and so cannot lead out of the folder.
bool pp_is_replay_name(const char *name);

/// The regular files with names like those, oldest first. `memory` holds them.
const pp_folder_entry *pp_folder_list(int folder_fd, pp_buffer *memory, size_t *count);

/// Opens and locks. -1 sets errno, to EWOULDBLOCK if the file is being written.
int pp_folder_claim(int folder_fd, const pp_replay_name *name, int flags);

/// Deletes the oldest files until both caps are met; 0 is no cap. Returns how many.
/// It spares those that are being written, or that may soon be resumed.
int64_t pp_folder_prune(int folder_fd, int64_t max_bytes, int64_t max_age_seconds);
