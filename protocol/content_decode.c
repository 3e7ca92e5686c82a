#include "common/base/decimal.h"
#include "common/base/text.h"
#include "common/model/field.h"
#include "protocol/content_codec.h"
#include "protocol/reader.h"

typedef struct decoder {
    pp_reader in;
    pp_arena *arena;
    const void *root;
} decoder;

static void read_record(decoder *from, const pp_record *record, void *item, const void *parent,
                        int32_t index);

static void *allocate(decoder *from, size_t count, size_t size)
{
    void *items = pp_arena_alloc(from->arena, count, size);
    if (!items) pp_read_fail(&from->in, PP_NO_MEMORY, "out of memory");
    return items;
}

static const char *keep_text(decoder *from, const void *text, size_t size)
{
    const char *copy = pp_arena_text(from->arena, text, size);
    if (!copy) pp_read_fail(&from->in, PP_NO_MEMORY, "out of memory");
    return copy ? copy : "";
}

static void read_numbers(decoder *from, const pp_field *field, int32_t *numbers, uint32_t count)
{
    const int64_t max =
        field->catalog ? pp_catalog_count(field->catalog, from->root) - 1 : field->max;
    for (uint32_t n = 0; n < count; n++)
        if (field->nullable && pp_read_nil(&from->in))
            numbers[n] = field->none;
        else
            numbers[n] = (int32_t)pp_read_int(&from->in, field->name, field->min, max);
}

static void read_wides(pp_reader *in, const pp_field *field, int64_t *numbers)
{
    if (field->arity)
        pp_read_array(in, field->name, (uint32_t)field->arity, (uint32_t)field->arity);
    for (int32_t n = 0; n < pp_max(field->arity, 1); n++)
        numbers[n] = pp_read_int(in, field->name, field->min, field->max);
}

static unsigned read_choice(pp_reader *in, const pp_field *field)
{
    const pp_bytes text = pp_read_text(in, field->name, PP_MAX_TEXT);
    for (int32_t n = 0; field->choices[n]; n++)
        if (pp_bytes_equal_text(text, field->choices[n])) return (unsigned)n;
    pp_read_fail(in, PP_WRONG_VERSION, "%s: this release does not know \"%s\"; use a later one",
                 field->name, pp_safe_bytes((const char *)text.data, text.size).text);
    return 0;
}

static void read_points(decoder *from, const pp_field *field, void *item)
{
    const uint32_t count = pp_read_array(&from->in, field->name, 4, 2 * (uint32_t)field->most);
    if (count % 2) pp_read_fail(&from->in, PP_INVALID, "%s: an x has no y", field->name);
    int32_t *numbers = allocate(from, count, sizeof *numbers);
    if (from->in.failed) return;
    read_numbers(from, field, numbers, count);
    pp_field_set_items(field, item, numbers, (int32_t)count / 2);
}

static void read_list(decoder *from, const pp_field *field, void *item)
{
    const int32_t count = (int32_t)pp_read_array(&from->in, field->name, 0, (uint32_t)field->most);
    char *items = allocate(from, (size_t)count, field->record->size);
    if (from->in.failed) return;
    for (int32_t n = 0; n < count && !from->in.failed; n++) {
        read_record(from, field->record, items + (size_t)n * field->record->size, item, n);
        if (from->in.failed) pp_fail_within(from->in.error, "%s[%d]", field->name, (int)n);
    }
    pp_field_set_items(field, item, items, count);
}

static void read_row(decoder *from, const pp_field *field, void *item)
{
    const uint32_t least = (uint32_t)field->arity, most = least ? least : (uint32_t)field->most;
    const uint32_t count = pp_read_array(&from->in, field->name, least, most);
    read_numbers(from, field, pp_member(item, field->offset), count);
    if (field->count_offset) *(int32_t *)pp_member(item, field->count_offset) = (int32_t)count;
}

static void read_field(decoder *from, const pp_field *field, void *item)
{
    pp_reader *in = &from->in;
    void *value = pp_member(item, field->offset);
    switch (field->type) {
    case PP_FIELD_BOOL: *(bool *)value = pp_read_bool(in, field->name); break;
    case PP_FIELD_NUMBER:
    case PP_FIELD_REFERENCE: read_numbers(from, field, value, 1); break;
    case PP_FIELD_WIDE: read_wides(in, field, value); break;
    case PP_FIELD_CHOICE: *(unsigned *)value = read_choice(in, field); break;
    case PP_FIELD_TEXT: {
        const pp_bytes text = pp_read_text(in, field->name, PP_MAX_TEXT);
        *(const char **)value = keep_text(from, text.data, text.size);
        break;
    }
    case PP_FIELD_TUPLE:
    case PP_FIELD_REFERENCES: read_row(from, field, item); break;
    case PP_FIELD_POINTS: read_points(from, field, item); break;
    case PP_FIELD_OBJECT: read_record(from, field->record, value, item, 0); break;
    case PP_FIELD_LIST: read_list(from, field, item); break;
    }
}

/// Passes over a map, noting where each field's value is, since keys come in any order.
static void find_values(pp_reader *in, const pp_record *record, const uint8_t **values)
{
    for (uint32_t left = pp_read_map(in, record->noun, UINT32_MAX); left && !in->failed; left--) {
        const pp_bytes key = pp_read_text(in, "a key", PP_MAX_TEXT);
        for (size_t n = 0; n < record->field_count; n++)
            if (pp_bytes_equal_text(key, record->fields[n].name)) values[n] = in->at;
        pp_read_skip(in, 1);
    }
}

static void take_default(decoder *from, const pp_field *field, void *item, int32_t index)
{
    if (field->required) pp_read_fail(&from->in, PP_INVALID, "%s is missing", field->name);
    if (!field->indexed) return;
    const pp_decimal number = pp_decimal_of(index, 1, 0);
    *(const char **)pp_member(item, field->offset) = keep_text(from, number.text, number.size);
}

static void read_record(decoder *from, const pp_record *record, void *item, const void *parent,
                        int32_t index)
{
    pp_reader *in = &from->in;
    const pp_scope scope = {from->root, parent};
    const uint8_t *values[PP_MAX_FIELDS] = {0};
    find_values(in, record, values);
    const uint8_t *after = in->at;
    record->start(item, scope);
    for (size_t n = 0; n < record->field_count && !in->failed; n++) {
        const pp_field *field = &record->fields[n];
        if (!pp_field_applies(record, field, item)) continue;
        if (values[n]) {
            in->at = values[n];
            read_field(from, field, item);
        } else {
            take_default(from, field, item, index);
        }
        if (!in->failed) pp_field_finish(field, item, scope, values[n] != NULL);
    }
    if (in->failed) return;
    in->at = after;
    in->failed = record->check && !record->check(item, scope, in->error);
}

static bool decode(pp_reader in, pp_arena *arena, const pp_record *record, void *root)
{
    decoder from = {in, arena, root};
    read_record(&from, record, root, NULL, 0);
    return pp_read_end(&from.in);
}

bool pp_map_decode(const uint8_t *bytes, size_t size, pp_arena *arena, pp_map *map, pp_error *error)
{
    return decode(pp_reader_of(bytes, size, error), arena, &pp_map_record, map) ||
           pp_fail_within(error, "the map");
}

bool pp_rules_decode(const uint8_t *bytes, size_t size, pp_arena *arena, pp_rules *rules,
                     pp_error *error)
{
    return decode(pp_reader_of(bytes, size, error), arena, &pp_rules_record, rules) ||
           pp_fail_within(error, "the rules");
}
