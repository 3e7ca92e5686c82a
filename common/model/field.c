#include "common/model/field.h"

#include "common/base/decimal.h"
#include "common/base/vec.h"

#include <assert.h>
#include <string.h>

const pp_quantity pp_in_wholes = {1, "a whole number"};
const pp_quantity pp_in_fixed = {PP_ONE, "a number"};
const pp_quantity pp_in_degrees = {PP_ONE, "degrees"};
const pp_quantity pp_in_percent = {PP_WHOLE / 100, "a percentage"};
const pp_quantity pp_in_seconds = {PP_MICROSECONDS, "seconds"};

static const char *pointer_at(const void *item, size_t offset)
{
    const char *pointer;
    memcpy(&pointer, pp_member_of(item, offset), sizeof pointer);
    return pointer;
}

const void *pp_field_item(const pp_field *field, const void *item, int32_t n)
{
    const size_t size = field->record ? field->record->size : sizeof(pp_vec2);
    return pointer_at(item, field->offset) + (size_t)n * size;
}

void pp_field_set_items(const pp_field *field, void *item, void *items, int32_t count)
{
    memcpy(pp_member(item, field->offset), &items, sizeof items);
    *(int32_t *)pp_member(item, field->count_offset) = count;
}

bool pp_field_applies(const pp_record *record, const pp_field *field, const void *item)
{
    if (!field->kinds) return true;
    return field->kinds >> *(const unsigned *)pp_member_of(item, record->kind->offset) & 1;
}

void pp_field_finish(const pp_field *field, void *item, pp_scope scope, bool given)
{
    if (field->given_offset) *(bool *)pp_member(item, field->given_offset) = given;
    if (field->then) field->then(item, scope);
}

static size_t member_size(const pp_field *field)
{
    switch (field->type) {
    case PP_FIELD_BOOL: return sizeof(bool);
    case PP_FIELD_WIDE: return (size_t)pp_max(field->arity, 1) * sizeof(int64_t);
    case PP_FIELD_TEXT:
    case PP_FIELD_POINTS:
    case PP_FIELD_LIST: return sizeof(void *);
    case PP_FIELD_TUPLE: return (size_t)field->arity * sizeof(int32_t);
    case PP_FIELD_REFERENCES: return (size_t)field->most * sizeof(int32_t);
    case PP_FIELD_OBJECT: return field->record->size;
    default: return sizeof(int32_t);
    }
}

static bool differs(const pp_field *field, const void *item, const void *usual, int32_t index)
{
    const void *value = pp_member_of(item, field->offset);
    size_t size = member_size(field);
    if (field->type == PP_FIELD_OBJECT) return *pointer_at(value, 0) != '\0';
    if (field->type == PP_FIELD_TEXT) {
        const pp_decimal number = pp_decimal_of(index, 1, 0);
        const char *text = field->indexed ? number.text : pointer_at(usual, field->offset);
        return strcmp(pointer_at(value, 0), text) != 0;
    }
    if (field->count_offset) {
        const int32_t count = pp_field_count(field, item);
        if (count != pp_field_count(field, usual)) return true;
        size = (size_t)count * sizeof(int32_t);
    }
    return memcmp(value, pp_member_of(usual, field->offset), size) != 0;
}

uint64_t pp_record_fields_to_write(const pp_record *record, const void *item, pp_scope scope,
                                   int32_t index, bool defaults)
{
    max_align_t usual[PP_MAX_RECORD_SIZE / sizeof(max_align_t)];
    assert(record->size <= sizeof usual && record->field_count <= PP_MAX_FIELDS);
    record->start(usual, scope);
    uint64_t chosen = 0;
    for (size_t n = 0; n < record->field_count; n++) {
        const pp_field *field = &record->fields[n];
        if (!pp_field_applies(record, field, item)) continue;
        const bool write = field->given_offset
                               ? *(const bool *)pp_member_of(item, field->given_offset)
                               : field->required || defaults || differs(field, item, usual, index);
        chosen |= (uint64_t)write << n;
        memcpy(pp_member(usual, field->offset), pp_member_of(item, field->offset),
               member_size(field));
        if (field->count_offset)
            *(int32_t *)pp_member(usual, field->count_offset) = pp_field_count(field, item);
        pp_field_finish(field, usual, scope, write);
    }
    return chosen;
}

int32_t pp_catalog_count(const pp_catalog *catalog, const void *root)
{
    return *(const int32_t *)pp_member_of(root, catalog->count_offset);
}

const char *pp_catalog_name(const pp_catalog *catalog, const void *root, int32_t n)
{
    return pointer_at(pointer_at(root, catalog->offset), (size_t)n * catalog->item_size);
}
