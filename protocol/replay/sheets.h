// The columns of each sheet, which drive coding, checking and comparing alike.
#pragma once

#include "protocol/replay/frame.h"

/// What a cell means, and so what it may hold. An `_OR_NONE` may also be PP_NONE.
typedef enum pp_cell_domain {
    PP_IS_INT,
    PP_IS_UINT,
    PP_IS_ANGLE,
    PP_IS_FIXED,
    PP_IS_FLAG,
    PP_IS_COUNT,
    PP_IS_POINTS,
    PP_IS_STRENGTH,
    PP_IS_X,
    PP_IS_Y,
    PP_IS_HEIGHT,
    PP_IS_LENGTH,
    PP_IS_SPEED,
    PP_IS_SLOT,
    PP_IS_TYPE,
    PP_IS_ROLE,
    PP_IS_TEAM,
    PP_IS_TEAM_OR_NONE,
    PP_IS_PLAYER,
    PP_IS_PLAYER_OR_NONE,
    PP_IS_WEAPON,
    PP_IS_WEAPON_OR_NONE,
    PP_IS_WALL,
    PP_IS_WALL_OR_NONE,
    PP_IS_EVENT_KIND,
    PP_IS_REFUSAL,
    PP_IS_TURN_PHASE,
    PP_CELL_DOMAIN_COUNT,
} pp_cell_domain;

typedef struct pp_sheet_column {
    const char *name;
    pp_cell_domain domain;
    /// If not 0, the earlier column whose miss is added to this one's forecast.
    int32_t follows;
} pp_sheet_column;

typedef struct pp_sheet_layout {
    /// Of one row, such as "body".
    const char *name;
    const pp_sheet_column *columns;
    int32_t width;
    /// For a list, how many first cells are always written; 0 for a sheet that is in order.
    int32_t leads;
} pp_sheet_layout;

extern const pp_sheet_layout pp_sheets[PP_SHEET_COUNT];

static inline size_t pp_row_bytes(pp_sheet sheet)
{
    return (size_t)pp_sheets[sheet].width * sizeof(uint32_t);
}

static inline uint32_t *pp_frame_row(const pp_frame *frame, pp_sheet sheet, int32_t index)
{
    return frame->sheets[sheet].rows + (size_t)index * (size_t)pp_sheets[sheet].width;
}
