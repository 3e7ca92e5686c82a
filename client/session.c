#include "client/session_state.h"
#include "common/base/text.h"

#include <stdlib.h>
#include <string.h>

pp_session_def pp_default_session_def(void)
{
    return (pp_session_def){.team = PP_NONE, .encoding = PP_ENCODING_PACKED, .predict = true};
}

static bool copy_text(char *to, size_t capacity, const char *text, const char *what,
                      pp_error *error)
{
    if (!text) return true;
    const size_t size = strlen(text);
    if (size >= capacity)
        return pp_fail(error, PP_OVER_LIMIT, "the %s has %zu bytes; the limit is %zu", what, size,
                       capacity - 1);
    if (!pp_bytes_are_text((pp_bytes){(const uint8_t *)text, size}))
        return pp_fail(error, PP_INVALID, "the %s is not UTF-8", what);
    memcpy(to, text, size + 1);
    return true;
}

static bool hello_of(const pp_session_def *def, pp_hello *hello, pp_error *error)
{
    *hello = (pp_hello){.team = def->team,
                        .spectate = def->spectate,
                        .bot = def->bot,
                        .encoding = def->encoding,
                        .send_rate = def->send_rate};
    if (def->team < PP_NONE || def->team >= PP_MAX_TEAMS)
        return pp_fail(error, PP_INVALID, "team %d is out of range; give 0 to %d", def->team,
                       PP_MAX_TEAMS - 1);
    if ((unsigned)def->encoding >= PP_ENCODING_COUNT)
        return pp_fail(error, PP_INVALID, "no such encoding");
    if (def->send_rate < 0 || def->input_rate < 0)
        return pp_fail(error, PP_INVALID, "a rate is negative");
    return copy_text(hello->match, sizeof hello->match, def->match, "match's name", error) &&
           copy_text(hello->name, sizeof hello->name, def->name, "player's name", error) &&
           copy_text(hello->map, sizeof hello->map, def->map, "map's name", error) &&
           copy_text(hello->rules, sizeof hello->rules, def->rules, "rules' name", error) &&
           copy_text(hello->token, sizeof hello->token, def->token, "token", error) &&
           copy_text(hello->resume_key, sizeof hello->resume_key, def->resume_key, "resume key",
                     error);
}

pp_session *pp_session_create(const pp_session_def *def, pp_error *error)
{
    pp_hello hello;
    if (!hello_of(def, &hello, error)) return NULL;
    pp_session *session = calloc(1, sizeof *session);
    if (session) {
        session->hello = hello;
        session->input_rate = def->input_rate;
        session->predicts = def->predict;
        session->own_cache = def->cache ? NULL : pp_content_cache_create();
        session->cache = def->cache ? def->cache : session->own_cache;
        if (session->cache) return session;
    }
    free(session);
    pp_fail_memory(error);
    return NULL;
}

void pp_session_drop_play(pp_session *session)
{
    session->stats = pp_session_stats_of(session);
    pp_play_destroy(session->play);
    session->play = NULL;
}

void pp_session_destroy(pp_session *session)
{
    if (!session) return;
    pp_play_destroy(session->play);
    pp_download_free(&session->download);
    pp_content_cache_release(session->cache, session->content);
    pp_content_cache_destroy(session->own_cache);
    pp_mode_link_free(&session->mode);
    pp_advice_link_free(&session->advice);
    free(session);
}

void pp_session_start(pp_session *session, int64_t now_us)
{
    if (session->stage == PP_OVER) return;
    pp_hello *hello = &session->hello;
    if (!session->content) session->content = pp_content_cache_hold(session->cache, NULL);
    memset(hello->content_hash, 0, sizeof hello->content_hash);
    if (session->content)
        memcpy(hello->content_hash, session->content->hash, sizeof hello->content_hash);
    if (session->welcomed) {
        memcpy(hello->resume_key, session->welcome.resume_key, sizeof hello->resume_key);
        memcpy(hello->match, session->welcome.match, sizeof hello->match);
        session->stats.reconnects++;
    }
    pp_download_free(&session->download);
    session->mode.outgoing_count = 0;
    pp_message_encode(&(pp_message){.type = PP_MESSAGE_HELLO, .hello = *hello}, &session->control);
    session->input.size = 0;
    session->hello_us = now_us;
    session->stage = PP_AWAITING_WELCOME;
}

void pp_session_update(pp_session *session, int64_t now_us)
{
    if (session->stage == PP_IN_PLAY) pp_play_update(session->play, now_us, &session->input);
}

