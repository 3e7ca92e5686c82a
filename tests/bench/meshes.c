// The grid generator, from OBJ text to the map's text. Part of its work is done in a child process,
// so this one is timed by the wall clock.
#include "common/content/content.h"
#include "tests/bench/bench.h"
#include "tools/import/mesh/mesh.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { RUNS = 3 };

/// Rolling ground of `cells` by `cells` quads, with a hut in every square of 16 tiles.
typedef struct landscape {
    int cells, tiles;
} landscape;

/// A deck on one thin wall, both above every hill.
static void write_hut(FILE *out, double x, double z)
{
    fprintf(out, "v %g 6 %g\nv %g 6 %g\nv %g 6 %g\nv %g 6 %g\nf -4 -3 -2 -1\n", x, z, x, z + 6,
            x + 6, z + 6, x + 6, z);
    fprintf(out, "v %g -4 %g\nv %g -4 %g\nf -6 -5 -1 -2\n", x, z, x, z + 6);
}

static void write_landscape(FILE *out, landscape size)
{
    const int row = size.cells + 1;
    for (int n = 0; n < row * row; n++) {
        const int i = n % row, j = n / row;
        const double x = (double)i * size.tiles / size.cells,
                     z = (double)j * size.tiles / size.cells;
        fprintf(out, "v %.4f %.4f %.4f\n", x, 2 * sin(x / 7) * cos(z / 5) + sin(x + z) / 8, z);
        if (i > 0 && j > 0) fprintf(out, "f %d %d %d %d\n", n - row, n, n + 1, n + 1 - row);
    }
    for (int x = 0; x + 16 <= size.tiles; x += 16)
        for (int z = 0; z + 16 <= size.tiles; z += 16) write_hut(out, x + 4.2, z + 4.2);
}

static double wall_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/// Seconds, or INFINITY after a failure.
static double time_import(const pp_mesh_file *file, pp_mesh_tally *tally)
{
    const pp_mesh_options options = {
        .tile_size = 1, .max_slope = 50, .step = 0.3, .max_riser = 0.5, .headroom = 1.5};
    const double start = wall_seconds();
    pp_arena arena = {0};
    pp_json json = {0};
    pp_map map;
    pp_error error;
    const bool ok = pp_mesh_generate(file, &options, &arena, &map, tally, &error);
    if (ok) pp_map_write(&json, &map);
    pp_json_free(&json);
    pp_arena_free(&arena);
    return ok ? wall_seconds() - start : INFINITY;
}

static bool measure(landscape size)
{
    pp_mesh_file file = {.path = ""};
    FILE *out = open_memstream(&file.content.bytes, &file.content.size);
    if (!out) return false;
    write_landscape(out, size);
    fclose(out);
    pp_mesh_tally tally;
    double best = INFINITY;
    for (int run = 0; run < RUNS; run++) best = fmin(best, time_import(&file, &tally));
    free(file.content.bytes);
    printf("%10d %6d x %-4d %8.2f %12.1f\n", (int)tally.triangles, size.tiles, size.tiles, best,
           best * 1e6 / tally.triangles);
    const int huts = (size.tiles / 16) * (size.tiles / 16);
    return isfinite(best) && tally.floors == size.tiles * size.tiles &&
           tally.platforms == 36 * huts;
}

bool pp_bench_meshes(void)
{
    static const landscape sizes[] = {{71, 100}, {707, 100}, {707, 1024}};
    printf("Importing a mesh, best of %d\n%10s %13s %8s %12s\n", RUNS, "triangles", "tiles",
           "seconds", "us/triangle");
    bool right = true;
    for (size_t n = 0; n < PP_COUNT_OF(sizes); n++) right &= measure(sizes[n]);
    return right;
}
