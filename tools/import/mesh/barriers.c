// Finds the steep faces between each two neighbouring centres that the slabs do not account for.
#include "tools/import/mesh/grid.h"

#include <stdlib.h>

/// Faces with less than this between them, one above the other, are one barrier.
static const double crack = 0.05;

/// Steep faces of one kind over a section, without a gap from bottom to top.
typedef struct face {
    double bottom, top;
    int32_t material, object;
    /// Each triangle's height, summed, and its place along the section weighted by that.
    double weight, along;
    /// Of the tallest triangle.
    double tallest;
    pp_xyz normal;
    /// Two of its triangles meet at an angle, as the sides of a thin wall do not.
    bool grazes;
    bool is_named_wall;
} face;

/// The open heights over a slab, or under the lowest, at the edge that two tiles share.
typedef struct opening {
    /// Ground that a face must stand above to matter, and the lowest that the ground gets.
    double floor, footing;
    double ceiling;
    /// The ceiling is not in the map, so a barrier that reaches it may as well go on.
    bool is_roofless;
} opening;

typedef struct crossing {
    pp_grid *grid;
    int32_t i, j;
    int axis;
    face *faces;
    int32_t count;
} crossing;

static bool acts_as_whole(const pp_map *map, int32_t material)
{
    return material != PP_NONE && (map->materials[material].traits.door ||
                                   map->materials[material].traits.strength != PP_UNBREAKABLE);
}

static void cut_tile(crossing *c, int32_t i, int32_t j)
{
    const double x = c->i + 0.5 + PP_NUDGE_X, y = c->j + 0.5 + PP_NUDGE_Y;
    const pp_section section = {c->axis, c->axis ? y : x, c->axis ? x : y};
    pp_probe_query near = pp_probe_tile(&c->grid->probe, i, j);
    pp_cut cut;
    for (const pp_triangle *triangle; (triangle = pp_probe_next(&near));) {
        if (!pp_section_cuts(section, triangle, &cut) || cut.top == cut.bottom) continue;
        const pp_xyz normal = pp_triangle_normal(triangle);
        const pp_object *object = pp_grid_object(c->grid, triangle);
        if (hypot(normal.x, normal.y) <= c->grid->max_rise * fabs(normal.z)) continue;
        const double height = cut.top - cut.bottom;
        const bool whole = acts_as_whole(c->grid->map, object->material);
        c->faces[c->count++] = (face){.bottom = cut.bottom,
                                      .top = cut.top,
                                      .material = object->material,
                                      .object = whole ? triangle->object : PP_NONE,
                                      .weight = height,
                                      .along = cut.along * height,
                                      .tallest = height,
                                      .normal = normal,
                                      .is_named_wall = object->role == PP_ROLE_WALL};
    }
}

static int by_kind_and_bottom(const void *first, const void *second)
{
    const face *a = first, *b = second;
    if (a->material != b->material) return a->material - b->material;
    if (a->object != b->object) return a->object - b->object;
    return (a->bottom > b->bottom) - (a->bottom < b->bottom);
}

static bool are_askew(pp_xyz a, pp_xyz b)
{
    return fabs(a.x * b.y - a.y * b.x) > fabs(a.x * b.x + a.y * b.y);
}

static void join_faces(crossing *c)
{
    qsort(c->faces, (size_t)c->count, sizeof *c->faces, by_kind_and_bottom);
    int32_t count = 0;
    for (int32_t n = 0; n < c->count; n++) {
        const face next = c->faces[n];
        face *last = count > 0 ? &c->faces[count - 1] : NULL;
        // A gap lower than a step is a ledge or a moulding, unless the wall was built to have it.
        const double gap = next.is_named_wall ? crack : fmax(crack, c->grid->options->step);
        if (!last || last->material != next.material || last->object != next.object ||
            next.bottom > last->top + gap) {
            c->faces[count++] = next;
            continue;
        }
        last->top = fmax(last->top, next.top);
        last->weight += next.weight;
        last->along += next.along;
        last->is_named_wall |= next.is_named_wall;
        last->grazes |= are_askew(last->normal, next.normal);
        if (next.tallest > last->tallest) last->normal = next.normal;
        last->tallest = fmax(last->tallest, next.tallest);
    }
    c->count = count;
}

