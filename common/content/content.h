// Maps and rules from JSON files, checked and in integers.
#pragma once

#include "common/base/arena.h"
#include "common/base/error.h"
#include "common/base/json_writer.h"
#include "common/model/scenario.h"

/// Where JSON comes from.
typedef struct pp_source {
    /// The file to read or, with `bytes`, only what messages call it.
    const char *path;
    const void *bytes;
    size_t size;
    /// If set, it is told of every fault, in order. The error holds only the first.
    void (*on_fault)(const pp_error *fault, void *context);
    void *context;
} pp_source;

/// The file at `path` or, for NULL, the arena and the rules that are built into the program.
pp_source pp_map_source(const char *path);
pp_source pp_rules_source(const char *path);

/// The result lives in `arena`, which also holds what a failure leaves. An error's message starts
/// with `source.path`.
bool pp_map_load(pp_source source, pp_arena *arena, pp_map *map, pp_error *error);
bool pp_rules_load(pp_source source, pp_arena *arena, pp_rules *rules, pp_error *error);

/// The text of a rules' `script_path`, as UTF-8 however it was saved. NULL on failure.
const char *pp_script_read(const char *path, pp_arena *arena, size_t *size, pp_error *error);

/// Also loads the map and the rules that it names, from paths relative to `source.path`.
bool pp_scenario_load(pp_source source, pp_arena *arena, pp_scenario *scenario, pp_error *error);

/// A path that the file `base` gives, or NULL when out of memory. Backslashes count as slashes, so
/// that a file written on Windows works anywhere.
const char *pp_path_beside(pp_arena *arena, const char *base, const char *relative);

/// A file that loads as the same map: one entry to a line, without defaults.
void pp_map_write(pp_json *json, const pp_map *map);

/// The `parapet` field of the files that this version reads and writes.
enum { PP_FORMAT_VERSION = 1 };
