#include "tools/console/inquiry.h"

#include "tools/console/turn_printer.h"

enum { ANSWER_US = 10 * PP_MICROSECONDS };

bool pp_view_is_playing_out(const pp_view *view)
{
    return view && view->turn.count > 0 && view->turn.rows->phase == PP_TURN_PLAYING_OUT;
}

static bool may_act(const pp_view *view)
{
    for (int32_t n = 0; n < view->own.count; n++) {
        const pp_view_points *points = pp_view_find(view, PP_TABLE_POINTS, view->own.rows[n].id);
        if (points && points->active) return true;
    }
    return false;
}

static bool take_answer(pp_inquirer *inquirer, const pp_request *request, pp_printer *printer)
{
    const pp_view_body *unit = pp_printer_unit(printer, request->order.place);
    const int32_t body = unit ? unit->id : 0;
    pp_reach_answer reach;
    if (pp_session_next_reach(printer->session, &reach) && reach.id == inquirer->question) {
        pp_print_reach_answer(printer, body, &reach);
        return true;
    }
    pp_chance_answer chance;
    if (!pp_session_next_chance(printer->session, &chance) || chance.id != inquirer->question)
        return false;
    pp_print_chance(printer, body, &request->question, &chance);
    if (request->inquiry == PP_INQUIRY_SHOOT && !chance.reason[0])
        inquirer->shot = (pp_unit_order){.place = request->order.place,
                                         .parts = PP_ORDER_AIM | PP_ORDER_PITCH | PP_ORDER_FIRE,
                                         .aim = chance.odds.aim,
                                         .pitch = chance.odds.pitch,
                                         .weapon = request->question.weapon};
    return true;
}

bool pp_inquire(pp_inquirer *inquirer, const pp_request *request, pp_printer *printer,
                int64_t now_us)
{
    if (inquirer->question != 0) {
        if (take_answer(inquirer, request, printer)) return true;
        inquirer->unanswered = now_us - inquirer->asked_us > ANSWER_US;
        return inquirer->unanswered;
    }
    if (pp_view_is_playing_out(printer->view)) return false;
    if (request->inquiry == PP_INQUIRY_TURN) return may_act(printer->view);
    inquirer->asked_us = now_us;
    inquirer->question = request->inquiry == PP_INQUIRY_REACH
                             ? pp_session_ask_reach(printer->session, request->order.place)
                             : pp_session_ask_chance(printer->session, &request->question);
    return false;
}
