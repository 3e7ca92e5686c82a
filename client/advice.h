// A session's part in turn-based play beside its orders: readiness, and questions to the server.
//
// Questions go reliably while the link lasts, and are answered in order. A new connection drops
// those that are open.
#pragma once

#include "client/session.h"

/// Says whether the player is ready to leave the lobby, now and on each later connection.
void pp_session_set_ready(pp_session *session, bool ready);

/// Each returns the id that its answer will have, or PP_NONE: unless playing with such a place in
/// the squad and such a weapon in the rules, or while 16 questions are yet to be sent.
int32_t pp_session_ask_reach(pp_session *session, int32_t place);
int32_t pp_session_ask_chance(pp_session *session, const pp_chance_question *question);

typedef struct pp_reach_answer {
    int32_t id;
    /// It holds for the view of this tick.
    uint32_t tick;
    /// Empty, or a word for why there is no answer.
    char reason[PP_MAX_WORD + 1];
    /// Cheapest first. Each is on the map, and its `from` is below its own index.
    const pp_reach_tile *tiles;
    int32_t count;
} pp_reach_answer;

/// Takes the oldest unread answer, whose tiles last until the next is taken. The last 16 are kept.
bool pp_session_next_reach(pp_session *session, pp_reach_answer *answer);

/// Takes the oldest unread answer. The last 16 are kept.
bool pp_session_next_chance(pp_session *session, pp_chance_answer *answer);
