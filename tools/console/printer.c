#include "tools/console/printer.h"

#include "common/model/event_json.h"
#include "tools/console/turn_printer.h"

bool pp_printer_refresh(pp_printer *printer)
{
    const pp_scene *scene = pp_session_scene(printer->session);
    printer->level = scene ? scene->level : NULL;
    printer->view = scene ? pp_session_view(printer->session) : NULL;
    if (printer->view) pp_body_names_learn(&printer->names, printer->view);
    return printer->view != NULL;
}

const pp_view_body *pp_printer_unit(const pp_printer *printer, int32_t place)
{
    const int32_t player = pp_session_welcome(printer->session)->player;
    for (int32_t n = 0; n < printer->view->bodies.count; n++) {
        const pp_view_body *body = &printer->view->bodies.rows[n];
        if (body->player == player && body->place == place && body->hp > 0) return body;
    }
    return NULL;
}

static const char *name_of(void *context, pp_id id)
{
    pp_printer *printer = context;
    return pp_body_name(&printer->names, printer->view, printer->level->rules, (int32_t)id);
}

static void begin_line(pp_printer *printer, const char *event, uint32_t tick)
{
    pp_event_begin_line(&printer->json, event, tick, printer->level->rules->tick_rate);
}

static void write_squad(pp_printer *printer, int32_t player)
{
    pp_json *json = &printer->json;
    const pp_rules *rules = printer->level->rules;
    pp_json_begin_array(json, "squad");
    for (int32_t place = 0; place < rules->squad_size && player != PP_NONE; place++) {
        const pp_unit_type *type = &rules->units[rules->squad[place]];
        pp_json_begin_object(json, NULL);
        pp_json_text(json, "unit", pp_unit_name(&printer->names, printer->view, player, place));
        pp_json_text(json, "type", type->name);
        pp_json_begin_array(json, "weapons");
        const pp_arms arms = pp_session_weapons(printer->session, place);
        for (int32_t n = 0; n < arms.count; n++)
            pp_json_text(json, NULL, rules->weapons[arms.weapons[n]].name);
        pp_json_end_array(json);
        pp_json_end_object(json);
    }
    pp_json_end_array(json);
}

void pp_print_welcome(pp_printer *printer)
{
    pp_json *json = &printer->json;
    const pp_welcome *welcome = pp_session_welcome(printer->session);
    const pp_map *map = printer->level->map;
    begin_line(printer, "welcome", welcome->tick);
    pp_json_text(json, "match", welcome->match);
    pp_json_index(json, "player", welcome->player);
    pp_json_index(json, "team", welcome->team);
    pp_json_text(json, "resume_key", welcome->resume_key[0] ? welcome->resume_key : NULL);
    pp_json_int(json, "tick_rate", printer->level->rules->tick_rate);
    pp_json_int(json, "send_every", welcome->send_every);
    pp_json_text(json, "map", map->name);
    pp_json_vec2(json, "size", (pp_vec2){map->width * PP_ONE, map->height * PP_ONE});
    write_squad(printer, welcome->player);
    pp_json_end_line(json);
}

static pp_event as_event(const pp_view_event *told)
{
    return (pp_event){.kind = (pp_event_kind)told->kind,
                      .tick = told->tick,
                      .unit = (pp_id)told->unit,
                      .target = (pp_id)told->target,
                      .killer = (pp_id)told->killer,
                      .shot = (uint32_t)told->shot,
                      .weapon = told->weapon,
                      .wall = told->wall,
                      .zone = told->zone,
                      .player = told->player,
                      .team = told->team,
                      .at = told->at,
                      .heading = told->heading,
                      .speed = (pp_fixed)pp_length2((pp_vec2){told->speed, told->climb}),
                      .distance = told->distance,
                      .roll = PP_NONE,
                      .damage = told->damage,
                      .steps = told->steps,
                      .points = told->points,
                      .round = told->round,
                      .rewind_ticks = told->rewind_ticks,
                      .reason = (pp_refusal)told->reason,
                      .stopped = told->stopped,
                      .open = told->open};
}

void pp_print_event(pp_printer *printer, const pp_view_event *event)
{
    const pp_event whole = as_event(event);
    const pp_event_names names = {printer->level->map, printer->level->rules, name_of, printer};
    begin_line(printer, pp_event_name(whole.kind), event->tick);
    pp_event_write_fields(&printer->json, &whole, &names);
    if (event->heard) pp_json_bool(&printer->json, "heard", true);
    pp_json_end_line(&printer->json);
}

void pp_print_published(pp_printer *printer)
{
    printer->printed.bytes = printer->printed_bytes;
    pp_published_write_changes(&printer->json, &printer->printed,
                               pp_session_published(printer->session), printer->view->tick,
                               printer->level->rules->tick_rate);
}

