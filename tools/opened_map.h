// A map and its rules, loaded and ready to be asked about.
#pragma once

#include "common/content/content.h"
#include "common/space/scene.h"

/// A map as a round finds it. It points into itself, so it stays where it was opened.
typedef struct pp_opened_map {
    pp_map map;
    pp_rules rules;
    pp_level level;
    pp_scene scene;
} pp_opened_map;

/// Makes the rest from `map` and `rules`. It prints nothing.
bool pp_make_scene(pp_opened_map *opened, pp_arena *arena, pp_error *error);

/// Without `rules_path`, the rules are the defaults and have no unit types. Faults go to standard
/// error.
bool pp_open_map(pp_opened_map *opened, const char *map_path, const char *rules_path,
                 pp_arena *arena);
