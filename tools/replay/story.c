#include "tools/replay/story.h"

#include "tools/replay/blow_miss.h"
#include "tools/replay/near_miss.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { ARC_STEP_TICKS = 4 };

#define FINEST_PRINTED 0.01

typedef struct pp_story {
    const pp_replay *replay;
    FILE *out;
    pp_buffer *path;
    pp_attack attack;
    const pp_weapon *weapon;
    /// By the weapon's kind.
    union {
        pp_near_miss flight;
        pp_blow_miss blow;
    };
    int64_t hits;
} story;

static double degrees(int64_t angle)
{
    return (double)angle * (360 / 4294967296.0);
}

static double percent(pp_share share)
{
    return share * 100.0 / PP_WHOLE;
}

static pp_phrase place(pp_vec3 at)
{
    return pp_phrase_of("(%.2f, %.2f, %.2f)", pp_in_tiles(at.x), pp_in_tiles(at.y),
                        pp_in_tiles(at.z));
}

static pp_phrase obstacle(const story *self, const pp_event *event)
{
    return pp_obstacle_name(&self->replay->map, event->wall, event->at);
}

static bool flies(const story *self)
{
    return self->weapon->kind == PP_WEAPON_BULLET || self->weapon->kind == PP_WEAPON_HITSCAN;
}

static void tell_of_rewind(const story *self)
{
    const int32_t ticks = self->attack.fire.rewind_ticks;
    if (ticks == 0)
        fputs("  No rewind was used: it met bodies where they were.\n", self->out);
    else
        fprintf(self->out, "  A rewind of %d tick%s (%.0f ms) was used: %s.\n", (int)ticks,
                ticks == 1 ? "" : "s", ticks * 1000.0 / self->replay->rules.tick_rate,
                self->weapon->kind == PP_WEAPON_BULLET
                    ? "it flew those ticks at once, past bodies as they were then"
                    : "it met bodies where they were that long before");
}

static void tell_of_firing(story *self)
{
    const pp_replay *replay = self->replay;
    const pp_event *fire = &self->attack.fire;
    fprintf(self->out, "Shot %" PRIu32 ": %s fired \"%s\" (%s) in tick %" PRIu32 ", at %s.\n",
            fire->shot, pp_replay_body_title(replay, fire->unit).text,
            pp_safe(self->weapon->name).text, pp_weapon_kind_names[self->weapon->kind], fire->tick,
            pp_format_moment(fire->tick, replay->rules.tick_rate).text);
    fprintf(self->out, "  %s at %s, heading %.2f degrees",
            flies(self) ? "The muzzle was" : "It started", place(fire->at).text,
            degrees(fire->heading));
    const pp_body_row *body = pp_frame_body(&replay->frame, fire->unit);
    if (body) fprintf(self->out, " with a pitch of %.2f", degrees(pp_angle_signed(body->pitch)));
    fputs(".\n", self->out);
    if (body && body->aim != fire->heading)
        fprintf(self->out, "  Spread and fan turned it %.2f degrees from the aim of %.2f.\n",
                degrees(pp_angle_signed(fire->heading - body->aim)), degrees(body->aim));
    tell_of_rewind(self);
}

static void mark_path(const story *self, uint32_t tick, pp_vec3 at)
{
    if (self->path) pp_buffer_add(self->path, &(pp_waypoint){tick, at}, sizeof(pp_waypoint));
}

static void tell_of_cover(story *self, const pp_event *event)
{
    const pp_share cover = self->replay->map.walls[event->wall].traits.cover;
    fprintf(self->out, "met %s at %s, rolled %.2f against its cover of %.2f, and %s.\n",
            obstacle(self, event).text, place(event->at).text, percent(event->roll), percent(cover),
            event->stopped ? "was stopped" : "passed");
}

