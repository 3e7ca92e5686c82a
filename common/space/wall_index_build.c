#include "common/space/sieve.h"
#include "common/space/wall_index.h"

enum {
    /// Cells are made larger until the index holds no more than this, which bounds its memory.
    MOST_ENTRIES = 1 << 22,
    /// A wall this near a cell is listed in it, so that rounding never hides one.
    MARGIN = 8,
};

/// Called for each cell of a segment or, with `circle`, of a wall that is one.
typedef void (*visitor)(pp_wall_index *index, int32_t x, int32_t y, int32_t item, bool circle);

static pp_squares cells_under(const pp_wall_index *index, pp_box box)
{
    return pp_squares_under(box, index->cell_bits, index->cells_wide, index->cells_high);
}

/// The bounds of the part of a segment that lies in a row of cells.
static pp_box part_in_row(const pp_segment *segment, int32_t row, int32_t cell_bits)
{
    const pp_vec2 a = segment->a.y <= segment->b.y ? segment->a : segment->b;
    const pp_vec2 b = segment->a.y <= segment->b.y ? segment->b : segment->a;
    if (a.y == b.y) return pp_box_around(a, b, MARGIN);
    const pp_fixed top = pp_clamp(((int64_t)row << cell_bits) - MARGIN, a.y, b.y);
    const pp_fixed bottom = pp_clamp(((int64_t)(row + 1) << cell_bits) + MARGIN, a.y, b.y);
    const pp_vec2 span = pp_sub2(b, a);
    return pp_box_around(pp_add2(a, pp_scale2(span, top - a.y, span.y)),
                         pp_add2(a, pp_scale2(span, bottom - a.y, span.y)), MARGIN);
}

/// Returns how many cells there are; without a visitor it only counts.
static int64_t visit_row(pp_wall_index *index, int32_t row, int32_t first, int32_t last,
                         visitor visit, int32_t item, bool circle)
{
    for (int32_t x = first; visit && x <= last; x++) visit(index, x, row, item, circle);
    return pp_max(last - first + 1, 0);
}

static int64_t visit_segment(pp_wall_index *index, int32_t n, visitor visit)
{
    const pp_segment *segment = &index->segments[n];
    const pp_squares rows = cells_under(index, pp_box_around(segment->a, segment->b, MARGIN));
    int64_t count = 0;
    for (int32_t row = rows.first_y; row <= rows.last_y; row++) {
        const pp_squares run = cells_under(index, part_in_row(segment, row, index->cell_bits));
        count += visit_row(index, row, run.first_x, run.last_x, visit, n, false);
    }
    return count;
}

static int64_t half_chord(int64_t radius, int64_t off_centre)
{
    return off_centre < radius ? pp_sqrt((uint64_t)(pp_square(radius) - pp_square(off_centre))) : 0;
}

static int64_t visit_circle_row(pp_wall_index *index, const pp_wall *wall, int32_t n, int32_t row,
                                visitor visit)
{
    const int64_t top = ((int64_t)row << index->cell_bits) - wall->centre.y;
    const int64_t bottom = top + ((int64_t)1 << index->cell_bits);
    const int64_t outer = half_chord(wall->radius + MARGIN, pp_max64(pp_max64(top, -bottom), 0));
    const int64_t inner =
        wall->traits.filled ? 0 : half_chord(wall->radius - MARGIN, pp_max64(-top, bottom));
    const pp_squares all = cells_under(index, pp_box_around(wall->centre, wall->centre, outer + 1));
    const int32_t left_end = (int32_t)((wall->centre.x - inner) >> index->cell_bits);
    const int32_t right_start = (int32_t)((wall->centre.x + inner) >> index->cell_bits);
    const int64_t left =
        visit_row(index, row, all.first_x, pp_min(left_end, all.last_x), visit, n, true);
    const int32_t first = pp_max(pp_max(right_start, left_end + 1), all.first_x);
    return left + visit_row(index, row, first, all.last_x, visit, n, true);
}

