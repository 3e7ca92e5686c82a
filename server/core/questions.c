#include "server/core/questions.h"

#include "server/core/connection.h"
#include "server/core/seat.h"
#include "server/vision/adviser.h"

#include <stdio.h>

/// A match's players share its allowance evenly, so that none can learn of another's questions or
/// use its share up.
enum { MATCH_QUESTIONS_PER_SECOND = 80, MOST_QUESTIONS_PER_SECOND = 20, BURST_QUESTIONS = 16 };

static bool may_ask(const pp_match *match, pp_seat *seat)
{
    const int64_t now_us = match->core->now_us;
    const int64_t cost_us =
        pp_max64(PP_MICROSECONDS / MOST_QUESTIONS_PER_SECOND,
                 (int64_t)match->seats_taken * PP_MICROSECONDS / MATCH_QUESTIONS_PER_SECOND);
    const int64_t until_us = pp_max64(seat->asked_until_us, now_us) + cost_us;
    if (until_us - now_us > BURST_QUESTIONS * cost_us) return false;
    seat->asked_until_us = until_us;
    return true;
}

/// NULL, with the reason, if the question is not to be answered.
static const pp_body *unit_asked_about(pp_connection *connection, int32_t place,
                                       const char **reason)
{
    const pp_match *match = connection->match;
    const pp_world *world = match->world;
    pp_seat *seat = connection->seat;
    *reason = world->rules->has_turns ? "no_unit" : "turns_only";
    if (!world->rules->has_turns || !seat || seat->stage != PP_SEAT_PLAYING) return NULL;
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++) {
        if (!pp_body_is_alive(body) || body->player != pp_seat_player(match, seat) ||
            body->squad_place != place)
            continue;
        *reason = may_ask(match, seat) ? NULL : "too_many_questions";
        return *reason ? NULL : body;
    }
    return NULL;
}

void pp_connection_ask_reach(pp_connection *connection, const pp_ask_reach *question)
{
    if (!connection->match) return;
    pp_match *match = connection->match;
    const char *reason;
    const pp_body *unit = unit_asked_about(connection, question->place, &reason);
    pp_reach_tile tiles[PP_MAX_REACH_TILES];
    const int32_t count = unit ? pp_advise_reach(match->world, unit, tiles) : 0;
    pp_message message = {.type = PP_MESSAGE_REACH,
                          .reach = {.id = question->id, .tick = pp_match_next_tick(match) - 1}};
    snprintf(message.reach.reason, sizeof message.reach.reason, "%s", reason ? reason : "");
    int32_t sent = 0;
    do {
        pp_reach_tiles *part = &message.reach.tiles;
        for (part->count = 0; part->count < PP_TILES_PER_MESSAGE && sent < count;)
            part->items[part->count++] = tiles[sent++];
        message.reach.more = sent < count;
        pp_connection_tell(connection, &message);
    } while (message.reach.more);
}

static const char *measure(pp_connection *connection, const pp_chance_question *question,
                           pp_chance *answer)
{
    const char *reason;
    const pp_body *unit = unit_asked_about(connection, question->place, &reason);
    if (!unit) return reason;
    if (pp_arms_place(&unit->arms, question->weapon) == PP_NONE) return "no_weapon";
    return pp_advise_chance(connection->match->trial,
                            pp_vision_view(connection->seat->feed->vision), unit->player, question,
                            answer);
}

void pp_connection_ask_chance(pp_connection *connection, const pp_ask_chance *question)
{
    if (!connection->match) return;
    pp_message message = {
        .type = PP_MESSAGE_CHANCE,
        .chance = {.id = question->id, .tick = pp_match_next_tick(connection->match) - 1}};
    const char *reason = measure(connection, &question->question, &message.chance.odds);
    snprintf(message.chance.reason, sizeof message.chance.reason, "%s", reason ? reason : "");
    pp_connection_tell(connection, &message);
}

void pp_connection_set_ready(pp_connection *connection, bool ready)
{
    if (connection->seat) connection->seat->ready = ready;
}

void pp_seats_rule_readiness(pp_match *match)
{
    if (!pp_world_in_lobby(match->world)) return;
    for (int32_t player = 0; player < match->game->max_players; player++) {
        const pp_seat *seat = &match->seats[player];
        const pp_player *known = &match->world->players[player];
        const bool ready = seat->ready && seat->connection;
        if (seat->stage == PP_SEAT_PLAYING && known->present && known->ready != ready)
            pp_rulings_add(&match->rulings,
                           (pp_ruling){.kind = PP_RULING_READY, .player = player, .open = ready});
    }
}
