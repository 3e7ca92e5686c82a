#include "tools/render/canvas.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

const pp_solid *pp_seen_at(const pp_canvas *canvas, int32_t i, int32_t j)
{
    const pp_rect area = canvas->picture->area;
    const int32_t x = i - area.i, y = j - area.j;
    if (x < 0 || y < 0 || x >= area.width || y >= area.height) return NULL;
    return canvas->seen[y * area.width + x];
}

/// Darker with height, so that the order survives grey print and colour blindness.
unsigned pp_shade_colour(int shade)
{
    static const unsigned stops[] = {0xe9eee9, 0xd3e0b4, 0xe3c583, 0xcf9763, 0xac7060};
    const int last = PP_COUNT_OF(stops) - 1;
    const double along = (double)shade * last / (PP_SHADES - 1);
    const int stop = pp_min((int)along, last - 1);
    unsigned colour = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        const double from = stops[stop] >> shift & 255, to = stops[stop + 1] >> shift & 255;
        colour |= (unsigned)lround(from + (to - from) * (along - stop)) << shift;
    }
    return colour;
}

void pp_canvas_text(pp_canvas *canvas, const char *text)
{
    const pp_safe_text safe = pp_safe(text);
    const char *end = safe.text + strlen(safe.text);
    uint32_t character;
    size_t size;
    for (const char *at = safe.text;
         at < end && (size = pp_utf8_decode(at, (size_t)(end - at), &character)); at += size)
        if (character == 0xfffe || character == 0xffff)
            fputs("&#xfffd;", canvas->out); // XML has no way to write these two.
        else if (character == '&' || character == '<' || character == '>')
            fprintf(canvas->out, "&#%d;", (int)character);
        else
            fwrite(at, 1, size, canvas->out);
}

void pp_canvas_key(pp_canvas *canvas, const char *section, const char *label, const char *format,
                   ...)
{
    if (canvas->key_count == PP_MAX_KEYS) return;
    pp_legend_key *key = &canvas->keys[canvas->key_count++];
    *key = (pp_legend_key){.section = section, .label = pp_safe(label)};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(key->swatch, sizeof key->swatch, format, arguments);
    va_end(arguments);
}

void pp_long_path_move(pp_long_path *path, double x, double y)
{
    if (path->size > 1 << 16) pp_long_path_end(path);
    if (path->size == 0) fputs("<path d=\"", path->out);
    pp_long_path_add(path, "M%.6g %.6g", x, y);
    path->used = true;
}

void pp_long_path_add(pp_long_path *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    path->size += vfprintf(path->out, format, arguments);
    va_end(arguments);
}

bool pp_long_path_end(pp_long_path *path)
{
    if (path->size != 0) fputs("\"/>\n", path->out);
    path->size = 0;
    return path->used;
}
