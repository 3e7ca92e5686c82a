// What the bodies of a replay's frame are called.
#pragma once

#include "common/base/text.h"
#include "common/model/event_json.h"
#include "protocol/replay/rows.h"
#include "server/record/replay.h"

/// Which of a scenario's units a body is or was, or PP_NONE.
int32_t pp_replay_role_of(const pp_replay *replay, pp_id id);

/// The player who commands a body, or NULL.
const pp_player_row *pp_replay_player_of(const pp_replay *replay, pp_id id);

/// As in JSON Lines: the unit's name in a scenario, or else such as "soldier#4097", in `spare`.
const char *pp_replay_body_name(const pp_replay *replay, pp_id id, pp_body_label *spare);

/// For people, with the player's name: "Ada (soldier#4097)".
pp_safe_text pp_replay_body_title(const pp_replay *replay, pp_id id);
