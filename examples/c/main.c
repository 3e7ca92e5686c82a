// A player that walks to the nearest enemy it can see, and shoots. Run it as: hunter [HOST [PORT]]
#include <math.h>
#include <parapet.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/// False when no enemy is in sight.
static int find_enemy(parapet_client *client, const parapet_body *me, parapet_body *enemy)
{
    float nearest = INFINITY;
    parapet_body body;
    for (int n = 0; parapet_get_body(client, PARAPET_DRAWN, n, &body, sizeof body); n++) {
        const float distance = hypotf(body.at.x - me->at.x, body.at.y - me->at.y);
        if (body.hp > 0 && body.team != PARAPET_NONE && body.team != me->team &&
            distance < nearest) {
            nearest = distance;
            *enemy = body;
        }
    }
    return nearest < INFINITY;
}

static void play(parapet_client *client)
{
    parapet_body me, enemy = {0};
    if (!parapet_get_unit(client, PARAPET_DRAWN, 0, &me, sizeof me) || me.hp == 0) return;
    if (!find_enemy(client, &me, &enemy)) {
        parapet_map map;
        parapet_hold_fire(client, 0, PARAPET_NONE);
        if (!me.routed && parapet_get_map(client, &map, sizeof map))
            parapet_goto(client, 0, map.width / 2, map.height / 2);
        return;
    }
    parapet_aim(client, 0, atan2f(enemy.at.y - me.at.y, enemy.at.x - me.at.x) * 57.29578F, 0);
    parapet_hold_fire(client, 0, parapet_unit_weapon(client, 0, 0));
    if (!me.routed) parapet_goto(client, 0, (int)enemy.at.x, (int)enemy.at.y);
}

static void print_hits(parapet_client *client)
{
    for (parapet_event event; parapet_next_event(client, &event, sizeof event);)
        if (event.kind == PARAPET_EVENT_HIT)
            printf("body %d hit body %d for %d\n", event.unit, event.target, event.damage);
    fflush(stdout);
}

int main(int argc, char **argv)
{
    parapet_options options;
    parapet_default_options(&options, sizeof options);
    options.name = "hunter";
    if (argc > 1) options.host = argv[1];
    if (argc > 2) options.port = (int32_t)strtol(argv[2], NULL, 10);

    parapet_client *client = parapet_connect(PARAPET_VERSION, &options, sizeof options);
    while (parapet_poll(client) != PARAPET_ENDED) {
        play(client);
        print_hits(client);
        // A game would draw its frame here.
        nanosleep(&(struct timespec){.tv_nsec = 1000000000 / 60}, NULL);
    }
    fprintf(stderr, "%s\n", parapet_end_reason(client));
    parapet_close(client);
    return 0;
}
