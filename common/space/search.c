#include "common/space/search_state.h"

#include "common/space/passage.h"

/// The low bits of a key hold the steps to the goal, so that ties go to the nearer node.
enum { STEP_BITS = 11, VISITED = -1 };

static bool is_before(const pp_search *search, int32_t a, int32_t b)
{
    const uint64_t key_a = search->labels[a].key, key_b = search->labels[b].key;
    return key_a != key_b ? key_a < key_b : a < b;
}

static void set_place(pp_search *search, int32_t place, int32_t node)
{
    search->nodes[place] = node;
    search->labels[node].place = place;
}

static void sift_up(pp_search *search, int32_t place, int32_t node)
{
    for (; place > 0 && is_before(search, node, search->nodes[(place - 1) / 2]);
         place = (place - 1) / 2)
        set_place(search, place, search->nodes[(place - 1) / 2]);
    set_place(search, place, node);
}

static int32_t pop(pp_search *search)
{
    const int32_t *heap = search->nodes;
    const int32_t first = heap[0], last = heap[--search->heap_size];
    int32_t place = 0;
    for (int32_t child; (child = 2 * place + 1) < search->heap_size; place = child) {
        if (child + 1 < search->heap_size && is_before(search, heap[child + 1], heap[child]))
            child++;
        if (!is_before(search, heap[child], last)) break;
        set_place(search, place, heap[child]);
    }
    set_place(search, place, last);
    search->labels[first].place = VISITED;
    search->nodes[search->scene.level->terrain.solid_count - ++search->visited_count] = first;
    return first;
}

static uint64_t key_for(const pp_search *search, int32_t node, int64_t cost)
{
    const pp_terrain *terrain = &search->scene.level->terrain;
    if (search->def.to == PP_NONE) return (uint64_t)cost << STEP_BITS;
    const pp_solid *here = &terrain->solids[node], *goal = &terrain->solids[search->def.to];
    const int64_t steps = pp_abs(here->i - goal->i) + pp_abs(here->j - goal->j);
    return (uint64_t)(cost + steps * terrain->least_cost) << STEP_BITS | (uint64_t)steps;
}

int64_t pp_search_cost(const pp_search *search, int32_t node)
{
    return (int64_t)((search->labels[node].key - key_for(search, node, 0)) >> STEP_BITS);
}

static void offer(pp_search *search, int32_t node, int32_t parent, uint64_t key)
{
    pp_label *entry = &search->labels[node];
    if (search->stamps[node] != search->stamp) entry->place = search->heap_size++;
    search->stamps[node] = search->stamp;
    entry->key = key;
    entry->parent = parent;
    sift_up(search, entry->place, node);
}

void pp_search_begin(pp_search *search, const pp_wall_state *walls, const pp_search_def *def)
{
    if (++search->stamp == 0) {
        for (int32_t node = 0; node < search->scene.level->terrain.solid_count; node++)
            search->stamps[node] = 0;
        search->stamp = 1;
    }
    search->scene.walls = walls;
    search->def = *def;
    search->status = PP_SEARCHING;
    search->heap_size = search->visited_count = 0;
    offer(search, def->from, PP_NONE, key_for(search, def->from, 0));
}

static bool is_avoided(const pp_search_def *def, int32_t node)
{
    for (int32_t n = 0; n < def->avoided_count; n++)
        if (def->avoided[n] == node) return true;
    return false;
}

static void expand(pp_search *search, int32_t node)
{
    const pp_terrain *terrain = &search->scene.level->terrain;
    const pp_mover mover = {&search->scene, search->def.type, PP_NONE};
    const int64_t so_far = pp_search_cost(search, node);
    pp_neighbours around = pp_neighbours_of(terrain, &terrain->solids[node]);
    for (const pp_solid *to; (to = pp_neighbours_next(&around));) {
        const int32_t next = (int32_t)(to - terrain->solids);
        const uint64_t key = key_for(search, next, so_far + to->cost);
        const pp_label *known =
            search->stamps[next] == search->stamp ? &search->labels[next] : NULL;
        if (known && (known->place == VISITED || known->key <= key)) continue;
        if (search->def.max_cost > 0 && so_far + to->cost > search->def.max_cost) continue;
        if (!is_avoided(&search->def, next) &&
            pp_passage_between(&mover, around.centre, to) != PP_PASSAGE_NONE)
            offer(search, next, node, key);
    }
}

pp_search_status pp_search_run(pp_search *search, int32_t budget)
{
    for (; budget > 0 && search->status == PP_SEARCHING; budget--) {
        const int32_t node = pop(search);
        if (node == search->def.to) return search->status = PP_PATH_FOUND;
        expand(search, node);
        if (search->heap_size == 0) search->status = PP_NO_PATH;
    }
    return search->status;
}

int32_t pp_search_visited_count(const pp_search *search)
{
    return search->visited_count;
}

int32_t pp_search_visited(const pp_search *search, int32_t n)
{
    return search->nodes[search->scene.level->terrain.solid_count - 1 - n];
}

int32_t pp_search_parent(const pp_search *search, int32_t node)
{
    return search->labels[node].parent;
}

int32_t pp_search_path(const pp_search *search, int32_t node, int32_t *nodes, int32_t capacity)
{
    int32_t steps = 0;
    for (int32_t at = node; at != search->def.from; at = search->labels[at].parent) steps++;
    for (int32_t step = steps - 1; step >= 0; step--, node = search->labels[node].parent)
        if (step < capacity) nodes[step] = node;
    return steps;
}
