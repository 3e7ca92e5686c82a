#include "tests/bench/report.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

static json_t *rows;

static int ascending(const void *a, const void *b)
{
    const double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

pp_figure pp_figure_of(double *samples, int count)
{
    qsort(samples, (size_t)count, sizeof *samples, ascending);
    return (pp_figure){samples[count / 2], samples[count * 3 / 4] - samples[count / 4]};
}

void pp_report_add(const pp_comparison *comparison)
{
    const pp_comparison it = *comparison;
    const bool is_cap = it.at_most > 0;
    const double ratio =
        is_cap ? it.ours.median / it.theirs.median : it.theirs.median / it.ours.median;
    if (!rows) rows = json_array();
    json_array_append_new(rows,
                          json_pack("{ss ss ss sf sf sf sf sf sf sb sb}", "measure", it.measure,
                                    "unit", it.unit, "against", it.against, "ours", it.ours.median,
                                    "our_spread", it.ours.spread, "theirs", it.theirs.median,
                                    "their_spread", it.theirs.spread, "ratio", ratio, "target",
                                    is_cap ? it.at_most : it.times_less, "is_cap", is_cap, "met",
                                    is_cap ? ratio <= it.at_most : ratio >= it.times_less));
}

static const char *text(const json_t *row, const char *key)
{
    return json_string_value(json_object_get(row, key));
}

static double number(const json_t *row, const char *key)
{
    return json_number_value(json_object_get(row, key));
}

static void print_figure(double median, double spread)
{
    const int decimals = (median < 100) + (median < 10);
    printf(" %8.*f ±%-6.*f", decimals, median, decimals, spread / 2);
}

static void print_row(const json_t *row)
{
    const bool is_cap = json_is_true(json_object_get(row, "is_cap"));
    printf("%-52s %-5s", text(row, "measure"), text(row, "unit"));
    print_figure(number(row, "ours"), number(row, "our_spread"));
    print_figure(number(row, "theirs"), number(row, "their_spread"));
    printf(" %-22s %6.2fx %-7s %s %-5g %s\n", text(row, "against"), number(row, "ratio"),
           is_cap ? "as much" : "less", is_cap ? "<=" : ">=", number(row, "target"),
           json_is_true(json_object_get(row, "met")) ? "met" : "SHORT");
}

void pp_report_print(void)
{
    if (!rows) return;
    printf("\n%-58s %8s %16s %7s %-22s %7s %14s\n",
           "Medians, and half the width of the middle half", "Parapet", "Theirs", "", "Against",
           "Ratio", "Target");
    for (size_t n = 0; n < json_array_size(rows); n++) print_row(json_array_get(rows, n));
}

bool pp_report_save(const char *path)
{
    return rows && json_dump_file(rows, path, JSON_INDENT(1) | JSON_REAL_PRECISION(5)) == 0;
}
