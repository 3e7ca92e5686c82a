// Lines from a terminal, a pipe or a file, without ever waiting for one.
#pragma once

#include "common/base/error.h"

#include <stddef.h>
#include <stdint.h>

/// Start with `descriptor` set and the rest zero.
typedef struct pp_lines {
    int descriptor;
    /// Of the last line given, from 1.
    int64_t number;
    char *bytes;
    size_t start, size, capacity;
    bool ended, decoded, skipping;
} pp_lines;

typedef enum pp_line_status {
    PP_LINE,
    PP_LINE_FAULT,
    PP_LINE_PENDING,
    PP_LINES_END
} pp_line_status;

/// The line is UTF-8 without its ending, and is the caller's to change until the next call. After
/// a fault, reading goes on. UTF-16 input is read to its end first.
pp_line_status pp_lines_next(pp_lines *lines, char **line, pp_error *error);

void pp_lines_free(pp_lines *lines);
