#include "tests/support/views.h"

#include <string.h>

bool pp_test_same_view(const pp_view *a, const pp_view *b)
{
    for (pp_table table = 0; table < PP_TABLE_COUNT; table++)
        if (!pp_view_table_equal(a, b, table)) return false;
    return a->tick == b->tick;
}

bool pp_test_same_events(pp_view_events a, pp_view_events b)
{
    return a.count == b.count &&
           (a.count == 0 || memcmp(a.items, b.items, (size_t)a.count * sizeof *a.items) == 0);
}
