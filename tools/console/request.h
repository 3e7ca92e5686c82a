// One line of commands, typed as words or written as a JSON object.
#pragma once

#include "tools/console/printer.h"

/// What a line of turn-based play holds the next one back for.
typedef enum pp_inquiry {
    PP_INQUIRY_NONE,
    PP_INQUIRY_TURN,
    PP_INQUIRY_REACH,
    PP_INQUIRY_CHANCE,
    PP_INQUIRY_SHOOT,
} pp_inquiry;

typedef struct pp_request {
    /// Its `place` is the unit that the line is about.
    pp_unit_order order;
    /// The line only names a unit, which later lines are then about.
    bool selects;
    /// Not before this long after play began.
    int64_t time_us;
    /// The order is given this many times, this far apart.
    int32_t repeat;
    int64_t every_us;
    /// In 16.16, or 0.
    int64_t reach;
    pp_inquiry inquiry;
    pp_chance_question question;
    bool ready, unready;
    /// Its name is empty unless it is to be sent.
    pp_custom custom;
    /// Before the next line.
    int64_t wait_us;
    bool view, help, quit;
} pp_request;

/// `printer` has a view, and gives the names. `place` is the selected unit. A blank line or a
/// comment asks for nothing.
bool pp_request_parse(char *line, pp_printer *printer, int32_t place, pp_request *request,
                      pp_error *error);
