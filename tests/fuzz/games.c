#include "tests/fuzz/games.h"

#include "client/advice.h"
#include "tests/fuzz/checks.h"

#include <stdlib.h>
#include <string.h>

#define VECTORS "tests/compat/protocol-1/"

enum { MOST_TILES = 96 * 96, TRIAL_TICKS = 24 };

static pp_rig *models[PP_GAME_COUNT];

void pp_games_open(void)
{
    static const char *const rules[PP_GAME_COUNT] = {
        VECTORS "fog.rules.json", VECTORS "turns.rules.json", "tests/fuzz/keeper.json"};
    for (int n = 0; n < PP_GAME_COUNT; n++)
        models[n] = pp_rig_create(VECTORS "yard.map.json", rules[n]);
}

void pp_games_close(void)
{
    for (int n = 0; n < PP_GAME_COUNT; n++) pp_rig_destroy(models[n]);
}

const pp_rig *pp_game_model(pp_fuzz_game game)
{
    return models[game];
}

static pp_rig *rig_of(const pp_map *map, const pp_rules *rules)
{
    pp_rig *rig = malloc(sizeof *rig);
    PP_REQUIRE(rig);
    *rig = (pp_rig){.map = *map, .rules = *rules, .def = pp_default_core_def()};
    rig->def.game = &rig->game;
    return rig;
}

pp_rig *pp_game_rig(pp_fuzz_game game)
{
    pp_rig *rig = rig_of(&models[game]->map, &models[game]->rules);
    rig->def.game = &models[game]->game;
    return rig;
}

static void ask(pp_session *session, const pp_view *view)
{
    pp_error error;
    pp_session_send(session, "note", "{\"at\":[1,2.5,null],\"text\":\"\\u00e9\"}", &error);
    pp_session_ask_reach(session, 0);
    if (view->bodies.count == 0) return;
    const int32_t target = view->bodies.rows[view->bodies.count - 1].id;
    pp_session_ask_chance(session,
                          &(pp_chance_question){.target = target, .moved = true, .i = 7, .j = 6});
}

static void think(pp_rig_client *client)
{
    static const uint32_t parts[] = {PP_ORDER_FIRE | PP_ORDER_AIM,
                                     PP_ORDER_MOVE | PP_ORDER_JUMP,
                                     PP_ORDER_FIRE | PP_ORDER_PITCH,
                                     PP_ORDER_GOTO | PP_ORDER_USE,
                                     PP_ORDER_FIRE,
                                     PP_ORDER_OVERWATCH,
                                     PP_ORDER_HOLD_FIRE};
    const pp_view *view = pp_session_view(client->session);
    if (!view || client->context == (void *)view) return;
    client->context = (void *)view;
    const uint32_t step = (uint32_t)pp_session_stats_of(client->session).deltas;
    const int32_t weapon = (int32_t)step % pp_max(client->rig->rules.weapon_count, 1);
    if (step == 1) pp_session_set_ready(client->session, true);
    if (step == 6) ask(client->session, view);
    pp_session_order(client->session, &(pp_unit_order){.parts = parts[step % PP_COUNT_OF(parts)],
                                                       .move = {PP_ONE, PP_ONE / 3},
                                                       .weapon = weapon,
                                                       .held_weapon = weapon,
                                                       .goal_i = 3,
                                                       .goal_j = 2});
    pp_session_drawn(client->session);
}

pp_rig_client *pp_game_join(pp_rig *rig, pp_encoding encoding)
{
    pp_session_def def = pp_default_session_def();
    def.name = "ann";
    def.encoding = encoding;
    pp_rig_client *client = pp_rig_join(rig, &def);
    client->think = think;
    return client;
}

bool pp_map_is_small(const pp_map *map)
{
    return map->width * map->height <= MOST_TILES;
}

static void play(pp_rig *rig)
{
    pp_game_join(rig, PP_ENCODING_PLAIN);
    pp_game_join(rig, PP_ENCODING_PACKED);
    pp_rig_run(rig, TRIAL_TICKS);
    for (const pp_rig_client *client = rig->clients; client; client = client->next) {
        const pp_goodbye *goodbye = pp_session_goodbye(client->session);
        if (goodbye && strcmp(goodbye->code, "malformed") == 0)
            pp_fuzz_abort(__FILE__, __LINE__, goodbye->reason);
        PP_REQUIRE(pp_session_stats_of(client->session).mismatches == 0);
    }
}

bool pp_game_try(const pp_map *map, const pp_rules *rules)
{
    if (!pp_map_is_small(map)) return false;
    pp_rig *rig = rig_of(map, rules);
    pp_error error = {0};
    const bool hosted =
        pp_accepted(pp_game_check_rules(rules, &error) &&
                        pp_game_build(&rig->game, &rig->map, &rig->rules, &rig->arena, &error),
                    &error);
    if (hosted && !rules->script_path) play(rig);
    pp_rig_destroy(rig);
    return hosted;
}
