#include "tests/bench/peers/schema.h"

#include "protocol/delta/reckoning.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static double tiles(pp_fixed length)
{
    return (double)length / PP_ONE;
}

static double turns(pp_angle angle)
{
    return angle / 0x1p32;
}

static json_t *place(pp_vec3 at)
{
    return json_pack("[fff]", tiles(at.x), tiles(at.y), tiles(at.z));
}

static json_t *scene(const pp_view *view, const pp_rules *rules)
{
    json_t *bodies = json_array(), *shots = json_array();
    for (int32_t n = 0; n < view->bodies.count; n++) {
        const pp_view_body *body = &view->bodies.rows[n];
        json_array_append_new(bodies, json_pack("{so sf si}", "at", place(body->at), "aim",
                                                turns(body->aim), "hp", body->hp));
    }
    for (int32_t n = 0; n < view->shots.count; n++) {
        const pp_view_shot *shot = &view->shots.rows[n];
        json_array_append_new(
            shots, json_pack("{si so}", "id", shot->id, "at", place(pp_view_shot_at(shot, rules))));
    }
    return json_pack("{so so}", "bodies", bodies, "shots", shots);
}

static json_t *events(const pp_test_watch *watch)
{
    const pp_view_events truth = pp_vision_events(watch->vision);
    json_t *list = json_array();
    for (int32_t n = 0; n < truth.count; n++) {
        const pp_view_event *event = &truth.items[n];
        json_array_append_new(list, json_pack("{ss si si si so sf}", "kind",
                                              pp_event_name(event->kind), "shot", event->shot,
                                              "unit", event->unit, "target", event->target, "at",
                                              place(event->at), "heading", turns(event->heading)));
    }
    return list;
}

static void write_line(FILE *file, json_t *line)
{
    json_dumpf(line, file, JSON_COMPACT);
    fputc('\n', file);
    json_decref(line);
}

static void write_tick(void *file, const pp_test_watch *watch, const pp_view *decoded)
{
    const pp_rules *rules = &watch->stage->rules;
    if (ftell(file) == 0)
        write_line(file,
                   json_pack("{si sf s{sf sf}}", "warmUp", PP_STANDARD_WARM_UP, "tilesPerTick",
                             tiles(rules->weapons[0].ballistics.speed) / rules->tick_rate, "bounds",
                             "bodies", tiles(PP_BODY_TOLERANCE), "shots",
                             tiles(PP_BULLET_TOLERANCE)));
    write_line(file, json_pack("{so so so}", "truth", scene(pp_vision_view(watch->vision), rules),
                               "events", events(watch), "parapet", scene(decoded, rules)));
}

static bool run_peer(const char *path, double *bytes)
{
    char command[sizeof PP_COLYSEUS + 64], answer[64] = "";
    snprintf(command, sizeof command, "node '" PP_COLYSEUS "/bytes.js' %s", path);
    FILE *out = popen(command, "r"); // NOLINT(cert-env33-c): the command is our own.
    if (!out) return false;
    *bytes = fgets(answer, sizeof answer, out) ? strtod(answer, NULL) : 0;
    return pclose(out) == 0 && *bytes > 0;
}

bool pp_schema_compare(int32_t age_ticks, double *our_bytes, double *their_bytes)
{
    char path[] = "/tmp/parapet-match-XXXXXX";
    const int descriptor = mkstemp(path);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file) return false;
    const pp_standard_cost cost = pp_standard_cost_watched(
        PP_ENCODING_PACKED, age_ticks, PP_STANDARD_TURN, (pp_standard_watcher){write_tick, file});
    *our_bytes = cost.bytes_per_delta;
    const bool sound = fclose(file) == 0 && cost.faithful && run_peer(path, their_bytes);
    unlink(path);
    return sound;
}
