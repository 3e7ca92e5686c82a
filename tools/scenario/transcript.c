#include "tools/scenario/transcript.h"

#include "server/sim/state.h"

static const char *body_name(void *context, pp_id id)
{
    pp_transcript *transcript = context;
    const pp_role *role = pp_cast_role(transcript->cast, id);
    if (role) return role->name;
    const pp_world *world = transcript->cast->world;
    const pp_body *body = pp_world_body(world, id);
    transcript->label = pp_body_label_of(body ? pp_body_type(world, body)->name : "", id);
    return transcript->label.text;
}

static void print_events(pp_events *events, void *context)
{
    pp_transcript *transcript = context;
    const pp_world *world = transcript->cast->world;
    const pp_event_names names = {world->def.level->map, world->rules, body_name, transcript};
    for (int32_t n = 0; n < events->count; n++) {
        const pp_event *event = &events->items[n];
        const bool sets_the_scene = event->kind == PP_EVENT_SPAWN && event->tick == 0 &&
                                    pp_cast_role(transcript->cast, event->unit);
        if (!sets_the_scene) pp_event_write_line(&transcript->json, event, &names);
    }
    events->count = 0;
    pp_json_flush(&transcript->json, transcript->stream);
}

void pp_transcript_open(pp_transcript *transcript, const pp_cast *cast, FILE *stream)
{
    *transcript = (pp_transcript){.cast = cast, .stream = stream};
    transcript->printed.bytes = transcript->printed_bytes;
    transcript->events = (pp_events){.items = transcript->storage,
                                     .capacity = PP_COUNT_OF(transcript->storage),
                                     .make_room = print_events,
                                     .context = transcript};
}

void pp_transcript_begin_unit(pp_json *json, const char *name, const pp_role *role)
{
    pp_json_begin_object(json, name);
    pp_json_vec3(json, "at", role->at);
    pp_json_int(json, "hp", role->hp);
    pp_json_bool(json, "alive", role->hp > 0);
    pp_json_vec2(json, "push", role->push);
    pp_json_begin_array(json, "sees");
}

static void write_unit(pp_json *json, const pp_cast *cast, const pp_role *role)
{
    pp_transcript_begin_unit(json, role->name, role);
    for (int32_t n = 0; n < cast->count; n++)
        if (pp_body_sees(cast->world, role->body, cast->by_name[n]->body))
            pp_json_text(json, NULL, cast->by_name[n]->name);
    pp_json_end_array(json);
    pp_json_end_object(json);
}

static bool end_with_units(pp_transcript *transcript)
{
    pp_json *json = &transcript->json;
    pp_json_begin_object(json, "units");
    for (int32_t n = 0; n < transcript->cast->count; n++)
        write_unit(json, transcript->cast, &transcript->cast->roles[n]);
    pp_json_end_object(json);
    pp_json_end_line(json);
    return pp_json_flush(json, transcript->stream);
}

bool pp_transcript_tick(pp_transcript *transcript, bool trace)
{
    const pp_world *world = transcript->cast->world;
    print_events(&transcript->events, transcript);
    pp_published_write_changes(&transcript->json, &transcript->printed, &world->published,
                               world->tick - 1, world->rules->tick_rate);
    if (!trace) return pp_json_flush(&transcript->json, transcript->stream);
    pp_event_begin_line(&transcript->json, "state", world->tick - 1, world->rules->tick_rate);
    return end_with_units(transcript);
}

bool pp_transcript_end(pp_transcript *transcript)
{
    const pp_world *world = transcript->cast->world;
    pp_event_begin_line(&transcript->json, "end", world->tick, world->rules->tick_rate);
    pp_json_hex(&transcript->json, "hash", pp_world_hash(world));
    return end_with_units(transcript);
}

void pp_transcript_close(pp_transcript *transcript)
{
    pp_json_free(&transcript->json);
}
