#include "tools/swarm/swarm.h"

#include "common/base/roll.h"
#include "server/core/core.h"
#include "server/host/tokens/claims.h"
#include "tools/online/loop.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/// Longer than any --timeout.
enum { TOKEN_SECONDS = 2 * 3600 };

typedef struct member {
    pp_client *client;
    pp_bot *bot;
    bool joined, ended;
    /// Its rate of deltas is taken between these two polls.
    int64_t first_us, last_us, first_deltas;
} member;

struct pp_swarm {
    pp_swarm_def def;
    pp_content_cache *cache;
    pp_bot_scratch *scratch;
    member members[];
};

/// The subject is random, so that the bots of two swarms do not take each other's places.
static bool issue_token(const pp_signing_key *key, pp_session_def *session, pp_jwt *token,
                        pp_error *error)
{
    char subject[32];
    snprintf(subject, sizeof subject, "bot-%08x%08x", randombytes_random(), randombytes_random());
    const pp_claims claims = {.match = session->match ? session->match : PP_DEFAULT_MATCH,
                              .subject = subject,
                              .name = session->name,
                              .team = PP_NONE,
                              .expires = (double)time(NULL) + TOKEN_SECONDS};
    session->token = token->text;
    return pp_claims_sign(&claims, key, token, error);
}

static bool enlist(pp_swarm *swarm, int32_t number, pp_error *error)
{
    const pp_swarm_def *def = &swarm->def;
    const pp_bot_name name = pp_bot_name_of(number);
    char match[2 * PP_MAX_MATCH_NAME];
    snprintf(match, sizeof match, "%.100s-%d", def->match ? def->match : "bots",
             number % def->matches + 1);
    pp_client_def client = def->client;
    client.session = pp_bot_session_def(&name, swarm->cache);
    client.session.encoding = def->client.session.encoding;
    client.session.map = def->client.session.map;
    client.session.rules = def->client.session.rules;
    client.session.match = def->matches > 1 ? match : def->match;
    pp_jwt token;
    if (def->key && !issue_token(def->key, &client.session, &token, error)) return false;

    member *made = &swarm->members[number];
    made->bot = pp_bot_create(pp_roll(def->seed, PP_ROLL_BOT, (uint64_t)number, 1), swarm->scratch);
    if (!made->bot) return pp_fail_memory(error);
    made->client = pp_client_connect(&client, error);
    return made->client || pp_fail_within(error, "%s", name.text);
}

pp_swarm *pp_swarm_create(const pp_swarm_def *def, pp_error *error)
{
    pp_swarm *swarm = calloc(1, sizeof *swarm + (size_t)def->count * sizeof(member));
    if (!swarm) {
        pp_fail_memory(error);
        return NULL;
    }
    swarm->def = *def;
    swarm->cache = pp_content_cache_create();
    swarm->scratch = pp_bot_scratch_create();
    bool ready = (swarm->cache && swarm->scratch) || pp_fail_memory(error);
    for (int32_t n = 0; n < def->count && ready; n++) ready = enlist(swarm, n, error);
    if (ready) return swarm;
    pp_swarm_destroy(swarm);
    return NULL;
}

/// Closing waits for the server's answer, which hundreds of bots cannot afford one after another.
/// A poll of an ended session sends its goodbye and does not wait.
static void leave(pp_client *client, int64_t patient_until_us)
{
    if (pp_now_us() > patient_until_us) {
        pp_session_end(pp_client_session(client), "left", "the player left");
        pp_client_poll(client, pp_now_us());
    }
    pp_client_close(client);
}

void pp_swarm_destroy(pp_swarm *swarm)
{
    const int64_t patient_until_us = pp_now_us() + PP_MICROSECONDS;
    for (member *each = swarm->members; each < swarm->members + swarm->def.count; each++) {
        pp_bot_destroy(each->bot);
        if (each->client) leave(each->client, patient_until_us);
    }
    pp_bot_scratch_destroy(swarm->scratch);
    if (swarm->cache) pp_content_cache_destroy(swarm->cache);
    free(swarm);
}

static void poll_member(pp_swarm *swarm, member *each, int64_t now_us)
{
    pp_session *session = pp_client_session(each->client);
    const pp_session_state state = pp_client_poll(each->client, now_us);
    each->last_us = now_us;
    if (state == PP_SESSION_ENDED) {
        each->ended = true;
        swarm->def.on_end(pp_bot_name_of((int32_t)(each - swarm->members)).text, each->joined,
                          pp_session_goodbye(session), swarm->def.context);
    }
    if (state != PP_SESSION_PLAYING) return;
    if (!each->joined) {
        each->joined = true;
        each->first_us = now_us;
        each->first_deltas = pp_session_stats_of(session).deltas;
    }
    pp_bot_think(each->bot, session);
}

pp_swarm_census pp_swarm_poll(pp_swarm *swarm, int64_t now_us)
{
    pp_swarm_census census = {0, 0};
    for (member *each = swarm->members; each < swarm->members + swarm->def.count; each++) {
        if (!each->ended) poll_member(swarm, each, now_us);
        if (!each->ended) *(each->joined ? &census.playing : &census.joining) += 1;
    }
    return census;
}

static void add_stats(pp_session_stats *sum, const pp_session_stats *more)
{
    sum->deltas += more->deltas;
    sum->delta_bytes += more->delta_bytes;
    sum->mismatches += more->mismatches;
    sum->event_gaps += more->event_gaps;
    sum->reconnects += more->reconnects;
    sum->round_trip_us += more->round_trip_us;
}

static void add_member(pp_swarm_report *report, const member *each)
{
    const pp_session_stats stats = pp_session_stats_of(pp_client_session(each->client));
    const pp_bot_tally tally = pp_bot_tally_of(each->bot);
    add_stats(&report->stats, &stats);
    pp_bot_tally_add(&report->tally, &tally);
    if (!each->joined) return;
    const double seconds = (double)(each->last_us - each->first_us) / PP_MICROSECONDS;
    const double rate = seconds > 0 ? (double)(stats.deltas - each->first_deltas) / seconds : 0;
    if (seconds > report->seconds) report->seconds = seconds;
    if (report->clients == 0 || rate < report->least_delta_rate) report->least_delta_rate = rate;
    report->clients++;
    report->disconnects += each->ended;
    report->mean_delta_rate += (rate - report->mean_delta_rate) / report->clients;
}

pp_swarm_report pp_swarm_report_of(const pp_swarm *swarm)
{
    pp_swarm_report report = {.count = swarm->def.count};
    for (int32_t n = 0; n < swarm->def.count; n++) add_member(&report, &swarm->members[n]);
    return report;
}
