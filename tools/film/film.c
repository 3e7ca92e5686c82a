#include "tools/film/film.h"

#include "protocol/content_pack.h"
#include "protocol/json_form.h"
#include "tools/replay/names.h"

#include <inttypes.h>
#include <string.h>

void pp_film_rewind(const pp_film *film)
{
    pp_replay_seek(&film->file->replay, film->first + (film->first < UINT32_MAX));
}

bool pp_film_advance(const pp_film *film)
{
    pp_replay *replay = &film->file->replay;
    pp_replay_file_show_progress(film->file);
    return pp_replay_next_tick(replay) && replay->frame.ticks - 1 <= film->last;
}

void pp_film_write_packed(pp_json *json, const char *key, pp_bytes packed)
{
    pp_buffer text = {0};
    pp_json_form_write(packed, &text);
    json->failed |= text.failed;
    if (!text.failed) pp_json_raw(json, key, (const char *)text.data, text.size);
    pp_buffer_free(&text);
}

static void write_mark(pp_json *json, const pp_replay *replay, const pp_event_row *event)
{
    const pp_body_row *dead =
        event->kind == PP_EVENT_DEATH ? pp_frame_body(&replay->frame, event->unit) : NULL;
    if (dead ? dead->team == PP_NONE : event->kind != PP_EVENT_ROUND_END) return;
    pp_json_begin_object(json, NULL);
    pp_json_text(json, "kind", dead ? "death" : "round_end");
    pp_json_int(json, "tick", replay->frame.ticks - 1);
    pp_json_int(json, "team", dead ? dead->team : event->team);
    pp_json_end_object(json);
}

static void survey(pp_film *film)
{
    const pp_replay *replay = &film->file->replay;
    const pp_frame *frame = &replay->frame;
    uint32_t last;
    film->first = frame->ticks - 1;
    pp_json_begin_array(&film->match, "marks");
    do {
        last = frame->ticks - 1;
        for (int32_t n = 0; n < frame->events.count; n++)
            write_mark(&film->match, replay, &frame->events.rows[n]);
        for (int32_t n = 0; n < frame->bodies.count; n++)
            if (frame->bodies.rows[n].team != PP_NONE)
                film->has_team[frame->bodies.rows[n].team] = true;
    } while (pp_film_advance(film));
    pp_json_end_array(&film->match);
    film->last = last;
}

static void describe(pp_film *film, pp_bytes content)
{
    const pp_replay *replay = &film->file->replay;
    pp_json *json = &film->match;
    pp_json_text(json, "match", replay->header.match);
    pp_json_int(json, "started", replay->header.started);
    pp_json_text(json, "status", pp_replay_status(replay));
    pp_json_int(json, "first", film->first);
    pp_json_int(json, "last", film->last);
    pp_json_begin_array(json, "teams");
    for (int32_t team = 0; team < replay->rules.teams; team++)
        if (film->has_team[team]) pp_json_int(json, NULL, team);
    pp_json_end_array(json);
    pp_film_write_packed(json, "content", content);
}

static bool find_start(const pp_film *film, pp_error *error)
{
    const pp_replay *replay = &film->file->replay;
    pp_film_rewind(film);
    const uint32_t ticks = replay->has_frame ? replay->frame.ticks : 0;
    if (ticks > film->first && ticks - 1 <= film->last) return true;
    if (replay->last_step == PP_REPLAY_DAMAGED)
        return pp_fail(error, PP_INVALID, "%s", replay->fault.message);
    if (ticks == 0) return pp_fail(error, PP_TRUNCATED, "it holds no tick");
    if (ticks > film->first) return pp_fail(error, PP_INVALID, "those ticks are missing from it");
    return pp_fail(error, PP_INVALID, "it ends at %s, in tick %" PRIu32 "; start before that",
                   pp_format_moment(ticks - 1, replay->rules.tick_rate).text, ticks - 1);
}

static bool open_film(pp_film *film, pp_replay_file *file, pp_tick_span ticks, pp_error *error)
{
    pp_replay *replay = &file->replay;
    *film = (pp_film){.file = file, .first = ticks.first, .last = ticks.last};
    if (!find_start(film, error)) return false;
    film->world = pp_replay_create_world(replay, error);
    if (!film->world) return false;
    // It is packed afresh, as today's page reads it.
    const pp_bytes content = pp_content_pack(&replay->map, &replay->rules, &replay->arena);
    if (!content.data) return pp_fail_memory(error);
    pp_json_begin_object(&film->match, NULL);
    survey(film);
    describe(film, content);
    pp_json_end_line(&film->match);
    return !film->match.failed || pp_fail_memory(error);
}

typedef struct showing {
    const pp_cli_call *call;
    pp_moment_span span;
    int (*use)(pp_film *film, const pp_cli_call *call);
} showing;

static int show(pp_replay_file *file, const void *context)
{
    const showing *job = context;
    pp_tick_span ticks;
    pp_error error;
    if (!pp_parse_span(job->span, file->replay.rules.tick_rate, &ticks, &error))
        return pp_cli_misuse(job->call, "%s", error.message);
    pp_film film;
    const bool opened = open_film(&film, file, ticks, &error);
    const int read = opened ? pp_replay_file_conclude(file) : pp_replay_file_fail(file, &error);
    const int used = opened ? job->use(&film, job->call) : read;
    pp_json_free(&film.match);
    return used != PP_EXIT_SUCCESS ? used : read;
}

int pp_with_film(const pp_cli_call *call, const char *path, pp_moment_span span,
                 int (*use)(pp_film *film, const pp_cli_call *call))
{
    return pp_with_replay(path, show, &(showing){call, span, use});
}

static bool write_part(const pp_film *film, const char *name, pp_json *json, pp_error *error)
{
    if (strcmp(name, "shots") == 0) return pp_film_write_shots(film, json, error);
    if (strcmp(name, "track-all") == 0) return pp_film_write_track(film, PP_NONE, json, error);
    for (int32_t team = 0; team < film->file->replay.rules.teams; team++) {
        char its[32];
        snprintf(its, sizeof its, "track-%d", (int)team);
        if (strcmp(name, its) == 0) return pp_film_write_track(film, team, json, error);
    }
    if (strcmp(name, "match") != 0)
        return pp_fail(error, PP_INVALID, "a replay has no part \"%s\"", pp_safe(name).text);
    pp_json_raw(json, NULL, film->match.text, film->match.size);
    return !json->failed || pp_fail_memory(error);
}

bool pp_film_write_part(const pp_film *film, const char *name, pp_json *json, pp_error *error)
{
    const bool written = write_part(film, name, json, error);
    pp_replay_file_hide_progress(film->file);
    return written;
}
