#include "tests/unit/library/table.h"

const char pp_table_map[] =
    "{\"parapet\": 1, \"name\": \"Yard\", \"size\": [24, 12],"
    " \"origin\": [-3, 7.5], \"tile_size\": 2, \"up\": \"z\","
    " \"modifiers\": {\"mud\": {\"speed_factor\": 0.5}},"
    " \"materials\": {\"oak\": {\"door\": true, \"strength\": 30, \"surface\": \"rough\"}},"
    " \"tiles\": [{\"at\": [20, 0], \"size\": [1, 1], \"kind\": \"blocked\"},"
    "  {\"at\": [21, 0], \"size\": [1, 1], \"kind\": \"void\"},"
    "  {\"at\": [22, 0], \"size\": [1, 1], \"height\": 0.25, \"slope\": [0.5, -0.25], \"cost\": 3,"
    "   \"modifier\": \"mud\"}],"
    " \"platforms\": [{\"at\": [23, 0], \"size\": [1, 1], \"bottom\": 2.25, \"top\": 2.5}],"
    " \"walls\": [{\"id\": \"gate\", \"material\": \"oak\", \"points\": [[1.75, 5], [1.75, 6]]},"
    "  {\"id\": \"well\", \"circle\": [18, 10, 0.5], \"top\": 1, \"cover\": 75}],"
    " \"regions\": [{\"name\": \"home\", \"at\": [1, 2], \"size\": [3, 4], \"team\": 0},"
    "  {\"name\": \"hill\", \"circle\": [9, 8, 2], \"bottom\": 1},"
    "  {\"name\": \"pond\", \"points\": [[10, 1], [12, 1], [12, 3]]}],"
    " \"spawns\": [{\"team\": 0, \"at\": [2.5, 5.5]}, {\"team\": 1, \"at\": [12.5, 5.5]}]}";

const char pp_table_rules[] =
    "{\"parapet\": 1, \"tick_rate\": 60, \"fog\": false, \"score_limit\": 7, \"time_limit\": 90,"
    " \"squad\": [\"soldier\", \"soldier\"],"
    " \"units\": {\"soldier\": {\"speed\": 4, \"hp\": 80, \"radius\": 0.25,"
    "  \"weapons\": [\"grenade\", \"rifle\", \"sword\"]}},"
    " \"weapons\": {\"rifle\": {\"kind\": \"bullet\", \"damage\": 20, \"cooldown\": 0.5,"
    "   \"speed\": 20, \"range\": 30},"
    "  \"sword\": {\"kind\": \"slash\", \"lifetime\": 0.5},"
    "  \"grenade\": {\"kind\": \"bullet\", \"speed\": 10, \"gravity\": 8},"
    "  \"racket\": {\"kind\": \"sector\", \"reach\": 2, \"angle\": 100}}}";

enum { MOST_CLIENTS = 4, PATIENCE_TICKS = 1200 };

static pp_rig *rig;
static struct {
    parapet_client *client;
    pp_rig_client *end;
} seats[MOST_CLIENTS];
static int32_t seat_count;

int64_t __wrap_pp_steady_clock_us(void);
int64_t __wrap_pp_steady_clock_us(void)
{
    return rig ? rig->now_us : 0;
}

pp_rig *pp_table_open(const char *map, const char *rules)
{
    rig = pp_rig_create(map ? map : pp_table_map, rules ? rules : pp_table_rules);
    return rig;
}

void pp_table_close(void)
{
    if (rig) pp_rig_destroy(rig);
    while (seat_count > 0) parapet_close(seats[--seat_count].client);
}

static void send_down(pp_rig_client *end, bool reliable, const void *bytes, size_t size)
{
    pp_lane_send(&end->down, rig->now_us, reliable, bytes, size);
}

static void carry(parapet_client *client, pp_rig_client *end)
{
    for (pp_packet packet; pp_lane_receive(&end->down, rig->now_us, &packet);)
        parapet_link_receive(client, packet.data, packet.size);
    parapet_poll(client);
    for (parapet_packet packet; parapet_link_next_packet(client, &packet, sizeof packet);)
        pp_lane_send(&end->up, rig->now_us, packet.reliable, packet.bytes, (size_t)packet.size);
}

void pp_table_run(int32_t ticks)
{
    while (ticks-- > 0) {
        pp_rig_run(rig, 1);
        for (int32_t n = 0; n < seat_count; n++) carry(seats[n].client, seats[n].end);
    }
}

parapet_client *pp_table_join(const parapet_options *options)
{
    if (!rig) pp_table_open(NULL, NULL);
    cr_assert_lt(seat_count, MOST_CLIENTS);
    parapet_client *client = parapet_create(PARAPET_VERSION, options, sizeof *options);
    seats[seat_count].client = client;
    seats[seat_count].end = pp_rig_join(rig, NULL);
    seats[seat_count++].end->on_send = send_down;
    cr_assert_eq(parapet_link_start(client), PARAPET_OK, "%s", parapet_end_reason(client));
    for (int32_t n = 0; parapet_poll(client) == PARAPET_JOINING; n++) {
        cr_assert_lt(n, PATIENCE_TICKS);
        pp_table_run(1);
    }
    pp_table_run(30);
    return client;
}

pp_rig_client *pp_table_end_of(const parapet_client *client)
{
    int32_t n = 0;
    while (seats[n].client != client) n++;
    return seats[n].end;
}

parapet_body pp_table_unit(parapet_client *client, parapet_view view, int32_t place)
{
    parapet_body body;
    cr_assert(parapet_get_unit(client, view, place, &body, sizeof body));
    return body;
}

parapet_event pp_table_await(parapet_client *client, parapet_event_kind kind)
{
    parapet_event event;
    for (int32_t n = 0;; n++) {
        while (parapet_next_event(client, &event, sizeof event))
            if (event.kind == kind) return event;
        cr_assert_lt(n, PATIENCE_TICKS, "no %s came", parapet_event_name(kind));
        pp_table_run(1);
    }
}
