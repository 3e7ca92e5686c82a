// What covers each tile: its height's shade, and patterns for platforms and modifiers.
#include "common/base/decimal.h"
#include "tools/render/canvas.h"

#include <string.h>

enum { BLOCKED = PP_SHADES, BARE, MODIFIER_COLOURS = 6, OTHER_MODIFIER = MODIFIER_COLOURS, COSTLY };

static const char section[] = "Ground";

/// Sorts a tile into a class, or PP_NONE.
typedef int (*classifier)(const pp_canvas *canvas, const pp_solid *solid);

/// One class for each tile of the area.
static const int8_t *classify(pp_canvas *canvas, classifier class_of)
{
    const int32_t count = canvas->picture->area.width * canvas->picture->area.height;
    int8_t *classes = PP_ARENA_NEW(canvas->arena, int8_t, count);
    for (int32_t n = 0; classes && n < count; n++)
        classes[n] = (int8_t)class_of(canvas, canvas->seen[n]);
    return classes;
}

/// Each run of tiles is a line one tile wide, which takes a few bytes.
static void add_runs(pp_long_path *path, const int8_t *row, pp_rect area, int32_t y, int wanted)
{
    for (int32_t x = 0, pen = PP_NONE; x < area.width; x++) {
        const int32_t start = x;
        while (x < area.width && row[x] == wanted) x++;
        if (x == start) continue;
        if (pen == PP_NONE)
            pp_long_path_move(path, area.i + start, area.j + y + 0.5);
        else
            pp_long_path_add(path, "m%d 0", (int)(start - pen));
        pp_long_path_add(path, "h%d", (int)(x - start));
        pen = x;
    }
}

/// Returns whether any tile is of the class.
static bool cover(pp_canvas *canvas, const int8_t *classes, int wanted, const char *paint)
{
    const pp_rect area = canvas->picture->area;
    if (!classes || !memchr(classes, wanted, (size_t)area.width * area.height)) return false;
    pp_long_path path = {.out = canvas->out};
    fprintf(canvas->out, "<g stroke=\"%s\">", paint);
    for (int32_t y = 0; y < area.height; y++)
        add_runs(&path, classes + y * area.width, area, y, wanted);
    pp_long_path_end(&path);
    fputs("</g>\n", canvas->out);
    return true;
}

static void add_key(pp_canvas *canvas, const char *label, const char *paint)
{
    pp_canvas_key(canvas, section, label,
                  "<path d=\"M-14-8h28v16h-28z\" fill=\"#%06x\"/>"
                  "<path d=\"M-14-8h28v16h-28z\" fill=\"%s\" stroke=\"#c5cad1\"/>",
                  pp_shade_colour(0), paint);
}

/// `motif` is SVG in a square of 8 pixels. It is defined twice: in tiles, and for the legend.
static void cover_with_pattern(pp_canvas *canvas, const int8_t *classes, int wanted, char kind,
                               const char *motif, const char *label)
{
    char paint[32];
    snprintf(paint, sizeof paint, "url(#%c%d-0)", kind, wanted);
    if (!cover(canvas, classes, wanted, paint)) return;
    for (int n = 0; n < 2; n++)
        fprintf(canvas->out,
                "<pattern id=\"%c%d-%d\" width=\"8\" height=\"8\" patternUnits=\"userSpaceOnUse\" "
                "patternTransform=\"scale(%.6g)\">%s</pattern>\n",
                kind, wanted, n, n ? 1 : canvas->pixel, motif);
    snprintf(paint, sizeof paint, "url(#%c%d-1)", kind, wanted);
    add_key(canvas, label, paint);
}

static int shade_of(const pp_canvas *canvas, const pp_solid *solid)
{
    if (!solid) return BARE;
    if (solid->kind == PP_TILE_BLOCKED) return BLOCKED;
    const int64_t range = pp_max64((int64_t)canvas->highest - canvas->lowest, 1);
    return (int)pp_div_round(((int64_t)solid->top - canvas->lowest) * (PP_SHADES - 1), range);
}

