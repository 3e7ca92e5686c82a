// What the parts of a picture share. The plan is drawn in tiles, and the page around it in pixels.
#pragma once

#include "common/base/text.h"
#include "tools/render/picture.h"

#define PP_INK "#232a35"
#define PP_FAINT_INK "#6b7482"
#define PP_PAPER "#ffffff"

enum { PP_MAX_KEYS = 64, PP_SHADES = 24 };

/// One row of the legend.
typedef struct pp_legend_key {
    const char *section;
    /// SVG, in pixels about the swatch's centre.
    char swatch[400];
    pp_safe_text label;
} pp_legend_key;

typedef struct pp_canvas {
    const pp_picture *picture;
    const pp_map *map;
    FILE *out;
    pp_arena *arena;
    /// Pixels to a tile, and tiles to a pixel.
    double scale, pixel;
    /// For each tile of the area, row by row: the solid that is seen, or NULL.
    const pp_solid **seen;
    /// Of the surfaces seen.
    pp_fixed lowest, highest;
    pp_legend_key keys[PP_MAX_KEYS];
    int32_t key_count;
} pp_canvas;

static inline double pp_tiles(int64_t length)
{
    return (double)length / PP_ONE;
}

/// `i` and `j` are the map's. NULL outside the area too.
const pp_solid *pp_seen_at(const pp_canvas *canvas, int32_t i, int32_t j);

/// As 0xRRGGBB, for a shade below PP_SHADES.
unsigned pp_shade_colour(int shade);

/// `team` may be PP_NONE.
const char *pp_team_colour(int32_t team);

/// Any bytes as the content of an element.
void pp_canvas_text(pp_canvas *canvas, const char *text);

/// Adds a row to the legend, unless it is full. The format makes the swatch.
__attribute__((format(printf, 4, 5))) void
pp_canvas_key(pp_canvas *canvas, const char *section, const char *label, const char *format, ...);

/// A path of many parts. It is written as several elements, since readers limit an attribute's
/// size.
typedef struct pp_long_path {
    FILE *out;
    int64_t size;
    bool used;
} pp_long_path;

/// Each part starts with an absolute move, which `pp_long_path_move` writes.
void pp_long_path_move(pp_long_path *path, double x, double y);
__attribute__((format(printf, 2, 3))) void pp_long_path_add(pp_long_path *path, const char *format,
                                                            ...);
/// Returns whether anything was drawn.
bool pp_long_path_end(pp_long_path *path);

// The layers, from the bottom up. Each adds the keys for what it drew.
void pp_draw_ground(pp_canvas *canvas);
void pp_draw_relief(pp_canvas *canvas);
void pp_draw_regions(pp_canvas *canvas);
void pp_draw_walls(pp_canvas *canvas);
void pp_draw_marks(pp_canvas *canvas);

/// In pixels, from its top left corner. Returns its height.
double pp_draw_legend(pp_canvas *canvas);
