// The inside of a search.
#pragma once

#include "common/space/search.h"

typedef struct pp_label {
    /// The cost so far plus the least that the rest can cost, above the steps to the goal.
    uint64_t key;
    int32_t parent;
    /// In the heap, or -1 once visited.
    int32_t place;
} pp_label;

struct pp_search {
    pp_scene scene;
    pp_search_def def;
    pp_search_status status;
    /// A node's label counts only if its stamp is the search's, which spares clearing them all.
    pp_label *labels;
    uint32_t *stamps, stamp;
    /// The heap grows from the front, and the visited nodes from the back.
    int32_t *nodes;
    int32_t heap_size, visited_count;
};
