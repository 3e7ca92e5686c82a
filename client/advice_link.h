// What a session holds of its questions and their answers.
#pragma once

#include "client/advice.h"
#include "common/space/level.h"

enum { PP_KEPT_QUESTIONS = 16 };

typedef struct pp_question {
    bool of_chance;
    pp_ask_chance asked;
} pp_question;

/// Empty when zeroed.
typedef struct pp_advice_link {
    bool ready, owes_readiness;
    int32_t last_id;
    pp_question outgoing[PP_KEPT_QUESTIONS];
    pp_chance_answer chances[PP_KEPT_QUESTIONS];
    /// Each owns its tiles, and so does `taken`.
    pp_reach_answer reaches[PP_KEPT_QUESTIONS], taken;
    int32_t outgoing_count, chance_count, reach_count;
    /// Of the answer that is arriving.
    pp_reach_tile *arrived;
    int32_t arrived_count;
} pp_advice_link;

/// For a new connection.
void pp_advice_link_reset(pp_advice_link *link);
void pp_advice_link_free(pp_advice_link *link);

/// Leaves `packet` alone if there is none.
void pp_advice_link_next_packet(pp_advice_link *link, pp_packet *packet);

bool pp_advice_link_take_reach(pp_advice_link *link, const pp_level *level,
                               const pp_reach_part *part, pp_error *error);
void pp_advice_link_take_chance(pp_advice_link *link, const pp_chance_answer *answer);
