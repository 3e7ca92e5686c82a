// Where a replay's bytes come from.
#pragma once

#include "protocol/reader.h"

/// Borrows what it reads from. Reading moves no position, so sources may share it.
typedef struct pp_replay_source {
    /// Fills all of `bytes`, or fails and sets errno.
    bool (*read)(const struct pp_replay_source *source, uint64_t offset, void *bytes, size_t size);
    uint64_t size;
    const uint8_t *data;
    int fd;
} pp_replay_source;

pp_replay_source pp_replay_in_memory(pp_bytes bytes);

/// As long as the file is now. It must be a regular one.
bool pp_replay_in_file(int fd, pp_replay_source *source, pp_error *error);
