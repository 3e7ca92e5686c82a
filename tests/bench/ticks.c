#include "tests/bench/agreement.h"
#include "tests/bench/bench.h"
#include "tests/bench/peers/game.h"

#include <stdio.h>

static const pp_engine *const engines[] = {&pp_box2d, &pp_chipmunk_tree, &pp_chipmunk_fine_hash,
                                           &pp_chipmunk_coarse_hash};

enum { ENGINES = PP_COUNT_OF(engines), CROWD = 1000, CROWD_WALLS = 500 };

static int32_t ticks_per_sample(const pp_skirmish *match)
{
    return 20000 / match->stage->world->body_extent;
}

static int64_t play_ours(void *context)
{
    const int32_t ticks = ticks_per_sample(context);
    for (int32_t tick = 0; tick < ticks; tick++) pp_skirmish_tick(context);
    return ticks;
}

typedef struct peer {
    const pp_skirmish *match;
    pp_peer_game *game;
    int32_t ticks_played;
} peer;

static int64_t play_theirs(void *context)
{
    peer *it = context;
    const int32_t ticks = ticks_per_sample(it->match);
    for (int32_t tick = 0; tick < ticks; tick++) {
        pp_peer_game_step(it->game, pp_skirmish_orders(it->match, it->ticks_played++));
        pp_peer_game_look(it->game);
    }
    return ticks;
}

static pp_figure in_us(const pp_timed *timed)
{
    return pp_figure_scaled(timed->ns, 0.001);
}

static void print_row(const char *name, pp_figure us)
{
    printf("%-52s %8.2f ±%-6.2f %6.2f%%\n", name, us.median, us.spread / 2, us.median * 60 / 10000);
}

static void print_ours(const char *name, const pp_skirmish *match, const pp_timed *timed)
{
    const pp_world *world = match->stage->world;
    char text[96];
    snprintf(text, sizeof text, "%s: %d bodies, %d bullets, %d walls", name,
             (int)world->body_extent, (int)(match->bullet_ticks / match->ticks_played),
             (int)world->def.level->map->wall_count);
    print_row(text, in_us(timed));
}

static bool race(const char *measure, pp_skirmish match, double times_less)
{
    peer peers[ENGINES];
    pp_timed rivals[ENGINES + 1] = {[ENGINES] = {.run = play_ours, .context = &match}};
    for (int n = 0; n < ENGINES; n++) {
        peers[n] = (peer){&match, pp_peer_game_create(engines[n], match.stage->world), 0};
        rivals[n] = (pp_timed){.run = play_theirs, .context = &peers[n]};
    }
    pp_bench_time(rivals, ENGINES + 1);
    print_ours("Parapet", &match, &rivals[ENGINES]);
    int best = 0;
    for (int n = 0; n < ENGINES; n++) {
        print_row(engines[n]->name, in_us(&rivals[n]));
        if (rivals[n].ns.median < rivals[best].ns.median) best = n;
        pp_peer_game_destroy(peers[n].game);
    }
    pp_report_add(&(pp_comparison){measure, "us", engines[best]->name, in_us(&rivals[ENGINES]),
                                   in_us(&rivals[best]), .times_less = times_less});
    bool right = pp_peer_agrees(engines[0], &match);
    right &= pp_peer_agrees(engines[pp_max(best, 1)], &match);
    pp_skirmish_free(&match);
    return right;
}

static pp_figure kilobytes_of(const pp_skirmish *match)
{
    return (pp_figure){(double)match->heap_bytes / 1000, 0};
}

static void scale(const char *what, pp_skirmish few, pp_skirmish many)
{
    pp_timed rivals[] = {{.run = play_ours, .context = &few}, {.run = play_ours, .context = &many}};
    pp_bench_time(rivals, PP_COUNT_OF(rivals));
    print_ours("Parapet", &few, &rivals[0]);
    print_ours("Parapet", &many, &rivals[1]);
    char measure[64];
    snprintf(measure, sizeof measure, "Ten times the %s: step and sight", what);
    pp_report_add(&(pp_comparison){measure, "us", "a tenth as many", in_us(&rivals[1]),
                                   in_us(&rivals[0]), .at_most = 12});
    snprintf(measure, sizeof measure, "Ten times the %s: memory", what);
    pp_report_add(&(pp_comparison){measure, "kB", "a tenth as many", kilobytes_of(&many),
                                   kilobytes_of(&few), .at_most = 12});
    pp_skirmish_free(&few);
    pp_skirmish_free(&many);
}

static void time_real_map(void)
{
    pp_skirmish match = pp_skirmish_on_real_map();
    pp_timed timed = {.run = play_ours, .context = &match};
    pp_bench_time(&timed, 1);
    print_ours("Built-in map", &match, &timed);
    pp_skirmish_free(&match);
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

/// Each crowd fires just often enough to keep about five bullets in the air for each body.
static pp_skirmish large_match(void)
{
    return pp_skirmish_of_crowd(CROWD, CROWD_WALLS, 9);
}

bool pp_bench_ticks(void)
{
    puts("Microseconds for a step and both teams' sight, and the share of a tick at 60 Hz");
    bool right = race("Step and sight, standard match", pp_skirmish_standard(), 5);
    right &= race("Step and sight, 1,000 bodies and 5,000 bullets", large_match(), 10);
    scale("bodies", pp_skirmish_of_crowd(CROWD / 10, CROWD_WALLS / 10, 8), large_match());
    scale("walls", large_match(), pp_skirmish_of_crowd(CROWD, 10 * CROWD_WALLS, 1));
    time_real_map();
    print_row("A hopeless search on 1024 by 1024: its slowest tick",
              (pp_figure){worst_search_tick(), 0});
    return right;
}
