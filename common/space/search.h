// Cheapest four-directional paths over storeys. A node is an index in `pp_terrain.solids`.
#pragma once

#include "common/space/motion.h"

enum { PP_MAX_AVOIDED = 48 };

typedef struct pp_search_def {
    const pp_unit_type *type;
    int32_t from;
    /// PP_NONE visits every node within `max_cost`.
    int32_t to;
    /// In 16.16; 0 is no bound.
    int64_t max_cost;
    /// Nodes that other bodies hold.
    int32_t avoided[PP_MAX_AVOIDED];
    int32_t avoided_count;
} pp_search_def;

typedef enum pp_search_status { PP_SEARCHING, PP_PATH_FOUND, PP_NO_PATH } pp_search_status;

/// One search at a time, which can be run in parts.
typedef struct pp_search pp_search;

/// Takes 24 bytes for each of the level's solids. NULL when out of memory.
pp_search *pp_search_create(const pp_level *level, pp_arena *arena);

/// `walls` is borrowed and must not change until the search has ended.
void pp_search_begin(pp_search *search, const pp_wall_state *walls, const pp_search_def *def);

/// Visits up to `budget` more nodes. How a search is divided makes no difference to it. One without
/// a goal ends in PP_NO_PATH.
pp_search_status pp_search_run(pp_search *search, int32_t budget);

/// The nodes visited so far, and the nth of them. Without a goal they come cheapest first.
int32_t pp_search_visited_count(const pp_search *search);
int32_t pp_search_visited(const pp_search *search, int32_t n);

/// What it costs to reach a visited node, in 16.16.
int64_t pp_search_cost(const pp_search *search, int32_t node);

/// The node before a visited one on its path; PP_NONE for the start.
int32_t pp_search_parent(const pp_search *search, int32_t node);

/// Writes the first `capacity` nodes of the path to a visited node, without the start. Returns the
/// number of steps in the whole path.
int32_t pp_search_path(const pp_search *search, int32_t node, int32_t *nodes, int32_t capacity);

/// The node from which a body with its feet at `at` starts a path: that of its own tile or, if a
/// wall is in the way, the nearest beside it. PP_NONE if it can walk to none.
int32_t pp_search_start(const pp_mover *mover, pp_vec3 at);

/// The same, but the node must be free of other bodies, and so must the way to it.
int32_t pp_search_start_in_crowd(const pp_mover *mover, pp_vec3 at);
