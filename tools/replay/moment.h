// Times in a replay, as people type and read them.
#pragma once

#include "common/cli/cli.h"

/// Reads a moment: a tick such as "600", or a time such as "10s" or "1:30.5".
bool pp_parse_moment(const char *text, int32_t tick_rate, uint32_t *tick, pp_error *error);

typedef struct pp_clock_text {
    char text[32];
} pp_clock_text;

/// Such as "1:30.50".
pp_clock_text pp_format_moment(uint32_t ticks, int32_t tick_rate);

/// What was typed for --from and --to. Either may be NULL.
typedef struct pp_moment_span {
    const char *from, *to;
} pp_moment_span;

/// The rows of --from and --to, for settings that have a `pp_moment_span span`.
#define PP_SPAN_OPTIONS(settings) \
    {PP_OPTION("from", TEXT, settings, span.from), .placeholder = "MOMENT", \
     .help = "leave out what is before a tick such as 600, or a time such as 10s or 1:30"}, \
    { \
        PP_OPTION("to", TEXT, settings, span.to), .placeholder = "MOMENT", \
                                                  .help = "leave out what is after it" \
    }

/// Both are included.
typedef struct pp_tick_span {
    uint32_t first, last;
} pp_tick_span;

/// An error names the option.
bool pp_parse_span(pp_moment_span typed, int32_t tick_rate, pp_tick_span *ticks, pp_error *error);
