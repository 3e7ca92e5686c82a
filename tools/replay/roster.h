// Who took part in a replay, and how each did.
#pragma once

#include "common/base/json_writer.h"
#include "tools/replay/file.h"

/// A scenario's unit, or a player from one join to its leave.
typedef struct pp_participant {
    const char *name;
    /// `player` is PP_NONE in a scenario.
    int32_t player, team;
    bool bot, left;
    uint32_t joined_tick, left_tick;
    /// `hits` counts the shots that hit any body, each once.
    int64_t shots, hits, damage, damage_taken, kills, deaths;
} pp_participant;

typedef struct pp_round_result {
    /// `winner` is PP_NONE for a draw.
    int32_t round, winner;
    uint32_t tick;
} pp_round_result;

/// Its lists live in the replay's arena.
typedef struct pp_roster {
    pp_participant *participants;
    pp_round_result *rounds;
    int32_t participant_count, round_count;
} pp_roster;

/// Reads the file until it stops, for whatever reason. False when out of memory, or over a limit.
bool pp_roster_read(pp_replay_file *file, pp_roster *roster, pp_error *error);

/// The members that say who it is.
void pp_participant_write(pp_json *json, const pp_participant *participant);
