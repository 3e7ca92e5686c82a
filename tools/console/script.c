#include "tools/console/script.h"

#include "client/advice.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    /// Keeps the link served while a long file is read.
    LINES_PER_TURN = 256,
    MOST_REACHED_TILES = 65536,
    SETTLE_US = 400000,
};

static void complain(const pp_script *script, const char *message)
{
    fprintf(stderr, "line %" PRId64 ": %s\n", script->lines.number, message);
}

static void show_reach(const pp_script *script, pp_printer *printer, const pp_request *request)
{
    const pp_view_body *unit = pp_printer_unit(printer, request->order.place);
    const int32_t body = unit ? unit->id : 0;
    pp_reached_tile *tiles = malloc(MOST_REACHED_TILES * sizeof *tiles);
    const int32_t count =
        tiles ? pp_session_reach(printer->session, body, request->reach, tiles, MOST_REACHED_TILES)
              : -1;
    if (count >= 0) pp_print_reach(printer, body, tiles, count);
    if (count < 0) complain(script, body ? "out of memory" : "the unit is not alive");
    if (count == MOST_REACHED_TILES) complain(script, "only the 65536 cheapest tiles are listed");
    free(tiles);
}

static bool give(pp_script *script, pp_session *session, const pp_unit_order *order, int64_t now_us)
{
    const uint32_t walking = PP_ORDER_MOVE | PP_ORDER_GOTO;
    const uint32_t parts = order->parts | (order->parts & walking ? walking : 0);
    // In turns the sequence matters, and one tick's orders go by place.
    for (int32_t place = 0; pp_session_view(session)->turn.count > 0 && place < PP_MAX_SQUAD;
         place++)
        if (script->busy[place]) return false;
    // A later aim would also turn a shot that has not left yet.
    if (script->busy[order->place] & (parts | PP_ORDER_TAPS)) return false;
    if (!pp_session_order(session, order)) return false;
    script->busy[order->place] |= parts;
    script->ordered_us = now_us;
    return true;
}

/// Returns whether every order that is due has been given.
static bool give_due_orders(pp_script *script, pp_session *session, int64_t now_us)
{
    bool given = true;
    int32_t kept = 0;
    for (int32_t n = 0; n < script->order_count; n++) {
        pp_standing_order *standing = &script->orders[n];
        if (standing->due_us <= now_us && give(script, session, &standing->order, now_us)) {
            standing->left--;
            standing->due_us += standing->every_us;
        } else if (standing->due_us <= now_us) {
            given = false;
        }
        if (standing->left > 0) script->orders[kept++] = *standing;
    }
    script->order_count = kept;
    return given;
}

static void send_custom(pp_script *script, pp_session *session, const pp_custom *custom,
                        int64_t now_us)
{
    pp_error error;
    if (!pp_session_send(session, custom->name, custom->value, &error))
        complain(script, error.message);
    script->ordered_us = now_us;
}

static void carry_out(pp_script *script, pp_printer *printer, int64_t now_us)
{
    const pp_request *request = &script->next;
    if (request->quit) script->order_count = 0;
    if (request->order.parts != 0)
        script->orders[script->order_count++] =
            (pp_standing_order){request->order, request->repeat, now_us, request->every_us};
    if (request->selects) script->place = request->order.place;
    if (request->reach > 0) show_reach(script, printer, request);
    if (request->custom.name[0]) send_custom(script, printer->session, &request->custom, now_us);
    if (request->ready || request->unready) {
        pp_session_set_ready(printer->session, request->ready);
        script->ordered_us = now_us;
    }
    script->inquiring = request->inquiry != PP_INQUIRY_NONE && !request->quit;
    script->inquirer = (pp_inquirer){0};
    if (request->view) pp_print_view(printer);
    if (request->help) pp_request_print_help(stderr);
    script->ended = script->quit = request->quit;
    script->resume_us = now_us + request->wait_us;
    script->has_next = false;
}

static bool has_settled(const pp_script *script, const pp_session *session, int64_t now_us)
{
    const int64_t settle_us = SETTLE_US + 2 * pp_session_stats_of(session).round_trip_us;
    return script->order_count == 0 &&
           (script->ordered_us == 0 || now_us - script->ordered_us >= settle_us);
}

static void inquire(pp_script *script, pp_printer *printer, int64_t now_us)
{
    const pp_inquirer *inquirer = &script->inquirer;
    if (!has_settled(script, printer->session, now_us) ||
        !pp_inquire(&script->inquirer, &script->next, printer, now_us))
        return;
    script->inquiring = false;
    if (inquirer->unanswered) complain(script, "the server did not answer");
    if (inquirer->shot.parts != 0)
        script->orders[script->order_count++] = (pp_standing_order){inquirer->shot, 1, now_us, 0};
}

/// Returns whether there may be more to read now.
static bool read_line(pp_script *script, pp_printer *printer)
{
    char *line;
    pp_error error;
    const pp_line_status status = pp_lines_next(&script->lines, &line, &error);
    script->ended = status == PP_LINES_END;
    if (status == PP_LINES_END || status == PP_LINE_PENDING) return false;
    script->has_next =
        status == PP_LINE && pp_request_parse(line, printer, script->place, &script->next, &error);
    if (!script->has_next) complain(script, error.message);
    return true;
}

void pp_script_run(pp_script *script, pp_printer *printer, int64_t now_us)
{
    // The session's clock may run a little slow while it adjusts to the server's.
    const int64_t tick_us = PP_MICROSECONDS / printer->level->rules->tick_rate;
    if (script->start_us == 0) script->start_us = now_us;
    if (now_us - script->ordered_us > tick_us * 3 / 2) memset(script->busy, 0, sizeof script->busy);
    if (script->inquiring) inquire(script, printer, now_us);
    for (int n = 0; n < LINES_PER_TURN; n++) {
        if (!give_due_orders(script, printer->session, now_us)) return;
        if (script->ended || script->inquiring || now_us < script->resume_us) return;
        if (!script->has_next && !read_line(script, printer)) return;
        if (!script->has_next) continue;
        if (now_us < script->start_us + script->next.time_us) return;
        if (script->order_count == PP_MOST_STANDING_ORDERS) return;
        carry_out(script, printer, now_us);
    }
}

bool pp_script_is_settled(const pp_script *script, const pp_session *session, int64_t now_us)
{
    return script->ended && has_settled(script, session, now_us) &&
           (script->quit || !pp_view_is_playing_out(pp_session_view(session)));
}
