#include "tools/files.h"

#include <sys/stat.h>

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

bool pp_make_scene(pp_opened_map *opened, pp_arena *arena, pp_error *error)
{
    if (!pp_level_build(&opened->level, &opened->map, &opened->rules, arena, error)) return false;
    opened->scene = (pp_scene){&opened->level, pp_wall_states_create(&opened->map, arena), NULL};
    return opened->scene.walls || pp_fail_memory(error);
}

bool pp_open_map(pp_opened_map *opened, const char *map_path, const char *rules_path,
                 pp_arena *arena)
{
    pp_error error;
    opened->rules = pp_default_rules();
    bool ok = pp_map_load(pp_reported_source(map_path), arena, &opened->map, &error);
    if (rules_path)
        ok &= pp_rules_load(pp_reported_source(rules_path), arena, &opened->rules, &error);
    return ok && (pp_make_scene(opened, arena, &error) || pp_report_in(map_path, &error));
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

bool pp_is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
