// What a session receives, as JSON Lines. Each function adds one line to `json`.
#pragma once

#include "client/session.h"
#include "common/base/json_writer.h"
#include "tools/console/names.h"

/// Start with `session` set and the rest zero.
typedef struct pp_printer {
    pp_session *session;
    pp_json json;
    pp_body_names names;
    pp_published printed;
    char printed_bytes[PP_MAX_PUBLISHED_BYTES];
    /// These two are of the latest view, and are renewed by `pp_printer_refresh`.
    const pp_level *level;
    const pp_view *view;
} pp_printer;

/// Call it after each poll. False while there is no view, and then only the last two may be used.
bool pp_printer_refresh(pp_printer *printer);

/// The living body at a place of the player's squad, or NULL.
const pp_view_body *pp_printer_unit(const pp_printer *printer, int32_t place);

void pp_print_welcome(pp_printer *printer);
void pp_print_event(pp_printer *printer, const pp_view_event *event);
void pp_print_view(pp_printer *printer);
/// A line for each change since the last call.
void pp_print_published(pp_printer *printer);
void pp_print_reach(pp_printer *printer, int32_t body, const pp_reached_tile *tiles, int32_t count);

void pp_print_notice(pp_printer *printer, const char *code, const char *text);
void pp_print_goodbye(pp_printer *printer, const pp_goodbye *goodbye);
