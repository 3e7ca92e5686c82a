// Holds a decoded frame to what its map and rules allow, so that nothing after need check.
#pragma once

#include "common/model/map.h"
#include "protocol/replay/header.h"
#include "protocol/replay/sheets.h"

enum { PP_HIGHEST_POINT = 32000 * PP_ONE };

typedef struct pp_frame_limits {
    /// Of each cell: its least value, and how many values it may have.
    uint32_t low[PP_SHEET_COUNT][PP_MAX_COLUMNS];
    uint64_t choices[PP_SHEET_COUNT][PP_MAX_COLUMNS];
    int32_t max_bodies, max_shots, role_count;
    const pp_rules *rules;
} pp_frame_limits;

/// Borrows `rules`.
void pp_frame_limits_set(pp_frame_limits *limits, const pp_replay_header *header, const pp_map *map,
                         const pp_rules *rules);

bool pp_frame_check(const pp_frame *frame, const pp_frame_limits *limits, pp_error *error);
