#include "protocol/replay/rows.h"

#include <string.h>

/// The members that have the same name in a row as in the model.
#define RULING_MEMBERS(from) \
    .kind = (from)->kind, .body = (from)->body, .player = (from)->player, .team = (from)->team, \
    .type = (from)->type, .points = (from)->points, .at = (from)->at, .aim = (from)->aim, \
    .push = (from)->push, .bot = (from)->bot, .wall = (from)->wall, .open = (from)->open

#define EVENT_MEMBERS(from) \
    .kind = (from)->kind, .shot = (from)->shot, .unit = (from)->unit, .at = (from)->at, \
    .heading = (from)->heading, .wall = (from)->wall, .velocity = (from)->velocity, \
    .speed = (from)->speed, .target = (from)->target, .damage = (from)->damage, \
    .weapon = (from)->weapon, .rewind_ticks = (from)->rewind_ticks, .roll = (from)->roll, \
    .stopped = (from)->stopped, .zone = (from)->zone, .distance = (from)->distance, \
    .killer = (from)->killer, .player = (from)->player, .team = (from)->team, \
    .steps = (from)->steps, .points = (from)->points, .round = (from)->round, \
    .reason = (from)->reason, .open = (from)->open

void pp_name_to_cells(const char *name, uint32_t cells[PP_NAME_CELLS])
{
    memset(cells, 0, PP_NAME_CELLS * sizeof *cells);
    for (int n = 0; n < PP_MAX_PLAYER_NAME && name[n]; n++)
        cells[n / 4] |= (uint32_t)(unsigned char)name[n] << n % 4 * 8;
}

pp_player_name pp_name_of_cells(const uint32_t cells[PP_NAME_CELLS])
{
    pp_player_name name = {{0}};
    for (int n = 0; n < PP_MAX_PLAYER_NAME; n++) name.text[n] = (char)(cells[n / 4] >> n % 4 * 8);
    return name;
}

static pp_order_row row_of_order(const pp_order *order)
{
    pp_order_row row = {.body = order->body, .parts = order->parts};
    if (order->parts & PP_ORDER_MOVE) row.move = order->move;
    if (order->parts & PP_ORDER_AIM) row.aim = order->aim;
    if (order->parts & PP_ORDER_PITCH) row.pitch = order->pitch;
    if (order->parts & PP_ORDER_FIRE) {
        row.weapon = order->weapon;
        row.rewind_ticks = order->rewind_ticks;
    }
    if (order->parts & PP_ORDER_GOTO) {
        row.goal_i = order->goal_i;
        row.goal_j = order->goal_j;
    }
    if (order->parts & PP_ORDER_GOTO_Z) row.goal_z = order->goal_z;
    if (order->parts & PP_ORDER_OVERWATCH) row.watch_weapon = order->watch_weapon;
    return row;
}

void pp_frame_add_input(pp_frame *frame, const pp_input *input)
{
    for (int32_t n = 0; n < input->ruling_count; n++) {
        const pp_ruling *ruling = &input->rulings[n];
        pp_ruling_row row = {RULING_MEMBERS(ruling), .place = ruling->squad_place};
        pp_name_to_cells(ruling->name, row.name);
        pp_frame_add(frame, PP_SHEET_RULINGS, &row);
    }
    for (int32_t n = 0; n < input->order_count; n++) {
        const pp_order_row row = row_of_order(&input->orders[n]);
        if (row.parts & ~(uint32_t)PP_ORDER_HELD) pp_frame_add(frame, PP_SHEET_ORDERS, &row);
    }
}

void pp_frame_add_events(pp_frame *frame, const pp_events *events)
{
    for (int32_t n = 0; n < events->count; n++)
        pp_frame_add(frame, PP_SHEET_EVENTS, &(pp_event_row){EVENT_MEMBERS(&events->items[n])});
}

pp_ruling pp_ruling_of_row(const pp_ruling_row *row)
{
    pp_ruling ruling = {RULING_MEMBERS(row), .squad_place = row->place};
    memcpy(ruling.name, pp_name_of_cells(row->name).text, sizeof ruling.name);
    return ruling;
}

pp_order pp_order_of_row(const pp_order_row *row)
{
    return (pp_order){row->body,   row->parts,  row->move,         row->aim,
                      row->pitch,  row->weapon, row->rewind_ticks, row->goal_i,
                      row->goal_j, row->goal_z, row->watch_weapon};
}

pp_event pp_event_of_row(const pp_event_row *row, uint32_t tick)
{
    return (pp_event){EVENT_MEMBERS(row), .tick = tick};
}

enum { PUBLISHED_ROW_BYTES = PP_PUBLISHED_CELLS * 4 };

void pp_frame_add_published(pp_frame *frame, const pp_published *published)
{
    for (int32_t start = 0; start < published->size; start += PUBLISHED_ROW_BYTES) {
        pp_published_row row = {
            start / PUBLISHED_ROW_BYTES, pp_min(published->size - start, PUBLISHED_ROW_BYTES), {0}};
        for (int32_t n = 0; n < row.size; n++)
            row.bytes[n / 4] |= (uint32_t)(unsigned char)published->bytes[start + n] << n % 4 * 8;
        pp_frame_add(frame, PP_SHEET_PUBLISHED, &row);
    }
}

bool pp_frame_published(const pp_frame *frame, char room[PP_MAX_PUBLISHED_BYTES],
                        pp_published *published)
{
    *published = (pp_published){.bytes = room};
    int32_t size = 0;
    for (int32_t index = 0; index < frame->published.count; index++) {
        const pp_published_row *row = &frame->published.rows[index];
        if (row->size > pp_min(PUBLISHED_ROW_BYTES, PP_MAX_PUBLISHED_BYTES - size)) return false;
        for (int32_t n = 0; n < row->size; n++)
            room[size++] = (char)(row->bytes[n / 4] >> n % 4 * 8);
    }
    if (!pp_published_is_sound(&(pp_published){room, size, 0})) return false;
    published->size = size;
    return true;
}
