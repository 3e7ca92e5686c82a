// The table of comparisons that ends a run.
#pragma once

#include <stdbool.h>

/// The median of some samples, and the width of their middle half.
typedef struct pp_figure {
    double median, spread;
} pp_figure;

/// Sorts the samples.
pp_figure pp_figure_of(double *samples, int count);

static inline pp_figure pp_figure_scaled(pp_figure figure, double factor)
{
    return (pp_figure){figure.median * factor, figure.spread * factor};
}

/// Two costs of the same work, such as times or sizes. Its text is copied.
typedef struct pp_comparison {
    const char *measure, *unit, *against;
    pp_figure ours, theirs;
    /// Give one: ours is to be `times_less` than theirs, or `at_most` so many times theirs.
    double times_less, at_most;
} pp_comparison;

void pp_report_add(const pp_comparison *comparison);

void pp_report_print(void);

/// As a JSON array, from which the manual's table and chart are made.
bool pp_report_save(const char *path);