static void tell_of_hit(story *self, const pp_event *event)
{
    const pp_blade *blade = &self->weapon->blade;
    const pp_body_row *target = pp_frame_body(&self->replay->frame, event->target);
    fprintf(self->out, "hit %s at %s", pp_replay_body_title(self->replay, event->target).text,
            place(event->at).text);
    if (self->weapon->kind == PP_WEAPON_SLASH && event->zone >= 0 &&
        event->zone < blade->zone_count)
        fprintf(self->out, " with the zone \"%s\"", pp_safe(blade->zones[event->zone].name).text);
    fprintf(self->out, " for %d damage", (int)event->damage);
    // Other shots may have hit it in the same tick.
    if (target && target->hp > 0)
        fprintf(self->out, ", and that body ended the tick with %d hp", (int)target->hp);
    if (target && target->hp <= 0) fprintf(self->out, ", and that body died in the tick");
    fputs(".\n", self->out);
    self->hits++;
}

static void tell_of_event(story *self, const pp_event *event)
{
    const pp_phrase wall = obstacle(self, event), at = place(event->at);
    fprintf(self->out, "  In tick %" PRIu32 " it ", event->tick);
    if (event->kind == PP_EVENT_COVER) tell_of_cover(self, event);
    if (event->kind == PP_EVENT_HIT) tell_of_hit(self, event);
    if (event->kind == PP_EVENT_DESTROYED) fprintf(self->out, "destroyed %s.\n", wall.text);
    if (event->kind == PP_EVENT_RICOCHET)
        fprintf(self->out,
                "ricocheted off %s at %s, to a heading of %.2f degrees at %.2f tiles a second.\n",
                wall.text, at.text, degrees(event->heading), pp_in_tiles(event->speed));
    if (event->kind == PP_EVENT_IMPACT)
        fprintf(self->out, "struck %s at %s.\n", wall.text, at.text);
    if (event->kind == PP_EVENT_EXPIRE) fprintf(self->out, "expired at %s.\n", at.text);
}

static void tell_of_tick(story *self)
{
    const pp_frame *frame = &self->replay->frame;
    for (int32_t n = 0; n < frame->events.count; n++) {
        const pp_event_row *row = &frame->events.rows[n];
        if (!pp_event_row_is_of_a_shot(row) || row->shot != self->attack.fire.shot ||
            row->kind == PP_EVENT_FIRE)
            continue;
        const pp_event event = pp_event_of_row(row, frame->ticks - 1);
        if (flies(self)) pp_near_miss_meet(&self->flight, &event);
        if (event.kind != PP_EVENT_DESTROYED) mark_path(self, event.tick, event.at);
        tell_of_event(self, &event);
    }
    if (!flies(self)) {
        if (self->hits == 0) pp_blow_miss_sweep(&self->blow);
        return;
    }
    const pp_bullet_row *bullet = pp_frame_find(frame, PP_SHEET_BULLETS, self->attack.fire.shot);
    if (!bullet) return;
    pp_near_miss_fly(&self->flight, bullet->at);
    if (self->weapon->ballistics.gravity != 0 && frame->ticks % ARC_STEP_TICKS == 0)
        mark_path(self, frame->ticks - 1, bullet->at);
}

static void tell_of_miss(const story *self)
{
    const pp_verdict verdict =
        flies(self) ? pp_near_miss_verdict(&self->flight) : pp_blow_miss_verdict(&self->blow);
    const pp_approach *nearest = &verdict.nearest, *mate = &self->attack.mate;
    fprintf(self->out, "It missed: %s.\n", verdict.cause.text);
    if (nearest->body != PP_NO_BODY)
        fprintf(self->out, "At its nearest, in tick %" PRIu32 ", it was %s%.2f tiles %s %s.\n",
                nearest->tick, nearest->gap < FINEST_PRINTED ? "less than " : "",
                fmax(nearest->gap, FINEST_PRINTED), pp_side_name(nearest->side),
                nearest->title.text);
    if (mate->body != PP_NO_BODY)
        fprintf(self->out,
                "In tick %" PRIu32
                " it passed through its own team's %s, as friendly_fire is off.\n",
                mate->tick, mate->title.text);
}

