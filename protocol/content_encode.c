#include "common/model/field.h"
#include "protocol/content_codec.h"
#include "protocol/writer.h"

typedef struct encoder {
    pp_writer out;
    const void *root;
    /// Writes every field, so that a client need not know the defaults.
    bool in_full;
} encoder;

static void write_record(encoder *to, const pp_record *record, const void *item, const void *parent,
                         int32_t index);

static void write_numbers(pp_writer *out, const int32_t *numbers, int32_t count)
{
    pp_write_array(out, (size_t)count);
    for (int32_t n = 0; n < count; n++) pp_write_int(out, numbers[n]);
}

static void write_wides(pp_writer *out, const pp_field *field, const int64_t *numbers)
{
    if (field->arity) pp_write_array(out, (size_t)field->arity);
    for (int32_t n = 0; n < pp_max(field->arity, 1); n++) pp_write_int(out, numbers[n]);
}

static void write_number(pp_writer *out, const pp_field *field, int32_t value)
{
    if (field->nullable && value == field->none)
        pp_write_nil(out);
    else
        pp_write_int(out, value);
}

static void write_field(encoder *to, const pp_field *field, const void *item)
{
    pp_writer *out = &to->out;
    const void *value = pp_member_of(item, field->offset);
    const int32_t count = field->count_offset ? pp_field_count(field, item) : field->arity;
    pp_write_text(out, field->name);
    switch (field->type) {
    case PP_FIELD_BOOL: pp_write_bool(out, *(const bool *)value); break;
    case PP_FIELD_NUMBER:
    case PP_FIELD_REFERENCE: write_number(out, field, *(const int32_t *)value); break;
    case PP_FIELD_WIDE: write_wides(out, field, value); break;
    case PP_FIELD_CHOICE: pp_write_text(out, field->choices[*(const unsigned *)value]); break;
    case PP_FIELD_TEXT: pp_write_text(out, *(const char *const *)value); break;
    case PP_FIELD_TUPLE:
    case PP_FIELD_REFERENCES: write_numbers(out, value, count); break;
    case PP_FIELD_POINTS: write_numbers(out, pp_field_item(field, item, 0), 2 * count); break;
    case PP_FIELD_OBJECT: write_record(to, field->record, value, item, 0); break;
    case PP_FIELD_LIST:
        pp_write_array(out, (size_t)count);
        for (int32_t n = 0; n < count; n++)
            write_record(to, field->record, pp_field_item(field, item, n), item, n);
        break;
    }
}

static void write_record(encoder *to, const pp_record *record, const void *item, const void *parent,
                         int32_t index)
{
    const pp_scope scope = {to->root, parent};
    const uint64_t chosen = pp_record_fields_to_write(record, item, scope, index, to->in_full);
    pp_write_map(&to->out, (size_t)__builtin_popcountll(chosen));
    for (size_t n = 0; n < record->field_count; n++)
        if (chosen >> n & 1) write_field(to, &record->fields[n], item);
}

size_t pp_map_encode(const pp_map *map, uint8_t *bytes, size_t capacity)
{
    encoder to = {pp_writer_of(bytes, capacity), map, .in_full = false};
    write_record(&to, &pp_map_record, map, NULL, 0);
    return to.out.size;
}

size_t pp_rules_encode(const pp_rules *rules, uint8_t *bytes, size_t capacity)
{
    encoder to = {pp_writer_of(bytes, capacity), rules, .in_full = true};
    write_record(&to, &pp_rules_record, rules, NULL, 0);
    return to.out.size;
}
