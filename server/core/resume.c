// Brings a match back from its replay.
#include "protocol/content_pack.h"
#include "server/core/admission.h"
#include "server/core/match.h"
#include "server/core/recording.h"
#include "server/core/scripting.h"
#include "server/core/seat.h"
#include "server/record/rerun.h"

#include <string.h>

/// Clients have seen ticks that the file lacks. When the count goes far back, each drops what it
/// holds and starts afresh, however late it returns.
enum { TICKS_SET_BACK = 1 << 28 };

static bool is_of_this_game(const pp_game *game, const pp_replay *replay, pp_bytes content,
                            pp_error *error)
{
    if (content.size == game->content.size &&
        !memcmp(content.data, game->content.data, content.size) &&
        replay->header.max_bodies == game->max_bodies &&
        replay->header.max_shots == game->max_shots)
        return true;
    return pp_fail(
        error, PP_INVALID,
        "it has another map or other rules; start the server with the same to resume it");
}

static const pp_game *find_game(const pp_core *core, pp_replay *replay, pp_error *error)
{
    // Packed again, since a later release may have more fields to write.
    const pp_bytes content = pp_content_pack(&replay->map, &replay->rules, &replay->arena);
    if (!content.data) {
        pp_fail_memory(error);
        return NULL;
    }
    const pp_game_source *source = &core->def.games;
    const pp_game *game = source->find_recorded
                              ? source->find_recorded(source->context, content, error)
                              : core->def.game;
    if (!game || is_of_this_game(game, replay, content, error)) return game;
    pp_game_give_back(core, game);
    return NULL;
}

static bool may_resume(const pp_core *core, const pp_replay *replay, pp_error *error)
{
    if (pp_replay_is_of_a_scenario(&replay->header))
        return pp_fail(error, PP_INVALID, "it is of a scenario");
    if (pp_match_find(core, replay->header.match))
        return pp_fail(error, PP_INVALID, "a match of its name is running");
    if (core->match_count >= core->def.max_matches)
        return pp_fail(error, PP_OVER_LIMIT, "the server is at its limit of %d matches",
                       core->def.max_matches);
    return true;
}

static bool restore_world(pp_match *match, pp_replay *replay, pp_error *error)
{
    match->world->def.seed = replay->header.seed;
    pp_rerun rerun = {.replay = replay, .world = match->world};
    pp_replay_seek_keyframe(replay, UINT32_MAX);
    const bool same = pp_rerun_to_end(&rerun, error);
    pp_rerun_free(&rerun);
    if (!same) return false;
    if (!replay->has_frame) return pp_fail(error, PP_TRUNCATED, "it holds no tick");
    return replay->last_step == PP_REPLAY_UNFINISHED || pp_fail(error, PP_INVALID, "it has ended");
}

/// A tick relies on these, and a file need not have come from a server.
static bool check_squads(const pp_match *match, pp_error *error)
{
    const pp_world *world = match->world;
    bool sound = true;
    for (int32_t player = match->game->max_players; player < world->rules->max_players; player++)
        sound &= !world->players[player].present;
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++) {
        if (body->id == PP_NO_BODY) continue;
        sound &= body->team < world->rules->teams && body->killer.team < world->rules->teams;
        sound &= body->player == PP_NONE ||
                 (world->players[body->player].present && body->squad_place >= 0 &&
                  body->squad_place < world->rules->squad_size);
    }
    return sound || pp_fail(error, PP_INVALID, "its players and their units do not go together");
}

static bool restore_seat(pp_match *match, int32_t index, const pp_seat_row *row)
{
    const pp_player *player = &match->world->players[index];
    pp_seat *seat = &match->seats[index];
    pp_inbox *inbox = pp_inbox_create(pp_match_rules(match));
    if (!inbox) return false;
    *seat = (pp_seat){.stage = PP_SEAT_RESERVED,
                      .team = player->team,
                      .bot = player->bot,
                      .in_house = row->in_house,
                      .inbox = inbox};
    memcpy(seat->name, player->name, sizeof seat->name);
    for (size_t n = 0; n < PP_DIGEST_CELLS; n++)
        pp_store_le(seat->key_digest + 4 * n, row->key_digest[n], 4);
    match->first_tick = row->first_tick - TICKS_SET_BACK;
    pp_seat_count_in(match, seat);
    pp_seat_vacate(match, seat);
    if (!pp_seat_enter(match, seat, PP_ENCODING_PACKED)) return false;
    seat->stage = PP_SEAT_PLAYING;
    return true;
}

static bool restore_seats(pp_match *match, const pp_frame *frame, pp_error *error)
{
    match->first_tick -= TICKS_SET_BACK;
    for (int32_t player = 0; player < match->game->max_players; player++) {
        if (!match->world->players[player].present) continue;
        match->seat_extent = player + 1;
        const pp_seat_row *row = pp_frame_find(frame, PP_SHEET_SEATS, (uint32_t)player);
        if (!row)
            match->seats[player].stage = PP_SEAT_LEAVING;
        else if (!restore_seat(match, player, row))
            return pp_fail_memory(error);
    }
    if (match->seats_taken == 0) pp_match_await_clients(match);
    return true;
}

bool pp_core_resume(pp_core *core, int64_t now_us, pp_replay *replay, pp_error *error)
{
    core->now_us = now_us;
    if (!may_resume(core, replay, error)) return false;
    const pp_game *game = find_game(core, replay, error);
    if (!game) return false;
    pp_match *match = pp_match_create(core, replay->header.match, game);
    if (!match) return pp_fail_memory(error);
    match->dormant = true;
    if (restore_world(match, replay, error) && check_squads(match, error) &&
        pp_scripting_resume(match, replay, error) && restore_seats(match, &replay->frame, error))
        return true;
    pp_match_end(match, "shutdown", "it could not be resumed");
    return false;
}
