// The public list of matches. It holds nothing of what goes on in one, nor who plays.
#include "server/host/portal/state.h"

#include <stdlib.h>
#include <string.h>

/// However many ask, the shards are asked at most this often.
enum { FRESH_MS = 250 };

static void write_listing(pp_portal *portal, const pp_hosted_match *matches, int32_t count)
{
    pp_json *json = &portal->listing;
    pp_json_free(json);
    *json = (pp_json){0};
    pp_json_begin_object(json, NULL);
    pp_json_bool(json, "tokens", portal->def.needs_tokens);
    pp_json_begin_array(json, "matches");
    for (int32_t n = 0; n < count; n++) {
        const pp_match_summary *match = &matches[n].summary;
        pp_json_begin_object(json, NULL);
        pp_json_text(json, "name", match->name);
        pp_json_text(json, "map", match->map);
        pp_json_text(json, "rules", match->rules);
        pp_json_int(json, "tick_rate", match->tick_rate);
        pp_json_int(json, "players", match->players);
        pp_json_int(json, "max_players", match->max_players);
        pp_json_int(json, "spectators", match->spectators);
        pp_json_end_object(json);
    }
    pp_json_end_array(json);
    pp_json_end_line(json);
    portal->listed_ms = uv_now(portal->sweeper.loop);
}

static void answer(const pp_portal *portal, pp_exchange *exchange)
{
    const pp_json *json = &portal->listing;
    char *copy = json->failed ? NULL : malloc(json->size);
    if (copy)
        pp_exchange_answer(exchange, 200, "application/json", memcpy(copy, json->text, json->size),
                           json->size);
    else
        pp_exchange_fail(exchange, 503, "out of memory");
}

static void take_list(void *context, const pp_answer *list)
{
    pp_portal *portal = context;
    if (list->outcome == PP_OUTCOME_DONE) write_listing(portal, list->matches, list->match_count);
    for (int32_t n = 0; n < portal->asker_count; n++)
        if (list->outcome == PP_OUTCOME_DONE)
            answer(portal, portal->askers[n]);
        else
            pp_exchange_fail(portal->askers[n], 503, "%s", list->reason);
    portal->asker_count = 0;
    pp_web_wake(&portal->service.web);
}

void pp_portal_list(pp_portal *portal, pp_exchange *exchange)
{
    if (portal->def.needs_tokens) write_listing(portal, NULL, 0);
    if (portal->listing.size > 0 && uv_now(portal->sweeper.loop) - portal->listed_ms < FRESH_MS)
        answer(portal, exchange);
    else if (portal->asker_count < (int32_t)PP_COUNT_OF(portal->askers) &&
             (portal->asker_count > 0 ||
              pp_shards_list(portal->shards, (pp_reply){take_list, portal})))
        portal->askers[portal->asker_count++] = exchange;
    else
        pp_exchange_fail(exchange, 503, "the server is too busy to list its matches");
}
