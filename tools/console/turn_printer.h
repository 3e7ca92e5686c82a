// The lines of turn-based play.
#pragma once

#include "client/advice.h"
#include "tools/console/printer.h"

/// Adds `turn`, `points` and `ready` to the line of a view, if it has turns.
void pp_print_turn_fields(pp_printer *printer);

/// Each prints a refusal if the server gave a reason and no answer.
void pp_print_reach_answer(pp_printer *printer, int32_t body, const pp_reach_answer *answer);
void pp_print_chance(pp_printer *printer, int32_t body, const pp_chance_question *question,
                     const pp_chance_answer *answer);
