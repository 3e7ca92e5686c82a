#include "protocol/replay/compare.h"

#include "protocol/replay/sheets.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct words {
    char text[64];
} words;

typedef struct comparison {
    const pp_frame *frames[2];
    const char *sources[2];
    pp_difference *difference;
} comparison;

static words show_cell(pp_cell_domain domain, uint32_t cell)
{
    words shown;
    if (domain == PP_IS_EVENT_KIND)
        snprintf(shown.text, sizeof shown.text, "%s", pp_event_name((pp_event_kind)cell));
    else if (domain == PP_IS_ANGLE)
        snprintf(shown.text, sizeof shown.text, "%.8f", cell * (360 / 4294967296.0));
    else if (domain == PP_IS_FIXED || (domain >= PP_IS_X && domain <= PP_IS_SPEED))
        snprintf(shown.text, sizeof shown.text, "%.5f", (int32_t)cell / (double)PP_ONE);
    else
        snprintf(shown.text, sizeof shown.text, "%" PRId64,
                 domain == PP_IS_UINT ? (int64_t)cell : (int64_t)(int32_t)cell);
    return shown;
}

static words name_row(pp_sheet sheet, const uint32_t *row, int32_t index)
{
    words name;
    const uint32_t number = sheet == PP_SHEET_BODIES    ? ((const pp_body_row *)row)->id
                            : sheet == PP_SHEET_RULINGS ? (uint32_t)index
                                                        : row[0];
    if (sheet == PP_SHEET_EVENTS)
        snprintf(name.text, sizeof name.text, "the %s event of body %" PRIu32,
                 pp_event_name((pp_event_kind)row[0]), ((const pp_event_row *)row)->unit);
    else if (sheet == PP_SHEET_MATCH)
        snprintf(name.text, sizeof name.text, "the match");
    else
        snprintf(name.text, sizeof name.text, "%s %" PRIu32,
                 sheet == PP_SHEET_ORDERS ? "the order for body" : pp_sheets[sheet].name, number);
    return name;
}

static void tell_of_row(const comparison *pair, pp_sheet sheet, int32_t index, int side)
{
    const uint32_t *row = pp_frame_row(pair->frames[side], sheet, index);
    snprintf(pair->difference->text, sizeof pair->difference->text, "%s is in %s and not in %s",
             name_row(sheet, row, index).text, pair->sources[side], pair->sources[!side]);
}

/// A position says more to a reader than the step that led to it, so it is preferred.
static int32_t telling_column(const pp_sheet_layout *layout, const uint32_t *a, const uint32_t *b)
{
    for (int32_t n = 0; n < layout->width; n++)
        if (layout->columns[n].follows && a[n] != b[n]) return n;
    int32_t first = 0;
    while (a[first] == b[first]) first++;
    return first;
}

static void tell_of_cells(const comparison *pair, pp_sheet sheet, int32_t index)
{
    const uint32_t *a = pp_frame_row(pair->frames[0], sheet, index);
    const uint32_t *b = pp_frame_row(pair->frames[1], sheet, index);
    if (pp_sheets[sheet].leads == 0 && a[0] != b[0]) {
        tell_of_row(pair, sheet, index, b[0] < a[0]);
        return;
    }
    const int32_t n = telling_column(&pp_sheets[sheet], a, b);
    const pp_sheet_column *column = &pp_sheets[sheet].columns[n];
    snprintf(pair->difference->text, sizeof pair->difference->text,
             "%s: %s is %s in %s and %s in %s", name_row(sheet, a, index).text, column->name,
             show_cell(column->domain, a[n]).text, pair->sources[0],
             show_cell(column->domain, b[n]).text, pair->sources[1]);
}

static bool sheets_differ(const comparison *pair, pp_sheet sheet)
{
    const pp_frame *a = pair->frames[0], *b = pair->frames[1];
    const int32_t shared = pp_min(a->sheets[sheet].count, b->sheets[sheet].count);
    for (int32_t n = 0; n < shared; n++) {
        if (!memcmp(pp_frame_row(a, sheet, n), pp_frame_row(b, sheet, n), pp_row_bytes(sheet)))
            continue;
        tell_of_cells(pair, sheet, n);
        return true;
    }
    if (a->sheets[sheet].count == b->sheets[sheet].count) return false;
    tell_of_row(pair, sheet, shared, b->sheets[sheet].count > shared);
    return true;
}

bool pp_frames_differ(const pp_frame *a, const char *a_is, const pp_frame *b, const char *b_is,
                      pp_sheet end, pp_difference *difference)
{
    const comparison pair = {{a, b}, {a_is, b_is}, difference};
    difference->shows = true;
    for (pp_sheet sheet = 0; sheet < end; sheet++)
        if (sheets_differ(&pair, sheet)) return true;
    difference->shows = false;
    if (a->hash == b->hash) return false;
    snprintf(difference->text, sizeof difference->text,
             "the hash is %016" PRIx64 " in %s and %016" PRIx64 " in %s; the cause is in state "
             "that a replay does not show, such as the seed, a cooldown or a path",
             a->hash, a_is, b->hash, b_is);
    return true;
}
