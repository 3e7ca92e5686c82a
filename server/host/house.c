#include "server/host/house.h"

#include "client/bots/bot.h"
#include "common/base/roll.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct house_bot {
    const pp_house *house;
    pp_bot *bot;
    pp_session *session;
    /// NULL once the core has hung up.
    pp_connection *connection;
} house_bot;

struct pp_house {
    int64_t now_us;
    pp_content_cache *cache;
    pp_bot_scratch *scratch;
    int32_t count;
    house_bot bots[];
};

static void send_to(void *context, bool reliable, const void *bytes, size_t size)
{
    (void)reliable;
    house_bot *member = context;
    pp_session_receive(member->session, member->house->now_us, bytes, size);
}

static void hang_up(void *context)
{
    house_bot *member = context;
    member->connection = NULL;
}

static size_t no_backlog(void *context)
{
    (void)context;
    return 0;
}

static const pp_transport in_memory = {
    .send = send_to, .close = hang_up, .backlog = no_backlog, .in_house = true};

static bool hire(pp_house *house, int32_t number, uint64_t seed)
{
    house_bot *member = &house->bots[number];
    pp_bot_name name;
    snprintf(name.text, sizeof name.text, "house-%d", number + 1);
    const pp_session_def def = pp_bot_session_def(&name, house->cache);
    pp_error error;
    member->house = house;
    member->session = pp_session_create(&def, &error);
    member->bot = pp_bot_create(pp_roll(seed, PP_ROLL_BOT, (uint64_t)number, 0), house->scratch);
    return member->session && member->bot;
}

pp_house *pp_house_create(pp_core *core, int64_t now_us, int32_t count, uint64_t seed)
{
    pp_house *house = calloc(1, sizeof *house + (size_t)count * sizeof(house_bot));
    if (!house) return NULL;
    house->now_us = now_us;
    house->cache = pp_content_cache_create();
    house->scratch = pp_bot_scratch_create();
    bool hired = house->cache && house->scratch;
    while (hired && house->count < count) hired = hire(house, house->count++, seed);
    if (!hired) {
        pp_house_destroy(house);
        return NULL;
    }
    for (house_bot *member = house->bots; member < house->bots + count; member++) {
        member->connection = pp_core_connect(core, now_us, &in_memory, member, "this server");
        pp_session_start(member->session, now_us);
    }
    return house;
}

void pp_house_destroy(pp_house *house)
{
    if (!house) return;
    for (house_bot *member = house->bots; member < house->bots + house->count; member++) {
        pp_bot_destroy(member->bot);
        if (member->session) pp_session_destroy(member->session);
    }
    pp_bot_scratch_destroy(house->scratch);
    if (house->cache) pp_content_cache_destroy(house->cache);
    free(house);
}

static void take_turn(house_bot *member, int64_t now_us)
{
    pp_bot_think(member->bot, member->session);
    pp_session_update(member->session, now_us);
    bool reliable;
    while (member->connection) {
        const pp_packet *packet = pp_session_next_packet(member->session, &reliable);
        if (!packet) return;
        pp_core_receive(member->connection, now_us, packet->data, packet->size);
    }
}

void pp_house_turn(pp_house *house, int64_t now_us)
{
    house->now_us = now_us;
    for (house_bot *member = house->bots; member < house->bots + house->count; member++)
        if (member->connection) take_turn(member, now_us);
}
