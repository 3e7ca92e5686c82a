// What lies on top of the map: spawns, props, a path and a shot.
#include "common/base/decimal.h"
#include "tools/render/canvas.h"

#include <math.h>

#define PATH_COLOUR "#1f4fd8"
#define SHOT_COLOUR "#e0245e"

enum { LISTED_TEAMS = 8 };

/// Puts SVG that is in pixels about its centre at a point of the map.
static void stamp(pp_canvas *canvas, pp_vec2 at, const char *mark)
{
    fprintf(canvas->out, "<g transform=\"translate(%g %g)scale(%.4g)\">%s</g>\n", pp_tiles(at.x),
            pp_tiles(at.y), canvas->pixel * fmin(fmax(canvas->scale / 24, 0.75), 1.25), mark);
}

static bool is_cut_away(const pp_canvas *canvas, pp_place place)
{
    return place.has_z && place.z >= canvas->picture->below;
}

const char *pp_team_colour(int32_t team)
{
    static const char *const colours[LISTED_TEAMS] = {"#2563d9", "#d63a2f", "#23884a", "#b7791f",
                                                      "#8445c9", "#0e8a9b", "#c2418e", "#66701f"};
    return team == PP_NONE ? PP_FAINT_INK : colours[team % LISTED_TEAMS];
}

static void draw_team(pp_canvas *canvas, int32_t team)
{
    const pp_decimal number = pp_decimal_of(team, 1, 0);
    char mark[320], label[48];
    snprintf(mark, sizeof mark,
             "<circle r=\"8\" fill=\"%s\" stroke=\"#fff\" stroke-width=\"1.5\"/><text y=\"3.5\" "
             "font-size=\"%d\" font-weight=\"bold\" text-anchor=\"middle\" fill=\"#fff\">%s</text>",
             pp_team_colour(team), team < 100 ? 10 : 7, team == PP_NONE ? "" : number.text);
    bool any = false;
    for (int32_t n = 0; n < canvas->map->spawn_count; n++) {
        const pp_spawn *spawn = &canvas->map->spawns[n];
        if (spawn->team != team || is_cut_away(canvas, spawn->place)) continue;
        stamp(canvas, spawn->place.at, mark);
        any = true;
    }
    snprintf(label, sizeof label, "team %s", number.text);
    if (any && team < LISTED_TEAMS)
        pp_canvas_key(canvas, "Spawns", team == PP_NONE ? "any team" : label, "%s", mark);
}

static void draw_props(pp_canvas *canvas)
{
    const char *mark = "<path d=\"M0-7L7 0 0 7-7 0z\" fill=\"#f5c518\" stroke=\"" PP_INK "\"/>";
    for (int32_t n = 0; n < canvas->map->prop_count; n++)
        if (!is_cut_away(canvas, canvas->map->props[n].place))
            stamp(canvas, canvas->map->props[n].place.at, mark);
    if (canvas->map->prop_count) pp_canvas_key(canvas, "Spawns", "prop", "%s", mark);
}

static void begin_line(pp_canvas *canvas, const char *id, const char *colour, double width)
{
    fprintf(canvas->out,
            "<g id=\"%s\" stroke=\"%s\" stroke-width=\"%.4g\" stroke-linecap=\"round\" "
            "stroke-linejoin=\"round\">",
            id, colour, width * canvas->pixel);
}

static void add_line(pp_long_path *path, pp_vec2 from, pp_vec2 to)
{
    pp_long_path_move(path, pp_tiles(from.x), pp_tiles(from.y));
    pp_long_path_add(path, " %g %g", pp_tiles(to.x), pp_tiles(to.y));
}

/// Draws the steps that are in view, or those that pass under what is.
static bool draw_steps(pp_canvas *canvas, const pp_tile_route *route, bool hidden)
{
    const pp_solid *solids = canvas->picture->scene->level->terrain.solids;
    pp_long_path path = {.out = canvas->out};
    for (int32_t n = 0; n < route->steps; n++) {
        const pp_solid *from = &solids[route->nodes[n]], *to = &solids[route->nodes[n + 1]];
        const pp_solid *over = pp_seen_at(canvas, to->i, to->j);
        if ((over && over != to) == hidden)
            add_line(&path, pp_solid_centre(from), pp_solid_centre(to));
    }
    return pp_long_path_end(&path);
}

