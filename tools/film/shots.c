// Every shot of a film, told in one reading of it.
#include "protocol/replay/rows.h"
#include "tools/film/film.h"
#include "tools/replay/names.h"
#include "tools/replay/story.h"

#include <stdlib.h>

/// A shot whose story is being told.
typedef struct flight {
    struct flight *next;
    pp_event fire;
    pp_safe_text by;
    int32_t team;
    pp_story *story;
    FILE *out;
    char *text;
    size_t text_size;
    pp_buffer path;
} flight;

typedef struct narrator {
    pp_replay *replay;
    pp_hindsight hindsight;
    pp_json *json;
    flight *flights;
} narrator;

static void write_waypoint(pp_json *json, int64_t tick, pp_vec3 at)
{
    pp_json_int(json, NULL, tick);
    // Sixteenths of a tile are as fine as a line on the screen, and keep the file small.
    const pp_fixed coordinates[] = {at.x, at.y, at.z};
    for (size_t n = 0; n < PP_COUNT_OF(coordinates); n++)
        pp_json_int(json, NULL, pp_div_round(coordinates[n], PP_ONE / 16));
}

static void write_shot(pp_json *json, const flight *shot, int64_t hits)
{
    pp_json_begin_object(json, NULL);
    pp_json_int(json, "number", shot->fire.shot);
    pp_json_text(json, "by", shot->by.text);
    pp_json_int(json, "team", shot->team);
    pp_json_int(json, "weapon", shot->fire.weapon);
    pp_json_int(json, "heading", shot->fire.heading >> 24);
    pp_json_int(json, "hits", hits);
    pp_json_begin_array(json, "path");
    write_waypoint(json, shot->fire.tick, shot->fire.at);
    const pp_waypoint *path = (const void *)shot->path.data;
    for (size_t n = 0; n < shot->path.size / sizeof *path; n++)
        write_waypoint(json, path[n].tick, path[n].at);
    pp_json_end_array(json);
    pp_json_text(json, "story", shot->text);
    pp_json_end_object(json);
}

static void land(narrator *self, flight **link, bool whole)
{
    flight *shot = *link;
    *link = shot->next;
    const int64_t hits = shot->story ? pp_story_end(shot->story, whole) : 0;
    if (shot->out && fclose(shot->out) == 0 && shot->story && !shot->path.failed)
        write_shot(self->json, shot, hits);
    else
        self->json->failed = true;
    free(shot->text);
    pp_buffer_free(&shot->path);
    free(shot);
}

static pp_safe_text name_of(const pp_replay *replay, pp_id unit)
{
    const pp_player_row *player = pp_replay_player_of(replay, unit);
    return player ? pp_safe(pp_name_of_cells(player->name).text)
                  : pp_replay_body_title(replay, unit);
}

static void launch(narrator *self, pp_event fire)
{
    flight *shot = malloc(sizeof *shot);
    self->json->failed |= !shot;
    if (!shot) return;
    const pp_body_row *body = pp_frame_body(&self->replay->frame, fire.unit);
    *shot = (flight){.next = self->flights,
                     .fire = fire,
                     .by = name_of(self->replay, fire.unit),
                     .team = body ? body->team : PP_NONE};
    self->flights = shot;
    shot->out = open_memstream(&shot->text, &shot->text_size);
    if (shot->out)
        shot->story =
            pp_story_begin(&(pp_story_def){&self->hindsight, fire, shot->out, &shot->path});
    if (!shot->story) land(self, &self->flights, false);
}

static void tell_of_frame(narrator *self, bool launching)
{
    const pp_frame *frame = &self->replay->frame;
    for (int32_t n = 0; launching && n < frame->events.count; n++)
        if (frame->events.rows[n].kind == PP_EVENT_FIRE)
            launch(self, pp_event_of_row(&frame->events.rows[n], frame->ticks - 1));
    for (flight **link = &self->flights; *link;)
        if (pp_story_go_on((*link)->story))
            link = &(*link)->next;
        else
            land(self, link, true);
}

/// It reads on past the film's end, for as long as one of its shots flies.
static void tell(narrator *self, const pp_film *film)
{
    const pp_frame *frame = &self->replay->frame;
    for (bool more = true; more && (frame->ticks - 1 <= film->last || self->flights);) {
        const uint32_t ticks = frame->ticks;
        tell_of_frame(self, ticks - 1 <= film->last);
        pp_replay_file_show_progress(film->file);
        more = pp_hindsight_next_tick(&self->hindsight);
        while (self->flights && (!more || frame->ticks != ticks + 1))
            land(self, &self->flights, false);
    }
}

bool pp_film_write_shots(const pp_film *film, pp_json *json, pp_error *error)
{
    narrator self = {.replay = &film->file->replay, .json = json};
    const bool opened = pp_hindsight_open(&self.hindsight, self.replay,
                                          film->first + (film->first < UINT32_MAX), error);
    pp_json_begin_array(json, NULL);
    if (opened) tell(&self, film);
    pp_json_end_array(json);
    pp_hindsight_close(&self.hindsight);
    return opened && (!json->failed || pp_fail_memory(error));
}
