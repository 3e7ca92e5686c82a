#include "common/space/sieve.h"
#include "common/space/trace.h"
#include "tests/bench/bench.h"
#include "tests/bench/peers/embree.h"
#include "tests/scenes/random_maps.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { ROOM = 8, ROOM_SEGMENTS = 8 };

/// Too many for a branch predictor to learn.
enum { RAYS = 1 << 16 };

/// A grid of irregular rooms, each with a doorway.
static pp_stage *dungeon(pp_random *random, int32_t rooms_wide)
{
    pp_stage *stage = pp_stage_create(rooms_wide * ROOM, rooms_wide * ROOM);
    for (int32_t room = 0; room < rooms_wide * rooms_wide; room++) {
        const pp_vec2 centre = {(room % rooms_wide * 2 + 1) * ROOM * PP_HALF,
                                (room / rooms_wide * 2 + 1) * ROOM * PP_HALF};
        const pp_angle doorway = pp_random_heading(random);
        pp_vec2 points[ROOM_SEGMENTS + 1];
        for (int32_t n = 0; n <= ROOM_SEGMENTS; n++) {
            const pp_dir2 direction = pp_direction_of(doorway + (pp_angle)n * PP_DEGREES(42));
            points[n] = pp_add2(
                centre, pp_along2(direction, pp_random_between(random, 3 * PP_ONE, 4 * PP_ONE)));
        }
        pp_stage_polyline(stage, points, ROOM_SEGMENTS + 1);
    }
    pp_stage_open(stage);
    return stage;
}

static pp_stage *open_field(pp_random *random)
{
    pp_stage *stage = pp_stage_create(400, 400);
    for (int n = 0; n < 3000; n++) {
        const pp_vec2 start = pp_random_point(random, &stage->map);
        pp_stage_wall(
            stage, start,
            pp_add2(start, pp_along2(pp_direction_of(pp_random_heading(random)), 2 * PP_ONE)));
    }
    pp_stage_open(stage);
    return stage;
}

typedef struct volley {
    pp_stage *stage;
    const pp_ray *rays;
    /// NULL for the portable path.
    pp_sieve *sieves;
    pp_part parts[RAYS];
} volley;

static int64_t trace_ours(void *context)
{
    volley *work = context;
    work->stage->level.index.sieves = work->sieves;
    const pp_scene *scene = &work->stage->world->scene;
    for (int n = 0; n < RAYS; n++) work->parts[n] = pp_trace(scene, &work->rays[n]).part;
    return RAYS;
}

typedef struct their_volley {
    pp_embree *embree;
    float shares[RAYS];
} their_volley;

static int64_t trace_theirs(void *context)
{
    their_volley *work = context;
    pp_embree_trace(work->embree, work->shares);
    return RAYS;
}

/// Floats place a grazing hit differently, and now and then slip through a joint.
static bool agree(const volley *ours, const their_volley *theirs, int32_t tiles)
{
    int differences = 0;
    for (int n = 0; n < RAYS; n++) {
        const bool stopped = ours->parts[n] != PP_NEVER;
        const double apart = fabs((double)ours->parts[n] / PP_UNIT - theirs->shares[n]) * tiles;
        differences += stopped != (theirs->shares[n] <= 1) ||
                       (stopped && ours->rays[n].kind != PP_RAY_SIGHT && apart > 0.01);
    }
    if (differences > RAYS / 2000) fprintf(stderr, "%d rays differ from Embree's\n", differences);
    return differences <= RAYS / 2000;
}

typedef struct ray_row {
    const char *name;
    pp_ray_kind kind;
    int32_t tiles;
} ray_row;

static void draw_rays(pp_ray *rays, const pp_map *map, ray_row row, pp_random *random)
{
    for (int n = 0; n < RAYS; n++) {
        const pp_fixed x = pp_random_between(random, 1, map->width * PP_ONE - 1);
        const pp_vec2 from = {x, pp_random_between(random, 1, map->height * PP_ONE - 1)};
        const pp_vec2 by =
            pp_along2(pp_direction_of((pp_angle)pp_random_next(random)), row.tiles * PP_ONE);
        rays[n] = (pp_ray){.kind = row.kind,
                           .from = pp_at_height(from, PP_ONE),
                           .to = pp_at_height(pp_add2(from, by), PP_ONE)};
    }
}

/// `comparison` has its measure and target.
static bool time_rays(pp_stage *stage, ray_row row, pp_comparison comparison, pp_random *random)
{
    enum { OURS = 2, WAYS = PP_EMBREE_WAY_COUNT };
    static pp_ray rays[RAYS];
    static volley ours[OURS];
    static their_volley theirs[WAYS];
    draw_rays(rays, &stage->map, row, random);
    pp_timed rivals[OURS + WAYS];
    for (int n = 0; n < OURS; n++) {
        ours[n] = (volley){
            .stage = stage, .rays = rays, .sieves = n == 0 ? stage->level.index.sieves : NULL};
        rivals[n] = (pp_timed){.run = trace_ours, .context = &ours[n], .warms_up = true};
    }
    for (pp_embree_way way = 0; way < PP_EMBREE_WAY_COUNT; way++) {
        theirs[way].embree = pp_embree_create(&stage->level, way, rays, RAYS);
        rivals[OURS + way] =
            (pp_timed){.run = trace_theirs, .context = &theirs[way], .warms_up = true};
    }
    pp_bench_time(rivals, OURS + WAYS);
    stage->level.index.sieves = ours[0].sieves;

    bool right = memcmp(ours[0].parts, ours[1].parts, sizeof ours[0].parts) == 0;
    comparison.ours = rivals[0].ns;
    comparison.theirs = rivals[OURS].ns;
    for (int way = 0; way < WAYS; way++) {
        if (rivals[OURS + way].ns.median < comparison.theirs.median)
            comparison.theirs = rivals[OURS + way].ns;
        right &= agree(&ours[0], &theirs[way], row.tiles);
        pp_embree_destroy(theirs[way].embree);
    }
    pp_report_add(&comparison);
    printf("%-46s", comparison.measure);
    for (int n = 0; n < OURS + WAYS; n++) printf(" %9.1f", rivals[n].ns.median);
    putchar('\n');
    return right;
}

static bool time_map(const char *name, pp_stage *stage, double times_less, pp_random *random)
{
    static const ray_row rows[] = {{"1-tile shot", PP_RAY_SHOT, 1},
                                   {"30-tile shot", PP_RAY_SHOT, 30},
                                   {"15-tile sight", PP_RAY_SIGHT, 15}};
    bool right = true;
    for (size_t n = 0; n < PP_COUNT_OF(rows); n++) {
        char measure[64];
        snprintf(measure, sizeof measure, "%s, %s of %d segments", rows[n].name, name,
                 (int)stage->level.index.segment_count);
        const pp_comparison comparison = {
            .measure = measure, .unit = "ns", .against = "Embree", .times_less = times_less};
        right &= time_rays(stage, rows[n], comparison, random);
    }
    pp_stage_destroy(stage);
    return right;
}

bool pp_bench_rays(void)
{
    pp_random random = {1};
    printf("%-46s %9s %9s %9s %9s %9s\n", "Nanoseconds per ray: ours, then Embree's",
           pp_cpu_has_avx2() ? "AVX2" : "portable", "portable", "quads", "triangles", "packets");
    bool right = time_map("dungeon", dungeon(&random, 8), 2, &random);
    right &= time_map("dungeon", dungeon(&random, 79), 2, &random);
    right &= time_map("open map", open_field(&random), 1, &random);
    return right;
}