static void draw_route(pp_canvas *canvas, const pp_tile_route *route)
{
#define SWATCH(more) "<path d=\"M-12 0h24\" stroke=\"" PATH_COLOUR "\" stroke-width=\"3\"" more "/>"
    const pp_solid *solids = canvas->picture->scene->level->terrain.solids;
    char label[96];
    snprintf(label, sizeof label, "%d steps, cost %s", (int)route->steps,
             pp_decimal_of(route->cost, PP_ONE, 2).text);
    pp_canvas_key(canvas, "Path", label, SWATCH(""));
    begin_line(canvas, "path", PATH_COLOUR, 3);
    draw_steps(canvas, route, false);
    fputs("<g opacity=\".4\">", canvas->out);
    if (draw_steps(canvas, route, true))
        pp_canvas_key(canvas, "Path", "on another storey", SWATCH(" opacity=\".4\""));
    fputs("</g></g>\n", canvas->out);
    stamp(canvas, pp_solid_centre(&solids[route->nodes[0]]),
          "<circle r=\"5\" fill=\"#fff\" stroke=\"" PATH_COLOUR "\" stroke-width=\"3\"/>");
    stamp(canvas, pp_solid_centre(&solids[route->nodes[route->steps]]),
          "<circle r=\"6\" fill=\"" PATH_COLOUR "\"/>");
}

static void mark_events(pp_canvas *canvas, const pp_traced_shot *shot, pp_event_kind kind,
                        const char *label, const char *shape)
{
    char mark[256];
    snprintf(mark, sizeof mark,
             "<g fill=\"#fff\" stroke=\"" SHOT_COLOUR "\" stroke-width=\"2\">%s</g>", shape);
    bool any = false;
    for (int32_t n = 0; n < shot->count; n++) {
        if (shot->legs[n].end != kind) continue;
        stamp(canvas, shot->legs[n].to, mark);
        any = true;
    }
    if (any) pp_canvas_key(canvas, "Shot", label, "%s", mark);
}

static void draw_shot(pp_canvas *canvas, const pp_traced_shot *shot)
{
    pp_long_path path = {.out = canvas->out};
    begin_line(canvas, "shot", SHOT_COLOUR, 1.8);
    for (int32_t n = 0; n < shot->count; n++)
        if (shot->legs[n].end != PP_EVENT_FIRE)
            add_line(&path, shot->legs[n].from, shot->legs[n].to);
    pp_long_path_end(&path);
    fputs("</g>\n", canvas->out);
    mark_events(canvas, shot, PP_EVENT_FIRE, shot->weapon,
                "<circle r=\"4\" fill=\"" SHOT_COLOUR "\"/>");
    mark_events(canvas, shot, PP_EVENT_COVER, "roll for cover", "<path d=\"M-3-3h6v6h-6z\"/>");
    mark_events(canvas, shot, PP_EVENT_RICOCHET, "ricochet", "<circle r=\"3\"/>");
    mark_events(canvas, shot, PP_EVENT_IMPACT, "impact", "<path d=\"M-5-5L5 5M5-5L-5 5\"/>");
    mark_events(canvas, shot, PP_EVENT_HIT, "hits the shooter", "<path d=\"M0-7V7M-7 0H7\"/>");
    mark_events(canvas, shot, PP_EVENT_EXPIRE, "out of range", "<path d=\"M0-4L4 3H-4z\"/>");
}

void pp_draw_marks(pp_canvas *canvas)
{
    for (int32_t team = PP_NONE; team < PP_MAX_TEAMS; team++) draw_team(canvas, team);
    draw_props(canvas);
    if (canvas->picture->route) draw_route(canvas, canvas->picture->route);
    if (canvas->picture->shot) draw_shot(canvas, canvas->picture->shot);
}
