#include "server/host/house.h"

#include "client/bots/bot.h"
#include "common/base/roll.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Before a bot starts the next match. While matches fail soon after they start the pause doubles,
/// since each leaves a replay and an error in the log.
enum { SHORTEST_PAUSE_US = PP_MICROSECONDS, LONGEST_PAUSE_US = 64 * PP_MICROSECONDS };

typedef struct house_bot {
    const pp_house *house;
    pp_bot *bot;
    pp_session *session;
    /// NULL once the core has hung up.
    pp_connection *connection;
    /// When it last connected or was hung up on, and the last pause; 0 in its first match.
    int64_t joined_us, left_us, pause_us;
} house_bot;

struct pp_house {
    pp_core *core;
    uint64_t seed;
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
    member->left_us = member->house->now_us;
}

static size_t no_backlog(void *context)
{
    (void)context;
    return 0;
}

static const pp_transport in_memory = {
    .send = send_to, .close = hang_up, .backlog = no_backlog, .in_house = true};

/// Gives it a new mind and a new session. On failure it keeps the old.
static bool hire(pp_house *house, int32_t number)
{
    house_bot *member = &house->bots[number];
    pp_bot_name name;
    snprintf(name.text, sizeof name.text, "house-%d", number + 1);
    const pp_session_def def = pp_bot_session_def(&name, house->cache);
    pp_error error;
    pp_session *session = pp_session_create(&def, &error);
    pp_bot *bot =
        pp_bot_create(pp_roll(house->seed, PP_ROLL_BOT, (uint64_t)number, 0), house->scratch);
    const bool hired = session && bot;
    pp_bot_destroy(hired ? member->bot : bot);
    pp_session_destroy(hired ? member->session : session);
    if (!hired) return false;
    member->house = house;
    member->session = session;
    member->bot = bot;
    return true;
}

static void connect_to_core(house_bot *member)
{
    const pp_house *house = member->house;
    member->joined_us = house->now_us;
    member->connection =
        pp_core_connect(house->core, house->now_us, &in_memory, member, "this server");
    pp_session_start(member->session, house->now_us);
}

pp_house *pp_house_create(pp_core *core, int64_t now_us, int32_t count, uint64_t seed)
{
    pp_house *house = calloc(1, sizeof *house + (size_t)count * sizeof(house_bot));
    if (!house) return NULL;
    house->core = core;
    house->seed = seed;
    house->now_us = now_us;
    house->cache = pp_content_cache_create();
    house->scratch = pp_bot_scratch_create();
    bool hired = house->cache && house->scratch;
    while (hired && house->count < count) hired = hire(house, house->count++);
    if (!hired) {
        pp_house_destroy(house);
        return NULL;
    }
    for (int32_t n = 0; n < count; n++) connect_to_core(&house->bots[n]);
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

/// 0 for one that stays away: it was kicked, there never was room, or the server is stopping.
static int64_t pause_after(const house_bot *member, const char *code)
{
    if (strcmp(code, "ended") == 0) return SHORTEST_PAUSE_US;
    if (strcmp(code, "failed") != 0 && (strcmp(code, "full") != 0 || member->pause_us == 0))
        return 0;
    const bool lasted = member->left_us - member->joined_us > LONGEST_PAUSE_US;
    return pp_clamp(lasted ? 0 : 2 * member->pause_us, SHORTEST_PAUSE_US, LONGEST_PAUSE_US);
}

static void come_back(pp_house *house, int32_t number)
{
    house_bot *member = &house->bots[number];
    const pp_goodbye *goodbye = pp_session_goodbye(member->session);
    if (goodbye) {
        const int64_t pause_us = pause_after(member, goodbye->code);
        if (pause_us == 0 || house->now_us < member->left_us + pause_us || !hire(house, number))
            return;
        member->pause_us = pause_us;
    }
    connect_to_core(member);
}

void pp_house_turn(pp_house *house, int64_t now_us)
{
    house->now_us = now_us;
    for (int32_t n = 0; n < house->count; n++) {
        if (!house->bots[n].connection) come_back(house, n);
        if (house->bots[n].connection) take_turn(&house->bots[n], now_us);
    }
}
