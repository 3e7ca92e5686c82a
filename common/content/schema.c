#include "common/content/schema.h"

#include "common/content/content.h"
#include "common/model/field_json.h"

#include <assert.h>
#include <string.h>

typedef struct schema {
    pp_json *json;
    /// Stand for whatever an item lies within, with every default.
    pp_scope scope;
    int indent;
} schema;

static void write_record(schema to, const pp_record *record, bool keyed);

static void write_literal(pp_json *json, const char *key, const char *text)
{
    pp_json_raw(json, key, text, strlen(text));
}

static void write_scalar(pp_json *json, const pp_field *field)
{
    const char *type = field->catalog                ? "string"
                       : field->quantity->scale == 1 ? "integer"
                                                     : "number";
    if (field->nullable) {
        pp_json_begin_array(json, "type");
        pp_json_text(json, NULL, type);
        pp_json_text(json, NULL, "null");
        pp_json_end_array(json);
    } else {
        pp_json_text(json, "type", type);
    }
    if (field->catalog) return;
    pp_quantity_to_json(json, "minimum", field, field->min);
    pp_quantity_to_json(json, "maximum", field, field->max);
}

static void begin_items(pp_json *json, int32_t least, int32_t most)
{
    pp_json_text(json, "type", "array");
    if (least) pp_json_int(json, "minItems", least);
    pp_json_int(json, "maxItems", most);
    pp_json_begin_object(json, "items");
}

/// With a `width`, the items are rows of that many.
static void write_array(pp_json *json, const pp_field *field, int32_t least, int32_t most,
                        int32_t width)
{
    begin_items(json, least, most);
    if (width)
        write_array(json, field, width, width, 0);
    else
        write_scalar(json, field);
    pp_json_end_object(json);
}

static void write_list(schema to, const pp_field *field)
{
    if (field->keyed) {
        pp_json_text(to.json, "type", "object");
        pp_json_int(to.json, "maxProperties", field->most);
        pp_json_begin_object(to.json, "additionalProperties");
    } else {
        begin_items(to.json, 0, field->most);
    }
    write_record(to, field->record, field->keyed);
    pp_json_end_object(to.json);
}

static void write_form(schema to, const pp_field *field)
{
    pp_json *json = to.json;
    const int32_t count = field->arity / pp_max(field->row, 1);
    switch (field->type) {
    case PP_FIELD_BOOL: pp_json_text(json, "type", "boolean"); break;
    case PP_FIELD_TEXT:
        if (!field->holds_json) pp_json_text(json, "type", "string");
        break;
    case PP_FIELD_CHOICE:
        pp_json_begin_array(json, "enum");
        for (size_t n = 0; field->choices[n]; n++) pp_json_text(json, NULL, field->choices[n]);
        pp_json_end_array(json);
        break;
    case PP_FIELD_WIDE:
    case PP_FIELD_TUPLE:
        if (field->arity)
            write_array(json, field, count - field->optional, count, field->row);
        else
            write_scalar(json, field);
        break;
    case PP_FIELD_POINTS: write_array(json, field, 2, field->most, field->arity); break;
    case PP_FIELD_REFERENCES: write_array(json, field, 0, field->most, 0); break;
    case PP_FIELD_OBJECT: write_record(to, field->record, false); break;
    case PP_FIELD_LIST: write_list(to, field); break;
    default: write_scalar(json, field); break;
    }
}

static void write_property(schema to, const pp_field *field, const void *usual)
{
    char text[256];
    int size = snprintf(text, sizeof text, "%s", field->help);
    if (field->shape) size += snprintf(text + size, sizeof text - size, " Form: %s.", field->shape);
    if (field->derived) snprintf(text + size, sizeof text - size, " Default: %s.", field->derived);
    pp_json_break(to.json, to.indent);
    pp_json_begin_object(to.json, field->name);
    pp_json_text(to.json, "description", text);
    if (!field->required && !field->derived && !field->record && !field->count_offset)
        pp_field_to_json(to.json, "default", field, usual, to.scope.root);
    write_form(to, field);
    pp_json_end_object(to.json);
}

