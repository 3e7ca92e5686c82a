#include "common/model/field_json.h"

#include "common/base/decimal.h"

void pp_quantity_to_json(pp_json *json, const char *key, const pp_field *field, int64_t value)
{
    const pp_decimal decimal = pp_decimal_exact(value, field->quantity->scale);
    pp_json_raw(json, key, decimal.text, decimal.size);
}

static void write_number(pp_json *json, const char *key, const pp_field *field, int32_t value,
                         const void *root)
{
    if (field->nullable && value == field->none)
        pp_json_null(json, key);
    else if (field->catalog)
        pp_json_text(json, key, pp_catalog_name(field->catalog, root, value));
    else
        pp_quantity_to_json(json, key, field, value);
}

/// In rows of `width`, unless that is zero.
static void write_numbers(pp_json *json, const char *key, const pp_field *field,
                          const int32_t *numbers, int32_t count, int32_t width, const void *root)
{
    pp_json_begin_array(json, key);
    for (int32_t n = 0; n < count; n += pp_max(width, 1))
        if (width)
            write_numbers(json, NULL, field, numbers + n, width, 0, root);
        else
            write_number(json, NULL, field, numbers[n], root);
    pp_json_end_array(json);
}

static void write_wides(pp_json *json, const char *key, const pp_field *field,
                        const int64_t *values)
{
    if (!field->arity) {
        pp_quantity_to_json(json, key, field, *values);
        return;
    }
    pp_json_begin_array(json, key);
    for (int32_t n = 0; n < field->arity; n++) pp_quantity_to_json(json, NULL, field, values[n]);
    pp_json_end_array(json);
}

static void write_field(pp_json *json, const char *key, const pp_field *field, const void *item,
                        const void *root, bool defaults);

/// Whether its default is no value that a file could give, as a circle's `points`.
static bool is_blank(const pp_field *field, const void *item)
{
    const int32_t *numbers = pp_member_of(item, field->offset);
    for (int32_t n = 0; field->type == PP_FIELD_TUPLE && n < field->arity; n++)
        if (numbers[n] != 0) return false;
    return field->type == PP_FIELD_TUPLE || field->type == PP_FIELD_POINTS ||
           field->type == PP_FIELD_OBJECT;
}

static uint64_t choose(const pp_record *record, const void *item, pp_scope scope, int32_t index,
                       bool defaults)
{
    uint64_t chosen = pp_record_fields_to_write(record, item, scope, index, false);
    const uint64_t all = defaults ? pp_record_fields_to_write(record, item, scope, index, true) : 0;
    for (size_t n = 0; n < record->field_count; n++)
        if (all >> n & 1 && !is_blank(&record->fields[n], item)) chosen |= UINT64_C(1) << n;
    return chosen;
}

static void write_members(pp_json *json, const pp_record *record, const void *item,
                          const void *root, uint64_t chosen, bool defaults)
{
    for (size_t n = 0; n < record->field_count; n++)
        if (chosen >> n & 1)
            write_field(json, record->fields[n].name, &record->fields[n], item, root, defaults);
}

static void write_entry(pp_json *json, const char *key, const pp_field *list, const void *item,
                        pp_scope scope, int32_t index, bool defaults)
{
    const pp_record *record = list->record;
    const uint64_t chosen = choose(record, item, scope, index, defaults);
    pp_json_begin_object(json, list->keyed ? *(const char *const *)item : key);
    write_members(json, record, item, scope.root, chosen & ~(uint64_t)list->keyed, defaults);
    pp_json_end_object(json);
}

static void write_list(pp_json *json, const char *key, const pp_field *field, pp_scope scope,
                       bool defaults)
{
    const int32_t count = pp_field_count(field, scope.parent);
    (field->keyed ? pp_json_begin_object : pp_json_begin_array)(json, key);
    for (int32_t n = 0; n < count; n++) {
        pp_json_break(json, 4);
        write_entry(json, NULL, field, pp_field_item(field, scope.parent, n), scope, n, defaults);
    }
    if (count > 0) pp_json_break(json, 2);
    (field->keyed ? pp_json_end_object : pp_json_end_array)(json);
}

static void write_field(pp_json *json, const char *key, const pp_field *field, const void *item,
                        const void *root, bool defaults)
{
    const void *value = pp_member_of(item, field->offset);
    const int32_t count = field->count_offset ? pp_field_count(field, item) : field->arity;
    switch (field->type) {
    case PP_FIELD_BOOL: pp_json_bool(json, key, *(const bool *)value); break;
    case PP_FIELD_NUMBER:
    case PP_FIELD_REFERENCE: write_number(json, key, field, *(const int32_t *)value, root); break;
    case PP_FIELD_WIDE: write_wides(json, key, field, value); break;
    case PP_FIELD_CHOICE: pp_json_text(json, key, field->choices[*(const unsigned *)value]); break;
    case PP_FIELD_TEXT: pp_json_text(json, key, *(const char *const *)value); break;
    case PP_FIELD_TUPLE:
    case PP_FIELD_REFERENCES:
        write_numbers(json, key, field, value, count, field->row, root);
        break;
    case PP_FIELD_POINTS:
        write_numbers(json, key, field, pp_field_item(field, item, 0), 2 * count, 2, root);
        break;
    case PP_FIELD_OBJECT:
        write_entry(json, key, field, value, (pp_scope){root, item}, 0, defaults);
        break;
    case PP_FIELD_LIST: write_list(json, key, field, (pp_scope){root, item}, defaults); break;
    }
}

void pp_field_to_json(pp_json *json, const char *key, const pp_field *field, const void *item,
                      const void *root)
{
    write_field(json, key, field, item, root, false);
}

void pp_record_to_json(pp_json *json, const pp_record *record, const void *root)
{
    const uint64_t chosen = choose(record, root, (pp_scope){root, NULL}, 0, true);
    pp_json_begin_object(json, NULL);
    write_members(json, record, root, root, chosen, true);
    pp_json_end_object(json);
}
