// Describes a struct field by field. One such table drives the JSON loader and writer, the JSON
// Schema and the wire codec, so they agree on names, ranges and defaults.
//
// Fields are handled in table order, so a default or a reference may depend on an earlier field.
#pragma once

#include "common/base/error.h"
#include "common/base/fixed.h"

#include <stddef.h>

enum { PP_MAX_FIELDS = 40, PP_MAX_RECORD_SIZE = 1024, PP_MAX_TEXT = 1024 };

/// Each names the type of its member.
typedef enum pp_field_type {
    /// bool.
    PP_FIELD_BOOL,
    /// int32_t.
    PP_FIELD_NUMBER,
    /// int64_t or, with an `arity`, that many in a row.
    PP_FIELD_WIDE,
    /// An enum: the index in `choices`.
    PP_FIELD_CHOICE,
    /// const char *, of up to PP_MAX_TEXT bytes.
    PP_FIELD_TEXT,
    /// `arity` int32_t in a row.
    PP_FIELD_TUPLE,
    /// pp_vec2 *, with a count of at least two.
    PP_FIELD_POINTS,
    /// int32_t: an index in `catalog`.
    PP_FIELD_REFERENCE,
    /// int32_t[most], with a count.
    PP_FIELD_REFERENCES,
    /// A `record`. Without a `given_offset` it starts with a text, and is absent when that is
    /// empty.
    PP_FIELD_OBJECT,
    /// A pointer to up to `most` of `record`, with a count.
    PP_FIELD_LIST,
} pp_field_type;

/// What a number measures.
typedef struct pp_quantity {
    /// Stored units to one of a file's.
    int64_t scale;
    /// Completes "give ... from 0 to 100".
    const char *noun;
} pp_quantity;

extern const pp_quantity pp_in_wholes, pp_in_fixed, pp_in_degrees, pp_in_percent, pp_in_seconds;

/// A list in the outermost record whose items start with their name.
typedef struct pp_catalog {
    const char *noun, *list;
    size_t offset, count_offset, item_size;
} pp_catalog;

/// What an item lies within.
typedef struct pp_scope {
    const void *root, *parent;
} pp_scope;

typedef struct pp_field {
    const char *name;
    pp_field_type type;
    size_t offset;
    const char *help;
    bool required;
    /// If not zero, the bits of the kinds of record that have it. See `pp_record.kind`.
    unsigned kinds;
    /// If not zero, where a bool says whether it was given.
    size_t given_offset;
    /// Runs once the field has its value, given or not, to set the defaults of later fields.
    void (*then)(void *item, pp_scope scope);
    /// The default in words, where it depends on something else.
    const char *derived;

    const pp_quantity *quantity;
    /// In stored units.
    int64_t min, max;
    /// Null stands for the value `none`.
    bool nullable;
    int32_t none;
    /// A file may leave out the last `optional` numbers, and writes them in rows if `row` is set.
    int32_t arity, optional, row;
    /// The form of a tuple, such as "[x, y]".
    const char *shape;
    /// Ends with NULL.
    const char *const *choices;
    /// A text that no two items of a list share, and one that defaults to its item's index.
    bool unique, indexed;
    /// A text that a file gives as any value, and that holds that value as JSON.
    bool holds_json;

    const pp_catalog *catalog;
    const struct pp_record *record;
    size_t count_offset;
    int32_t most;
    /// A file gives the list as an object, keyed by the items' first field.
    bool keyed;
} pp_field;

typedef struct pp_record {
    /// Such as "a wall".
    const char *noun;
    size_t size;
    const pp_field *fields;
    size_t field_count;
    /// The choice that decides which other fields there are, or NULL.
    const pp_field *kind;
    /// Sets the defaults.
    void (*start)(void *item, pp_scope scope);
    /// If set, checks what ranges cannot. Its message starts with the name of a field.
    bool (*check)(const void *item, pp_scope scope, pp_error *error);
} pp_record;

extern const pp_record pp_map_record, pp_rules_record;

#define PP_FIELD(key, kind, owner, member, text) \
    .name = (key), .type = PP_FIELD_##kind, .offset = offsetof(owner, member), .help = (text)
#define PP_RECORD(name, owner, table) \
    .noun = (name), .size = sizeof(owner), .fields = (table), .field_count = PP_COUNT_OF(table)
#define PP_LIST_OF(item, owner, count, limit) \
    .record = &(item), .count_offset = offsetof(owner, count), .most = (limit)
#define PP_CATALOG(name, key, owner, member, count, item) \
    { \
        (name), (key), offsetof(owner, member), offsetof(owner, count), sizeof(item) \
    }

#define PP_RANGE(unit, low, high) .quantity = &pp_in_##unit, .min = (low), .max = (high)
#define PP_LONGEST ((int64_t)PP_MAX_LENGTH * PP_ONE)
#define PP_LENGTH_FROM(low) PP_RANGE(fixed, low, PP_LONGEST)
#define PP_COORDINATE PP_LENGTH_FROM(-PP_LONGEST)
#define PP_PERCENTAGE PP_RANGE(percent, 0, PP_WHOLE)
#define PP_DEGREES_TO(high) PP_RANGE(degrees, 0, (int64_t)(high)*PP_ONE)
#define PP_SECONDS_TO(high) PP_RANGE(seconds, 0, (int64_t)(high)*PP_MICROSECONDS)
#define PP_PAIR(form) .arity = 2, .shape = (form)
#define PP_OR_NULL(value) .nullable = true, .none = (value)

/// The rows of a member `place`.
#define PP_PLACE_FIELDS(owner) \
    {PP_FIELD("at", TUPLE, owner, place.at, "Where the body's axis is."), PP_PAIR("[x, y]"), \
     PP_COORDINATE, .required = true}, \
    { \
        PP_FIELD("z", NUMBER, owner, place.z, "The height of its feet."), PP_COORDINATE, \
            .given_offset = offsetof(owner, place.has_z), .derived = "on the lowest storey" \
    }

static inline void *pp_member(void *item, size_t offset)
{
    return (char *)item + offset;
}

static inline const void *pp_member_of(const void *item, size_t offset)
{
    return (const char *)item + offset;
}

static inline int32_t pp_field_count(const pp_field *field, const void *item)
{
    return *(const int32_t *)pp_member_of(item, field->count_offset);
}

/// The nth item of a list.
const void *pp_field_item(const pp_field *field, const void *item, int32_t n);

/// Sets a list or points.
void pp_field_set_items(const pp_field *field, void *item, void *items, int32_t count);

/// Whether an item of its kind has the field.
bool pp_field_applies(const pp_record *record, const pp_field *field, const void *item);

/// Does what follows a field's being read, or found absent.
void pp_field_finish(const pp_field *field, void *item, pp_scope scope, bool given);

/// The fields, as bits by position, that a reader needs in order to rebuild `item`; with
/// `defaults`, also the plain values that it could work out. `index` is the item's in its list.
uint64_t pp_record_fields_to_write(const pp_record *record, const void *item, pp_scope scope,
                                   int32_t index, bool defaults);

int32_t pp_catalog_count(const pp_catalog *catalog, const void *root);
const char *pp_catalog_name(const pp_catalog *catalog, const void *root, int32_t n);
