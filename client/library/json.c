// The whole map and rules, as text.
#include "client/library/handle.h"
#include "common/model/field_json.h"

static const char *text_of(pp_json *json, const pp_record *record, const void *root)
{
    if (json->size == 0) {
        pp_record_to_json(json, record, root);
        // The terminator, with no comma before it.
        json->after_value = false;
        pp_json_raw(json, NULL, "", 1);
    }
    return json->failed ? "" : json->text;
}

const char *parapet_map_json(parapet_client *client)
{
    const pp_scene *scene = pp_handle_scene(client);
    return scene ? text_of(&client->map_json, &pp_map_record, scene->level->map) : "";
}

const char *parapet_rules_json(parapet_client *client)
{
    const pp_rules *rules = pp_handle_rules(client);
    return rules ? text_of(&client->rules_json, &pp_rules_record, rules) : "";
}
