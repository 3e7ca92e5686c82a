#include "server/sim/candidates.h"

static bool is_before(const pp_world *world, const pp_candidate *a, const pp_candidate *b)
{
    if (a->rank != b->rank) return a->rank < b->rank;
    return world->bodies[a->slot].birth < world->bodies[b->slot].birth;
}

/// Shell's method, because qsort may allocate.
static void sort(const pp_world *world, pp_candidate *candidates, int32_t count)
{
    for (int32_t gap = count; gap > 1;) {
        gap = gap / 3 + 1;
        for (int32_t n = gap; n < count; n++) {
            const pp_candidate next = candidates[n];
            int32_t place = n;
            for (; place >= gap && is_before(world, &next, &candidates[place - gap]); place -= gap)
                candidates[place] = candidates[place - gap];
            candidates[place] = next;
        }
    }
}

void pp_candidates_sort(pp_world *world, int32_t count, int64_t tolerance)
{
    pp_candidate *candidates = world->workings->candidates;
    sort(world, candidates, count);
    if (tolerance == 0) return;
    for (int32_t n = 1; n < count; n++)
        if (candidates[n].rank <= candidates[n - 1].rank + tolerance)
            candidates[n].rank = candidates[n - 1].rank;
    sort(world, candidates, count);
}
