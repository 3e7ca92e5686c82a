#include "common/model/view.h"

#include "common/base/wide.h"

#include <stdlib.h>
#include <string.h>

static size_t table_size(const pp_view *view, pp_table table)
{
    return (size_t)view->tables[table].count * pp_view_row_size(table);
}

void pp_view_free(pp_view *view)
{
    for (pp_table table = 0; table < PP_TABLE_COUNT; table++) free(view->tables[table].rows);
    *view = (pp_view){0};
}

void pp_view_clear(pp_view *view, uint32_t tick)
{
    view->tick = tick;
    for (pp_table table = 0; table < PP_TABLE_COUNT; table++) view->tables[table].count = 0;
}

bool pp_view_reserve(pp_view *view, pp_table table, int32_t count)
{
    if (count <= view->tables[table].capacity) return true;
    const int32_t capacity = count + count / 4;
    void *rows = realloc(view->tables[table].rows, (size_t)capacity * pp_view_row_size(table));
    if (!rows) return false;
    view->tables[table].rows = rows;
    view->tables[table].capacity = capacity;
    return true;
}

bool pp_view_add(pp_view *view, pp_table table, const void *row)
{
    if (!pp_view_reserve(view, table, view->tables[table].count + 1)) return false;
    memcpy(pp_view_row(view, table, view->tables[table].count++), row, pp_view_row_size(table));
    return true;
}

/// The index of the first row whose id is not below `id`.
static int32_t lower_bound(const pp_view *view, pp_table table, int32_t id)
{
    int32_t low = 0, high = view->tables[table].count;
    while (low < high) {
        const int32_t middle = (low + high) / 2;
        if (pp_row_id(pp_view_row(view, table, middle)) < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int32_t pp_view_index(const pp_view *view, pp_table table, int32_t id)
{
    const int32_t index = lower_bound(view, table, id);
    if (index == view->tables[table].count) return PP_NONE;
    return pp_row_id(pp_view_row(view, table, index)) == id ? index : PP_NONE;
}

const void *pp_view_find(const pp_view *view, pp_table table, int32_t id)
{
    const int32_t index = pp_view_index(view, table, id);
    return index == PP_NONE ? NULL : pp_view_row(view, table, index);
}

bool pp_view_put(pp_view *view, pp_table table, const void *row)
{
    const size_t size = pp_view_row_size(table);
    const int32_t count = view->tables[table].count;
    if (!pp_view_reserve(view, table, count + 1)) return false;
    const int32_t index = lower_bound(view, table, pp_row_id(row));
    char *place = pp_view_row(view, table, index);
    if (index == count || pp_row_id(place) != pp_row_id(row)) {
        memmove(place + size, place, (size_t)(count - index) * size);
        view->tables[table].count++;
    }
    memcpy(place, row, size);
    return true;
}

void pp_view_remove(pp_view *view, pp_table table, int32_t id)
{
    const int32_t index = pp_view_index(view, table, id);
    if (index == PP_NONE) return;
    const size_t size = pp_view_row_size(table);
    char *place = pp_view_row(view, table, index);
    memmove(place, place + size, (size_t)(--view->tables[table].count - index) * size);
}

bool pp_view_copy_table(pp_view *to, const pp_view *from, pp_table table)
{
    const int32_t count = from->tables[table].count;
    if (!pp_view_reserve(to, table, count)) return false;
    if (count > 0)
        memcpy(to->tables[table].rows, from->tables[table].rows, table_size(from, table));
    to->tables[table].count = count;
    return true;
}

bool pp_view_copy(pp_view *to, const pp_view *from)
{
    to->tick = from->tick;
    for (pp_table table = 0; table < PP_TABLE_COUNT; table++)
        if (!pp_view_copy_table(to, from, table)) return false;
    return true;
}

bool pp_view_table_equal(const pp_view *a, const pp_view *b, pp_table table)
{
    const size_t size = table_size(a, table);
    if (size != table_size(b, table)) return false;
    return size == 0 || memcmp(a->tables[table].rows, b->tables[table].rows, size) == 0;
}

static pp_fixed bounded(int64_t coordinate)
{
    return pp_clamp(coordinate, -PP_PLAN_BOUND, PP_PLAN_BOUND);
}

pp_vec3 pp_view_shot_at(const pp_view_shot *shot, const pp_rules *rules)
{
    const int64_t second = PP_PHASES * rules->tick_rate;
    const int64_t time = pp_clamp(shot->flight, 0, PP_MAX_SECONDS * (int32_t)second);
    const pp_vec2 velocity = pp_along2(pp_direction_of(shot->heading), shot->speed);
    const int64_t gravity =
        shot->weapon == PP_NONE ? 0 : rules->weapons[shot->weapon].ballistics.gravity;
    const int64_t mean_climb = shot->climb - pp_div_round(gravity * time, 2 * second);
    return (pp_vec3){bounded(shot->at.x + pp_div_round(velocity.x * time, second)),
                     bounded(shot->at.y + pp_div_round(velocity.y * time, second)),
                     bounded(shot->at.z + pp_mul_div(mean_climb, time, second))};
}
