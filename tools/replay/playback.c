#include "tools/replay/playback.h"

#include "common/base/text.h"
#include "protocol/replay/rows.h"
#include "tools/replay/moment.h"

#include <stdlib.h>
#include <string.h>

void pp_playback_seek(pp_playback *playback, uint32_t tick)
{
    pp_replay *replay = playback->replay;
    pp_replay_seek(replay, tick + (tick < UINT32_MAX));
    playback->jumped = true;
    playback->fresh = replay->last_step == PP_REPLAY_TICK;
    playback->owed = 0;
    playback->ticks_at_end = 0;
}

/// Sight is asked of an event's place, which a file may put anywhere.
void pp_replay_add_events(const pp_replay *replay, pp_events *events)
{
    const pp_frame *frame = &replay->frame;
    for (int32_t n = 0; n < frame->events.count; n++) {
        pp_event event = pp_event_of_row(&frame->events.rows[n], frame->ticks - 1);
        event.at = (pp_vec3){pp_clamp(event.at.x, 0, replay->map.width * PP_ONE),
                             pp_clamp(event.at.y, 0, replay->map.height * PP_ONE),
                             pp_clamp(event.at.z, -PP_HIGHEST_POINT, PP_HIGHEST_POINT)};
        pp_events_add(events, &event);
    }
}

/// Returns how many ticks it played.
static int32_t advance(pp_playback *playback, pp_events *events)
{
    pp_replay *replay = playback->replay;
    if (playback->fresh) {
        playback->fresh = false;
        pp_replay_add_events(replay, events);
        return 1;
    }
    if (!playback->paused) playback->owed += playback->speed;
    const int32_t due = (int32_t)playback->owed;
    playback->owed -= due;
    int32_t played = 0;
    for (; played < due && pp_replay_next_tick(replay); played++)
        pp_replay_add_events(replay, events);
    playback->ticks_at_end += pp_replay_has_stopped(replay->last_step);
    return played;
}

/// Clients carry a body on along its last step, so that must be the step that they will see.
static void scale_steps(pp_world *world, int32_t played)
{
    const int32_t most = PP_MAX_LENGTH * PP_ONE;
    for (pp_body *body = world->bodies; played != 1 && body < world->bodies + world->body_extent;
         body++)
        body->moved = (pp_vec3){pp_clamp((int64_t)body->moved.x * played, -most, most),
                                pp_clamp((int64_t)body->moved.y * played, -most, most), 0};
}

bool pp_playback_show(void *context, pp_world *world, pp_events *events)
{
    pp_playback *playback = context;
    const bool jumped = playback->jumped;
    const int32_t played = advance(playback, events);
    playback->jumped = false;
    pp_frame_pose(&playback->replay->frame, world, world->tick + 1);
    scale_steps(world, played);
    return jumped;
}

static bool set_speed(pp_playback *playback, const char *text, pp_error *error)
{
    char *end;
    const double speed = strtod(text, &end);
    if (*end || !(speed >= PP_SLOWEST_PLAYBACK && speed <= PP_FASTEST_PLAYBACK))
        return pp_fail(error, PP_INVALID, "speed: give a factor from %g to %g", PP_SLOWEST_PLAYBACK,
                       PP_FASTEST_PLAYBACK);
    playback->speed = speed;
    return true;
}

static bool seek(pp_playback *playback, const char *text, pp_error *error)
{
    const int sign = (*text == '+') - (*text == '-');
    uint32_t ticks;
    if (!pp_parse_moment(text + (sign != 0), playback->replay->rules.tick_rate, &ticks, error))
        return pp_fail_within(error, "seek");
    const int64_t tick =
        sign ? (int64_t)playback->replay->frame.ticks - 1 + sign * (int64_t)ticks : ticks;
    pp_playback_seek(playback, (uint32_t)pp_min64(pp_max64(tick, 0), UINT32_MAX));
    return true;
}

bool pp_playback_command(pp_playback *playback, char *line, bool *quit, pp_error *error)
{
    enum { PAUSE, PLAY, STEP, QUIT, SPEED, SEEK };
    static const char *const verbs[] = {"pause", "play", "step", "quit", "speed", "seek", NULL};
    char *rest;
    const char *verb = strtok_r(line, " \t", &rest);
    if (!verb) return true;
    const char *argument = strtok_r(NULL, " \t", &rest);
    const int choice = pp_text_choose(verbs, verb);
    if (choice < 0 || (argument != NULL) != (choice >= SPEED) || strtok_r(NULL, " \t", &rest))
        return pp_fail(error, PP_INVALID, "the commands are " PP_PLAYBACK_COMMANDS);
    if (choice == SPEED) return set_speed(playback, argument, error);
    if (choice == SEEK) return seek(playback, argument, error);
    *quit = choice == QUIT;
    playback->paused = choice != PLAY;
    playback->owed += choice == STEP;
    return true;
}