const pp_packet *pp_session_next_packet(pp_session *session, bool *reliable)
{
    if (session->stage == PP_OVER && session->control.size > 0 && session->mode.outgoing_count) {
        pp_mode_link_next_packet(&session->mode, &session->handed);
        session->stats.bytes_out += (int64_t)session->handed.size;
        *reliable = true;
        return &session->handed;
    }
    if (session->control.size == 0 && session->stage == PP_IN_PLAY)
        pp_mode_link_next_packet(&session->mode, &session->control);
    if (session->control.size == 0 && session->stage == PP_IN_PLAY)
        pp_advice_link_next_packet(&session->advice, &session->control);
    *reliable = session->control.size > 0;
    pp_packet *packet = *reliable ? &session->control : &session->input;
    if (packet->size == 0) return NULL;
    session->handed.size = packet->size;
    memcpy(session->handed.data, packet->data, packet->size);
    session->stats.bytes_out += (int64_t)packet->size;
    packet->size = 0;
    return &session->handed;
}

static void copy_whole_characters(char *to, size_t capacity, const char *text)
{
    const size_t size =
        pp_utf8_valid_size(text, (size_t)pp_min64((int64_t)strlen(text), (int64_t)capacity - 1));
    memcpy(to, text, size);
    to[size] = '\0';
}

void pp_session_end(pp_session *session, const char *code, const char *reason)
{
    if (session->stage == PP_OVER) return;
    pp_goodbye *goodbye = &session->goodbye;
    copy_whole_characters(goodbye->code, sizeof goodbye->code, code);
    copy_whole_characters(goodbye->reason, sizeof goodbye->reason, reason);
    pp_message_encode(&(pp_message){.type = PP_MESSAGE_GOODBYE, .goodbye = *goodbye},
                      &session->control);
    session->input.size = 0;
    session->stage = PP_OVER;
}

pp_session_state pp_session_state_of(const pp_session *session)
{
    if (session->stage == PP_OVER) return PP_SESSION_ENDED;
    if (session->stage == PP_SENT_ELSEWHERE) return PP_SESSION_REDIRECTED;
    return pp_session_view(session) ? PP_SESSION_PLAYING : PP_SESSION_JOINING;
}

pp_session_stats pp_session_stats_of(const pp_session *session)
{
    pp_session_stats stats = session->stats;
    const pp_play *play = session->play;
    if (!play) return stats;
    stats.events += play->receiver.event_count;
    stats.event_gaps += play->receiver.event_gaps;
    stats.corrections += play->predictor.corrections;
    stats.round_trip_us = play->clock.round_trip_us;
    stats.lead_ticks = play->lead_ticks;
    return stats;
}

const pp_welcome *pp_session_welcome(const pp_session *session)
{
    return session->welcomed ? &session->welcome : NULL;
}

const pp_redirect *pp_session_redirect(const pp_session *session)
{
    return session->stage == PP_SENT_ELSEWHERE ? &session->redirect : NULL;
}

const pp_goodbye *pp_session_goodbye(const pp_session *session)
{
    return session->stage == PP_OVER ? &session->goodbye : NULL;
}

const pp_view *pp_session_view(const pp_session *session)
{
    return session->stage == PP_IN_PLAY ? pp_play_view(session->play) : NULL;
}

const pp_scene *pp_session_scene(pp_session *session)
{
    return pp_session_view(session) ? pp_play_scene(session->play) : NULL;
}

const pp_view *pp_session_drawn(pp_session *session)
{
    return pp_session_view(session) ? pp_play_drawn(session->play) : NULL;
}

const pp_view *pp_session_final_view(const pp_session *session)
{
    return session->stage == PP_OVER && session->play ? pp_play_view(session->play) : NULL;
}

const pp_scene *pp_session_final_scene(pp_session *session)
{
    return pp_session_final_view(session) ? pp_play_scene(session->play) : NULL;
}

bool pp_session_next_event(pp_session *session, pp_view_event *event)
{
    return session->play && pp_receiver_next_event(&session->play->receiver, event);
}

bool pp_session_next_notice(pp_session *session, pp_notice *notice)
{
    if (session->notice_count == 0) return false;
    *notice = session->notices[0];
    memmove(session->notices, session->notices + 1, --session->notice_count * sizeof *notice);
    return true;
}

bool pp_session_order(pp_session *session, const pp_unit_order *order)
{
    return pp_session_view(session) && pp_outbox_give(&session->play->outbox, order);
}

int32_t pp_session_reach(pp_session *session, int32_t body, int64_t max_cost,
                         pp_reached_tile *tiles, int32_t capacity)
{
    const pp_view *view = pp_session_view(session);
    return view ? pp_surroundings_reach(&session->play->around, view, body, max_cost, tiles,
                                        capacity)
                : -1;
}
