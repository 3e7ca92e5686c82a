// A line of turn-based play that holds the next one back: for the player's turn, or for an answer.
#pragma once

#include "tools/console/request.h"

/// Zero it for each line.
typedef struct pp_inquirer {
    /// The id of the question, once it is asked.
    int32_t question;
    int64_t asked_us;
    /// When it is over: an order to give, if this has parts, and whether an answer never came.
    pp_unit_order shot;
    bool unanswered;
} pp_inquirer;

/// Call it once earlier orders have reached the server, until it returns true.
bool pp_inquire(pp_inquirer *inquirer, const pp_request *request, pp_printer *printer,
                int64_t now_us);

bool pp_view_is_playing_out(const pp_view *view);
