// Written against the first release's header, beside it, and never to be changed. It plays a duel
// on that folder's map and rules, and must do so with every later library and server.
#include "parapet.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>

#define CHECK(truth) check(truth, #truth)

/// A struct with bytes behind it that no library may touch.
#define GUARDED(type, name) \
    struct { \
        type it; \
        int64_t guard; \
    }(name) = {.guard = GUARD}
#define INTO(name) &(name).it, sizeof(name).it
#define INTACT(name) ((name).guard == GUARD)

enum { GUARD = 0x5AFE5AFE, PATIENCE_FRAMES = 15000 };

static parapet_client *ada, *bob;

static void check(int truth, const char *what)
{
    if (truth) return;
    fprintf(stderr, "failed: %s\n%s\n%s\n", what, parapet_last_error(ada), parapet_end_reason(ada));
    exit(1);
}

static void frame(void)
{
    static int frames;
    CHECK(frames++ < PATIENCE_FRAMES);
    CHECK(parapet_poll(ada) != PARAPET_ENDED);
    CHECK(!bob || parapet_poll(bob) != PARAPET_ENDED);
    thrd_sleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
}

static parapet_client *join(int32_t port, const char *name, int32_t team)
{
    GUARDED(parapet_options, options);
    parapet_default_options(INTO(options));
    CHECK(INTACT(options));
    options.it.port = port;
    options.it.name = name;
    options.it.team = team;
    return parapet_connect(PARAPET_VERSION, INTO(options));
}

static parapet_body await_unit(parapet_client *client)
{
    GUARDED(parapet_body, body);
    while (!parapet_get_unit(client, PARAPET_DRAWN, 0, INTO(body))) frame();
    CHECK(INTACT(body) && body.it.own);
    return body.it;
}

static parapet_event await_event(parapet_event_kind kind)
{
    GUARDED(parapet_event, event);
    for (;; frame())
        while (parapet_next_event(ada, INTO(event))) {
            CHECK(INTACT(event));
            if (event.it.kind == kind) return event.it;
        }
}

static void read_map(void)
{
    GUARDED(parapet_map, map);
    CHECK(parapet_get_map(ada, INTO(map)) && INTACT(map));
    CHECK(strcmp(map.it.name, "Range") == 0 && map.it.width == 16 && map.it.wall_count == 1);
    GUARDED(parapet_solid, solid);
    CHECK(parapet_get_solid(ada, 3, 3, 0, INTO(solid)) && INTACT(solid) && solid.it.walkable);
    GUARDED(parapet_wall, wall);
    CHECK(parapet_get_wall(ada, 0, INTO(wall)) && INTACT(wall) && wall.it.strength == -1);
    GUARDED(parapet_point, point);
    CHECK(parapet_get_wall_point(ada, 0, 1, &point.it) && INTACT(point) && point.it.y == 7);
    GUARDED(parapet_region, region);
    CHECK(parapet_get_region(ada, 0, INTO(region)) && INTACT(region) && region.it.rectangle);
}

static void read_rules(void)
{
    GUARDED(parapet_rules, rules);
    CHECK(parapet_get_rules(ada, INTO(rules)) && INTACT(rules) && rules.it.score_limit == 1);
    GUARDED(parapet_unit_type, type);
    CHECK(parapet_get_unit_type(ada, 0, INTO(type)) && INTACT(type) && type.it.hp == 50);
    GUARDED(parapet_weapon, weapon);
    CHECK(parapet_get_weapon(ada, 0, INTO(weapon)) && INTACT(weapon) && weapon.it.speed == 10);
    CHECK(parapet_find_weapon(ada, "rifle") == 0 && parapet_unit_weapon(ada, 0, 0) == 0);
}

static void walk(void)
{
    GUARDED(parapet_tile, tile);
    CHECK(parapet_search_tiles(ada, await_unit(ada).id, 1) == PARAPET_OK);
    CHECK(parapet_get_tile(ada, 4, INTO(tile)) && INTACT(tile) && tile.it.cost == 1);
    CHECK(parapet_move(ada, 0, 1, 0) == PARAPET_OK);
    while (await_unit(ada).at.x < 3.5F) frame();
    CHECK(parapet_goto(ada, 0, 4, 5) == PARAPET_OK);
    CHECK((int)await_event(PARAPET_EVENT_ARRIVE).at.y == 5);
}

static void shoot(void)
{
    CHECK(parapet_fire(ada, 0, 1) == PARAPET_BAD_ARGUMENT && parapet_last_error(ada)[0]);
    CHECK(parapet_aim(ada, 0, 0, 0) == PARAPET_OK && parapet_hold_fire(ada, 0, 0) == PARAPET_OK);
    GUARDED(parapet_shot, shot);
    while (!parapet_get_shot(ada, PARAPET_LATEST, 0, INTO(shot))) frame();
    CHECK(INTACT(shot) && shot.it.velocity.x == 10);
    CHECK(await_event(PARAPET_EVENT_HIT).damage == 25);
    GUARDED(parapet_player, player);
    CHECK(parapet_find_player(ada, await_event(PARAPET_EVENT_DEATH).player, INTO(player)));
    CHECK(INTACT(player) && strcmp(player.it.name, "Bob") == 0);
}

static void read_result(void)
{
    GUARDED(parapet_match, match);
    while (!parapet_published(ada, "result")[0] || !parapet_get_match(ada, INTO(match)) ||
           !match.it.round_over)
        frame();
    CHECK(INTACT(match) && match.it.winner == 0);
    GUARDED(parapet_team, team);
    CHECK(parapet_get_team(ada, 0, INTO(team)) && INTACT(team) && team.it.score == 1);
    GUARDED(parapet_stats, stats);
    CHECK(parapet_get_stats(ada, INTO(stats)) && INTACT(stats));
    CHECK(stats.it.views > 0 && stats.it.mismatches == 0);
}

int main(int argc, char **argv)
{
    CHECK(argc == 2 && parapet_version() >= PARAPET_VERSION);
    const int32_t port = (int32_t)strtol(argv[1], NULL, 10);
    ada = join(port, "Ada", 0);
    bob = join(port, "Bob", 1);
    CHECK(await_unit(ada).at.x == 2.5F && await_unit(bob).at.x == 10.5F);
    read_map();
    read_rules();
    walk();
    shoot();
    read_result();
    parapet_close(bob);
    parapet_close(ada);
    puts("Ada won");
    return 0;
}
