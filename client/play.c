#include "client/play.h"

#include <stdlib.h>

/// While its clock waits, a client still repeats its input this often.
enum { LONGEST_SILENCE_US = PP_MICROSECONDS / 20 };

pp_play *pp_play_create(const pp_level *level, bool commands, bool predicts)
{
    pp_play *play = calloc(1, sizeof *play);
    if (!play) return NULL;
    const pp_rules *rules = level->rules;
    play->predicts = predicts;
    play->receiver = pp_receiver_of(level->map, rules, predicts ? rules->tick_rate : 0);
    play->outbox.squad_size = commands ? rules->squad_size : 0;
    play->outbox.in_turns = rules->has_turns;
    play->around.scene.level = level;
    // In turns a unit moves only under a goto, which cannot be predicted.
    if (!predicts || !commands || rules->has_turns ||
        pp_predictor_create(&play->predictor, rules, &play->arena))
        return play;
    pp_play_destroy(play);
    return NULL;
}

void pp_play_destroy(pp_play *play)
{
    if (!play) return;
    pp_receiver_free(&play->receiver);
    pp_surroundings_free(&play->around);
    pp_view_free(&play->drawn);
    pp_arena_free(&play->arena);
    free(play);
}

void pp_play_start(pp_play *play, const pp_clock_def *clock)
{
    pp_clock_start(&play->clock, clock);
    pp_receiver_restart(&play->receiver);
    pp_outbox_restart(&play->outbox);
    pp_predictor_restart(&play->predictor);
    play->has_news = false;
    play->input_due_us = clock->welcome_us;
}

pp_delta_outcome pp_play_take_delta(pp_play *play, int64_t now_us, pp_bytes delta, pp_error *error)
{
    int32_t lead;
    const pp_delta_outcome outcome = pp_receiver_take_delta(&play->receiver, delta, &lead, error);
    if (outcome != PP_DELTA_APPLIED) return outcome;
    const uint32_t tick = pp_play_view(play)->tick;
    pp_clock_note_view(&play->clock, now_us, tick, lead);
    if (lead != PP_NO_LEAD) pp_outbox_confirm(&play->outbox, tick + lead);
    play->lead_ticks = lead;
    play->has_news = true;
    play->around.current = false;
    return outcome;
}

const pp_scene *pp_play_scene(pp_play *play)
{
    return pp_surroundings_scene(&play->around, pp_play_view(play));
}

static void predict(pp_play *play, int64_t elapsed_us)
{
    const pp_view *view = pp_play_view(play);
    const pp_scene *scene = view && play->predictor.squad_size ? pp_play_scene(play) : NULL;
    if (!scene) return;
    pp_predictor_fade(&play->predictor, elapsed_us);
    if (play->has_news) pp_predictor_reconcile(&play->predictor, scene, view);
    play->has_news = false;
    pp_predictor_advance(&play->predictor, scene, view);
}

/// The tick of what the player was looking at when it gave its orders.
static int64_t seen_tick(const pp_play *play)
{
    if (!play->predicts) return play->clock.view_tick;
    return pp_div_round(pp_clock_drawn(&play->clock), PP_MOMENTS);
}

bool pp_play_update(pp_play *play, int64_t now_us, pp_packet *packet)
{
    pp_clock *clock = &play->clock;
    const int64_t seen = seen_tick(play), last_tick = clock->input_tick;
    const int64_t elapsed_us = pp_max64(now_us - clock->now_us, 0);
    pp_clock_update(clock, now_us);
    const uint32_t tick = (uint32_t)clock->input_tick;
    if (clock->input_tick != last_tick) {
        play->lag_ticks = pp_clamp(clock->input_tick - seen, 0, INT32_MAX);
        pp_outbox_stamp(&play->outbox, tick);
        if (play->predictor.squad_size) pp_predictor_record(&play->predictor, &play->outbox, tick);
    }
    predict(play, elapsed_us);

    if (clock->input_tick - play->sent_tick < clock->input_every && now_us < play->input_due_us)
        return false;
    play->sent_tick = clock->input_tick;
    play->input_due_us = now_us + LONGEST_SILENCE_US +
                         (int64_t)clock->input_every * PP_MICROSECONDS / clock->tick_rate;
    const uint32_t sent =
        pp_outbox_encode(&play->outbox, tick, play->receiver.ack, play->lag_ticks, packet);
    if (sent == tick) pp_clock_note_input(clock, tick);
    return true;
}

const pp_view *pp_play_drawn(pp_play *play)
{
    const pp_view *newest = pp_play_view(play);
    if (!play->predicts) return newest;
    const bool drawn =
        pp_draw_past(&play->drawn, &play->receiver, &play->clock) &&
        pp_draw_own(&play->drawn, newest, &play->predictor, &play->outbox, &play->clock);
    return drawn ? &play->drawn : NULL;
}
