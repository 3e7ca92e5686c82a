#include "server/sim/marks.h"

bool pp_marks_have(const pp_workings *workings, int32_t first, uint32_t what, int32_t copy)
{
    for (int32_t n = first; n != PP_NONE; n = workings->marks[n].next)
        if (workings->marks[n].what == what && workings->marks[n].copy == copy) return true;
    return false;
}

bool pp_marks_add(pp_workings *workings, int32_t *first, uint32_t what, int32_t copy)
{
    int32_t added = workings->free_mark;
    if (added != PP_NONE)
        workings->free_mark = workings->marks[added].next;
    else if (workings->mark_extent < workings->mark_capacity)
        added = workings->mark_extent++;
    else
        return false;
    workings->marks[added] = (pp_mark){what, copy, *first};
    *first = added;
    return true;
}

void pp_marks_release(pp_workings *workings, int32_t first)
{
    while (first != PP_NONE) {
        const int32_t next = workings->marks[first].next;
        workings->marks[first].next = workings->free_mark;
        workings->free_mark = first;
        first = next;
    }
}
