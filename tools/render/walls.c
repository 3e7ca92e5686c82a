// Walls, each in the style of the first kind that fits it.
#include "tools/render/canvas.h"

#include <math.h>

/// With more walls than this, they share elements and lose their tooltips.
enum { MOST_NAMED = 4000 };

typedef enum kind {
    PASSABLE,
    LOW,
    COVER,
    BARS,
    WINDOW,
    MIRROR,
    SOLID,
    OPEN_DOOR,
    DOOR,
    BREAKABLE
} kind;

typedef struct style {
    const char *label, *colour;
    /// In pixels, for large tiles.
    double width, dash, gap;
} style;

static const style styles[] = {
    [PASSABLE] = {"walk-through, such as smoke", "#8d86b8", 2, 1, 4},
    [LOW] = {"wall of limited height", "#6f7a89", 3, 0, 0},
    [COVER] = {"partial cover", "#3f9447", 3.5, 0, 0},
    [BARS] = {"shoot-through", "#3f9447", 3, 1, 5},
    [WINDOW] = {"see-through", "#35aee2", 4, 0, 0},
    [MIRROR] = {"mirrors shots", "#a445d6", 4, 0, 0},
    [SOLID] = {"wall", PP_INK, 4, 0, 0},
    [OPEN_DOOR] = {"open door", "#ef8a17", 3, 1, 5},
    [DOOR] = {"door", "#ef8a17", 5, 0, 0},
    [BREAKABLE] = {"breakable", PP_PAPER, 1.4, 2, 4},
};

static kind kind_of(const pp_wall_traits *traits)
{
    if (traits->door) return traits->open ? OPEN_DOOR : DOOR;
    if (traits->walk_through) return PASSABLE;
    if (traits->shoot_through) return BARS;
    if (traits->cover < PP_WHOLE) return COVER;
    if (traits->see_through) return WINDOW;
    if (traits->surface == PP_SURFACE_SMOOTH) return MIRROR;
    return traits->top != PP_NO_TOP || traits->bottom != PP_NO_BOTTOM ? LOW : SOLID;
}

static bool is_drawn(const pp_canvas *canvas, const pp_wall *wall, kind wanted)
{
    const bool fits = wanted == BREAKABLE ? wall->traits.strength != PP_UNBREAKABLE
                                          : kind_of(&wall->traits) == wanted;
    if (!fits || wall->traits.bottom >= canvas->picture->below) return false;
    const pp_rect area = canvas->picture->area;
    const pp_box shown = {{area.i * PP_ONE, area.j * PP_ONE},
                          {(area.i + area.width) * PP_ONE, (area.j + area.height) * PP_ONE}};
    return pp_boxes_meet(shown, wall->point_count
                                    ? pp_box_of_points(wall->points, wall->point_count)
                                    : pp_box_around(wall->centre, wall->centre, wall->radius));
}

static void add_outline(pp_long_path *path, const pp_wall *wall)
{
    if (wall->point_count == 0) {
        const double r = pp_tiles(wall->radius);
        pp_long_path_move(path, pp_tiles(wall->centre.x) - r, pp_tiles(wall->centre.y));
        pp_long_path_add(path, "a%g %g 0 1 0 %g 0a%g %g 0 1 0 %g 0z", r, r, 2 * r, r, r, -2 * r);
        return;
    }
    pp_long_path_move(path, pp_tiles(wall->points[0].x), pp_tiles(wall->points[0].y));
    for (int32_t n = 1; n < wall->point_count; n++)
        pp_long_path_add(path, " %g %g", pp_tiles(wall->points[n].x), pp_tiles(wall->points[n].y));
    if (wall->closed) pp_long_path_add(path, "z");
}

/// In an element of its own, with its id as a tooltip.
static void add_named(pp_canvas *canvas, pp_long_path *path, const pp_wall *wall, const char *fill)
{
    pp_long_path_end(path);
    fprintf(canvas->out, "<g fill=\"%s\"><title>", fill);
    pp_canvas_text(canvas, wall->id);
    fputs("</title>", canvas->out);
    add_outline(path, wall);
    pp_long_path_end(path);
    fputs("</g>", canvas->out);
}

/// `unit` is the length of one of the style's pixels.
static pp_safe_text stroke_of(const style *look, double unit)
{
    pp_safe_text stroke;
    const int size = snprintf(stroke.text, sizeof stroke.text,
                              "stroke=\"%s\" stroke-width=\"%.4g\" stroke-linecap=\"round\"",
                              look->colour, look->width * unit);
    if (look->gap > 0)
        snprintf(stroke.text + size, sizeof stroke.text - size, " stroke-dasharray=\"%.4g %.4g\"",
                 look->dash * unit, look->gap * unit);
    return stroke;
}

static void draw_kind(pp_canvas *canvas, kind wanted)
{
    const style *look = &styles[wanted];
    const double unit = canvas->pixel * fmin(fmax(canvas->scale / 24, 0.2), 1);
    pp_long_path path = {.out = canvas->out};
    fprintf(canvas->out, "<g %s>", stroke_of(look, unit).text);
    for (int32_t n = 0; n < canvas->map->wall_count; n++) {
        const pp_wall *wall = &canvas->map->walls[n];
        if (!is_drawn(canvas, wall, wanted)) continue;
        const bool filled = wall->traits.filled && wall->point_count == 0 && wanted != BREAKABLE;
        if (filled || canvas->map->wall_count <= MOST_NAMED)
            add_named(canvas, &path, wall, filled ? look->colour : "none");
        else
            add_outline(&path, wall);
    }
    if (pp_long_path_end(&path))
        pp_canvas_key(
            canvas, "Walls", look->label, "<path d=\"M-12 0h24\" %s/><path d=\"M-12 0h24\" %s/>",
            wanted == BREAKABLE ? stroke_of(&styles[SOLID], 1).text : "", stroke_of(look, 1).text);
    fputs("</g>\n", canvas->out);
}

void pp_draw_walls(pp_canvas *canvas)
{
    fputs("<g id=\"walls\" stroke-linejoin=\"round\" fill-opacity=\".3\">\n", canvas->out);
    for (kind n = PASSABLE; n <= BREAKABLE; n++) draw_kind(canvas, n);
    fputs("</g>\n", canvas->out);
}
