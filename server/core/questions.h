// What a client says in turn-based play beside its orders: that it is ready, and its questions.
#pragma once

#include "server/core/state.h"

/// Each is answered at once, if only with a reason.
void pp_connection_ask_reach(pp_connection *connection, const pp_ask_reach *question);
void pp_connection_ask_chance(pp_connection *connection, const pp_ask_chance *question);

void pp_connection_set_ready(pp_connection *connection, bool ready);

/// Adds a ruling for each player who has changed its mind in the lobby.
void pp_seats_rule_readiness(pp_match *match);
