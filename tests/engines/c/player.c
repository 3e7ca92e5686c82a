// The C library as a player; see ../players.py.
#include <parapet.h>
#include <stdio.h>
#include <stdlib.h>
#include <threads.h>

enum { MOST_PLAYERS = 1024 };

static struct {
    int32_t body;
    parapet_point first;
    parapet_bool moved, fired;
} seen[MOST_PLAYERS];

static void say_once(parapet_client *client, const char *what, int32_t id, parapet_bool *said)
{
    parapet_player player;
    if (*said || !parapet_find_player(client, id, &player, sizeof player)) return;
    printf("%s %s\n", what, player.name);
    *said = 1;
}

static void report_moves(parapet_client *client)
{
    parapet_body body;
    for (int32_t n = 0; parapet_get_body(client, PARAPET_LATEST, n, &body, sizeof body); n++) {
        if (body.player == PARAPET_NONE || body.place != 0) continue;
        if (seen[body.player].body != body.id) seen[body.player].first = body.at;
        seen[body.player].body = body.id;
        const float x = body.at.x - seen[body.player].first.x;
        const float y = body.at.y - seen[body.player].first.y;
        if (x * x + y * y >= 1) say_once(client, "moved", body.player, &seen[body.player].moved);
    }
}

static void report_shots(parapet_client *client)
{
    parapet_body body;
    for (parapet_event event; parapet_next_event(client, &event, sizeof event);)
        if (event.kind == PARAPET_EVENT_FIRE &&
            parapet_find_body(client, PARAPET_LATEST, event.unit, &body, sizeof body) &&
            body.player != PARAPET_NONE)
            say_once(client, "fired", body.player, &seen[body.player].fired);
}

int main(int argc, char **argv)
{
    if (argc < 4) return 2;
    setvbuf(stdout, NULL, _IOLBF, 0);
    parapet_options options;
    parapet_default_options(&options, sizeof options);
    options.host = argv[1];
    options.port = (int32_t)strtol(argv[2], NULL, 10);
    options.name = argv[3];
    options.token = argv[4];
    parapet_client *client = parapet_connect(PARAPET_VERSION, &options, sizeof options);

    parapet_bool joined = 0;
    for (parapet_state state; (state = parapet_poll(client)) != PARAPET_ENDED;) {
        thrd_sleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
        if (state != PARAPET_PLAYING) continue;
        if (!joined) puts("joined");
        joined = 1;
        parapet_move(client, 0, time(NULL) % 2 ? 1 : -1, 0);
        parapet_hold_fire(client, 0, 0);
        report_moves(client);
        report_shots(client);
    }
    printf("goodbye %s %s\n", parapet_end_code(client), parapet_end_reason(client));
    parapet_close(client);
    return 0;
}
