// What a replay starts with: all that is needed to read the rest.
#pragma once

#include "common/base/arena.h"
#include "protocol/message.h"
#include "protocol/replay/buffer.h"

enum {
    /// Raise it for a new sheet, cell, kind of event or reason. An earlier release then says that
    /// it is too old, and not that the file is damaged.
    PP_REPLAY_FORMAT = 1,
    /// A scenario with more units than this does not record who sees whom.
    PP_MAX_SIGHTED_ROLES = 64,
};

typedef struct pp_replay_header {
    int32_t format, simulation;
    /// The release that wrote it.
    char program[32];
    /// Empty for a scenario.
    char match[PP_MAX_MATCH_NAME + 1];
    /// Seconds since 1970; 0 for a scenario, whose file is the same whenever it is made.
    int64_t started;
    uint64_t seed;
    int32_t max_bodies, max_shots;
    /// The names of a scenario's units.
    const char **roles;
    int32_t role_count;
    /// The text of a hosted match's script. Its `data` is NULL if there is none.
    pp_bytes script;
    /// From `pp_content_pack`.
    pp_bytes content;
} pp_replay_header;

static inline bool pp_replay_is_of_a_scenario(const pp_replay_header *header)
{
    return header->match[0] == '\0';
}

static inline bool pp_replay_records_sight(const pp_replay_header *header)
{
    return pp_replay_is_of_a_scenario(header) && header->role_count <= PP_MAX_SIGHTED_ROLES;
}

/// All but the bytes of the content, which are to follow directly.
void pp_replay_header_encode(const pp_replay_header *header, pp_buffer *out);

/// Any bytes are safe. The content and the script are borrowed from `bytes`; roles live in `arena`.
bool pp_replay_header_decode(pp_bytes bytes, pp_arena *arena, pp_replay_header *header,
                             pp_error *error);
