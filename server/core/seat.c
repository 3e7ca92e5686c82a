#include "server/core/seat.h"

#include "server/core/chronicle.h"
#include "server/core/connection.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>

enum { KEY_BYTES = 16 };

static void digest_key(const char *key, uint8_t digest[PP_KEY_DIGEST_BYTES])
{
    crypto_generichash(digest, PP_KEY_DIGEST_BYTES, (const uint8_t *)key, strlen(key), NULL, 0);
}

void pp_seat_set_key(pp_seat *seat, const char *key)
{
    digest_key(key, seat->key_digest);
}

void pp_resume_key_derive(const uint8_t secret[PP_SECRET_BYTES], uint64_t serial,
                          char key[PP_MAX_RESUME_KEY + 1])
{
    uint8_t bytes[KEY_BYTES];
    crypto_generichash(bytes, sizeof bytes, (const uint8_t *)&serial, sizeof serial, secret,
                       PP_SECRET_BYTES);
    sodium_bin2hex(key, PP_MAX_RESUME_KEY + 1, bytes, sizeof bytes);
}

static pp_seat *find_room(const pp_match *match)
{
    pp_seat *abandoned = NULL;
    for (pp_seat *seat = match->seats; seat < match->seats + match->game->max_players; seat++) {
        if (seat->stage == PP_SEAT_FREE) return seat;
        if (seat->stage == PP_SEAT_RESERVED && !seat->connection) abandoned = seat;
    }
    return abandoned;
}

bool pp_seats_have_room(const pp_match *match)
{
    return find_room(match) != NULL;
}

void pp_seat_count_in(pp_match *match, const pp_seat *seat)
{
    match->seat_extent = pp_max(match->seat_extent, pp_seat_player(match, seat) + 1);
    match->team_sizes[seat->team]++;
    match->seats_taken++;
    match->outsiders += !seat->in_house;
}

pp_seat *pp_seat_reserve(pp_match *match, const pp_hello *hello, bool in_house,
                         char key[PP_MAX_RESUME_KEY + 1])
{
    pp_seat *seat = find_room(match);
    if (seat->stage != PP_SEAT_FREE) pp_seat_release(match, seat, "it never finished loading");
    pp_inbox *inbox = pp_inbox_create(pp_match_rules(match));
    if (!inbox) return NULL;
    *seat = (pp_seat){.stage = PP_SEAT_RESERVED,
                      .team = pp_referee_pick_team(match->world, match->team_sizes, hello->team),
                      .bot = hello->bot,
                      .in_house = in_house,
                      .inbox = inbox};
    memcpy(seat->name, hello->name, sizeof seat->name);
    if (seat->name[0] == '\0')
        snprintf(seat->name, sizeof seat->name, "Player %d", pp_seat_player(match, seat) + 1);
    pp_resume_key_derive(match->core->def.secret, match->core->keys_made++, key);
    pp_seat_set_key(seat, key);
    pp_seat_count_in(match, seat);
    return seat;
}

pp_seat *pp_seat_find(const pp_match *match, const char *key)
{
    uint8_t digest[PP_KEY_DIGEST_BYTES];
    digest_key(key, digest);
    for (pp_seat *seat = match->seats; seat < match->seats + match->seat_extent; seat++)
        if (pp_seat_is_held(seat) && sodium_memcmp(seat->key_digest, digest, sizeof digest) == 0)
            return seat;
    return NULL;
}

pp_seat *pp_seat_left_by_bot(const pp_match *match, const char *name)
{
    for (pp_seat *seat = match->seats; seat < match->seats + match->game->max_players; seat++)
        if (seat->stage == PP_SEAT_PLAYING && seat->in_house && !seat->connection &&
            strcmp(seat->name, name) == 0)
            return seat;
    return NULL;
}

