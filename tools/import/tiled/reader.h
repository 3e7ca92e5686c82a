// Reads values from Tiled's files, and the files that they name. The first failure sticks.
#pragma once

#include "common/base/arena.h"
#include "common/content/json_text.h"

#include <stdint.h>

typedef struct pp_tiled_reader {
    pp_arena *arena;
    pp_error *error;
    bool failed;
    /// Every file read so far, by its real path. Owned.
    json_t *documents;
    /// In units of about one cell's decoding.
    int64_t work;
} pp_tiled_reader;

/// Returns false.
__attribute__((format(printf, 3, 4))) bool pp_tiled_fail(pp_tiled_reader *in, pp_code code,
                                                         const char *format, ...);

/// Zeroed, or NULL after a failure.
void *pp_tiled_allocate(pp_tiled_reader *in, size_t count, size_t size);

/// Counts work before it is done, since a small file can ask for any amount. False after a failure.
bool pp_tiled_spend(pp_tiled_reader *in, int64_t work);

// Each takes the JSON value or its text, and gives `fallback` for one that is absent or faulty.

/// Finite, and within 10^10 either way.
double pp_tiled_number(pp_tiled_reader *in, const json_t *object, const char *key, double fallback);
int64_t pp_tiled_whole(pp_tiled_reader *in, const json_t *object, const char *key, int64_t min,
                       int64_t max, int64_t fallback);
/// Empty when absent.
const char *pp_tiled_text(const json_t *object, const char *key);
bool pp_tiled_has_text(const json_t *object, const char *key, const char *text);
bool pp_tiled_flag(const json_t *object, const char *key);

/// Reads a number at `*text` and moves past it, under the same limits.
double pp_tiled_scan(pp_tiled_reader *in, const char **text, const char *what);

/// A file and its parsed content, which lasts as long as `documents`.
typedef struct pp_tiled_file {
    const char *path;
    json_t *root;
} pp_tiled_file;

/// Opens `name`, which is relative to the file `from`, and only if it is an ordinary file. Its root
/// is NULL after a failure.
pp_tiled_file pp_tiled_open(pp_tiled_reader *in, const char *from, const char *name);
