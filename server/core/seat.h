// Players' places in a match: taking one, keeping it while away, and giving it up.
#pragma once

#include "server/core/state.h"

/// Whether `pp_seat_reserve` would find one, if need be that of a client that vanished while
/// loading.
bool pp_seats_have_room(const pp_match *match);

/// Adds a seat that has just been filled to the match's counts.
void pp_seat_count_in(pp_match *match, const pp_seat *seat);

/// NULL when out of memory.
pp_seat *pp_seat_reserve(pp_match *match, const pp_hello *hello, bool in_house,
                         char key[PP_MAX_RESUME_KEY + 1]);

void pp_resume_key_derive(const uint8_t secret[PP_SECRET_BYTES], uint64_t serial,
                          char key[PP_MAX_RESUME_KEY + 1]);

void pp_seat_set_key(pp_seat *seat, const char *key);

/// The seat that this resume key opens, or NULL.
pp_seat *pp_seat_find(const pp_match *match, const char *key);

/// The vacant seat that one of the server's own bots had before a resume, or NULL.
pp_seat *pp_seat_left_by_bot(const pp_match *match, const char *name);

/// Its client is ready to play. False when out of memory.
bool pp_seat_enter(pp_match *match, pp_seat *seat, pp_encoding encoding);

/// Its connection is gone. Its units stop.
void pp_seat_vacate(pp_match *match, pp_seat *seat);

/// Gives up a vacant seat for good.
void pp_seat_release(pp_match *match, pp_seat *seat, const char *why);

/// Adds the joins and leaves to the coming step, after releasing the seats whose grace is over.
void pp_seats_rule(pp_match *match);

/// Adds a ruling for each player who has changed its mind in the lobby.
void pp_seats_rule_readiness(pp_match *match);

/// After a step, moves each seat to the team that the world gives its player. False when out of
/// memory.
bool pp_seats_follow_teams(pp_match *match);

static inline int32_t pp_seat_player(const pp_match *match, const pp_seat *seat)
{
    return (int32_t)(seat - match->seats);
}

static inline bool pp_seat_is_held(const pp_seat *seat)
{
    return seat->stage != PP_SEAT_FREE && seat->stage != PP_SEAT_LEAVING;
}
