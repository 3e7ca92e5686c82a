#include "server/core/game.h"

#include "protocol/content_pack.h"
#include "protocol/json_form.h"

enum { DEFAULT_MAX_SHOTS = 1024 };

bool pp_game_check_rules(const pp_rules *rules, pp_error *error)
{
    if (rules->squad_size == 0)
        return pp_fail(error, PP_INVALID,
                       "units: players would have nothing to command; add a unit type, such as "
                       "\"units\": {\"soldier\": {}}");
    if (rules->max_bodies > 0 && rules->max_bodies < rules->squad_size)
        return pp_fail(error, PP_INVALID, "max_bodies: %d is too few for one squad of %d",
                       rules->max_bodies, rules->squad_size);
    return true;
}

static bool size_matches(pp_game *game, const pp_map *map, const pp_rules *rules, pp_error *error)
{
    int32_t props = 0;
    for (int32_t n = 0; n < map->prop_count; n++)
        props += pp_rules_find_unit(rules, map->props[n].type) != PP_NONE;
    const int32_t spare = rules->script[0] ? PP_SCRIPT_SPARE_BODIES : 0;
    const int32_t wanted =
        pp_min(rules->max_players * rules->squad_size + props + spare, PP_MAX_BODIES);
    game->max_bodies = rules->max_bodies > 0 ? rules->max_bodies : wanted;
    game->max_shots = rules->max_shots > 0 ? rules->max_shots : DEFAULT_MAX_SHOTS;
    game->max_players = pp_min(rules->max_players, (game->max_bodies - props) / rules->squad_size);
    if (game->max_players > 0) return true;
    return pp_fail(error, PP_OVER_LIMIT,
                   "props: %d of them leave no room for a squad within max_bodies, which is %d",
                   props, game->max_bodies);
}

bool pp_game_offer_json(pp_game *game, pp_arena *arena, pp_error *error)
{
    pp_buffer text = {0};
    pp_json_form_write(game->content, &text);
    const char *kept = text.failed ? NULL : pp_arena_text(arena, (char *)text.data, text.size);
    game->content_json = (pp_bytes){(const uint8_t *)kept, text.size};
    pp_buffer_free(&text);
    return kept || pp_fail_memory(error);
}

static bool encode_content(pp_game *game, const pp_map *map, const pp_rules *rules, pp_arena *arena,
                           pp_error *error)
{
    game->content = pp_content_pack(map, rules, arena);
    if (!game->content.data) return pp_fail_memory(error);
    if (game->content.size > PP_MAX_CONTENT_BYTES)
        return pp_fail(error, PP_OVER_LIMIT, "clients would be sent %zu bytes; the limit is %d",
                       game->content.size, PP_MAX_CONTENT_BYTES);
    pp_content_hash_text(game->content, game->content_hash);
    return true;
}

bool pp_game_build(pp_game *game, const pp_map *map, const pp_rules *rules, pp_arena *arena,
                   pp_error *error)
{
    return size_matches(game, map, rules, error) &&
           pp_level_build(&game->level, map, rules, arena, error) &&
           pp_spawns_build(&game->spawns, &game->level, arena, error) &&
           encode_content(game, map, rules, arena, error);
}
