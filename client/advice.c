#include "client/session_state.h"

#include <stdlib.h>
#include <string.h>

static pp_reach_answer take_oldest_reach(pp_advice_link *link)
{
    const pp_reach_answer oldest = link->reaches[0];
    memmove(link->reaches, link->reaches + 1, (size_t)--link->reach_count * sizeof oldest);
    return oldest;
}

static void free_tiles(pp_reach_answer answer)
{
    free((void *)answer.tiles);
}

void pp_advice_link_reset(pp_advice_link *link)
{
    link->owes_readiness = link->ready;
    link->outgoing_count = link->chance_count = link->arrived_count = 0;
    while (link->reach_count > 0) free_tiles(take_oldest_reach(link));
}

void pp_advice_link_free(pp_advice_link *link)
{
    pp_advice_link_reset(link);
    free_tiles(link->taken);
    free(link->arrived);
}

void pp_session_set_ready(pp_session *session, bool ready)
{
    session->advice.owes_readiness |= session->advice.ready != ready;
    session->advice.ready = ready;
}

static int32_t ask(pp_session *session, bool of_chance, pp_chance_question question)
{
    pp_advice_link *link = &session->advice;
    if (!pp_session_view(session) || link->outgoing_count == PP_KEPT_QUESTIONS) return PP_NONE;
    const pp_rules *rules = &session->content->rules;
    if (question.place < 0 || question.place >= rules->squad_size) return PP_NONE;
    if (of_chance && (question.weapon < 0 || question.weapon >= rules->weapon_count))
        return PP_NONE;
    question.target = pp_max(question.target, 0);
    question.i = pp_clamp(question.i, INT16_MIN, INT16_MAX);
    question.j = pp_clamp(question.j, INT16_MIN, INT16_MAX);
    question.z = pp_max(question.z, -INT32_MAX);
    link->last_id = link->last_id % INT32_MAX + 1;
    link->outgoing[link->outgoing_count++] = (pp_question){of_chance, {link->last_id, question}};
    return link->last_id;
}

int32_t pp_session_ask_reach(pp_session *session, int32_t place)
{
    return ask(session, false, (pp_chance_question){.place = place});
}

int32_t pp_session_ask_chance(pp_session *session, const pp_chance_question *question)
{
    return ask(session, true, *question);
}

static pp_message message_of(const pp_question *question)
{
    const pp_ask_chance *asked = &question->asked;
    if (question->of_chance)
        return (pp_message){.type = PP_MESSAGE_ASK_CHANCE, .ask_chance = *asked};
    return (pp_message){.type = PP_MESSAGE_ASK_REACH,
                        .ask_reach = {asked->id, asked->question.place}};
}

void pp_advice_link_next_packet(pp_advice_link *link, pp_packet *packet)
{
    if (link->owes_readiness) {
        link->owes_readiness = false;
        pp_message_encode(&(pp_message){.type = PP_MESSAGE_READY, .ready = {link->ready}}, packet);
    } else if (link->outgoing_count > 0) {
        const pp_message message = message_of(link->outgoing);
        pp_message_encode(&message, packet);
        memmove(link->outgoing, link->outgoing + 1,
                (size_t)--link->outgoing_count * sizeof *link->outgoing);
    }
}

bool pp_advice_link_take_reach(pp_advice_link *link, const pp_level *level,
                               const pp_reach_part *part, pp_error *error)
{
    if (!link->arrived) link->arrived = malloc(PP_MAX_REACH_TILES * sizeof *link->arrived);
    if (!link->arrived) return pp_fail_memory(error);
    for (int32_t n = 0; n < part->tiles.count; n++) {
        const pp_reach_tile *tile = &part->tiles.items[n];
        if (link->arrived_count == PP_MAX_REACH_TILES || tile->from >= link->arrived_count ||
            !pp_terrain_has_tile(&level->terrain, tile->i, tile->j))
            return pp_fail(error, PP_INVALID, "reach: its tiles do not fit the map or each other");
        link->arrived[link->arrived_count++] = *tile;
    }
    if (part->more) return true;
    if (link->reach_count == PP_KEPT_QUESTIONS) free_tiles(take_oldest_reach(link));
    pp_reach_answer *answer = &link->reaches[link->reach_count++];
    *answer = (pp_reach_answer){part->id, part->tick, "", link->arrived, link->arrived_count};
    memcpy(answer->reason, part->reason, sizeof answer->reason);
    link->arrived = NULL;
    link->arrived_count = 0;
    return true;
}

static void drop_oldest_chance(pp_advice_link *link)
{
    memmove(link->chances, link->chances + 1, (size_t)--link->chance_count * sizeof *link->chances);
}

void pp_advice_link_take_chance(pp_advice_link *link, const pp_chance_answer *answer)
{
    if (link->chance_count == PP_KEPT_QUESTIONS) drop_oldest_chance(link);
    link->chances[link->chance_count++] = *answer;
}

bool pp_session_next_reach(pp_session *session, pp_reach_answer *answer)
{
    pp_advice_link *link = &session->advice;
    if (link->reach_count == 0) return false;
    free_tiles(link->taken);
    *answer = link->taken = take_oldest_reach(link);
    return true;
}

bool pp_session_next_chance(pp_session *session, pp_chance_answer *answer)
{
    if (session->advice.chance_count == 0) return false;
    *answer = session->advice.chances[0];
    drop_oldest_chance(&session->advice);
    return true;
}
