// The ground's shape: the grid, ledges, slopes and the heights of terraces.
#include "common/base/decimal.h"
#include "tools/render/canvas.h"

#include <math.h>

/// Pixels to a tile below which each would be clutter.
enum { LEDGE_SCALE = 3, GRID_SCALE = 8, LABEL_SCALE = 14, SLOPE_SPACING = 12, MOST_LABELS = 80 };

static bool is_surface(const pp_solid *solid)
{
    return solid && solid->kind == PP_TILE_FLOOR;
}

static void draw_grid(pp_canvas *canvas)
{
    const pp_rect area = canvas->picture->area;
    fprintf(canvas->out, "<path stroke=\"" PP_INK "\" opacity=\".07\" stroke-width=\"%.4g\" d=\"",
            canvas->pixel);
    for (int32_t x = 1; x < area.width; x++)
        fprintf(canvas->out, "M%d %dv%d", (int)(area.i + x), (int)area.j, (int)area.height);
    for (int32_t y = 1; y < area.height; y++)
        fprintf(canvas->out, "M%d %dh%d", (int)area.i, (int)(area.j + y), (int)area.width);
    fputs("\"/>\n", canvas->out);
}

/// Whether a default body cannot simply walk over the edge between two tiles.
static bool is_ledge(const pp_solid *a, const pp_solid *b, pp_vec2 middle)
{
    if (!a || !b) return is_surface(a) || is_surface(b);
    if (!is_surface(a) || !is_surface(b)) return false;
    const int64_t rise = (int64_t)pp_solid_top(a, middle) - pp_solid_top(b, middle);
    return pp_abs64(rise) > pp_default_unit_type().step + PP_SEAM;
}

static void draw_ledges(pp_canvas *canvas)
{
    const pp_rect area = canvas->picture->area;
    pp_long_path path = {.out = canvas->out};
    fprintf(canvas->out,
            "<g id=\"ledges\" stroke=\"#7a5a3c\" stroke-linecap=\"square\" stroke-width=\"%.4g\">",
            fmin(1.5 * canvas->pixel, 0.15));
    for (int32_t j = area.j; j < area.j + area.height; j++)
        for (int32_t i = area.i; i < area.i + area.width; i++)
            for (int side = 0; side < 2; side++) {
                const pp_vec2 middle = {i * PP_ONE + side * PP_HALF, j * PP_ONE + !side * PP_HALF};
                if ((side ? j == area.j : i == area.i) ||
                    !is_ledge(pp_seen_at(canvas, i, j), pp_seen_at(canvas, i - !side, j - side),
                              middle))
                    continue;
                pp_long_path_move(&path, i, j);
                pp_long_path_add(&path, "%c1", side ? 'h' : 'v');
            }
    if (pp_long_path_end(&path))
        pp_canvas_key(canvas, "Ground", "ledge",
                      "<path d=\"M-14 0h28\" stroke=\"#7a5a3c\" stroke-width=\"1.5\"/>");
    fputs("</g>\n", canvas->out);
}

static void add_chevron(pp_long_path *path, const pp_solid *solid, double steepness, double size)
{
    const double x = pp_tiles(solid->slope.x) / steepness * size;
    const double y = pp_tiles(solid->slope.y) / steepness * size;
    pp_long_path_move(path, solid->i + 0.5 - x / 2 - y, solid->j + 0.5 - y / 2 + x);
    pp_long_path_add(path, "l%.2f %.2f %.2f %.2f", x + y, y - x, y - x, -y - x);
}

