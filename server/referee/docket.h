// How a script, or anything else, takes part in refereeing.
//
// Each tick runs: the mode's upkeep (the next round, props, points for kills); every official's
// `rule`; respawns and squads, with every official's `deploy`; and the mode's verdict, unless the
// round has been ended. Rulings take effect in the coming step, so `world` shows none of them yet.
#pragma once

#include "server/referee/spawns.h"

/// One tick's rulings, in storage that the caller owns.
typedef struct pp_rulings {
    pp_ruling *items;
    int32_t count, capacity;
} pp_rulings;

/// There must be room.
void pp_rulings_add(pp_rulings *rulings, pp_ruling ruling);

/// From a client. Its name and value have passed `pp_entry_check`, and nothing else.
typedef struct pp_custom_message {
    int32_t player;
    char name[PP_MAX_KEY + 1];
    /// JSON; "null" if it gave none.
    char value[PP_MAX_VALUE + 1];
} pp_custom_message;

/// What has happened since the referee last ruled. Borrowed.
typedef struct pp_news {
    /// The last step's.
    const pp_event *events;
    const pp_custom_message *messages;
    int32_t event_count, message_count;
} pp_news;

/// What is before the referee in one tick.
typedef struct pp_docket {
    const pp_world *world;
    pp_news news;
    /// Those made so far.
    pp_rulings *rulings;
    /// The coming step is a round's first. Unless it is the match's, it clears the world first.
    bool round_starts;
    /// The lobby is open, so the round cannot end.
    bool waiting;

    /// The rest is the referee's.
    struct pp_muster *muster;
    /// The count that `rulings` may reach in the present call, and how many of those are the
    /// caller's.
    int32_t limit, allowance;
} pp_docket;

/// A unit of a player's squad that is about to be put down.
typedef struct pp_deployment {
    int32_t player, squad_place;
    /// An official may change the rest. One that is withheld is due again in the next tick.
    int32_t type;
    bool withheld;
    /// Near `place`, and not at a spawn.
    bool placed;
    pp_place place;
} pp_deployment;

typedef struct pp_official {
    void *self;
    /// What one call of `rule` may add. An entry takes up to PP_MAX_ENTRY_RULINGS.
    int32_t most_rulings;
    /// Also runs between rounds. False, with the reason, if the match cannot go on.
    bool (*rule)(void *self, pp_docket *docket, pp_error *error);
    /// May be NULL. It shares `most_rulings` with `rule`, and fails as that does.
    bool (*deploy)(void *self, pp_docket *docket, pp_deployment *unit, pp_error *error);
} pp_official;

/// Fails only when the official has made its `most_rulings`.
bool pp_docket_add(pp_docket *docket, pp_ruling ruling, pp_error *error);

/// Puts a body down at the place or, if it has no room there, as near as there is room, and returns
/// the id that it will have. With a NULL `place` it enters at a spawn of its team. PP_NO_BODY, with
/// the reason, on failure.
///
/// @param spawn  A valid `type` and `team`, and `aim` and `push`. The body belongs to no player,
///               and is neither replaced when it dies nor carried into the next round.
pp_id pp_docket_spawn(pp_docket *docket, pp_ruling spawn, const pp_place *place, pp_error *error);

/// Moves a living body, or one that this tick spawns, to the place or as near as there is room.
bool pp_docket_move(pp_docket *docket, pp_id body, pp_place place, pp_error *error);

/// Sets an entry or, with an empty value, removes it. One that changes nothing costs no ruling.
bool pp_docket_publish(pp_docket *docket, pp_entry entry, pp_error *error);

/// Ends the round, unless it has ended or is `waiting`, and publishes "result". `winner` is a team,
/// or PP_NONE for a draw. Only the first 120 bytes of `reason` are kept.
bool pp_docket_end_round(pp_docket *docket, int32_t winner, const char *reason, pp_error *error);

/// Ends the round as above, even in a lobby, and lets no other follow. The result of a round that
/// has ended already stands.
bool pp_docket_end_match(pp_docket *docket, int32_t winner, const char *reason, pp_error *error);

/// Whether the rulings so far move the player to another team than it has now.
bool pp_docket_changes_team(const pp_docket *docket, int32_t player);

/// Whether the round will be over after the rulings so far.
bool pp_docket_round_is_over(const pp_docket *docket);

/// A team's score as it will be after the rulings so far.
int32_t pp_docket_score(const pp_docket *docket, int32_t team);
