#include "tools/console/turn_printer.h"

#include "common/model/event_json.h"

static void write_name(pp_printer *printer, const char *key, int32_t body)
{
    pp_json_text(&printer->json, key,
                 pp_body_name(&printer->names, printer->view, printer->level->rules, body));
}

static void write_ratio(pp_json *json, const char *key, int32_t value, int32_t unit)
{
    if (value == PP_NONE)
        pp_json_null(json, key);
    else
        pp_json_ratio(json, key, value, unit);
}

static void write_turn(pp_printer *printer, const pp_view_turn *turn)
{
    static const char *const phases[] = {"lobby", "waiting", "playing_out", "nobody"};
    pp_json *json = &printer->json;
    pp_json_begin_object(json, "turn");
    pp_json_text(json, "phase", phases[turn->phase]);
    pp_json_int(json, "number", turn->number);
    pp_json_index(json, "team", turn->team);
    write_name(printer, "unit", turn->unit);
    write_ratio(json, "seconds_left", turn->ticks_left, printer->level->rules->tick_rate);
    pp_json_end_object(json);
}

static void write_points(pp_printer *printer, const pp_view_points *points)
{
    pp_json *json = &printer->json;
    const pp_weapon *weapons = printer->level->rules->weapons;
    pp_json_begin_object(json, NULL);
    write_name(printer, "unit", points->id);
    write_ratio(json, "move", points->move, PP_ONE);
    pp_json_index(json, "action", points->action);
    pp_json_bool(json, "active", points->active);
    pp_json_text(json, "overwatch",
                 points->overwatch == PP_NONE ? NULL : weapons[points->overwatch].name);
    pp_json_end_object(json);
}

void pp_print_turn_fields(pp_printer *printer)
{
    const pp_view *view = printer->view;
    pp_json *json = &printer->json;
    if (view->turn.count == 0) return;
    write_turn(printer, view->turn.rows);
    pp_json_begin_array(json, "points");
    for (int32_t n = 0; n < view->points.count; n++) write_points(printer, &view->points.rows[n]);
    pp_json_end_array(json);
    pp_json_begin_array(json, "ready");
    for (int32_t n = 0; n < view->lobby.count; n++)
        if (view->lobby.rows[n].ready) pp_json_int(json, NULL, view->lobby.rows[n].id);
    pp_json_end_array(json);
}

static void begin_answer(pp_printer *printer, const char *event, uint32_t tick, int32_t body)
{
    pp_event_begin_line(&printer->json, event, tick, printer->level->rules->tick_rate);
    write_name(printer, "unit", body);
}

static void print_refusal(pp_printer *printer, uint32_t tick, int32_t body, const char *reason)
{
    begin_answer(printer, "refused", tick, body);
    pp_json_text(&printer->json, "reason", reason);
    pp_json_end_line(&printer->json);
}

void pp_print_reach_answer(pp_printer *printer, int32_t body, const pp_reach_answer *answer)
{
    if (answer->reason[0]) {
        print_refusal(printer, answer->tick, body, answer->reason);
        return;
    }
    pp_reached_tile tiles[PP_MAX_REACH_TILES];
    for (int32_t n = 0; n < answer->count; n++) {
        const pp_reach_tile *tile = &answer->tiles[n];
        tiles[n] = (pp_reached_tile){tile->i, tile->j, tile->z, tile->cost};
    }
    pp_print_reach(printer, body, tiles, answer->count);
}

void pp_print_chance(pp_printer *printer, int32_t body, const pp_chance_question *question,
                     const pp_chance_answer *answer)
{
    if (answer->reason[0]) {
        print_refusal(printer, answer->tick, body, answer->reason);
        return;
    }
    pp_json *json = &printer->json;
    const pp_chance *odds = &answer->odds;
    begin_answer(printer, "chance", answer->tick, body);
    write_name(printer, "target", question->target);
    pp_json_text(json, "weapon", printer->level->rules->weapons[question->weapon].name);
    pp_json_ratio(json, "chance", odds->chance, PP_WHOLE / 100);
    pp_json_ratio(json, "damage", odds->damage, 100);
    pp_json_heading(json, "aim", odds->aim);
    pp_json_pitch(json, "pitch", odds->pitch);
    pp_json_int(json, "samples", odds->samples);
    pp_json_end_line(json);
}
