// Turns what each tile's centre ray meets into solids with headroom between them.
//
// Levels mix closed solids that overlap, shells seen from inside, single sheets and boxes without
// bottoms. So a face that points up is paired only with one of its own piece that points down.
#include "tools/import/mesh/grid.h"

#include <stdlib.h>

/// How far to look for the sides of a box without a bottom, and under how many sheets of a column.
enum { SIDE_REACH = 12, MOST_SHEETS = 4 * PP_MAX_STOREYS };

static const double sheet_thickness = 0.05;

typedef struct span {
    /// The same hit for a sheet. A ceiling is a sheet that does not face up.
    pp_ray_hit top, bottom;
    /// While pairing: the last span before this one that still lacks a bottom.
    int32_t outer;
    bool is_closed;
} span;

typedef struct column {
    pp_grid *grid;
    int32_t i, j;
    pp_ray_hit *hits;
    span *spans;
    int32_t hit_count, span_count;
} column;

/// `rest` starts at the object's first triangle over the tile, and its others follow that.
static bool object_covers(pp_probe_query rest, int32_t object, double x, double y)
{
    pp_ray_hit hit;
    for (const pp_triangle *next; (next = pp_probe_next(&rest)) && next->object == object;)
        if (pp_ray_meets(next, x, y, &hit)) return true;
    return false;
}

/// A wall is left to its outline, unless it is thick and has no material to lose.
static bool fills_tile(const column *c, pp_probe_query rest, int32_t object)
{
    const pp_object *own = &c->grid->soup->objects[object];
    if (own->role != PP_ROLE_WALL) return true;
    bool fills = own->material == PP_NONE;
    for (int corner = 0; corner < 4 && fills; corner++)
        fills = object_covers(rest, object, c->i + (corner % 2 ? 0.8 : 0.2),
                              c->j + (corner < 2 ? 0.2 : 0.8));
    return fills;
}

static void cast_centre_ray(column *c)
{
    const double x = c->i + 0.5 + PP_NUDGE_X, y = c->j + 0.5 + PP_NUDGE_Y;
    pp_probe_query near = pp_probe_tile(&c->grid->probe, c->i, c->j), rest = near;
    int32_t object = PP_NONE;
    bool counts = false;
    c->hit_count = 0;
    for (const pp_triangle *triangle; (triangle = pp_probe_next(&near)); rest = near) {
        if (triangle->object != object) counts = fills_tile(c, rest, triangle->object);
        object = triangle->object;
        c->hit_count += counts && pp_ray_meets(triangle, x, y, &c->hits[c->hit_count]);
    }
}

/// Downwards. At one height a top comes first, so that a two-sided sheet pairs with itself.
static int compare_heights(const pp_ray_hit *a, const pp_ray_hit *b)
{
    const double first = a->z + a->faces_up * 1e-5, second = b->z + b->faces_up * 1e-5;
    if (first != second) return first > second ? -1 : 1;
    return (a->triangle < b->triangle) - (a->triangle > b->triangle);
}

static int by_piece(const void *first, const void *second)
{
    const pp_ray_hit *a = first, *b = second;
    const int32_t apart = a->triangle->piece - b->triangle->piece;
    return apart ? apart : compare_heights(a, b);
}

static int by_top(const void *a, const void *b)
{
    return compare_heights(&((const span *)a)->top, &((const span *)b)->top);
}

static void pair_hits(column *c)
{
    qsort(c->hits, (size_t)c->hit_count, sizeof *c->hits, by_piece);
    c->span_count = 0;
    for (int32_t n = 0, open = PP_NONE; n < c->hit_count; n++) {
        pp_ray_hit hit = c->hits[n];
        if (n > 0 && hit.triangle->piece != c->hits[n - 1].triangle->piece) open = PP_NONE;
        if (!hit.faces_up && open != PP_NONE) {
            c->spans[open].bottom = hit;
            c->spans[open].is_closed = true;
            open = c->spans[open].outer;
            continue;
        }
        c->spans[c->span_count] = (span){hit, hit, open, false};
        if (hit.faces_up) open = c->span_count;
        if (pp_grid_object(c->grid, hit.triangle)->role == PP_ROLE_GROUND)
            c->spans[c->span_count].top.faces_up = true;
        c->span_count++;
    }
    qsort(c->spans, (size_t)c->span_count, sizeof *c->spans, by_top);
}

/// Whether a level ray from the column's centre meets a face of the piece from behind.
static bool is_behind_side(const column *c, int32_t piece, double z, int axis, int sign)
{
    const double own = (axis ? c->j + PP_NUDGE_Y : c->i + PP_NUDGE_X) + 0.5;
    const double across = (axis ? c->i + PP_NUDGE_X : c->j + PP_NUDGE_Y) + 0.5;
    double nearest = INFINITY;
    bool behind = false;
    for (int32_t n = 0; n <= SIDE_REACH && nearest == INFINITY; n++) {
        const int32_t i = c->i + (axis ? 0 : sign * n), j = c->j + (axis ? sign * n : 0);
        const pp_section section = {axis, axis ? j : i, across};
        pp_probe_query near = pp_probe_tile(&c->grid->probe, i, j);
        pp_cut cut;
        for (const pp_triangle *triangle; (triangle = pp_probe_next(&near));) {
            if (triangle->piece != piece || !pp_section_cuts(section, triangle, &cut)) continue;
            const double distance = sign * (section.start + cut.along - own);
            if (z < cut.bottom || z > cut.top || distance < 0 || distance >= nearest) continue;
            const pp_xyz normal = pp_triangle_normal(triangle);
            nearest = distance;
            behind = sign * (axis ? normal.y : normal.x) > 0;
        }
    }
    return behind;
}

