#include "common/base/json_writer.h"
#include "common/base/text.h"
#include "server/referee/muster.h"

#include <assert.h>
#include <string.h>

enum { MAX_REASON = 120 };

void pp_rulings_add(pp_rulings *rulings, pp_ruling ruling)
{
    assert(rulings->count < rulings->capacity);
    rulings->items[rulings->count++] = ruling;
}

static bool has_room(const pp_docket *docket, int32_t count, pp_error *error)
{
    return docket->rulings->count + count <= docket->limit ||
           pp_fail(error, PP_OVER_LIMIT,
                   "too many commands in one tick; the limit is %d, so spread them over several",
                   (int)docket->allowance);
}

bool pp_docket_add(pp_docket *docket, pp_ruling ruling, pp_error *error)
{
    if (!has_room(docket, 1, error)) return false;
    pp_rulings_add(docket->rulings, ruling);
    return true;
}

static bool fail_for_room(pp_error *error)
{
    return pp_fail(error, PP_INVALID, "the body has no room at or near that place");
}

pp_id pp_docket_spawn(pp_docket *docket, pp_ruling spawn, const pp_place *place, pp_error *error)
{
    if (!has_room(docket, 1, error)) return PP_NO_BODY;
    const pp_id id = pp_muster_next_id(docket->muster);
    spawn.player = spawn.squad_place = PP_NONE;
    if (id == PP_NO_BODY)
        pp_fail(error, PP_OVER_LIMIT, "the match has its %d bodies; raise max_bodies in the rules",
                docket->world->def.max_bodies);
    else if (pp_muster_extra(docket->muster, spawn, place) || fail_for_room(error))
        return id;
    return PP_NO_BODY;
}

bool pp_docket_move(pp_docket *docket, pp_id body, pp_place place, pp_error *error)
{
    return has_room(docket, 1, error) &&
           (pp_muster_move(docket->muster, body, place) || fail_for_room(error));
}

/// What is published, as it will be after the rulings so far.
static pp_published foresee_published(const pp_docket *docket, char *room)
{
    pp_published published = {.size = 0};
    published.bytes = room;
    pp_published_copy(&published, &docket->world->published);
    const pp_rulings *rulings = docket->rulings;
    pp_ruled_entry storage;
    for (int32_t n = 0; n < rulings->count; n++)
        if (rulings->items[n].kind == PP_RULING_PUBLISH)
            pp_published_set(&published,
                             pp_entry_of_rulings(&rulings->items[n], rulings->count - n, &storage));
    return published;
}

bool pp_docket_publish(pp_docket *docket, pp_entry entry, pp_error *error)
{
    if (!pp_entry_check(entry.key, entry.value, error)) return false;
    if (entry.team < PP_NONE || entry.team >= docket->world->rules->teams)
        return pp_fail(error, PP_INVALID, "%s: there is no team %d", entry.key, entry.team);
    char room[PP_MAX_PUBLISHED_BYTES];
    pp_published published = foresee_published(docket, room);
    const uint32_t revision = published.revision;
    if (!pp_published_set(&published, entry))
        return pp_fail(error, PP_OVER_LIMIT,
                       "%s: published state would be over its %d bytes; remove some", entry.key,
                       PP_MAX_PUBLISHED_BYTES);
    if (published.revision == revision) return true;
    pp_ruling parts[PP_MAX_ENTRY_RULINGS];
    const int32_t count = pp_rulings_of_entry(entry, parts);
    if (!has_room(docket, count, error)) return false;
    for (int32_t n = 0; n < count; n++) pp_rulings_add(docket->rulings, parts[n]);
    return true;
}

/// The round ends even if there is no room to say why.
static void publish_result(pp_docket *docket, int32_t winner, const char *reason)
{
    char kept[MAX_REASON + 1];
    snprintf(kept, sizeof kept, "%s", reason);
    kept[pp_utf8_valid_size(kept, strlen(kept))] = '\0';
    pp_json json = {0};
    pp_json_begin_object(&json, NULL);
    pp_json_index(&json, "winner", winner);
    pp_json_text(&json, "reason", kept);
    pp_json_end_object(&json);
    char value[PP_MAX_VALUE + 1] = "";
    if (!json.failed && json.size < sizeof value) memcpy(value, json.text, json.size);
    pp_json_free(&json);
    pp_error ignored;
    pp_docket_publish(docket, (pp_entry){"result", PP_NONE, value}, &ignored);
}

bool pp_docket_end_round(pp_docket *docket, int32_t winner, const char *reason, pp_error *error)
{
    if (winner < PP_NONE || winner >= docket->world->rules->teams)
        return pp_fail(error, PP_INVALID, "there is no team %d", winner);
    if (docket->waiting || pp_docket_round_is_over(docket)) return true;
    if (!pp_docket_add(docket, (pp_ruling){.kind = PP_RULING_END_ROUND, .team = winner}, error))
        return false;
    publish_result(docket, winner, reason);
    return true;
}

bool pp_docket_end_match(pp_docket *docket, int32_t winner, const char *reason, pp_error *error)
{
    if (!pp_docket_add(docket, (pp_ruling){.kind = PP_RULING_LAST_ROUND}, error)) return false;
    docket->waiting = false;
    return pp_docket_end_round(docket, winner, reason, error);
}

bool pp_docket_changes_team(const pp_docket *docket, int32_t player)
{
    for (int32_t n = 0; n < docket->rulings->count; n++) {
        const pp_ruling *ruling = &docket->rulings->items[n];
        if (ruling->kind == PP_RULING_TEAM && ruling->player == player &&
            ruling->team != docket->world->players[player].team)
            return true;
    }
    return false;
}

bool pp_docket_round_is_over(const pp_docket *docket)
{
    bool over = docket->world->round.over;
    for (int32_t n = 0; n < docket->rulings->count; n++) {
        const pp_ruling_kind kind = docket->rulings->items[n].kind;
        over = kind == PP_RULING_END_ROUND || (over && kind != PP_RULING_NEXT_ROUND);
    }
    return over;
}

int32_t pp_docket_score(const pp_docket *docket, int32_t team)
{
    int32_t score = docket->world->scores[team];
    for (int32_t n = 0; n < docket->rulings->count; n++) {
        const pp_ruling *ruling = &docket->rulings->items[n];
        if (ruling->kind == PP_RULING_NEXT_ROUND) score = 0;
        if (ruling->kind == PP_RULING_SCORE && ruling->team == team)
            score = pp_clamp((int64_t)score + ruling->points, -INT32_MAX, INT32_MAX);
    }
    return score;
}
