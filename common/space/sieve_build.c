#include "common/space/crossing.h"
#include "common/space/sieve.h"

enum { UNIT_BITS = PP_CELL_BITS - PP_SIEVE_BITS };

/// About 40 MB.
enum { MOST_SIEVES = 1 << 17 };

/// A lower wall would narrow the heights at which its neighbours count as plain.
enum { LEAST_PLAIN_HEIGHT = 2 << (16 - PP_SIEVE_HEIGHT_BITS) };

static pp_sieve_point rounded(pp_vec2 at, pp_vec2 centre)
{
    return (pp_sieve_point){(int16_t)pp_shift_round(at.x - centre.x, UNIT_BITS),
                            (int16_t)pp_shift_round(at.y - centre.y, UNIT_BITS)};
}

static void cut_to_cell(pp_sieve *sieve, int lane, const pp_segment *segment, pp_vec2 centre)
{
    const int64_t reach = (int64_t)((1 << PP_SIEVE_BITS) / 2 + PP_SIEVE_RIM) << UNIT_BITS;
    const pp_vec2 a = segment->a, b = segment->b;
    const pp_stretch inside =
        pp_stretch_shared(pp_stretch_between(a.x, b.x, centre.x - reach, centre.x + reach),
                          pp_stretch_between(a.y, b.y, centre.y - reach, centre.y + reach));
    if (inside.enter > inside.leave) return;
    sieve->a[lane] = rounded(pp_lerp2(a, b, inside.enter), centre);
    sieve->b[lane] = rounded(pp_lerp2(a, b, inside.leave), centre);
    sieve->used |= (uint8_t)(1 << lane);
}

static void mark_if_plain(pp_sieve *sieve, int lane, const pp_wall_traits *traits)
{
    if (traits->door || traits->strength != PP_UNBREAKABLE || traits->cover < PP_WHOLE ||
        traits->see_through || traits->shoot_through)
        return;
    const int32_t bottom = pp_max((traits->bottom >> PP_SIEVE_HEIGHT_BITS) + 1, sieve->bottom);
    const int32_t top = pp_min(traits->top >> PP_SIEVE_HEIGHT_BITS, sieve->top);
    if (top - bottom < LEAST_PLAIN_HEIGHT) return;
    sieve->bottom = (int16_t)bottom;
    sieve->top = (int16_t)top;
    sieve->plain |= (uint8_t)(1 << lane);
}

/// `spare` is the first sieve not yet taken.
static void fill_cell(pp_wall_index *index, const pp_map *map, int32_t x, int32_t y, int32_t *spare)
{
    const pp_cell *cell = &index->cells[y * index->cells_wide + x];
    const pp_vec2 centre = {(2 * x + 1) << (PP_CELL_BITS - 1), (2 * y + 1) << (PP_CELL_BITS - 1)};
    const pp_sieve empty = {.bottom = INT16_MIN, .top = INT16_MAX};
    int32_t at = pp_sieve_of_cell(index, x, y);
    index->sieves[at] = empty;
    index->sieves[at].has_circles = cell->circle_count > 0;
    if (cell->circle_count > 0) index->sieves[at].used = PP_SIEVE_FLAGGED;
    for (int32_t n = 0; n < cell->segment_count; n++) {
        const int lane = n % PP_SIEVE_LANES;
        if (n > 0 && lane == 0) {
            index->sieves[at].has_next = true;
            index->sieves[at].used |= PP_SIEVE_FLAGGED;
            at = index->sieve_contents[at].next = (*spare)++;
            index->sieves[at] = empty;
        }
        const pp_segment *segment = &index->segments[index->listed[cell->first + n]];
        index->sieve_contents[at].segments[lane] = *segment;
        cut_to_cell(&index->sieves[at], lane, segment, centre);
        mark_if_plain(&index->sieves[at], lane, &map->walls[segment->wall].traits);
    }
}

static void *whole_lines(pp_arena *arena, int32_t count, size_t size)
{
    char *room = pp_arena_alloc(arena, (size_t)count + 1, size);
    return room ? room + (0 - (uintptr_t)room) % sizeof(pp_sieve) : NULL;
}

bool pp_sieves_build(pp_wall_index *index, const pp_map *map, pp_arena *arena)
{
    int32_t spare = (index->cells_wide + 2) * (index->cells_high + 2), count = spare;
    for (int32_t n = 0; n < index->cells_wide * index->cells_high; n++)
        count += pp_max(index->cells[n].segment_count - 1, 0) / PP_SIEVE_LANES;
    if (count > MOST_SIEVES) return true;
    index->sieves = whole_lines(arena, count, sizeof(pp_sieve));
    index->sieve_contents = whole_lines(arena, count, sizeof(pp_sieve_contents));
    if (!index->sieves || !index->sieve_contents) return false;

    for (int32_t n = 0; n < spare; n++)
        index->sieves[n] = (pp_sieve){.used = PP_SIEVE_FLAGGED, .is_outside = true};
    for (int32_t y = 0; y < index->cells_high; y++)
        for (int32_t x = 0; x < index->cells_wide; x++) fill_cell(index, map, x, y, &spare);
    return true;
}