bool pp_seat_enter(pp_match *match, pp_seat *seat, pp_encoding encoding)
{
    if (seat->sender) {
        pp_sender_restart(seat->sender, encoding);
        return true;
    }
    if (!seat->feed) seat->feed = pp_feed_acquire(match, seat->team, false);
    if (!seat->feed) return false;
    seat->sender = pp_sender_create(seat->feed->stream, pp_seat_player(match, seat), encoding);
    if (!seat->sender) return false;
    seat->stage = PP_SEAT_ENTERING;
    return true;
}

void pp_seat_vacate(pp_match *match, pp_seat *seat)
{
    seat->connection = NULL;
    seat->ready = false;
    seat->away_since_us = match->core->now_us;
    pp_inbox_restart(seat->inbox);
}

void pp_seat_release(pp_match *match, pp_seat *seat, const char *why)
{
    pp_chronicle_seat(match, seat, "leave", "left", why);
    if (seat->sender) pp_sender_destroy(seat->sender);
    pp_feed_release(seat->feed);
    pp_inbox_destroy(seat->inbox);
    match->team_sizes[seat->team]--;
    match->seats_taken--;
    match->outsiders -= !seat->in_house;
    *seat = (pp_seat){.stage = seat->stage == PP_SEAT_PLAYING ? PP_SEAT_LEAVING : PP_SEAT_FREE};
}

static void rule_on(pp_match *match, pp_seat *seat)
{
    const bool entering = seat->stage == PP_SEAT_ENTERING;
    pp_ruling ruling = {.kind = entering ? PP_RULING_JOIN : PP_RULING_LEAVE,
                        .player = pp_seat_player(match, seat),
                        .team = seat->team,
                        .bot = seat->bot};
    memcpy(ruling.name, seat->name, sizeof ruling.name);
    pp_rulings_add(&match->rulings, ruling);
    seat->stage = entering ? PP_SEAT_PLAYING : PP_SEAT_FREE;
}

void pp_seats_rule(pp_match *match)
{
    const pp_core *core = match->core;
    for (pp_seat *seat = match->seats; seat < match->seats + match->seat_extent; seat++) {
        if (pp_seat_is_held(seat) && !seat->connection &&
            pp_core_has_waited(core, seat->away_since_us, core->def.grace_ms))
            pp_seat_release(match, seat, "did not come back");
        if (seat->stage == PP_SEAT_ENTERING || seat->stage == PP_SEAT_LEAVING) rule_on(match, seat);
    }
}

void pp_seats_rule_readiness(pp_match *match)
{
    if (!pp_world_in_lobby(match->world)) return;
    for (int32_t player = 0; player < match->seat_extent; player++) {
        const pp_seat *seat = &match->seats[player];
        const pp_player *known = &match->world->players[player];
        if (seat->stage == PP_SEAT_PLAYING && known->present && known->ready != seat->ready)
            pp_rulings_add(
                &match->rulings,
                (pp_ruling){.kind = PP_RULING_READY, .player = player, .open = seat->ready});
    }
}

/// Ids, baselines and events belong to a team's view. A client forgets them all when it comes back
/// to another team, and on a new link no late packet of the old view can reach it.
static bool change_team(pp_match *match, pp_seat *seat, int32_t team)
{
    if (seat->connection) pp_connection_cut(seat->connection, "it is to come back in its new team");
    pp_sender_destroy(seat->sender);
    pp_feed_release(seat->feed);
    seat->sender = NULL;
    seat->feed = NULL;
    match->team_sizes[seat->team]--;
    match->team_sizes[seat->team = team]++;
    pp_chronicle_seat(match, seat, "team_change", "changed team", NULL);
    const bool entered = pp_seat_enter(match, seat, PP_ENCODING_PACKED);
    seat->stage = PP_SEAT_PLAYING;
    return entered;
}

bool pp_seats_follow_teams(pp_match *match)
{
    for (int32_t player = 0; player < match->game->max_players; player++) {
        pp_seat *seat = &match->seats[player];
        const int32_t team = match->world->players[player].team;
        if (seat->stage == PP_SEAT_PLAYING && seat->team != team && !change_team(match, seat, team))
            return false;
    }
    return true;
}