static void draw_slopes(pp_canvas *canvas, bool too_steep)
{
    const pp_rect area = canvas->picture->area;
    const char *colour = too_steep ? "#c0262d" : "#5c4630";
    const double limit = tan(pp_tiles(pp_default_unit_type().max_slope) * M_PI / 180);
    const int32_t stride = (int32_t)ceil(SLOPE_SPACING * canvas->pixel);
    pp_long_path path = {.out = canvas->out};
    fprintf(canvas->out, "<g stroke=\"%s\" stroke-width=\"%.4g\">", colour,
            (stride > 1 ? 0.9 : 1.4) * canvas->pixel);
    for (int32_t j = area.j + stride / 2; j < area.j + area.height; j += stride)
        for (int32_t i = area.i + stride / 2; i < area.i + area.width; i += stride) {
            const pp_solid *solid = pp_seen_at(canvas, i, j);
            const double steepness = is_surface(solid) ? pp_tiles(pp_length2(solid->slope)) : 0;
            if (steepness >= 0.05 && (steepness > limit) == too_steep)
                add_chevron(&path, solid, steepness, 0.2 * stride);
        }
    if (pp_long_path_end(&path))
        pp_canvas_key(canvas, "Ground",
                      too_steep ? "slope too steep to walk" : "slope, pointing uphill",
                      "<path d=\"M-9-5l5 5-5 5M3-5l5 5-5 5\" fill=\"none\" stroke=\"%s\" "
                      "stroke-width=\"1.4\"/>",
                      colour);
    fputs("</g>\n", canvas->out);
}

/// Whether a whole row of tiles is flat at this height, and not yet part of a terrace.
static bool is_level(const pp_canvas *canvas, const bool *taken, pp_rect row, pp_fixed height)
{
    const pp_rect area = canvas->picture->area;
    for (int32_t i = row.i; i < row.i + row.width; i++) {
        const pp_solid *solid = pp_seen_at(canvas, i, row.j);
        if (!is_surface(solid) || !pp_is_zero2(solid->slope) || solid->top != height ||
            taken[(row.j - area.j) * area.width + i - area.i])
            return false;
    }
    return true;
}

/// A flat rectangle from this tile: as wide as can be, then as long.
static pp_rect take_terrace(const pp_canvas *canvas, bool *taken, const pp_solid *corner)
{
    const pp_rect area = canvas->picture->area;
    pp_rect found = {corner->i, corner->j, 0, 0};
    while (is_level(canvas, taken, (pp_rect){found.i + found.width, found.j, 1, 1}, corner->top))
        found.width++;
    for (pp_rect row = found; found.width && is_level(canvas, taken, row, corner->top); row.j++) {
        for (int32_t x = 0; x < row.width; x++)
            taken[(row.j - area.j) * area.width + row.i + x - area.i] = true;
        found.height++;
    }
    return found;
}

static void label_terraces(pp_canvas *canvas)
{
    const int32_t count = canvas->picture->area.width * canvas->picture->area.height;
    bool *taken = PP_ARENA_NEW(canvas->arena, bool, count);
    for (int32_t n = 0, labels = 0; taken && n < count && labels < MOST_LABELS; n++) {
        const pp_solid *solid = canvas->seen[n];
        if (!is_surface(solid) || solid->top == canvas->map->ground) continue;
        const pp_rect terrace = take_terrace(canvas, taken, solid);
        if (terrace.width < 2 || terrace.height < 2) continue;
        fprintf(canvas->out,
                "<text transform=\"translate(%g %g)scale(%.6g)\" y=\"4\" font-size=\"11\" "
                "text-anchor=\"middle\" fill=\"" PP_INK "\">%s</text>\n",
                terrace.i + terrace.width / 2.0, terrace.j + terrace.height / 2.0, canvas->pixel,
                pp_decimal_of(solid->top, PP_ONE, 1).text);
        labels++;
    }
}

void pp_draw_relief(pp_canvas *canvas)
{
    if (canvas->scale >= GRID_SCALE) draw_grid(canvas);
    if (canvas->scale >= LEDGE_SCALE) draw_ledges(canvas);
    draw_slopes(canvas, false);
    draw_slopes(canvas, true);
    if (canvas->scale >= LABEL_SCALE) label_terraces(canvas);
}
