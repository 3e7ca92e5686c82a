// Carries out the lines of the console's input, each in its time.
#pragma once

#include "tools/console/inquiry.h"
#include "tools/console/lines.h"

typedef struct pp_standing_order {
    pp_unit_order order;
    int32_t left;
    int64_t due_us, every_us;
} pp_standing_order;

enum { PP_MOST_STANDING_ORDERS = 64 };

/// Start with `lines` set and the rest zero.
typedef struct pp_dispatcher {
    pp_lines lines;
    /// The selected unit.
    int32_t place;
    int64_t start_us, resume_us, ordered_us;
    /// A line that has been read and is not due yet.
    pp_request next;
    bool has_next;
    /// Orders that are yet to be given, or given again.
    pp_standing_order orders[PP_MOST_STANDING_ORDERS];
    int32_t order_count;
    /// By place: the parts ordered since the session's last tick, which a second order would undo.
    uint32_t busy[PP_MAX_SQUAD];
    /// The inquiry of `next` is not over.
    bool inquiring;
    pp_inquirer inquirer;
    bool ended, quit;
} pp_dispatcher;

/// Call it while `printer` has a view. Faults in the input go to standard error.
void pp_dispatcher_run(pp_dispatcher *dispatcher, pp_printer *printer, int64_t now_us);

/// Whether all that was asked has been done, and has had time to show.
bool pp_dispatcher_is_settled(const pp_dispatcher *dispatcher, const pp_session *session,
                              int64_t now_us);
