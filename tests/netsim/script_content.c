// A script's map and rules, as the JSON that a user would write.
#include "tests/netsim/script.h"

#include <assert.h>
#include <stdio.h>

enum { PROPS_PER_ROW = 36, FIRST_PROP_ROW = 14 };

static const char *json_bool(bool value)
{
    return value ? "true" : "false";
}

/// Three spawns around a screen with a door and a wall that breaks. The props lie beyond.
char *pp_script_map(const pp_script *script)
{
    if (script->built_in_map) return NULL;
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    assert(out);
    fprintf(out,
            "{\"parapet\": 1, \"size\": [%d, %d], \"walls\": ["
            "{\"points\": [[9, 0], [9, 4]]},"
            "{\"points\": [[9, 4], [9, 6]], \"door\": true, \"strength\": 4},"
            "{\"points\": [[9, 6], [9, 8]], \"strength\": 6}], \"spawns\": ["
            "{\"team\": 0, \"at\": [7.5, 5.5]}, {\"team\": 1, \"at\": [10.5, 5.5]},"
            "{\"at\": [9.5, 11.5]}], \"props\": [",
            pp_clamp(script->props, 18, PROPS_PER_ROW),
            FIRST_PROP_ROW + 2 + script->props / PROPS_PER_ROW);
    for (int32_t n = 0; n < script->props; n++)
        fprintf(out, "%s{\"type\": \"ball\", \"at\": [%d.5, %d.5]}", n ? "," : "",
                n % PROPS_PER_ROW, FIRST_PROP_ROW + n / PROPS_PER_ROW);
    fputs("]}", out);
    fclose(out);
    return text;
}

/// The gust sets a whole crowd moving, with an event for each body.
static void write_arsenal(FILE *out)
{
    fputs("\"units\": {\"soldier\": {\"hp\": 60, \"sight\": 60, \"weapons\":"
          " [\"rifle\", \"shotgun\", \"laser\", \"sword\", \"gust\"]},"
          "\"ball\": {\"radius\": 0.25, \"height\": 0.5, \"hp\": 1000000, \"mass\": 20,"
          " \"friction\": 6, \"bounce\": 50, \"sight\": 0}}, \"weapons\": {"
          "\"rifle\": {\"kind\": \"bullet\", \"damage\": 25, \"cooldown\": 0.15, \"speed\": 30,"
          " \"range\": 30, \"ricochets\": 2},"
          "\"shotgun\": {\"kind\": \"bullet\", \"damage\": 10, \"cooldown\": 0.6, \"count\": 5,"
          " \"fan\": 20, \"spread\": 2, \"speed\": 20, \"gravity\": 3, \"range\": 12,"
          " \"impulse\": 40},"
          "\"laser\": {\"kind\": \"hitscan\", \"damage\": 15, \"cooldown\": 0.6, \"pulses\": 3,"
          " \"duration\": 0.2, \"range\": 25, \"ricochets\": 1},"
          "\"sword\": {\"kind\": \"slash\", \"damage\": 40, \"power\": 2, \"cooldown\": 0.4,"
          " \"ends\": [[0.5, -0.8, 1.2], [0.5, 0.8, 0.8]], \"speed\": 8, \"drag\": 4},"
          "\"gust\": {\"kind\": \"sector\", \"damage\": 5, \"cooldown\": 1.5, \"reach\": 30,"
          " \"angle\": 360, \"targets\": 600, \"impulse\": 60}}",
          out);
}

char *pp_script_rules(const pp_script *script)
{
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    assert(out);
    fprintf(out,
            "{\"parapet\": 1, \"tick_rate\": %d, \"send_rate\": %d, \"teams\": %d, \"fog\": %s,"
            " \"movement\": \"%s\", \"hearing\": %d, \"respawn\": %d.%03d, \"score_limit\": %d,"
            " \"intermission\": 0.5, \"max_players\": %d, \"squad\": [\"soldier\"",
            script->tick_rate, script->send_rate, script->teams, json_bool(script->fog),
            script->grid ? "grid" : "free", script->hearing, script->respawn_ms / 1000,
            script->respawn_ms % 1000, script->score_limit, PP_MOST_SEATS);
    for (int32_t place = 1; place < script->squad_size; place++) fputs(", \"soldier\"", out);
    fputs("], ", out);
    write_arsenal(out);
    fputs("}", out);
    fclose(out);
    return text;
}
