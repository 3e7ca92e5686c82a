#include "server/core/questions.h"

#include "server/core/connection.h"
#include "server/core/seat.h"
#include "server/vision/adviser.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// A match's players share its allowance evenly, so that none can learn of another's questions or
/// use its share up.
enum { MATCH_QUESTIONS_PER_SECOND = 80, MOST_QUESTIONS_PER_SECOND = 20, BURST_QUESTIONS = 16 };

/// Answers take a quarter of a shard's time at most, and after this much work it sees to its ticks.
enum { ANSWERING_SHARE = 4, ANSWERING_SLICE_US = 250 };

enum { MOST_WAITING = 2 * BURST_QUESTIONS };

typedef struct question {
    bool of_reach, over_the_rate;
    union {
        pp_ask_reach reach;
        pp_ask_chance chance;
    };
} question;

/// A connection's questions that have yet to be answered, oldest first. There is at least one.
struct pp_enquiry {
    TAILQ_ENTRY(pp_enquiry) in_core;
    pp_connection *connection;
    int32_t count;
    question waiting[MOST_WAITING];
};

static bool may_ask(const pp_match *match, pp_seat *seat)
{
    const int64_t cost_us =
        pp_max64(PP_MICROSECONDS / MOST_QUESTIONS_PER_SECOND,
                 (int64_t)match->seats_taken * PP_MICROSECONDS / MATCH_QUESTIONS_PER_SECOND);
    return pp_core_may_spend(match->core, &seat->asked_until_us, cost_us,
                             BURST_QUESTIONS * cost_us);
}

/// NULL, with the reason, if the question is not to be answered.
static const pp_body *unit_asked_about(const pp_connection *connection, const question *asked,
                                       const char **reason)
{
    const pp_match *match = connection->match;
    const pp_world *world = match->world;
    const pp_seat *seat = connection->seat;
    const int32_t place = asked->of_reach ? asked->reach.place : asked->chance.question.place;
    *reason = !world->rules->has_turns ? "turns_only"
              : asked->over_the_rate   ? "too_many_questions"
                                       : "no_unit";
    if (!world->rules->has_turns || asked->over_the_rate || !seat || seat->stage != PP_SEAT_PLAYING)
        return NULL;
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++) {
        if (!pp_body_is_alive(body) || body->player != pp_seat_player(match, seat) ||
            body->squad_place != place)
            continue;
        *reason = NULL;
        return body;
    }
    return NULL;
}

static void answer_reach(pp_connection *connection, const question *asked)
{
    pp_match *match = connection->match;
    const char *reason;
    const pp_body *unit = unit_asked_about(connection, asked, &reason);
    pp_reach_tile tiles[PP_MAX_REACH_TILES];
    const int32_t count = unit ? pp_advise_reach(match->world, unit, tiles) : 0;
    pp_message message = {.type = PP_MESSAGE_REACH,
                          .reach = {.id = asked->reach.id, .tick = pp_match_next_tick(match) - 1}};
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

static const char *measure(const pp_connection *connection, const question *asked, pp_chance *odds)
{
    const pp_chance_question *shot = &asked->chance.question;
    const char *reason;
    const pp_body *unit = unit_asked_about(connection, asked, &reason);
    if (!unit) return reason;
    if (pp_arms_place(&unit->arms, shot->weapon) == PP_NONE) return "no_weapon";
    return pp_advise_chance(connection->match->trial,
                            pp_vision_view(connection->seat->feed->vision), unit->player, shot,
                            odds);
}

static void answer_chance(pp_connection *connection, const question *asked)
{
    pp_message message = {
        .type = PP_MESSAGE_CHANCE,
        .chance = {.id = asked->chance.id, .tick = pp_match_next_tick(connection->match) - 1}};
    const char *reason = measure(connection, asked, &message.chance.odds);
    snprintf(message.chance.reason, sizeof message.chance.reason, "%s", reason ? reason : "");
    pp_connection_tell(connection, &message);
}

static void answer(pp_connection *connection, const question *asked)
{
    (asked->of_reach ? answer_reach : answer_chance)(connection, asked);
}

/// NULL when out of memory.
static pp_enquiry *enquiry_of(pp_connection *connection)
{
    if (connection->enquiry) return connection->enquiry;
    pp_enquiry *enquiry = connection->enquiry = calloc(1, sizeof *enquiry);
    if (!enquiry) return NULL;
    enquiry->connection = connection;
    TAILQ_INSERT_TAIL(&connection->core->enquiries, enquiry, in_core);
    return enquiry;
}

static void take(pp_connection *connection, question asked)
{
    if (!connection->match) return;
    pp_enquiry *enquiry = enquiry_of(connection);
    const bool has_room = enquiry && enquiry->count < MOST_WAITING;
    asked.over_the_rate =
        !has_room || (connection->seat && !may_ask(connection->match, connection->seat));
    if (has_room)
        enquiry->waiting[enquiry->count++] = asked;
    else
        answer(connection, &asked);
}

void pp_connection_ask_reach(pp_connection *connection, const pp_ask_reach *asked)
{
    take(connection, (question){.of_reach = true, .reach = *asked});
}

void pp_connection_ask_chance(pp_connection *connection, const pp_ask_chance *asked)
{
    take(connection, (question){.chance = *asked});
}

void pp_connection_drop_questions(pp_connection *connection)
{
    if (connection->enquiry)
        TAILQ_REMOVE(&connection->core->enquiries, connection->enquiry, in_core);
    free(connection->enquiry);
    connection->enquiry = NULL;
}

/// One question each, so that nobody waits for the whole of another's burst.
static void answer_next_in_line(pp_core *core)
{
    pp_enquiry *enquiry = TAILQ_FIRST(&core->enquiries);
    answer(enquiry->connection, &enquiry->waiting[0]);
    memmove(enquiry->waiting, enquiry->waiting + 1, (size_t)--enquiry->count * sizeof(question));
    TAILQ_REMOVE(&core->enquiries, enquiry, in_core);
    TAILQ_INSERT_TAIL(&core->enquiries, enquiry, in_core);
    if (enquiry->count == 0) pp_connection_drop_questions(enquiry->connection);
}

int64_t pp_questions_answer(pp_core *core)
{
    if (!TAILQ_EMPTY(&core->enquiries) && core->now_us >= core->next_answer_us) {
        const int64_t start_us = pp_core_read_clock(core);
        int64_t spent_us = 0;
        while (!TAILQ_EMPTY(&core->enquiries) && spent_us < ANSWERING_SLICE_US) {
            answer_next_in_line(core);
            spent_us = pp_core_read_clock(core) - start_us;
        }
        core->next_answer_us = core->now_us + ANSWERING_SHARE * spent_us;
    }
    return TAILQ_EMPTY(&core->enquiries) ? INT64_MAX : core->next_answer_us;
}