/// Opening 0 is under the column's lowest slab. `side` is 1 if the edge is further along the axis.
static opening opening_of(pp_slabs column, int32_t n, int axis, int side)
{
    const bool is_last = n == column.end - column.first;
    opening open = {-INFINITY, -INFINITY, is_last ? INFINITY : column.first[n].bottom, is_last};
    if (n == 0) return open;
    const pp_slab *under = &column.first[n - 1];
    open.floor = fmax(under->measured, under->top + side * under->slope[axis] / 2);
    if (under->bottom > -INFINITY)
        open.footing = under->top - (fabs(under->slope[0]) + fabs(under->slope[1])) / 2;
    if (is_last) open.ceiling = under->ceiling;
    return open;
}

static pp_barrier barrier_of(const crossing *c, const face *own, opening open)
{
    const double step = c->grid->options->step, size = hypot(own->normal.x, own->normal.y);
    const double bottom = own->bottom <= open.floor + step ? open.footing : own->bottom;
    double top = own->top;
    if (top >= open.ceiling - step) top = open.is_roofless ? fmax(top, open.ceiling) : open.ceiling;
    return (pp_barrier){
        .bottom =
            bottom == -INFINITY ? PP_NO_BOTTOM : pp_tidy_length(floor(bottom * 20 + 0.01) / 20),
        .top = pp_tidy_length(ceil(top * 20 - 0.01) / 20),
        .material = own->material,
        .object = own->object,
        .corner = (c->j + c->axis) * (c->grid->map->width + 1) + c->i + !c->axis,
        .axis = c->axis,
        .grazes = own->grazes && !own->is_named_wall,
        .offset = (float)(own->along / own->weight - 0.5),
        .normal = {(float)(own->normal.x / size), (float)(own->normal.y / size)},
        .middle = (float)((fmax(own->bottom, open.floor) + fmin(top, open.ceiling)) / 2),
    };
}

static bool add_barrier(pp_grid *grid, pp_barrier barrier)
{
    enum { MOST = 16 * PP_MAX_SEGMENTS };
    if (grid->barrier_count == MOST)
        return pp_fail(grid->error, PP_OVER_LIMIT,
                       "the walls pass the limit of %d tiles in length; give a larger --tile-size",
                       MOST);
    grid->barriers =
        pp_list_extend(&grid->scratch, grid->barriers, grid->barrier_count, sizeof barrier);
    if (!grid->barriers) return pp_fail_memory(grid->error);
    grid->barriers[grid->barrier_count++] = barrier;
    return true;
}

static bool add_barriers_in(const crossing *c, opening a, opening b)
{
    const double step = c->grid->options->step + 1e-4;
    const opening open = {fmax(a.floor, b.floor), fmax(a.footing, b.footing),
                          fmin(a.ceiling, b.ceiling), a.is_roofless && b.is_roofless};
    if (!(open.floor + step < open.ceiling)) return true;
    for (const face *own = c->faces; own < c->faces + c->count; own++) {
        if (own->top <= open.floor + step || own->bottom >= open.ceiling - step) continue;
        if (open.floor == -INFINITY && !own->is_named_wall && own->top - own->bottom <= step)
            continue;
        if (!add_barrier(c->grid, barrier_of(c, own, open))) return false;
    }
    return true;
}

static bool cross(crossing *c, int axis)
{
    const int32_t i = c->i + !axis, j = c->j + axis;
    if (i == c->grid->map->width || j == c->grid->map->height) return true;
    c->axis = axis;
    c->count = 0;
    cut_tile(c, c->i, c->j);
    cut_tile(c, i, j);
    if (c->count == 0) return true;
    join_faces(c);
    const pp_slabs here = pp_grid_column(c->grid, c->i, c->j),
                   there = pp_grid_column(c->grid, i, j);
    for (int32_t a = 0; a <= here.end - here.first; a++)
        for (int32_t b = 0; b <= there.end - there.first; b++)
            if (!add_barriers_in(c, opening_of(here, a, axis, 1), opening_of(there, b, axis, -1)))
                return false;
    return true;
}

bool pp_grid_find_barriers(pp_grid *grid)
{
    crossing c = {.grid = grid,
                  .faces = PP_ARENA_NEW(&grid->scratch, face, 2 * grid->probe.most + 1)};
    if (!c.faces) return pp_fail_memory(grid->error);
    for (c.j = 0; c.j < grid->map->height; c.j++)
        for (c.i = 0; c.i < grid->map->width; c.i++)
            if (!cross(&c, 0) || !cross(&c, 1)) return false;
    return true;
}
