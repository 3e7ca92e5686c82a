// The page: its title, the plan's frame and rulers, and the legend's place.
#include "tools/render/canvas.h"

#include <math.h>
#include <stdlib.h>

enum { PLAN_SIDE = 1040, LARGEST_TILE = 48, LEFT = 52, TOP = 96, MARGIN = 28, LEGEND_WIDTH = 250 };

static const pp_solid *seen_in_column(const pp_picture *picture, int32_t i, int32_t j)
{
    const pp_terrain *terrain = &picture->scene->level->terrain;
    const pp_solid *seen = NULL;
    int32_t storeys = 0;
    for (const pp_solid *solid = pp_column(terrain, i, j); solid;
         solid = pp_solid_above(terrain, solid)) {
        if (solid->bottom >= picture->below || (storeys > 0 && storeys == picture->storeys)) break;
        if (!seen || solid->top >= seen->top) seen = solid;
        storeys += pp_solid_is_storey(solid);
    }
    return seen;
}

static void survey(pp_canvas *canvas)
{
    const pp_rect area = canvas->picture->area;
    canvas->lowest = PP_NO_TOP;
    canvas->highest = PP_NO_BOTTOM;
    for (int32_t n = 0; n < area.width * area.height; n++) {
        const pp_solid *solid = canvas->seen[n] =
            seen_in_column(canvas->picture, area.i + n % area.width, area.j + n / area.width);
        if (!solid || solid->kind != PP_TILE_FLOOR) continue;
        canvas->lowest = pp_min(canvas->lowest, solid->top);
        canvas->highest = pp_max(canvas->highest, solid->top);
    }
}

static void draw_title(pp_canvas *canvas)
{
    const pp_picture *picture = canvas->picture;
    const pp_rect area = picture->area;
    FILE *out = canvas->out;
    fprintf(out, "<text x=\"%d\" y=\"40\" font-size=\"22\" font-weight=\"bold\">", LEFT);
    pp_canvas_text(canvas, *canvas->map->name ? canvas->map->name : "Map");
    fprintf(out, "</text>\n<text x=\"%d\" y=\"61\" fill=\"" PP_FAINT_INK "\">%d × %d tiles", LEFT,
            (int)canvas->map->width, (int)canvas->map->height);
    if (area.width < canvas->map->width || area.height < canvas->map->height)
        fprintf(out, ", of which %d × %d are shown", (int)area.width, (int)area.height);
    if (picture->storeys) fprintf(out, ", up to storey %d", (int)picture->storeys);
    if (picture->below != PP_NO_TOP) fprintf(out, ", cut at height %g", pp_tiles(picture->below));
    fputs("</text>\n", out);
}

/// The least of 1, 2, 5, 10, 20 and so on that leaves room for a number.
static int32_t ruler_step(double scale)
{
    int32_t step = 1;
    for (int n = 0; step * scale < 44; n++) step = n % 3 == 1 ? step * 5 / 2 : step * 2;
    return step;
}

static void draw_rulers(pp_canvas *canvas)
{
    const pp_rect area = canvas->picture->area;
    const int32_t step = ruler_step(canvas->scale);
    fputs("<g font-size=\"10\" fill=\"" PP_FAINT_INK "\">\n", canvas->out);
    for (int32_t i = (area.i + step - 1) / step * step; i <= area.i + area.width; i += step)
        fprintf(canvas->out, "<text x=\"%g\" y=\"%d\" text-anchor=\"middle\">%d</text>",
                LEFT + (i - area.i) * canvas->scale, TOP - 7, (int)i);
    for (int32_t j = (area.j + step - 1) / step * step; j <= area.j + area.height; j += step)
        fprintf(canvas->out, "<text x=\"%d\" y=\"%g\" text-anchor=\"end\">%d</text>", LEFT - 7,
                TOP + (j - area.j) * canvas->scale + 4, (int)j);
    fputs("\n</g>\n", canvas->out);
}

static void draw_plan(pp_canvas *canvas)
{
    const pp_rect area = canvas->picture->area;
    char frame[96];
    snprintf(frame, sizeof frame, "x=\"%d\" y=\"%d\" width=\"%g\" height=\"%g\"", LEFT, TOP,
             area.width * canvas->scale, area.height * canvas->scale);
    fprintf(canvas->out, "<svg %s viewBox=\"%d %d %d %d\" fill=\"none\">\n", frame, (int)area.i,
            (int)area.j, (int)area.width, (int)area.height);
    pp_draw_ground(canvas);
    pp_draw_relief(canvas);
    pp_draw_regions(canvas);
    pp_draw_walls(canvas);
    pp_draw_marks(canvas);
    fprintf(canvas->out,
            "</svg>\n<rect %s fill=\"none\" stroke=\"" PP_INK "\" stroke-width=\"2\"/>\n", frame);
}

/// Returns the page's height.
static double draw_page(pp_canvas *canvas)
{
    const pp_rect area = canvas->picture->area;
    draw_title(canvas);
    draw_rulers(canvas);
    draw_plan(canvas);
    fprintf(canvas->out, "<g id=\"legend\" transform=\"translate(%g %d)\">\n",
            LEFT + area.width * canvas->scale + MARGIN, TOP);
    const double legend_height = pp_draw_legend(canvas);
    fputs("</g>\n", canvas->out);
    return TOP + fmax(area.height * canvas->scale, legend_height) + MARGIN;
}

static void write_document(FILE *out, double width, double height, const char *page)
{
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" "
            "viewBox=\"0 0 %g %g\" font-family=\"Inter, Helvetica, Arial, sans-serif\" "
            "font-size=\"13\" fill=\"" PP_INK "\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"" PP_PAPER "\"/>\n%s</svg>\n",
            width, height, width, height, page);
}

bool pp_picture_draw(const pp_picture *picture, FILE *out, pp_arena *scratch)
{
    const pp_rect area = picture->area;
    pp_canvas canvas = {.picture = picture, .map = picture->scene->level->map, .arena = scratch};
    // Whole pixels keep tiles from showing seams.
    canvas.scale = pp_min(PLAN_SIDE / pp_max(area.width, area.height), LARGEST_TILE);
    canvas.pixel = 1 / canvas.scale;
    canvas.seen = PP_ARENA_NEW(scratch, const pp_solid *, area.width *area.height);
    // The page's size comes first in the file, and is known only once the legend is.
    char *page = NULL;
    size_t size = 0;
    if (!canvas.seen || !(canvas.out = open_memstream(&page, &size))) return false;
    survey(&canvas);
    const double height = draw_page(&canvas);
    const bool written = !ferror(canvas.out);
    const bool ok = fclose(canvas.out) == 0 && written && !scratch->failed;
    if (ok)
        write_document(out, LEFT + area.width * canvas.scale + MARGIN + LEGEND_WIDTH, height, page);
    free(page);
    return ok;
}
