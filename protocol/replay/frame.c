#include "protocol/replay/sheets.h"

#include <stdlib.h>
#include <string.h>

void pp_frame_free(pp_frame *frame)
{
    for (int sheet = 0; sheet < PP_SHEET_COUNT; sheet++) free(frame->sheets[sheet].rows);
    *frame = (pp_frame){0};
}

void pp_frame_clear(pp_frame *frame)
{
    for (int sheet = 0; sheet < PP_SHEET_COUNT; sheet++) frame->sheets[sheet].count = 0;
}

static bool reserve(pp_frame *frame, pp_sheet sheet, int32_t count)
{
    if (count <= frame->sheets[sheet].capacity) return true;
    const int32_t capacity = count + count / 4 + 1;
    uint32_t *rows = realloc(frame->sheets[sheet].rows, (size_t)capacity * pp_row_bytes(sheet));
    frame->failed |= !rows;
    if (!rows) return false;
    frame->sheets[sheet].rows = rows;
    frame->sheets[sheet].capacity = capacity;
    return true;
}

void pp_frame_append(pp_frame *frame, pp_sheet sheet, const void *rows, int32_t count)
{
    const int32_t end = frame->sheets[sheet].count;
    if (count == 0 || !reserve(frame, sheet, end + count)) return;
    memcpy(pp_frame_row(frame, sheet, end), rows, (size_t)count * pp_row_bytes(sheet));
    frame->sheets[sheet].count += count;
}

void *pp_frame_find(const pp_frame *frame, pp_sheet sheet, uint32_t key)
{
    for (int32_t low = 0, high = frame->sheets[sheet].count; low < high;) {
        const int32_t middle = (low + high) / 2;
        uint32_t *row = pp_frame_row(frame, sheet, middle);
        if (row[0] == key) return row;
        if (row[0] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

pp_body_row *pp_frame_body(const pp_frame *frame, pp_id id)
{
    pp_body_row *body = pp_frame_find(frame, PP_SHEET_BODIES, (uint32_t)pp_id_slot(id));
    return body && body->id == id ? body : NULL;
}

int32_t pp_frame_score(const pp_frame *frame, int32_t team)
{
    const pp_score_row *row = pp_frame_find(frame, PP_SHEET_SCORES, (uint32_t)team);
    return row ? row->points : 0;
}
