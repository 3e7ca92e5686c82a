// What commands share in reading content and printing results. Faults go to standard error.
#pragma once

#include "common/content/content.h"
#include "common/space/scene.h"

/// A file whose every fault is printed.
pp_source pp_reported_source(const char *path);

/// Prints an error about a file, and returns false.
bool pp_report_in(const char *path, const pp_error *error);

/// A map as a round finds it. It points into itself, so it stays where it was opened.
typedef struct pp_opened_map {
    pp_map map;
    pp_rules rules;
    pp_level level;
    pp_scene scene;
} pp_opened_map;

/// Makes the rest from `map` and `rules`. It prints nothing.
bool pp_make_scene(pp_opened_map *opened, pp_arena *arena, pp_error *error);

/// Without `rules_path`, the rules are the defaults and have no unit types.
bool pp_open_map(pp_opened_map *opened, const char *map_path, const char *rules_path,
                 pp_arena *arena);

/// Prints the text on standard output, frees it and returns the exit status.
int pp_print_result(pp_json *json);

/// The exit status after output was lost.
int pp_fail_output(void);

bool pp_is_same_file(const char *a, const char *b);
