#include "tools/output.h"

#include "common/base/text.h"
#include "common/cli/cli.h"

static void print_fault(const pp_error *fault, void *context)
{
    (void)context;
    pp_cli_fail(fault);
}

pp_source pp_reported_source(const char *path)
{
    return (pp_source){.path = path, .on_fault = print_fault};
}

bool pp_report_in(const char *path, const pp_error *error)
{
    fprintf(stderr, "%s: %s\n", pp_safe(path).text, error->message);
    return false;
}

int pp_fail_output(void)
{
    // A stream's own failure is reported when the command returns.
    if (!ferror(stdout)) fputs("out of memory\n", stderr);
    return PP_EXIT_FAILURE;
}

int pp_print_result(pp_json *json)
{
    const bool whole = pp_json_flush(json, stdout);
    pp_json_free(json);
    return whole ? PP_EXIT_SUCCESS : pp_fail_output();
}
