// Between the model's rulings, orders and events, and their rows.
#pragma once

#include "protocol/replay/frame.h"

typedef struct pp_player_name {
    char text[PP_MAX_PLAYER_NAME + 1];
} pp_player_name;

void pp_name_to_cells(const char *name, uint32_t cells[PP_NAME_CELLS]);

/// Terminated, whatever the cells hold.
pp_player_name pp_name_of_cells(const uint32_t cells[PP_NAME_CELLS]);

/// Orders that ask for nothing are left out.
void pp_frame_add_input(pp_frame *frame, const pp_input *input);
void pp_frame_add_events(pp_frame *frame, const pp_events *events);

pp_ruling pp_ruling_of_row(const pp_ruling_row *row);
pp_order pp_order_of_row(const pp_order_row *row);
pp_event pp_event_of_row(const pp_event_row *row, uint32_t tick);

void pp_frame_add_published(pp_frame *frame, const pp_published *published);

/// What the frame has published, in `room`. False, with no entries, if its rows are not sound.
bool pp_frame_published(const pp_frame *frame, char room[PP_MAX_PUBLISHED_BYTES],
                        pp_published *published);
