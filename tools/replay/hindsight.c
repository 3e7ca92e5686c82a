#include "tools/replay/hindsight.h"

#include "common/space/stance.h"
#include "common/space/trace.h"

static pp_vec3 *place_of(const pp_hindsight *self, int32_t slot, uint32_t ago)
{
    const uint32_t newest = self->noted_ticks % self->span;
    return &self->places[(size_t)slot * self->span + (newest + self->span - ago) % self->span];
}

/// As in the step, a body that is new or has been teleported has always been where it is.
static void note_frame(pp_hindsight *self)
{
    const pp_frame *frame = &self->replay->frame;
    const bool follows = frame->ticks - self->noted_ticks <= 1;
    self->noted_ticks = frame->ticks;
    for (int32_t n = 0; n < frame->events.count; n++)
        if (frame->events.rows[n].kind == PP_EVENT_TELEPORT)
            self->ids[pp_id_slot(frame->events.rows[n].unit)] = PP_NO_BODY;
    for (int32_t n = 0; n < frame->bodies.count; n++) {
        const pp_body_row *body = &frame->bodies.rows[n];
        const uint32_t unknown = follows && self->ids[body->slot] == body->id ? 1 : self->span;
        // A file may hold greater heights than geometry can work with.
        const pp_vec3 at =
            pp_at_height(pp_plan(body->at), pp_clamp(body->at.z, PP_ABYSS, -PP_ABYSS));
        self->ids[body->slot] = body->id;
        for (uint32_t ago = 0; ago < unknown; ago++) *place_of(self, body->slot, ago) = at;
    }
}

bool pp_hindsight_open(pp_hindsight *self, pp_replay *replay, uint32_t ticks, pp_error *error)
{
    const uint32_t span =
        (uint32_t)pp_ticks_of(replay->rules.max_rewind_us, replay->rules.tick_rate) + 1;
    const size_t slots = (size_t)replay->header.max_bodies;
    *self = (pp_hindsight){.replay = replay, .span = span};
    self->ids = PP_ARENA_NEW(&self->arena, pp_id, slots);
    self->places = PP_ARENA_NEW(&self->arena, pp_vec3, slots * span);
    if (self->arena.failed) return pp_fail_memory(error);
    pp_replay_seek(replay, ticks > span ? ticks - span : ticks > 0);
    if (replay->has_frame) note_frame(self);
    while (replay->frame.ticks < ticks && !pp_replay_has_stopped(pp_replay_next(replay)))
        note_frame(self);
    return true;
}

void pp_hindsight_close(pp_hindsight *self)
{
    pp_arena_free(&self->arena);
}

bool pp_hindsight_next_tick(pp_hindsight *self)
{
    if (!pp_replay_next_tick(self->replay)) return false;
    note_frame(self);
    return true;
}

pp_cylinder pp_hindsight_shape(const pp_hindsight *self, const pp_body_row *body, int32_t rewind)
{
    const pp_unit_type *type = &self->replay->rules.units[body->type];
    const uint32_t ago = (uint32_t)pp_clamp(rewind, 0, (int32_t)self->span - 1);
    return (pp_cylinder){*place_of(self, body->slot, ago), type->radius, type->height, type->solid};
}

bool pp_hindsight_stood(const pp_hindsight *self, const pp_body_row *body)
{
    return body->hp > 0 || body->death_tick == self->replay->frame.ticks - 1;
}

static bool build_level(pp_hindsight *self)
{
    const pp_replay *replay = self->replay;
    pp_error error;
    // A map that cannot be built is tried once, and then shelters nobody.
    if (!self->level.map &&
        pp_level_build(&self->level, &replay->map, &replay->rules, &self->arena, &error))
        self->walls = pp_wall_states_create(&replay->map, &self->arena);
    self->level.map = &replay->map;
    return self->walls != NULL;
}

static void pose_walls(pp_hindsight *self, const pp_buffer *raised)
{
    const pp_wall *walls = self->level.map->walls;
    for (int32_t n = 0; n < self->level.changing_wall_count; n++) {
        const int32_t wall = self->level.changing_walls[n];
        const pp_wall_row *row =
            pp_frame_find(&self->replay->frame, PP_SHEET_WALLS, (uint32_t)wall);
        self->walls[wall] = row ? pp_wall_state_of(&walls[wall], row->strength, row->open)
                                : pp_wall_state_at_start(&walls[wall]);
    }
    const int32_t *indices = (const void *)raised->data;
    for (size_t n = 0; n < raised->size / sizeof *indices; n++)
        self->walls[indices[n]] = pp_wall_state_of(&walls[indices[n]], 1, false);
}

bool pp_hindsight_trace(pp_hindsight *self, const pp_buffer *raised, pp_vec3 from, pp_vec3 to,
                        int32_t *wall, pp_vec3 *at)
{
    if (!build_level(self)) return false;
    pose_walls(self, raised);
    const pp_scene scene = {&self->level, self->walls, NULL};
    const pp_contact contact =
        pp_trace(&scene, &(pp_ray){.kind = PP_RAY_SURE_STOP, .from = from, .to = to});
    if (contact.part == PP_NEVER) return false;
    *wall = contact.wall;
    *at = pp_lerp3(from, to, contact.part);
    return true;
}
