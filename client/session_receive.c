// What a session does with each kind of message.
#include "client/session_state.h"

#include <string.h>

static bool begin_play(pp_session *session, pp_error *error)
{
    const pp_welcome *welcome = &session->welcome;
    const int32_t tick_rate = session->content->rules.tick_rate;
    if (!session->play)
        session->play =
            pp_play_create(&session->content->level, welcome->player != PP_NONE, session->predicts);
    if (!session->play) return pp_fail_memory(error);
    const int32_t input_every = session->input_rate ? tick_rate / session->input_rate : 1;
    pp_play_start(session->play,
                  &(pp_clock_def){.tick_rate = tick_rate,
                                  .input_every = pp_clamp(input_every, 1, tick_rate / 4),
                                  .send_every = welcome->send_every,
                                  .tick = welcome->tick,
                                  .welcome_us = session->welcome_us,
                                  .round_trip_us = session->welcome_us - session->hello_us});
    session->stage = PP_IN_PLAY;
    return true;
}

/// Whether the events that are to come follow on from those that the session has had.
static bool continues(const pp_session *session, const pp_welcome *welcome)
{
    const pp_ack *ack = &session->play->receiver.ack;
    return welcome->player == session->welcome.player && welcome->team == session->welcome.team &&
           (!ack->has_heard || pp_ticks_after(welcome->tick, ack->heard_tick) >= 0);
}

static bool take_welcome(pp_session *session, int64_t now_us, const pp_welcome *welcome,
                         pp_error *error)
{
    const bool held =
        session->content && strcmp(session->content->hash, welcome->content_hash) == 0;
    if (session->play && (!held || !continues(session, welcome))) pp_session_drop_play(session);
    pp_mode_link_reset(&session->mode);
    pp_advice_link_reset(&session->advice);
    session->welcomed = true;
    session->welcome = *welcome;
    session->welcome_us = now_us;
    if (held) return begin_play(session, error);
    pp_content_cache_release(session->cache, session->content);
    session->content = NULL;
    session->stage = PP_AWAITING_CONTENT;
    return true;
}

static bool take_chunk(pp_session *session, const pp_content_chunk *chunk, pp_error *error)
{
    if (!pp_download_add(&session->download, &session->welcome, chunk, error)) return false;
    if (session->download.size < (size_t)session->welcome.content_size) return true;
    session->content =
        pp_download_finish(&session->download, &session->welcome, session->cache, error);
    pp_download_free(&session->download);
    return session->content && begin_play(session, error);
}

static void take_notice(pp_session *session, const pp_notice *notice)
{
    pp_notice oldest;
    if (session->notice_count == PP_KEPT_NOTICES) pp_session_next_notice(session, &oldest);
    session->notices[session->notice_count++] = *notice;
}

static bool expect(const pp_session *session, pp_session_stage stage, const char *what,
                   pp_error *error)
{
    return session->stage == stage || pp_fail(error, PP_INVALID, "%s came out of turn", what);
}

static bool take_control(pp_session *session, int64_t now_us, const pp_message *message,
                         pp_error *error)
{
    switch (message->type) {
    case PP_MESSAGE_WELCOME:
        return expect(session, PP_AWAITING_WELCOME, "a welcome", error) &&
               take_welcome(session, now_us, &message->welcome, error);
    case PP_MESSAGE_CONTENT:
        return expect(session, PP_AWAITING_CONTENT, "content", error) &&
               take_chunk(session, &message->content, error);
    case PP_MESSAGE_EVENTS:
        return expect(session, PP_IN_PLAY, "events", error) &&
               pp_receiver_take_batch(&session->play->receiver, &message->events, error);
    case PP_MESSAGE_REDIRECT:
        if (!expect(session, PP_AWAITING_WELCOME, "a redirect", error)) return false;
        session->redirect = message->redirect;
        session->stage = PP_SENT_ELSEWHERE;
        return true;
    case PP_MESSAGE_GOODBYE:
        session->goodbye = message->goodbye;
        session->control.size = session->input.size = 0;
        session->stage = PP_OVER;
        return true;
    case PP_MESSAGE_STATE:
        return expect(session, PP_IN_PLAY, "state", error) &&
               pp_session_take_state(session, &message->state, error);
    case PP_MESSAGE_WEAPONS:
        return expect(session, PP_IN_PLAY, "weapons", error) &&
               pp_session_take_weapons(session, &message->weapons, error);
    case PP_MESSAGE_REACH:
        return expect(session, PP_IN_PLAY, "reach", error) &&
               pp_advice_link_take_reach(&session->advice, &session->content->level,
                                         &message->reach, error);
    case PP_MESSAGE_CHANCE:
        pp_advice_link_take_chance(&session->advice, &message->chance);
        return true;
    case PP_MESSAGE_NOTICE: take_notice(session, &message->notice); return true;
    default: return true;
    }
}

/// A delta can overtake the reliable channel, or outlive its connection.
static bool take_delta(pp_session *session, int64_t now_us, pp_bytes delta, pp_error *error)
{
    const pp_delta_outcome outcome = session->stage == PP_IN_PLAY
                                         ? pp_play_take_delta(session->play, now_us, delta, error)
                                         : PP_DELTA_STALE;
    pp_session_stats *stats = &session->stats;
    stats->deltas += outcome == PP_DELTA_APPLIED;
    stats->delta_bytes += outcome == PP_DELTA_APPLIED ? (int64_t)delta.size : 0;
    stats->stale_deltas += outcome == PP_DELTA_STALE;
    stats->mismatches += outcome == PP_DELTA_MISMATCH;
    return outcome != PP_DELTA_FAILED;
}

void pp_session_receive(pp_session *session, int64_t now_us, const void *data, size_t size)
{
    if (session->stage == PP_OVER) return;
    session->stats.bytes_in += (int64_t)size;
    pp_error error;
    pp_message message;
    const bool taken = pp_message_is_control(data, size)
                           ? pp_message_decode(data, size, &message, &error) &&
                                 take_control(session, now_us, &message, &error)
                           : take_delta(session, now_us, (pp_bytes){data, size}, &error);
    if (taken) return;
    const char *code = error.code == PP_WRONG_VERSION ? "version"
                       : error.code == PP_NO_MEMORY   ? "failed"
                                                      : "malformed";
    pp_session_end(session, code, error.message);
}