static void write_body(pp_printer *printer, const void *row)
{
    pp_json *json = &printer->json;
    const pp_view_body *body = row;
    const pp_view_own *own = pp_view_find(printer->view, PP_TABLE_OWN, body->id);
    pp_json_text(json, "unit", name_of(printer, (pp_id)body->id));
    pp_json_text(json, "type", printer->level->rules->units[body->type].name);
    pp_json_index(json, "team", body->team);
    pp_json_index(json, "player", body->player);
    pp_json_vec3(json, "at", own ? own->at : body->at);
    pp_json_heading(json, "aim", body->aim);
    pp_json_pitch(json, "pitch", body->pitch);
    pp_json_int(json, "hp", body->hp);
    pp_json_bool(json, "alive", body->hp > 0);
}

static void write_shot(pp_printer *printer, const void *row)
{
    pp_json *json = &printer->json;
    const pp_view_shot *shot = row;
    const pp_weapon *weapon = &printer->level->rules->weapons[shot->weapon];
    pp_json_int(json, "shot", shot->id);
    pp_json_text(json, "unit", name_of(printer, (pp_id)shot->unit));
    pp_json_text(json, "weapon", weapon->name);
    pp_json_vec3(json, "at",
                 weapon->kind == PP_WEAPON_SLASH ? shot->at
                                                 : pp_view_shot_at(shot, printer->level->rules));
    pp_json_heading(json, "heading", shot->heading);
}

static void write_wall(pp_printer *printer, const void *row)
{
    const pp_view_wall *wall = row;
    pp_json_text(&printer->json, "wall", printer->level->map->walls[wall->id].id);
    pp_json_index(&printer->json, "strength", wall->strength);
    pp_json_bool(&printer->json, "open", wall->open);
}

static void write_player(pp_printer *printer, const void *row)
{
    pp_json *json = &printer->json;
    const pp_view_player *player = row;
    pp_json_int(json, "player", player->id);
    pp_json_text(json, "name", player->name);
    pp_json_index(json, "team", player->team);
    pp_json_int(json, "kills", player->kills);
    pp_json_int(json, "deaths", player->deaths);
    pp_json_bool(json, "bot", player->bot);
}

static void write_team(pp_printer *printer, const void *row)
{
    const pp_view_team *team = row;
    pp_json_int(&printer->json, "team", team->id);
    pp_json_int(&printer->json, "score", team->score);
}

static void write_table(pp_printer *printer, const char *key, pp_table table,
                        void (*write_row)(pp_printer *printer, const void *row))
{
    pp_json_begin_array(&printer->json, key);
    for (int32_t n = 0; n < printer->view->tables[table].count; n++) {
        pp_json_begin_object(&printer->json, NULL);
        write_row(printer, pp_view_row(printer->view, table, n));
        pp_json_end_object(&printer->json);
    }
    pp_json_end_array(&printer->json);
}

void pp_print_view(pp_printer *printer)
{
    const pp_view *view = printer->view;
    begin_line(printer, "view", view->tick);
    if (view->round.count > 0) {
        pp_json_int(&printer->json, "round", view->round.rows[0].number);
        pp_json_bool(&printer->json, "over", view->round.rows[0].over);
    }
    pp_print_turn_fields(printer);
    write_table(printer, "units", PP_TABLE_BODIES, write_body);
    write_table(printer, "shots", PP_TABLE_SHOTS, write_shot);
    write_table(printer, "walls", PP_TABLE_WALLS, write_wall);
    write_table(printer, "players", PP_TABLE_PLAYERS, write_player);
    write_table(printer, "teams", PP_TABLE_TEAMS, write_team);
    pp_json_end_line(&printer->json);
}

void pp_print_reach(pp_printer *printer, int32_t body, const pp_reached_tile *tiles, int32_t count)
{
    pp_json *json = &printer->json;
    begin_line(printer, "reach", printer->view->tick);
    pp_json_text(json, "unit", name_of(printer, (pp_id)body));
    pp_json_begin_array(json, "tiles");
    for (const pp_reached_tile *tile = tiles; tile < tiles + count; tile++) {
        pp_json_begin_object(json, NULL);
        pp_json_vec2(json, "at", (pp_vec2){tile->i * PP_ONE, tile->j * PP_ONE});
        pp_json_fixed(json, "height", tile->z);
        pp_json_fixed(json, "cost", tile->cost);
        pp_json_end_object(json);
    }
    pp_json_end_array(json);
    pp_json_end_line(json);
}

static void print_word(pp_json *json, const char *event, const char *code, const char *key,
                       const char *text)
{
    pp_json_begin_object(json, NULL);
    pp_json_text(json, "event", event);
    pp_json_text(json, "code", code);
    pp_json_text(json, key, text);
    pp_json_end_line(json);
}

void pp_print_notice(pp_printer *printer, const char *code, const char *text)
{
    print_word(&printer->json, "notice", code, "text", text);
}

void pp_print_goodbye(pp_printer *printer, const pp_goodbye *goodbye)
{
    print_word(&printer->json, "goodbye", goodbye->code, "reason", goodbye->reason);
}
