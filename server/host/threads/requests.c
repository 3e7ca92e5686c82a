// The main thread's side of a request: it sends errands out and waits, but not for ever.
#include "common/base/text.h"
#include "protocol/link/system.h"
#include "server/host/threads/state.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// Bounds what piles up before a stuck shard.
enum { MAX_WAITING_ERRANDS = 1024 };

typedef struct pp_request {
    LIST_ENTRY(pp_request) in_shards;
    uint64_t number;
    pp_reply reply;
    int64_t deadline_us;
    /// Errands still out.
    int32_t awaited;
    pp_hosted_match *matches;
    int32_t match_count;
} pp_request;

static void finish(pp_request *request, pp_answer answer)
{
    LIST_REMOVE(request, in_shards);
    request->reply.take(request->reply.context, &answer);
    free(request->matches);
    free(request);
}

static pp_request *begin(pp_shards *shards, int32_t awaited, pp_reply reply)
{
    pp_request *request = shards->phase == PP_STOPPING ? NULL : malloc(sizeof *request);
    if (!request) return NULL;
    *request =
        (pp_request){.number = shards->requests_made++,
                     .reply = reply,
                     .awaited = awaited,
                     .deadline_us = pp_steady_clock_us() + PP_SHARD_PATIENCE_MS * INT64_C(1000)};
    LIST_INSERT_HEAD(&shards->requests, request, in_shards);
    return request;
}

/// An errand that cannot be sent leaves its request to run out of time.
static void dispatch(pp_tray *tray, const pp_request *request, const pp_errand *errand)
{
    pp_errand *copy = tray->count < MAX_WAITING_ERRANDS ? malloc(sizeof *copy) : NULL;
    if (!copy) return;
    *copy = *errand;
    copy->request = request->number;
    pp_tray_put(tray, copy);
}

static bool copy_name(char *to, size_t room, const char *name, const char *whose, pp_error *error)
{
    const size_t size = name ? strlen(name) : 0;
    if (size == 0) return true;
    if (size >= room || !pp_utf8_is_valid(name, size))
        return pp_fail(error, PP_INVALID, "the name of %s is UTF-8 of up to %zu bytes", whose,
                       room - 1);
    memcpy(to, name, size + 1);
    return true;
}

static bool ask(pp_shards *shards, pp_errand errand, const char *match, const char *map,
                const char *rules, pp_reply reply)
{
    const pp_request *request = begin(shards, 1, reply);
    if (!request) return false;
    if (copy_name(errand.match, sizeof errand.match, match, "a match", &errand.reason) &&
        copy_name(errand.map, sizeof errand.map, map, "a map", &errand.reason) &&
        copy_name(errand.rules, sizeof errand.rules, rules, "rules", &errand.reason) &&
        (errand.match[0] || pp_fail(&errand.reason, PP_INVALID, "a match needs a name"))) {
        errand.shard = pp_shard_of(shards, match);
        dispatch(&shards->workers[errand.shard].inbox, request, &errand);
        return true;
    }
    errand.outcome = errand.kind == PP_ERRAND_CREATE ? PP_OUTCOME_INVALID : PP_OUTCOME_NOT_FOUND;
    dispatch(&shards->outbox, request, &errand);
    return true;
}

bool pp_shards_list(pp_shards *shards, pp_reply reply)
{
    const pp_request *request = begin(shards, shards->count, reply);
    for (int32_t shard = 0; request && shard < shards->count; shard++)
        dispatch(&shards->workers[shard].inbox, request,
                 &(pp_errand){.kind = PP_ERRAND_LIST, .shard = shard});
    return request != NULL;
}

bool pp_shards_inspect(pp_shards *shards, const char *match, pp_reply reply)
{
    return ask(shards, (pp_errand){.kind = PP_ERRAND_INSPECT}, match, NULL, NULL, reply);
}

bool pp_shards_create(pp_shards *shards, const char *match, const char *map, const char *rules,
                      pp_reply reply)
{
    return ask(shards, (pp_errand){.kind = PP_ERRAND_CREATE}, match, map, rules, reply);
}