static void tell_of_outcome(story *self, bool whole)
{
    if (self->hits > 0) {
        fprintf(self->out, "It hit %" PRId64 " %s.\n", self->hits,
                self->hits == 1 ? "body" : "bodies");
    } else if (!whole) {
        fputs("It had hit nothing when the replay stops.\n", self->out);
    } else {
        tell_of_miss(self);
    }
}

pp_story *pp_story_begin(const pp_story_def *def)
{
    story *self = malloc(sizeof *self);
    if (!self) return NULL;
    const pp_replay *replay = def->hindsight->replay;
    *self = (story){.replay = replay,
                    .out = def->out,
                    .path = def->path,
                    .attack = pp_attack_of(def->hindsight, &def->fire),
                    .weapon = &replay->rules.weapons[def->fire.weapon]};
    if (flies(self))
        pp_near_miss_begin(&self->flight, &self->attack);
    else
        pp_blow_miss_begin(&self->blow, &self->attack);
    tell_of_firing(self);
    return self;
}

bool pp_story_go_on(pp_story *self)
{
    tell_of_tick(self);
    return pp_replay_shot_is_live(self->replay, self->attack.fire.shot);
}

int64_t pp_story_end(pp_story *self, bool whole)
{
    const int64_t hits = self->hits;
    tell_of_outcome(self, whole);
    if (!flies(self)) pp_blow_miss_free(&self->blow);
    free(self);
    return hits;
}

/// Returns whether the replay holds the shot's whole life.
static bool follow(story *self)
{
    const pp_replay *replay = self->replay;
    for (uint32_t ticks = replay->frame.ticks; pp_story_go_on(self); ticks++)
        if (!pp_hindsight_next_tick(self->attack.hindsight) || replay->frame.ticks != ticks + 1)
            return false;
    return true;
}

/// To the last keyframe from before the shot, by halving.
static void seek_before(pp_replay *replay, uint32_t shot)
{
    uint32_t ticks = 0;
    for (uint32_t step = 1U << 31; step > 0; step /= 2) {
        pp_replay_seek_keyframe(replay, ticks + step);
        if (pp_replay_next(replay) == PP_REPLAY_KEYFRAME &&
            replay->frame.match.rows->shots_fired < shot)
            ticks += step;
    }
    pp_replay_seek_keyframe(replay, ticks);
}

static bool find_fire(pp_replay *replay, uint32_t shot, pp_event *fire, pp_error *error)
{
    const pp_frame *frame = &replay->frame;
    uint32_t fired = 0;
    seek_before(replay, shot);
    while (fired < shot && !pp_replay_has_stopped(pp_replay_next(replay))) {
        fired = frame->match.rows->shots_fired;
        for (int32_t n = 0; n < frame->events.count; n++) {
            *fire = pp_event_of_row(&frame->events.rows[n], frame->ticks - 1);
            if (fire->kind == PP_EVENT_FIRE && fire->shot == shot) return true;
        }
    }
    if (replay->last_step == PP_REPLAY_DAMAGED)
        return pp_fail(error, PP_INVALID, "%s", replay->fault.message);
    if (fired >= shot)
        return pp_fail(error, PP_INVALID, "shot %" PRIu32 " was fired in ticks that are missing",
                       shot);
    return pp_fail(error, PP_INVALID,
                   "there is no shot %" PRIu32 "; %" PRIu32
                   " %s fired, and `parapet replay dump --event fire` lists them",
                   shot, fired, fired == 1 ? "was" : "were");
}

static bool tell(pp_hindsight *hindsight, const pp_event *fire, pp_error *error)
{
    story *self = pp_story_begin(&(pp_story_def){hindsight, *fire, stdout, NULL});
    if (!self) return pp_fail_memory(error);
    pp_story_end(self, follow(self));
    return true;
}

bool pp_story_tell(pp_replay *replay, uint32_t shot, pp_error *error)
{
    pp_event fire = {0};
    if (!find_fire(replay, shot, &fire, error)) return false;
    pp_hindsight hindsight;
    const bool told = pp_hindsight_open(&hindsight, replay, fire.tick + 1, error) &&
                      tell(&hindsight, &fire, error);
    pp_hindsight_close(&hindsight);
    return told;
}