static void write_part(schema to, const char *key, const pp_record *record)
{
    pp_json_break(to.json, to.indent);
    pp_json_begin_object(to.json, key);
    pp_json_text(to.json, "description", "A path, relative to the scenario, or the object itself.");
    pp_json_begin_array(to.json, "anyOf");
    write_literal(to.json, NULL, "{\"type\": \"string\"}");
    pp_json_begin_object(to.json, NULL);
    write_record(to, record, false);
    pp_json_end_object(to.json);
    pp_json_end_array(to.json);
    pp_json_end_object(to.json);
}

static void write_file_properties(schema to, const pp_record *record)
{
    if (record != &pp_map_record && record != &pp_rules_record && record != &pp_scenario_record)
        return;
    pp_json_break(to.json, to.indent);
    write_literal(to.json, "$schema", "{\"type\": \"string\"}");
    pp_json_break(to.json, to.indent);
    pp_json_begin_object(to.json, "parapet");
    pp_json_text(to.json, "description", "The version of the format.");
    pp_json_int(to.json, "const", PP_FORMAT_VERSION);
    pp_json_end_object(to.json);
    if (record != &pp_scenario_record) return;
    write_part(to, "map", &pp_map_record);
    write_part(to, "rules", &pp_rules_record);
}

static void write_required(schema to, const pp_record *record, bool keyed)
{
    pp_json_begin_array(to.json, "required");
    if (to.indent == 0) pp_json_text(to.json, NULL, "parapet");
    if (record == &pp_scenario_record) pp_json_text(to.json, NULL, "map");
    for (size_t n = keyed; n < record->field_count; n++)
        if (record->fields[n].required) pp_json_text(to.json, NULL, record->fields[n].name);
    pp_json_end_array(to.json);
}

static void write_kind(schema to, const pp_record *record, bool keyed, unsigned kind)
{
    max_align_t usual[PP_MAX_RECORD_SIZE / sizeof(max_align_t)];
    memset(usual, 0, sizeof usual);
    record->start(usual, to.scope);
    if (record->kind) *(unsigned *)pp_member(usual, record->kind->offset) = kind;
    const schema inner = {to.json, to.scope, to.indent + 2};
    pp_json_text(to.json, "type", "object");
    pp_json_bool(to.json, "additionalProperties", false);
    write_required(to, record, keyed);
    pp_json_begin_object(to.json, "properties");
    write_file_properties(inner, record);
    for (size_t n = keyed; n < record->field_count; n++) {
        pp_field field = record->fields[n];
        const char *const only[] = {record->kind ? record->kind->choices[kind] : NULL, NULL};
        if (&record->fields[n] == record->kind) field.choices = only;
        if (pp_field_applies(record, &field, usual)) write_property(inner, &field, usual);
    }
    pp_json_break(to.json, to.indent);
    pp_json_end_object(to.json);
}

static void write_record(schema to, const pp_record *record, bool keyed)
{
    assert(record);
    if (!record->kind) {
        write_kind(to, record, keyed, 0);
        return;
    }
    pp_json_begin_array(to.json, "oneOf");
    for (unsigned kind = 0; record->kind->choices[kind]; kind++) {
        pp_json_begin_object(to.json, NULL);
        write_kind(to, record, keyed, kind);
        pp_json_end_object(to.json);
    }
    pp_json_end_array(to.json);
}

void pp_schema_write(pp_json *json, const pp_record *record)
{
    const pp_map map = pp_default_map(1, 1);
    const pp_weapon weapon = pp_default_weapon(PP_WEAPON_SLASH);
    char title[64];
    snprintf(title, sizeof title, "Parapet: %s", record->noun);
    json->spaced = true;
    pp_json_begin_object(json, NULL);
    pp_json_text(json, "$schema", "http://json-schema.org/draft-07/schema#");
    pp_json_text(json, "title", title);
    write_record((schema){json, {&map, &weapon}, 0}, record, false);
    pp_json_end_line(json);
}
