#include "tools/console/dispatcher.h"

#include "client/advice.h"
#include "tools/console/words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    /// Keeps the link served while a long file is read.
    LINES_PER_TURN = 256,
    MOST_REACHED_TILES = 65536,
    SETTLE_US = 400000,
};

static void complain(const pp_dispatcher *dispatcher, const char *message)
{
    fprintf(stderr, "line %" PRId64 ": %s\n", dispatcher->lines.number, message);
}

static void show_reach(const pp_dispatcher *dispatcher, pp_printer *printer,
                       const pp_request *request)
{
    const pp_view_body *unit = pp_printer_unit(printer, request->order.place);
    const int32_t body = unit ? unit->id : 0;
    pp_reached_tile *tiles = malloc(MOST_REACHED_TILES * sizeof *tiles);
    const int32_t count =
        tiles ? pp_session_reach(printer->session, body, request->reach, tiles, MOST_REACHED_TILES)
              : -1;
    if (count >= 0) pp_print_reach(printer, body, tiles, count);
    if (count < 0) complain(dispatcher, body ? "out of memory" : "the unit is not alive");
    if (count == MOST_REACHED_TILES)
        complain(dispatcher, "only the 65536 cheapest tiles are listed");
    free(tiles);
}

static bool give(pp_dispatcher *dispatcher, pp_session *session, const pp_unit_order *order,
                 int64_t now_us)
{
    const uint32_t walking = PP_ORDER_MOVE | PP_ORDER_GOTO;
    const uint32_t parts = order->parts | (order->parts & walking ? walking : 0);
    // In turns the sequence matters, and one tick's orders go by place.
    for (int32_t place = 0; pp_session_view(session)->turn.count > 0 && place < PP_MAX_SQUAD;
         place++)
        if (dispatcher->busy[place]) return false;
    // A later aim would also turn a shot that has not left yet.
    if (dispatcher->busy[order->place] & (parts | PP_ORDER_TAPS)) return false;
    if (!pp_session_order(session, order)) return false;
    dispatcher->busy[order->place] |= parts;
    dispatcher->ordered_us = now_us;
    return true;
}

/// Returns whether every order that is due has been given.
static bool give_due_orders(pp_dispatcher *dispatcher, pp_session *session, int64_t now_us)
{
    bool given = true;
    int32_t kept = 0;
    for (int32_t n = 0; n < dispatcher->order_count; n++) {
        pp_standing_order *standing = &dispatcher->orders[n];
        if (standing->due_us <= now_us && give(dispatcher, session, &standing->order, now_us)) {
            standing->left--;
            standing->due_us += standing->every_us;
        } else if (standing->due_us <= now_us) {
            given = false;
        }
        if (standing->left > 0) dispatcher->orders[kept++] = *standing;
    }
    dispatcher->order_count = kept;
    return given;
}

static void send_custom(pp_dispatcher *dispatcher, pp_session *session, const pp_custom *custom,
                        int64_t now_us)
{
    pp_error error;
    if (!pp_session_send(session, custom->name, custom->value, &error))
        complain(dispatcher, error.message);
    dispatcher->ordered_us = now_us;
}

static void carry_out(pp_dispatcher *dispatcher, pp_printer *printer, int64_t now_us)
{
    const pp_request *request = &dispatcher->next;
    if (request->quit) dispatcher->order_count = 0;
    if (request->order.parts != 0)
        dispatcher->orders[dispatcher->order_count++] =
            (pp_standing_order){request->order, request->repeat, now_us, request->every_us};
    if (request->selects) dispatcher->place = request->order.place;
    if (request->reach > 0) show_reach(dispatcher, printer, request);
    if (request->custom.name[0])
        send_custom(dispatcher, printer->session, &request->custom, now_us);
    if (request->ready || request->unready) {
        pp_session_set_ready(printer->session, request->ready);
        dispatcher->ordered_us = now_us;
    }
    dispatcher->inquiring = request->inquiry != PP_INQUIRY_NONE && !request->quit;
    dispatcher->inquirer = (pp_inquirer){0};
    if (request->view) pp_print_view(printer);
    if (request->help) pp_words_print_help(stderr);
    dispatcher->ended = dispatcher->quit = request->quit;
    dispatcher->resume_us = now_us + request->wait_us;
    dispatcher->has_next = false;
}

static bool has_settled(const pp_dispatcher *dispatcher, const pp_session *session, int64_t now_us)
{
    const int64_t settle_us = SETTLE_US + 2 * pp_session_stats_of(session).round_trip_us;
    return dispatcher->order_count == 0 &&
           (dispatcher->ordered_us == 0 || now_us - dispatcher->ordered_us >= settle_us);
}

static void inquire(pp_dispatcher *dispatcher, pp_printer *printer, int64_t now_us)
{
    const pp_inquirer *inquirer = &dispatcher->inquirer;
    if (!has_settled(dispatcher, printer->session, now_us) ||
        !pp_inquire(&dispatcher->inquirer, &dispatcher->next, printer, now_us))
        return;
    dispatcher->inquiring = false;
    if (inquirer->unanswered) complain(dispatcher, "the server did not answer");
    if (inquirer->shot.parts != 0)
        dispatcher->orders[dispatcher->order_count++] =
            (pp_standing_order){inquirer->shot, 1, now_us, 0};
}

/// Returns whether there may be more to read now.
static bool read_line(pp_dispatcher *dispatcher, pp_printer *printer)
{
    char *line;
    pp_error error;
    const pp_line_status status = pp_lines_next(&dispatcher->lines, &line, &error);
    dispatcher->ended = status == PP_LINES_END;
    if (status == PP_LINES_END || status == PP_LINE_PENDING) return false;
    dispatcher->has_next = status == PP_LINE && pp_request_parse(line, printer, dispatcher->place,
                                                                 &dispatcher->next, &error);
    if (!dispatcher->has_next) complain(dispatcher, error.message);
    return true;
}

void pp_dispatcher_run(pp_dispatcher *dispatcher, pp_printer *printer, int64_t now_us)
{
    // The session's clock may run a little slow while it adjusts to the server's.
    const int64_t tick_us = PP_MICROSECONDS / printer->level->rules->tick_rate;
    if (dispatcher->start_us == 0) dispatcher->start_us = now_us;
    if (now_us - dispatcher->ordered_us > tick_us * 3 / 2)
        memset(dispatcher->busy, 0, sizeof dispatcher->busy);
    if (dispatcher->inquiring) inquire(dispatcher, printer, now_us);
    for (int n = 0; n < LINES_PER_TURN; n++) {
        if (!give_due_orders(dispatcher, printer->session, now_us)) return;
        if (dispatcher->ended || dispatcher->inquiring || now_us < dispatcher->resume_us) return;
        if (!dispatcher->has_next && !read_line(dispatcher, printer)) return;
        if (!dispatcher->has_next) continue;
        if (now_us < dispatcher->start_us + dispatcher->next.time_us) return;
        if (dispatcher->order_count == PP_MOST_STANDING_ORDERS) return;
        carry_out(dispatcher, printer, now_us);
    }
}

bool pp_dispatcher_is_settled(const pp_dispatcher *dispatcher, const pp_session *session,
                              int64_t now_us)
{
    return dispatcher->ended && has_settled(dispatcher, session, now_us) &&
           (dispatcher->quit || !pp_view_is_playing_out(pp_session_view(session)));
}