static void draw_heights(pp_canvas *canvas)
{
    const int8_t *shades = classify(canvas, shade_of);
    for (int shade = 0; shade < PP_SHADES; shade++) {
        char paint[16];
        snprintf(paint, sizeof paint, "#%06x", pp_shade_colour(shade));
        cover(canvas, shades, shade, paint);
    }
    if (cover(canvas, shades, BLOCKED, "#4a5361")) add_key(canvas, "blocked", "#4a5361");
    cover_with_pattern(canvas, shades, BARE, 'v',
                       "<path d=\"M0 0h8v8H0z\" fill=\"#fff\"/>"
                       "<path d=\"M3 3h1v1H3z\" fill=\"#aab2bd\"/>",
                       "void");
}

/// For a platform, the storeys under it, up to two.
static int stacking_of(const pp_canvas *canvas, const pp_solid *solid)
{
    if (!solid || solid->bottom == PP_NO_BOTTOM) return PP_NONE;
    const pp_terrain *terrain = &canvas->picture->scene->level->terrain;
    int under = 0;
    for (const pp_solid *lower = pp_column(terrain, solid->i, solid->j); lower != solid;
         lower = pp_solid_above(terrain, lower))
        under += pp_solid_is_storey(lower);
    return pp_min(under, 2);
}

static void draw_platforms(pp_canvas *canvas)
{
#define HATCH(lines) "<path d=\"" lines "\" stroke=\"" PP_INK "\" stroke-opacity=\".3\"/>"
    const int8_t *classes = classify(canvas, stacking_of);
    cover_with_pattern(canvas, classes, 0, 'p', HATCH("M2 6L6 2"), "platform over nothing");
    cover_with_pattern(canvas, classes, 1, 'p', HATCH("M0 8L8 0"), "platform over a storey");
    cover_with_pattern(canvas, classes, 2, 'p', HATCH("M0 8L8 0M0 0L8 8"), "over several storeys");
}

static int effect_of(const pp_canvas *canvas, const pp_solid *solid)
{
    (void)canvas;
    if (!solid || solid->kind != PP_TILE_FLOOR) return PP_NONE;
    if (solid->modifier != PP_NONE) return pp_min(solid->modifier, OTHER_MODIFIER);
    return solid->cost != PP_ONE ? COSTLY : PP_NONE;
}

static pp_safe_text describe(const pp_modifier *modifier)
{
    char text[320];
    int size = snprintf(text, sizeof text, "%s", pp_safe(modifier->name).text);
    if (modifier->speed_factor != PP_ONE)
        size += sprintf(text + size, ", speed ×%s",
                        pp_decimal_of(modifier->speed_factor, PP_ONE, 2).text);
    if (modifier->damage_per_second)
        size += sprintf(text + size, ", %s hp/s",
                        pp_decimal_of(modifier->damage_per_second, PP_ONE, 1).text);
    if (modifier->defense)
        sprintf(text + size, ", defense %s%%", pp_decimal_of(modifier->defense, 100, 0).text);
    return pp_safe(text);
}

static void draw_effects(pp_canvas *canvas)
{
    static const char *const colours[] = {"#8a5a2b", "#d6452c", "#2f8f4e", "#2b7fc4",
                                          "#9b4fc0", "#c79a00", "#d2589a", "#6b7482"};
    const int8_t *classes = classify(canvas, effect_of);
    for (int n = 0; n <= COSTLY; n++) {
        if (n < OTHER_MODIFIER && n >= canvas->map->modifier_count) continue;
        char motif[256];
        snprintf(motif, sizeof motif,
                 "<g fill=\"%s\"><path d=\"M0 0h8v8H0z\" opacity=\".22\"/><circle cx=\"2\" "
                 "cy=\"2\" r=\"1\"/><circle cx=\"6\" cy=\"6\" r=\"1\"/></g>",
                 colours[n]);
        const pp_safe_text label = n < OTHER_MODIFIER ? describe(&canvas->map->modifiers[n])
                                   : n == COSTLY      ? pp_safe("path cost other than 1")
                                                      : pp_safe("other modifiers");
        cover_with_pattern(canvas, classes, n, 'm', motif, label.text);
    }
}

void pp_draw_ground(pp_canvas *canvas)
{
    fputs("<g id=\"ground\" shape-rendering=\"crispEdges\">\n", canvas->out);
    draw_heights(canvas);
    fputs("</g>\n", canvas->out);
    draw_platforms(canvas);
    draw_effects(canvas);
}