/// Stops early, with some count over MOST_ENTRIES, when there are too many.
static int64_t visit_all(pp_wall_index *index, const pp_map *map, visitor visit)
{
    int64_t count = 0;
    for (int32_t n = 0; n < index->segment_count && count <= MOST_ENTRIES; n++)
        count += visit_segment(index, n, visit);
    for (int32_t n = 0; n < map->wall_count && count <= MOST_ENTRIES; n++) {
        const pp_wall *wall = &map->walls[n];
        if (wall->point_count > 0) continue;
        const pp_squares rows =
            cells_under(index, pp_box_around(wall->centre, wall->centre, wall->radius + MARGIN));
        for (int32_t row = rows.first_y; row <= rows.last_y; row++)
            count += visit_circle_row(index, wall, n, row, visit);
    }
    return count;
}

static void count_entry(pp_wall_index *index, int32_t x, int32_t y, int32_t item, bool circle)
{
    (void)item;
    pp_cell *cell = &index->cells[y * index->cells_wide + x];
    ++*(circle ? &cell->circle_count : &cell->segment_count);
}

static void store_entry(pp_wall_index *index, int32_t x, int32_t y, int32_t item, bool circle)
{
    const pp_cell *cell = &index->cells[y * index->cells_wide + x];
    // Every segment is stored before any circle.
    index->listed[cell->first + cell->segment_count + cell->circle_count] = item;
    count_entry(index, x, y, item, circle);
}

static bool gather_segments(pp_wall_index *index, const pp_map *map, pp_arena *arena)
{
    size_t most = 0;
    for (int32_t n = 0; n < map->wall_count; n++) most += (size_t)map->walls[n].point_count;
    index->segments = PP_ARENA_NEW(arena, pp_segment, most);
    if (!index->segments) return false;
    for (int32_t n = 0; n < map->wall_count; n++) {
        const pp_wall *wall = &map->walls[n];
        for (int32_t k = 0; wall->point_count > 0 && k < pp_wall_segment_count(wall); k++) {
            const pp_segment segment =
                pp_segment_between(wall->points[k], wall->points[(k + 1) % wall->point_count], n);
            if (!pp_equal2(segment.a, segment.b)) index->segments[index->segment_count++] = segment;
        }
    }
    return true;
}

static void set_cell_size(pp_wall_index *index, const pp_map *map, int32_t bits)
{
    index->cell_bits = bits;
    index->cells_wide = ((map->width * PP_ONE - 1) >> bits) + 1;
    index->cells_high = ((map->height * PP_ONE - 1) >> bits) + 1;
}

static void choose_cell_size(pp_wall_index *index, const pp_map *map)
{
    set_cell_size(index, map, PP_CELL_BITS);
    while (visit_all(index, map, NULL) > MOST_ENTRIES)
        set_cell_size(index, map, index->cell_bits + 1);
}

bool pp_wall_index_build(pp_wall_index *index, const pp_map *map, pp_arena *arena)
{
    *index = (pp_wall_index){0};
    if (!gather_segments(index, map, arena)) return false;
    choose_cell_size(index, map);
    const int32_t cell_count = index->cells_wide * index->cells_high;
    index->cells = PP_ARENA_NEW(arena, pp_cell, cell_count);
    if (!index->cells) return false;
    visit_all(index, map, count_entry);

    int32_t entries = 0;
    for (pp_cell *cell = index->cells; cell < index->cells + cell_count; cell++) {
        const int32_t first = entries;
        entries += cell->segment_count + cell->circle_count;
        *cell = (pp_cell){.first = first};
    }
    index->listed = PP_ARENA_NEW(arena, int32_t, entries);
    if (!index->listed) return false;
    visit_all(index, map, store_entry);
    if (index->cell_bits > PP_CELL_BITS || !pp_cpu_has_avx2()) return true;
    return pp_sieves_build(index, map, arena);
}

typedef struct survey {
    /// First, so that a visitor can find the rest.
    pp_wall_index grid;
    void (*visit)(void *context, int32_t x, int32_t y);
    void *context;
} survey;

static void pass_on(pp_wall_index *grid, int32_t x, int32_t y, int32_t item, bool circle)
{
    (void)item;
    (void)circle;
    const survey *asked = (const survey *)grid;
    asked->visit(asked->context, x, y);
}

bool pp_wall_squares_visit(const pp_wall_index *index, const pp_map *map, int32_t bits,
                           void (*visit)(void *context, int32_t x, int32_t y), void *context)
{
    survey asked = {*index, visit, context};
    set_cell_size(&asked.grid, map, bits);
    return visit_all(&asked.grid, map, pass_on) <= MOST_ENTRIES;
}
