// A map and rules, made ready to host. Built once, then shared read-only by every match.
#pragma once

#include "protocol/message.h"
#include "server/referee/spawns.h"
#include "server/script/script.h"

/// It points into itself, so it stays where it was built.
typedef struct pp_game {
    /// What the server calls them, if it has a choice.
    char map_name[PP_MAX_CONTENT_NAME + 1], rules_name[PP_MAX_CONTENT_NAME + 1];
    pp_level level;
    pp_spawns spawns;
    /// For whoever builds it to set, if the rules name one. Clients are never sent it.
    pp_script_source script;
    /// The map and the rules as clients are sent them. The second is empty until it is offered.
    pp_bytes content, content_json;
    char content_hash[PP_CONTENT_HASH_LENGTH + 1];
    /// Of each match. `max_players` is the rules', or as many as there are bodies for.
    int32_t max_bodies, max_shots, max_players;
} pp_game;

/// Whether players can be given units. An error names the place in the rules.
bool pp_game_check_rules(const pp_rules *rules, pp_error *error);

/// Borrows `map` and `rules`, which has passed the check above. An error names the place in the
/// map.
bool pp_game_build(pp_game *game, const pp_map *map, const pp_rules *rules, pp_arena *arena,
                   pp_error *error);

/// For a built game that a transport with `json` may carry.
bool pp_game_offer_json(pp_game *game, pp_arena *arena, pp_error *error);
