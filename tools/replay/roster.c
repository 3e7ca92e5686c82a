#include "tools/replay/roster.h"

#include "tools/replay/names.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ENTRIES = 1 << 20 };

/// One that may yet hit.
typedef struct open_shot {
    uint32_t number;
    int32_t by;
    bool has_hit;
} open_shot;

typedef struct reader {
    pp_replay *replay;
    pp_buffer participants, rounds, shots;
    /// The participant in each player's place, or PP_NONE.
    int32_t seated[PP_MAX_PLAYERS];
} reader;

static int32_t count_of(const reader *self)
{
    return (int32_t)(self->participants.size / sizeof(pp_participant));
}

static pp_participant *participant_at(const reader *self, int32_t index)
{
    return index >= 0 && index < count_of(self)
               ? (pp_participant *)(void *)self->participants.data + index
               : NULL;
}

static int32_t index_of_body(const reader *self, pp_id id)
{
    const pp_player_row *player = pp_replay_player_of(self->replay, id);
    return player ? self->seated[player->player] : pp_replay_role_of(self->replay, id);
}

static void unseat(reader *self, int32_t player, uint32_t tick)
{
    pp_participant *participant = participant_at(self, self->seated[player]);
    self->seated[player] = PP_NONE;
    if (!participant) return;
    participant->left = true;
    participant->left_tick = tick;
}

static void seat(reader *self, const pp_player_row *row, uint32_t tick)
{
    const pp_player_name name = pp_name_of_cells(row->name);
    const pp_participant *held = participant_at(self, self->seated[row->player]);
    if (held && held->name && strcmp(held->name, name.text) == 0) return;
    unseat(self, row->player, tick);
    const pp_participant participant = {
        pp_arena_text(&self->replay->arena, name.text, strlen(name.text)), row->player, row->team,
        row->bot, .joined_tick = tick};
    self->seated[row->player] = count_of(self);
    pp_buffer_add(&self->participants, &participant, sizeof participant);
}

/// From the frame and not from events, which a gap may have taken.
static void take_attendance(reader *self, uint32_t tick)
{
    const pp_frame *frame = &self->replay->frame;
    for (int32_t player = 0; player < self->replay->rules.max_players; player++) {
        const pp_player_row *row = pp_frame_find(frame, PP_SHEET_PLAYERS, (uint32_t)player);
        if (row)
            seat(self, row, tick);
        else
            unseat(self, player, tick);
    }
}

static int compare_shots(const void *key, const void *item)
{
    const int32_t after = (int32_t)(*(const uint32_t *)key - ((const open_shot *)item)->number);
    return (after > 0) - (after < 0);
}

static void count_fire(reader *self, const pp_event_row *event)
{
    const open_shot shot = {event->shot, index_of_body(self, event->unit), false};
    pp_participant *attacker = participant_at(self, shot.by);
    if (!attacker) return;
    attacker->shots++;
    pp_buffer_add(&self->shots, &shot, sizeof shot);
}

static void count_hit(reader *self, const pp_event_row *event)
{
    pp_participant *target = participant_at(self, index_of_body(self, event->target));
    if (target) target->damage_taken += event->damage;
    if (self->shots.size == 0) return;
    open_shot *shot = bsearch(&event->shot, self->shots.data, self->shots.size / sizeof *shot,
                              sizeof *shot, compare_shots);
    if (!shot) return;
    pp_participant *attacker = participant_at(self, shot->by);
    attacker->damage += event->damage;
    attacker->hits += !shot->has_hit;
    shot->has_hit = true;
}

static void count_death(reader *self, const pp_event_row *event)
{
    pp_participant *victim = participant_at(self, index_of_body(self, event->unit));
    if (victim) victim->deaths++;
    const pp_body_row *body = pp_frame_body(&self->replay->frame, event->unit);
    if (!body || body->killer == PP_NO_BODY || body->team == PP_NONE ||
        body->team == body->killer_team)
        return;
    pp_participant *killer = participant_at(
        self, body->killer_player != PP_NONE ? self->seated[body->killer_player]
                                             : pp_replay_role_of(self->replay, body->killer));
    if (killer) killer->kills++;
}

