#include "common/content/content.h"
#include "common/model/field_json.h"

void pp_map_write(pp_json *json, const pp_map *map)
{
    const pp_record *record = &pp_map_record;
    const uint64_t chosen = pp_record_fields_to_write(record, map, (pp_scope){map, NULL}, 0, false);
    json->spaced = true;
    pp_json_begin_object(json, NULL);
    pp_json_break(json, 2);
    pp_json_int(json, "parapet", PP_FORMAT_VERSION);
    for (size_t n = 0; n < record->field_count; n++) {
        if (!(chosen >> n & 1)) continue;
        pp_json_break(json, 2);
        pp_field_to_json(json, record->fields[n].name, &record->fields[n], map, map);
    }
    pp_json_break(json, 0);
    pp_json_end_line(json);
}
