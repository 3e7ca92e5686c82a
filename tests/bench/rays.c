#include "common/space/straddle.h"
#include "common/space/trace.h"
#include "tests/bench/bench.h"
#include "tests/scenes/random_maps.h"
#include "tests/scenes/standard.h"

#include <stdio.h>

enum { RAYS = 20000, ROOM = 8, ROOM_SEGMENTS = 8 };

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
    bool use_avx2;
    int64_t stopped;
} volley;

static int64_t trace_all(void *context)
{
    volley *work = context;
    work->stage->level.index.use_avx2 = work->use_avx2;
    work->stopped = 0;
    for (int n = 0; n < RAYS; n++)
        work->stopped += pp_trace(&work->stage->world->scene, &work->rays[n]).part != PP_NEVER;
    return RAYS;
}

static bool time_rays(pp_stage *stage, pp_random *random, pp_ray_kind kind, int32_t tiles)
{
    static pp_ray rays[RAYS];
    for (int n = 0; n < RAYS; n++) {
        const pp_vec2 from = pp_random_point(random, &stage->map);
        const pp_vec2 by =
            pp_along2(pp_direction_of((pp_angle)pp_random_next(random)), tiles * PP_ONE);
        rays[n] = (pp_ray){.kind = kind,
                           .from = pp_at_height(from, PP_ONE),
                           .to = pp_at_height(pp_add2(from, by), PP_ONE)};
    }
    volley chosen = {stage, rays, pp_cpu_has_avx2(), 0}, portable = {stage, rays, false, 0};
    pp_timed rivals[] = {{.run = trace_all, .context = &chosen},
                         {.run = trace_all, .context = &portable}};
    pp_bench_time(rivals, 2);
    printf("  %5.0f ±%-3.0f (%.2fx)", rivals[0].median_ns, rivals[0].spread_ns / 2,
           rivals[1].median_ns / rivals[0].median_ns);
    return chosen.stopped == portable.stopped;
}

static bool time_map(const char *name, pp_stage *stage, pp_random *random)
{
    printf("%-15s %6d segments", name, (int)stage->level.index.segment_count);
    bool right = time_rays(stage, random, PP_RAY_SHOT, 1);
    right &= time_rays(stage, random, PP_RAY_SHOT, 30);
    right &= time_rays(stage, random, PP_RAY_SIGHT, 15);
    putchar('\n');
    pp_stage_destroy(stage);
    return right;
}

bool pp_bench_rays(void)
{
    pp_random random = {1};
    printf("Nanoseconds per ray (and the gain over the portable path; this CPU has %s)\n",
           pp_cpu_has_avx2() ? "AVX2" : "no other");
    printf("%31s  %-18s  %-18s  %s\n", "", "   1 tile", "  30 tiles", " sight, 15 tiles");
    bool right = time_map("standard match", pp_standard_create(1), &random);
    right &= time_map("dungeon", dungeon(&random, 8), &random);
    right &= time_map("dungeon", dungeon(&random, 79), &random);
    right &= time_map("open field", open_field(&random), &random);
    return right;
}