static void count_event(reader *self, const pp_event_row *event, uint32_t tick)
{
    pp_participant *spawned = NULL;
    switch (event->kind) {
    case PP_EVENT_FIRE: count_fire(self, event); break;
    case PP_EVENT_HIT: count_hit(self, event); break;
    case PP_EVENT_DEATH: count_death(self, event); break;
    case PP_EVENT_LEAVE: unseat(self, event->player, tick); break;
    case PP_EVENT_JOIN: take_attendance(self, tick); break;
    case PP_EVENT_SPAWN: spawned = participant_at(self, index_of_body(self, event->unit)); break;
    case PP_EVENT_ROUND_END:
        pp_buffer_add(&self->rounds, &(pp_round_result){event->round, event->team, tick},
                      sizeof(pp_round_result));
        break;
    default: break;
    }
    if (spawned) spawned->team = event->team;
}

static void forget_spent_shots(reader *self)
{
    open_shot *shots = (void *)self->shots.data;
    size_t kept = 0;
    for (size_t n = 0; n < self->shots.size / sizeof *shots; n++)
        if (pp_replay_shot_is_live(self->replay, shots[n].number)) shots[kept++] = shots[n];
    self->shots.size = kept * sizeof *shots;
}

static bool read_frames(reader *self, pp_replay_file *file, pp_error *error)
{
    const pp_frame *frame = &self->replay->frame;
    for (pp_replay_step step; !pp_replay_has_stopped(step = pp_replay_file_next(file));) {
        if (step == PP_REPLAY_KEYFRAME) take_attendance(self, frame->ticks);
        for (int32_t n = 0; n < frame->events.count; n++)
            count_event(self, &frame->events.rows[n], frame->ticks - 1);
        if (frame->events.count > 0) forget_spent_shots(self);
        if (count_of(self) > MOST_ENTRIES ||
            self->rounds.size > MOST_ENTRIES * sizeof(pp_round_result) ||
            self->shots.size > MOST_ENTRIES * sizeof(open_shot))
            return pp_fail(error, PP_OVER_LIMIT, "it has over %d players, rounds or live shots",
                           MOST_ENTRIES);
    }
    return true;
}

/// Moves the bytes into the arena.
static void *keep(pp_buffer *buffer, pp_arena *arena)
{
    void *copy = pp_arena_alloc(arena, buffer->size, 1);
    if (copy && buffer->size > 0) memcpy(copy, buffer->data, buffer->size);
    arena->failed |= buffer->failed;
    pp_buffer_free(buffer);
    return copy;
}

bool pp_roster_read(pp_replay_file *file, pp_roster *roster, pp_error *error)
{
    pp_replay *replay = &file->replay;
    reader self = {.replay = replay};
    for (int32_t n = 0; n < PP_MAX_PLAYERS; n++) self.seated[n] = PP_NONE;
    for (int32_t n = 0; n < replay->header.role_count; n++)
        pp_buffer_add(&self.participants,
                      &(pp_participant){.name = replay->header.roles[n], .player = PP_NONE},
                      sizeof(pp_participant));
    const bool read = read_frames(&self, file, error);
    roster->participant_count = count_of(&self);
    roster->round_count = (int32_t)(self.rounds.size / sizeof(pp_round_result));
    roster->participants = keep(&self.participants, &replay->arena);
    roster->rounds = keep(&self.rounds, &replay->arena);
    const bool whole = !replay->arena.failed && !self.shots.failed;
    pp_buffer_free(&self.shots);
    return read && (whole || pp_fail_memory(error));
}

void pp_participant_write(pp_json *json, const pp_participant *participant)
{
    pp_json_text(json, "name", participant->name);
    if (participant->player != PP_NONE) pp_json_int(json, "player", participant->player);
    pp_json_int(json, "team", participant->team);
    pp_json_bool(json, "bot", participant->bot);
}
