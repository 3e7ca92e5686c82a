#include "common/base/decimal.h"
#include "tools/render/canvas.h"

#include <string.h>

enum { ROW = 22, SHADE_WIDTH = 8, LONGEST_LABEL = 32 };

static double draw_heading(pp_canvas *canvas, const char *text, double y)
{
    fprintf(canvas->out, "<text y=\"%g\" font-weight=\"bold\">%s</text>\n", y + 10, text);
    return y + 19;
}

static double draw_heights(pp_canvas *canvas)
{
    const double y = draw_heading(canvas, "Height", 0);
    const bool flat = canvas->lowest == canvas->highest;
    for (int shade = 0; shade < PP_SHADES; shade++)
        fprintf(canvas->out, "<path d=\"M%d %gH%dv14H%dz\" fill=\"#%06x\"/>", shade * SHADE_WIDTH,
                y, PP_SHADES * SHADE_WIDTH, shade * SHADE_WIDTH, pp_shade_colour(flat ? 0 : shade));
    static const char *const anchors[] = {"start", "middle", "end"};
    for (int n = 0; n < (flat ? 1 : 3); n++) {
        const int64_t twice = (int64_t)canvas->lowest * (2 - n) + (int64_t)canvas->highest * n;
        fprintf(canvas->out,
                "\n<text x=\"%d\" y=\"%g\" font-size=\"11\" text-anchor=\"%s\">%s%s</text>",
                n * PP_SHADES * SHADE_WIDTH / 2, y + 28, anchors[n],
                pp_decimal_of(twice, 2 * PP_ONE, 2).text, flat ? " everywhere" : "");
    }
    return y + 32;
}

/// Ends a label that would run off the page with an ellipsis.
static pp_safe_text shortened(pp_safe_text label)
{
    size_t size = 0;
    uint32_t character;
    for (int n = 0; n < LONGEST_LABEL && label.text[size]; n++)
        size += pp_utf8_decode(label.text + size, strlen(label.text + size), &character);
    if (label.text[size]) memcpy(label.text + size, "…", sizeof "…");
    return label;
}

double pp_draw_legend(pp_canvas *canvas)
{
    double y = canvas->lowest <= canvas->highest ? draw_heights(canvas) : 0;
    for (int32_t n = 0; n < canvas->key_count; n++) {
        const pp_legend_key *key = &canvas->keys[n];
        if (n == 0 || strcmp(key->section, key[-1].section) != 0)
            y = draw_heading(canvas, key->section, y + 14);
        fprintf(canvas->out,
                "<g transform=\"translate(14 %g)\">%s<text x=\"24\" y=\"4\" font-size=\"12\">",
                y + 9, key->swatch);
        pp_canvas_text(canvas, shortened(key->label).text);
        fputs("</text></g>\n", canvas->out);
        y += ROW;
    }
    return y;
}