bool pp_shards_end(pp_shards *shards, const char *match, pp_reply reply)
{
    return ask(shards, (pp_errand){.kind = PP_ERRAND_END}, match, NULL, NULL, reply);
}

bool pp_shards_kick(pp_shards *shards, const char *match, int32_t player, pp_reply reply)
{
    return ask(shards, (pp_errand){.kind = PP_ERRAND_KICK, .player = player}, match, NULL, NULL,
               reply);
}

bool pp_shards_hand_socket(pp_shards *shards, const char *match, int fd)
{
    pp_tray *inbox = &shards->workers[pp_shard_of(shards, match)].inbox;
    // Half of the room stays the operator's.
    pp_errand *errand = inbox->count < MAX_WAITING_ERRANDS / 2 ? malloc(sizeof *errand) : NULL;
    if (!errand) {
        close(fd);
        return false;
    }
    *errand = (pp_errand){.kind = PP_ERRAND_SOCKET, .socket = fd};
    pp_tray_put(inbox, errand);
    return true;
}

static pp_hosted_match hosted(const pp_shards *shards, const pp_errand *errand, int32_t index)
{
    return (pp_hosted_match){errand->matches[index], errand->shard,
                             (uint16_t)shards->workers[errand->shard].advertised_port};
}

static bool gather(const pp_shards *shards, pp_request *request, const pp_errand *errand)
{
    const size_t room = (size_t)request->match_count + (size_t)errand->match_count + 1;
    pp_hosted_match *matches = realloc(request->matches, room * sizeof *matches);
    if (!matches) return false;
    request->matches = matches;
    for (int32_t n = 0; n < errand->match_count; n++)
        matches[request->match_count++] = hosted(shards, errand, n);
    return true;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const pp_hosted_match *)a)->summary.name,
                  ((const pp_hosted_match *)b)->summary.name);
}

static void take_answer(pp_shards *shards, const pp_errand *errand)
{
    pp_request *request;
    LIST_FOREACH(request, &shards->requests, in_shards)
        if (request->number == errand->request) break;
    if (!request) return;
    if (!gather(shards, request, errand)) {
        finish(request, (pp_answer){.outcome = PP_OUTCOME_REFUSED, .reason = "out of memory"});
    } else if (--request->awaited == 0 || errand->outcome != PP_OUTCOME_DONE) {
        qsort(request->matches, (size_t)request->match_count, sizeof *request->matches, by_name);
        finish(request, (pp_answer){errand->outcome, errand->reason.message, request->matches,
                                    request->match_count, errand->players, errand->player_count});
    }
}

static void spread_news(pp_shards *shards, const pp_errand *news)
{
    const pp_hosted_match match = hosted(shards, news, 0);
    const pp_shards_watcher *watcher;
    SLIST_FOREACH(watcher, &shards->watchers, in_shards)
    {
        void (*tell)(void *, const pp_hosted_match *) =
            news->kind == PP_ERRAND_MATCH_ENDED ? watcher->on_match_end : watcher->on_match_start;
        if (tell) tell(watcher->context, &match);
    }
}

void pp_requests_collect(pp_shards *shards)
{
    for (int32_t left = shards->outbox.count; left > 0; left--) {
        pp_errand *errand = pp_tray_take(&shards->outbox);
        if (errand->kind >= PP_ERRAND_MATCH_STARTED)
            spread_news(shards, errand);
        else
            take_answer(shards, errand);
        pp_errand_free(errand);
    }
}

void pp_requests_expire(pp_shards *shards, int64_t now_us)
{
    const char *reason =
        shards->phase == PP_STOPPING ? "the server is stopping" : "a shard did not answer in time";
    for (pp_request *request = LIST_FIRST(&shards->requests), *next; request; request = next) {
        next = LIST_NEXT(request, in_shards);
        if (request->deadline_us <= now_us)
            finish(request, (pp_answer){.outcome = PP_OUTCOME_NO_ANSWER, .reason = reason});
    }
}
