#include "tools/editor/fields.h"

#include "common/model/field_json.h"
#include "common/model/map.h"
#include "tools/render/shot.h"

#include <string.h>

static const char *const type_names[] = {
    [PP_FIELD_BOOL] = "bool",
    [PP_FIELD_NUMBER] = "number",
    [PP_FIELD_WIDE] = "number",
    [PP_FIELD_CHOICE] = "choice",
    [PP_FIELD_TEXT] = "text",
    [PP_FIELD_TUPLE] = "number",
    [PP_FIELD_POINTS] = "points",
    [PP_FIELD_REFERENCE] = "reference",
    [PP_FIELD_REFERENCES] = "references",
    [PP_FIELD_OBJECT] = "object",
    [PP_FIELD_LIST] = "list",
};

static void describe_record(pp_json *json, const pp_record *record, bool keyed, const pp_map *map);

static void describe_values(pp_json *json, const pp_field *field)
{
    if (field->quantity) {
        pp_quantity_to_json(json, "min", field, field->min);
        pp_quantity_to_json(json, "max", field, field->max);
        pp_json_bool(json, "whole", field->quantity->scale == 1);
    }
    if (field->arity) pp_json_int(json, "arity", field->arity);
    if (field->shape) pp_json_text(json, "shape", field->shape);
    if (field->catalog) pp_json_text(json, "catalog", field->catalog->list);
    if (!field->choices) return;
    pp_json_begin_array(json, "choices");
    for (size_t n = 0; field->choices[n]; n++) pp_json_text(json, NULL, field->choices[n]);
    pp_json_end_array(json);
}

static void describe_field(pp_json *json, const pp_field *field, const void *usual,
                           const pp_map *map)
{
    pp_json_begin_object(json, NULL);
    pp_json_text(json, "name", field->name);
    pp_json_text(json, "type", type_names[field->type]);
    pp_json_text(json, "help", field->help);
    pp_json_bool(json, "required", field->required);
    pp_json_bool(json, "nullable", field->nullable);
    pp_json_bool(json, "keyed", field->keyed);
    if (field->derived) pp_json_text(json, "derived", field->derived);
    if (!field->required && !field->derived && !field->record && !field->count_offset)
        pp_field_to_json(json, "usual", field, usual, map);
    describe_values(json, field);
    if (field->record) describe_record(json, field->record, field->keyed, map);
    pp_json_end_object(json);
}

static void describe_record(pp_json *json, const pp_record *record, bool keyed, const pp_map *map)
{
    max_align_t usual[PP_MAX_RECORD_SIZE / sizeof(max_align_t)];
    memset(usual, 0, sizeof usual);
    record->start(usual, (pp_scope){map, map});
    pp_json_begin_array(json, "fields");
    for (size_t n = keyed; n < record->field_count; n++)
        describe_field(json, &record->fields[n], usual, map);
    pp_json_end_array(json);
}

void pp_describe_map_fields(pp_json *json)
{
    const pp_map map = pp_default_map(1, 1);
    describe_record(json, &pp_map_record, false, &map);
}

void pp_describe_rules(pp_json *json, const pp_rules *rules)
{
    pp_json_begin_array(json, "units");
    for (int32_t n = 0; n < rules->unit_count; n++) pp_json_text(json, NULL, rules->units[n].name);
    pp_json_end_array(json);
    pp_json_begin_array(json, "weapons");
    for (int32_t n = 0; n < rules->weapon_count; n++)
        if (pp_shot_can_trace(&rules->weapons[n])) pp_json_text(json, NULL, rules->weapons[n].name);
    pp_json_end_array(json);
}
