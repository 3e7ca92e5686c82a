// Named regions, tinted and labelled.
#include "common/model/region.h"
#include "tools/render/canvas.h"

static void write_outline(FILE *out, const pp_region *region)
{
    const pp_rect area = region->area;
    if (region->radius > 0) {
        fprintf(out, "<circle cx=\"%g\" cy=\"%g\" r=\"%g\"/>", pp_tiles(region->centre.x),
                pp_tiles(region->centre.y), pp_tiles(region->radius));
    } else if (region->point_count == 0) {
        fprintf(out, "<path d=\"M%d %dh%dv%dh%dz\"/>", (int)area.i, (int)area.j, (int)area.width,
                (int)area.height, (int)-area.width);
    } else {
        fputs("<path fill-rule=\"evenodd\" d=\"M", out);
        for (int32_t n = 0; n < region->point_count; n++)
            fprintf(out, " %g %g", pp_tiles(region->points[n].x), pp_tiles(region->points[n].y));
        fputs("z\"/>", out);
    }
}

static void draw_region(pp_canvas *canvas, const pp_region *region)
{
    const char *colour = pp_team_colour(region->team);
    const pp_vec2 middle = pp_region_middle(region);
    fprintf(canvas->out,
            "<g class=\"region\" fill=\"%s\"><g fill-opacity=\".16\" stroke=\"%s\" "
            "stroke-width=\"%.4g\" stroke-dasharray=\"%.4g\">",
            colour, colour, 1.5 * canvas->pixel, 5 * canvas->pixel);
    write_outline(canvas->out, region);
    fprintf(canvas->out,
            "</g><text transform=\"translate(%g %g)scale(%.4g)\" y=\"-12\" font-size=\"11\" "
            "font-weight=\"bold\" text-anchor=\"middle\">",
            pp_tiles(middle.x), pp_tiles(middle.y), canvas->pixel);
    pp_canvas_text(canvas, region->name);
    fputs("</text></g>\n", canvas->out);
}

void pp_draw_regions(pp_canvas *canvas)
{
    bool any = false;
    for (int32_t n = 0; n < canvas->map->region_count; n++) {
        if (canvas->map->regions[n].bottom >= canvas->picture->below) continue;
        draw_region(canvas, &canvas->map->regions[n]);
        any = true;
    }
    if (any)
        pp_canvas_key(canvas, "Regions", "named region",
                      "<path d=\"M-11-7h22v14h-22z\" fill=\"" PP_FAINT_INK
                      "\" fill-opacity=\".16\" stroke=\"" PP_FAINT_INK
                      "\" stroke-dasharray=\"4\"/>");
}
