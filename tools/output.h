// How commands tell of results, on standard output, and of faults, on standard error.
#pragma once

#include "common/content/content.h"

/// A file whose every fault is printed.
pp_source pp_reported_source(const char *path);

/// Prints an error about a file, and returns false.
bool pp_report_in(const char *path, const pp_error *error);

/// Prints the text on standard output, frees it and returns the exit status.
int pp_print_result(pp_json *json);

/// The exit status after output was lost.
int pp_fail_output(void);
