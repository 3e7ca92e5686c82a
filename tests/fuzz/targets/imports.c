// The importers. A file's content picks its importer, so these targets differ only in their seeds.
#include "common/content/content.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/scratch.h"
#include "tools/commands/commands.h"
#include "tools/import/mesh/package.h"

/// The first piece is the file, and the second a companion that it can name as "other".
static pp_scratch_path write_files(pp_bytes input)
{
    pp_scratch_clear();
    int count = 0;
    for (pp_fuzz_pieces pieces = {.rest = input}; pp_fuzz_next_piece(&pieces); count++)
        if (count < 2) pp_scratch_write(count ? "other" : "input", pieces.piece);
    return pp_scratch_path_of("input");
}

/// What is imported must load.
static bool run_import(pp_bytes input)
{
    const pp_scratch_path file = write_files(input), made = pp_scratch_path_of("made.json");
    if (!PP_RUN(pp_map_import_command, PP_OUTPUT_TEXT, file.text, "-o", made.text)) return false;
    pp_arena arena = {0};
    pp_map map;
    pp_error error;
    pp_require_done(pp_map_load(pp_map_source(made.text), &arena, &map, &error), &error);
    pp_arena_free(&arena);
    return true;
}

/// What we read of a mesh before assimp does. It needs no child process, so it is far quicker.
static bool run_package(pp_bytes input)
{
    static pp_package package;
    pp_error error = {0};
    const pp_scratch_path path = pp_scratch_path_of("input");
    const pp_mesh_file file = {
        path.text, {(char *)input.data, input.size}, pp_json_parse(input.data, input.size, &error)};
    error = (pp_error){0};
    const bool made = pp_accepted(pp_package_make(&package, &file, &error), &error);
    pp_package_free(&package);
    json_decref(file.json);
    return made;
}

static void sow_packages(pp_fuzz_seeds *seeds)
{
    pp_fuzz_add_files(seeds, "tests/fuzz/corpus/mesh/*");
}

const pp_fuzz_target pp_fuzz_uvtt = {"uvtt", run_import, .is_text = true};
const pp_fuzz_target pp_fuzz_tmx = {"tmx", run_import, .is_text = true};
const pp_fuzz_target pp_fuzz_tiled_json = {"tiled_json", run_import, .is_text = true};
const pp_fuzz_target pp_fuzz_moving_ai = {"moving_ai", run_import, .is_text = true};
const pp_fuzz_target pp_fuzz_mesh = {"mesh", run_import, .is_text = true};
const pp_fuzz_target pp_fuzz_mesh_package = {"mesh_package", run_package, sow_packages,
                                             .is_text = true};