/// Whether the room under a sheet is the inside of a box without a bottom.
static bool is_hollow(const column *c, const span *sheet, double floor)
{
    const double z = (sheet->bottom.z + floor) / 2;
    int open_sides = 0;
    for (int side = 0; side < 4 && open_sides < 2; side++)
        open_sides +=
            !is_behind_side(c, sheet->bottom.triangle->piece, z, side % 2, side < 2 ? 1 : -1);
    return open_sides < 2;
}

static bool are_one_solid(const column *c, const span *upper, const span *lower)
{
    if (upper->bottom.z - lower->top.z < c->grid->options->headroom - 1e-4) return true;
    if (upper->is_closed || !upper->bottom.faces_up) return false;
    return !lower->top.faces_up || is_hollow(c, upper, lower->top.z);
}

static void merge_spans(column *c)
{
    int32_t count = 0;
    for (int32_t n = 0; n < c->span_count && count < MOST_SHEETS; n++) {
        const span next = c->spans[n];
        span *last = count > 0 ? &c->spans[count - 1] : NULL;
        if (!last || !are_one_solid(c, last, &next)) {
            c->spans[count++] = next;
        } else if (next.bottom.z <= last->bottom.z) {
            last->bottom = next.bottom;
            last->is_closed = next.is_closed;
        }
    }
    c->span_count = count;
}

static pp_slab slab_of(const pp_grid *grid, const span *own, double ceiling, bool is_lowest)
{
    const pp_object *object = pp_grid_object(grid, own->top.triangle);
    const bool is_ground = own->top.faces_up && object->role != PP_ROLE_WALL;
    const bool has_underside = own->is_closed || !own->bottom.faces_up;
    const double bottom = fmin(own->bottom.z, own->top.z - sheet_thickness);
    return (pp_slab){.bottom = has_underside || !is_lowest ? bottom : -INFINITY,
                     .top = own->top.z,
                     .slope = {own->top.slope[0], own->top.slope[1]},
                     .tread = own->top.z,
                     .measured = own->top.z,
                     .ceiling = ceiling,
                     .under_slope = {own->bottom.slope[0], own->bottom.slope[1]},
                     .modifier = object->modifier,
                     .shape = is_ground ? PP_SHAPE_PLANE : PP_SHAPE_CLIFF};
}

/// As a platform, a ceiling's back would be a storey. So it is left out, with whatever hangs from
/// it, unless it lies on the floor.
static bool is_ceiling(const span *own, bool is_lowest)
{
    return !own->top.faces_up && !(is_lowest && (own->bottom.faces_up || own->is_closed));
}

static bool add_slabs(const column *c)
{
    pp_grid *grid = c->grid;
    const int32_t before = grid->slab_count;
    for (int32_t n = c->span_count - 1; n >= 0; n--) {
        const span *own = &c->spans[n];
        if (is_ceiling(own, grid->slab_count == before)) continue;
        grid->slabs =
            pp_list_extend(&grid->scratch, grid->slabs, grid->slab_count, sizeof(pp_slab));
        if (!grid->slabs) return pp_fail_memory(grid->error);
        const double ceiling = n > 0 ? own[-1].bottom.z : INFINITY;
        grid->slabs[grid->slab_count] = slab_of(grid, own, ceiling, grid->slab_count == before);
        grid->slab_count++;
    }
    grid->tally->upside_down += c->span_count > 0 && grid->slab_count == before;
    return grid->slab_count - before <= PP_MAX_STOREYS ||
           pp_fail(grid->error, PP_OVER_LIMIT,
                   "tile [%d, %d] passes the limit of %d storeys; leave some out with --bounds or "
                   "--ignore",
                   (int)c->i, (int)c->j, PP_MAX_STOREYS);
}

bool pp_grid_cast_columns(pp_grid *grid)
{
    const int32_t width = grid->map->width, tiles = width * grid->map->height;
    column c = {.grid = grid};
    c.hits = PP_ARENA_NEW(&grid->scratch, pp_ray_hit, grid->probe.most + 1);
    c.spans = PP_ARENA_NEW(&grid->scratch, span, grid->probe.most + 1);
    grid->slabs_from = PP_ARENA_NEW(&grid->scratch, int32_t, tiles + 1);
    grid->slabs = pp_list_extend(&grid->scratch, NULL, 0, sizeof(pp_slab));
    if (grid->scratch.failed) return pp_fail_memory(grid->error);
    for (int32_t tile = 0; tile < tiles; tile++) {
        c.i = tile % width;
        c.j = tile / width;
        cast_centre_ray(&c);
        pair_hits(&c);
        merge_spans(&c);
        if (!add_slabs(&c)) return false;
        grid->slabs_from[tile + 1] = grid->slab_count;
    }
    return true;
}
