#include "tests/bench/bench.h"
#include "tests/scenes/random_maps.h"
#include "tests/scenes/standard.h"

#include <stdio.h>

typedef struct match {
    pp_stage *stage;
    pp_random random;
    bool with_sight;
    int64_t sightings;
} match;

static void look_at_enemies(match *played)
{
    const pp_world *world = played->stage->world;
    for (int32_t a = 0; a < PP_STANDARD_PLAYERS; a += 2)
        for (int32_t b = 1; b < PP_STANDARD_PLAYERS; b += 2) {
            // Equal units see each other or neither does.
            const pp_looker viewer = pp_body_looker(world, &world->bodies[a]);
            const pp_looker target = pp_body_looker(world, &world->bodies[b]);
            played->sightings += pp_sees(&world->scene, &viewer, &target);
        }
}

static int64_t play_standard(void *context)
{
    enum { TICKS = 2000 };
    match *played = context;
    for (int tick = 0; tick < TICKS; tick++) {
        pp_standard_step(played->stage, &played->random, PP_STANDARD_TURN);
        if (played->with_sight) look_at_enemies(played);
    }
    return TICKS;
}

/// One team, so that its bullets fly on: five for each body.
static pp_stage *crowd_of(int32_t side, pp_random *random)
{
    pp_stage *stage = pp_stage_create(side * 8, side * 8);
    pp_weapon *rifle = pp_stage_weapon(stage, PP_WEAPON_BULLET);
    rifle->ballistics.range = 40 * PP_ONE;
    stage->map.materials[stage->map.material_count++] =
        (pp_material){"steel", {.surface = PP_SURFACE_SMOOTH}};
    stage->map.terrain = 0;
    for (int32_t n = 0; n < side * side / 2; n++) {
        const pp_vec2 start = pp_random_point(random, &stage->map);
        pp_stage_wall(stage, start, pp_add2(start, PP_AT(2, 1)))->traits.surface =
            PP_SURFACE_SMOOTH;
    }
    stage->def.max_bodies = side * side;
    stage->def.max_shots = 6 * side * side;
    pp_stage_open(stage);
    for (pp_vec3 at; stage->world->body_extent < side * side;)
        if (pp_stage_find_room(stage, random, 0, &at)) pp_stage_spawn_at(stage, 0, 0, at);
    return stage;
}

static int64_t play_crowd(void *context)
{
    enum { TICKS = 30 };
    match *played = context;
    pp_stage *stage = played->stage;
    for (int tick = 0; tick < TICKS; tick++) {
        for (int32_t slot = 0; slot < stage->world->body_extent; slot++) {
            if ((slot + stage->world->tick) % 12 != 0) continue;
            pp_order *order = pp_stage_order(stage, &stage->world->bodies[slot],
                                             PP_ORDER_MOVE | PP_ORDER_AIM | PP_ORDER_FIRE);
            order->aim = (pp_angle)pp_random_next(&played->random);
            order->move = pp_direction_of(order->aim);
        }
        pp_stage_step(stage);
    }
    return TICKS;
}

/// The slowest tick of a search that floods the largest map, in microseconds.
static double worst_search_tick(void)
{
    pp_stage *stage = pp_stage_create(PP_MAX_MAP_SIDE, PP_MAX_MAP_SIDE);
    pp_stage_circle(stage, PP_AT(900, 900), 5 * PP_ONE);
    pp_stage_open(stage);
    pp_order *order =
        pp_stage_order(stage, pp_stage_spawn(stage, 0, 0, PP_AT(5.5, 5.5)), PP_ORDER_GOTO);
    order->goal_i = order->goal_j = 900;
    int64_t worst = 0;
    while (!pp_stage_event(stage, PP_EVENT_REFUSED)) {
        const int64_t start = pp_bench_now_ns();
        pp_stage_step(stage);
        worst = pp_max64(worst, pp_bench_now_ns() - start);
    }
    pp_stage_destroy(stage);
    return (double)worst / 1000;
}

static void print_row(const char *name, double time_us, double spread_us)
{
    printf("%-52s %8.1f ±%-5.1f %6.2f%%\n", name, time_us, spread_us / 2, time_us * 60 / 10000);
}

bool pp_bench_ticks(void)
{
    pp_random random = {1};
    match matches[] = {{.stage = pp_standard_create(1)},
                       {.stage = pp_standard_create(1), .with_sight = true},
                       {.stage = crowd_of(10, &random)},
                       {.stage = crowd_of(32, &random)}};
    pp_timed rivals[PP_COUNT_OF(matches)];
    for (size_t n = 0; n < PP_COUNT_OF(matches); n++)
        rivals[n] = (pp_timed){.run = n < 2 ? play_standard : play_crowd, .context = &matches[n]};
    pp_bench_time(rivals, PP_COUNT_OF(rivals));

    puts("Microseconds per tick, and the share of a tick at 60 Hz");
    for (size_t n = 0; n < PP_COUNT_OF(matches); n++) {
        const pp_world *world = matches[n].stage->world;
        char name[64];
        snprintf(name, sizeof name, "%d bodies, %d bullets: step", (int)world->body_extent,
                 (int)world->bullet_count);
        const char *standard =
            matches[n].with_sight ? "standard match: step and sight" : "standard match: step";
        print_row(n < 2 ? standard : name, rivals[n].ns.median / 1000, rivals[n].ns.spread / 1000);
        pp_stage_destroy(matches[n].stage);
    }
    print_row("hopeless search on 1024 by 1024: its slowest tick", worst_search_tick(), 0);
    printf("%.1f times the bodies takes %.1f times as long\n", 32 * 32 / 100.0,
           rivals[3].ns.median / rivals[2].ns.median);
    return matches[1].sightings > 0;
}
