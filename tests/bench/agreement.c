#include "tests/bench/agreement.h"

#include "tests/bench/peers/game.h"

#include <math.h>
#include <stdio.h>

/// Bodies times ticks.
enum { MATCHED_WORK = 20000, FREE_WORK = 200000 };

static void count_sightings(pp_game_totals *totals, const pp_skirmish *match)
{
    for (int32_t team = 0; team < 2; team++) {
        const pp_view *view = pp_vision_view(match->visions[team]);
        totals->enemies_seen += view->bodies.count - view->own.count;
        totals->bullets_seen += view->shots.count;
    }
}

static void play_ours(pp_game_totals *totals, pp_skirmish *match)
{
    pp_skirmish_tick(match);
    const pp_events *events = &match->stage->events;
    for (int32_t n = 0; n < events->count; n++) {
        totals->shots += events->items[n].kind == PP_EVENT_FIRE;
        totals->hits += events->items[n].kind == PP_EVENT_HIT;
        totals->ricochets += events->items[n].kind == PP_EVENT_RICOCHET;
    }
    const pp_world *world = match->stage->world;
    for (int32_t slot = 0; slot < world->body_extent; slot++)
        totals->tiles_walked += (double)pp_length2(pp_plan(world->bodies[slot].moved)) / PP_ONE;
}

/// Adds the differences to `wrong`, so that two in opposite directions do not cancel.
static void play_matched_tick(const pp_engine *engine, pp_skirmish *match, pp_game_totals *all,
                              pp_game_totals *wrong)
{
    pp_peer_game *game = pp_peer_game_create(engine, match->stage->world);
    pp_game_totals ours = {0};
    pp_peer_game_look(game);
    count_sightings(&ours, match);
    pp_peer_game_step(game, pp_skirmish_orders(match, match->ticks_played));
    play_ours(&ours, match);
    const pp_game_totals theirs = pp_peer_game_totals(game);
    pp_peer_game_destroy(game);
    all->hits += ours.hits + ours.ricochets;
    wrong->hits += fabs(ours.hits - theirs.hits) + fabs(ours.ricochets - theirs.ricochets);
    all->enemies_seen += ours.enemies_seen + ours.bullets_seen;
    wrong->enemies_seen += fabs(ours.enemies_seen - theirs.enemies_seen) +
                           fabs(ours.bullets_seen - theirs.bullets_seen);
}

/// An engine lets bodies push each other and sink into walls, so a grazing shot can differ.
static bool agrees_tick_by_tick(const pp_engine *engine, pp_skirmish *match)
{
    pp_game_totals all = {0}, wrong = {0};
    for (int32_t left = MATCHED_WORK; left > 0; left -= match->stage->world->body_extent)
        play_matched_tick(engine, match, &all, &wrong);
    printf("  %-22s from one state, %.0f of %.0f sightings and %.0f of %.0f contacts differ;\n",
           engine->name, wrong.enemies_seen, all.enemies_seen, wrong.hits, all.hits);
    return wrong.enemies_seen < all.enemies_seen / 500 && wrong.hits < all.hits / 10;
}

static bool is_alike(const char *name, double ours, double theirs, double tolerance)
{
    printf(" %s %+.1f%%", name, 100 * (theirs / ours - 1));
    return fabs(theirs / ours - 1) <= tolerance;
}

static bool agrees_in_total(const pp_engine *engine, pp_skirmish *match)
{
    pp_peer_game *game = pp_peer_game_create(engine, match->stage->world);
    pp_game_totals ours = {0};
    for (int32_t left = FREE_WORK; left > 0; left -= match->stage->world->body_extent) {
        pp_peer_game_step(game, pp_skirmish_orders(match, match->ticks_played));
        pp_peer_game_look(game);
        play_ours(&ours, match);
        count_sightings(&ours, match);
    }
    const pp_game_totals theirs = pp_peer_game_totals(game);
    pp_peer_game_destroy(game);
    printf("%25sleft alone:", "");
    bool alike = is_alike("shots", ours.shots, theirs.shots, 0);
    alike &= is_alike("hits", ours.hits, theirs.hits, 0.15);
    alike &= is_alike("ricochets", ours.ricochets, theirs.ricochets, 0.05);
    alike &= is_alike("walked", ours.tiles_walked, theirs.tiles_walked, 0.02);
    alike &= is_alike("enemies seen", ours.enemies_seen, theirs.enemies_seen, 0.02);
    alike &= is_alike("bullets seen", ours.bullets_seen, theirs.bullets_seen, 0.05);
    putchar('\n');
    return alike;
}

bool pp_peer_agrees(const pp_engine *engine, pp_skirmish *match)
{
    const bool matched = agrees_tick_by_tick(engine, match);
    return agrees_in_total(engine, match) && matched;
}
