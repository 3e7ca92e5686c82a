// Clients' questions in turn-based play: where a unit can go, and what a shot's chances are.
#pragma once

#include "server/core/state.h"

/// Each is answered in its turn, if only with a reason.
void pp_connection_ask_reach(pp_connection *connection, const pp_ask_reach *asked);
void pp_connection_ask_chance(pp_connection *connection, const pp_ask_chance *asked);

/// For a connection that is about to go.
void pp_connection_drop_questions(pp_connection *connection);

/// Answers as many as the shard has time for. Returns when to call it again, or INT64_MAX.
int64_t pp_questions_answer(pp_core *core);
