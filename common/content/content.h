// Maps and rules from JSON files, checked and in integers.
#pragma once

#include "common/base/arena.h"
#include "common/base/error.h"
#include "common/model/map.h"
#include "common/model/rules.h"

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
