// The inside of a session.
#pragma once

#include "client/advice_link.h"
#include "client/held_content.h"
#include "client/play.h"

enum { PP_KEPT_NOTICES = 4 };

typedef enum pp_session_stage {
    PP_AWAITING_LINK,
    PP_AWAITING_WELCOME,
    PP_AWAITING_CONTENT,
    PP_IN_PLAY,
    PP_SENT_ELSEWHERE,
    PP_OVER,
} pp_session_stage;

/// What the game mode has said on this connection, and what is to be said to it.
typedef struct pp_mode_link {
    pp_published published;
    /// By place, for the bits of `rearmed`.
    pp_arms arms[PP_MAX_SQUAD];
    uint32_t rearmed;
    pp_packet *outgoing;
    int32_t outgoing_count;
} pp_mode_link;

struct pp_session {
    pp_session_stage stage;
    pp_hello hello;
    int32_t input_rate;
    bool predicts;
    pp_content_cache *cache, *own_cache;

    bool welcomed;
    pp_welcome welcome;
    int64_t hello_us, welcome_us;
    pp_download download;
    /// What the hello offered, until the welcome asks for other content.
    pp_held_content *content;
    pp_play *play;
    pp_redirect redirect;
    pp_goodbye goodbye;
    pp_notice notices[PP_KEPT_NOTICES];
    int32_t notice_count;
    pp_mode_link mode;
    pp_advice_link advice;

    /// To be sent; empty when their size is 0. `handed` is the one that the caller has.
    pp_packet control, input, handed;
    /// Without the counts that `play` keeps.
    pp_session_stats stats;
};

/// Ends play on the present content, and keeps its counts.
void pp_session_drop_play(pp_session *session);

void pp_mode_link_reset(pp_mode_link *link);
void pp_mode_link_free(pp_mode_link *link);

/// Leaves `packet` alone if there is none.
void pp_mode_link_next_packet(pp_mode_link *link, pp_packet *packet);

bool pp_session_take_state(pp_session *session, const pp_state_change *change, pp_error *error);
bool pp_session_take_weapons(pp_session *session, const pp_unit_weapons *told, pp_error *error);
