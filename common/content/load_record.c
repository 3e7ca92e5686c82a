#include "common/base/decimal.h"
#include "common/content/loader.h"

#include <string.h>

/// One JSON object on its way into one record.
typedef struct entry {
    const pp_trail *at;
    json_t *object;
    const pp_record *record;
    void *item;
    const void *parent;
    /// Its key in a keyed list, which stands for the record's first field.
    const char *name;
    const char *const *other_keys;
} entry;

static bool load_entry(pp_loader *loader, const entry *from);

static bool check_unique(pp_loader *loader, const entry *from, json_t *seen)
{
    const pp_field *field = &from->record->fields[0];
    const char *name = *(const char **)from->item;
    const json_t *earlier = json_object_get(seen, name);
    if (earlier)
        return pp_loader_fault(loader, &(pp_trail){from->at, field->name, 0},
                               "\"%s\" is also the %s of entry %lld; give each its own",
                               pp_safe(name).text, field->name,
                               (long long)json_integer_value(earlier));
    return json_object_set_new(seen, name, json_integer((json_int_t)from->at->index)) == 0 ||
           pp_loader_out_of_memory(loader);
}

static bool load_list(pp_loader *loader, const pp_trail *at, json_t *value, const pp_field *field,
                      void *owner)
{
    if (!pp_load_is_list(loader, at, value, field)) return false;
    const pp_record *record = field->record;
    const size_t count = field->keyed ? json_object_size(value) : json_array_size(value);
    char *items = pp_arena_alloc(loader->arena, count, record->size);
    if (!items) return pp_loader_out_of_memory(loader);
    json_t *seen = json_object();
    void *member = json_object_iter(value);
    bool ok = true;
    size_t n = 0;
    for (; n < count && !pp_loader_gave_up(loader); n++) {
        const pp_trail place = {at, member ? json_object_iter_key(member) : NULL, n};
        json_t *object = member ? json_object_iter_value(member) : json_array_get(value, n);
        const entry from = {&place, object,    record, items + n * record->size,
                            owner,  place.key, NULL};
        ok &= load_entry(loader, &from) &&
              (!record->fields[0].unique || check_unique(loader, &from, seen));
        member = json_object_iter_next(value, member);
    }
    json_decref(seen);
    pp_field_set_items(field, owner, items, (int32_t)n);
    return ok;
}

static bool take_default(pp_loader *loader, const entry *from, const pp_field *field)
{
    if (field->indexed)
        return pp_load_text(loader, from->at, pp_decimal_of((int64_t)from->at->index, 1, 0).text,
                            pp_member(from->item, field->offset));
    if (!field->required) return true;
    const char *const shape[] = {field->shape, NULL};
    const pp_alternatives forms = pp_text_alternatives(field->choices ? field->choices : shape);
    return pp_loader_fault(loader, from->at, "\"%s\" is missing; add it%s%s", field->name,
                           *forms.text ? ", as " : "", forms.text);
}

static bool load_field(pp_loader *loader, const entry *from, const pp_field *field, json_t *value)
{
    const pp_trail at = {from->at, field->name, 0};
    void *member = pp_member(from->item, field->offset);
    if (from->name && field == from->record->fields)
        return pp_load_text(loader, from->at, from->name, member);
    if (!value) return take_default(loader, from, field);
    if (field->type == PP_FIELD_LIST) return load_list(loader, &at, value, field, from->item);
    if (field->type != PP_FIELD_OBJECT) return pp_load_value(loader, &at, value, field, from->item);
    return load_entry(loader, &(entry){&at, value, field->record, member, from->item, NULL, NULL});
}

static bool has_key(const entry *from, const char *key, bool any_kind)
{
    for (size_t n = from->name ? 1 : 0; n < from->record->field_count; n++) {
        const pp_field *field = &from->record->fields[n];
        if (strcmp(field->name, key) == 0 &&
            (any_kind || pp_field_applies(from->record, field, from->item)))
            return true;
    }
    for (const char *const *other = from->other_keys; other && *other; other++)
        if (strcmp(*other, key) == 0) return true;
    return false;
}

static bool fail_unknown_key(pp_loader *loader, const entry *from, const char *key)
{
    const pp_record *record = from->record;
    pp_suggestion suggestion = {.typed = key};
    const char *names[PP_MAX_FIELDS + 1] = {0};
    size_t count = 0;
    for (size_t n = from->name ? 1 : 0; n < record->field_count; n++)
        if (pp_field_applies(record, &record->fields[n], from->item))
            names[count++] = record->fields[n].name;
    for (size_t n = 0; n < count; n++) pp_suggestion_offer(&suggestion, names[n]);
    for (const char *const *other = from->other_keys; other && *other; other++)
        pp_suggestion_offer(&suggestion, *other);
    if (suggestion.best)
        return pp_loader_fault(loader, from->at, "unknown field \"%s\"; did you mean \"%s\"?",
                               pp_safe(key).text, suggestion.best);
    return pp_loader_fault(loader, from->at, "unknown field \"%s\"; remove it, or use %s",
                           pp_safe(key).text, pp_text_alternatives(names).text);
}

static bool fail_other_kind(pp_loader *loader, const entry *from, const char *key)
{
    const pp_field *kind = from->record->kind;
    const unsigned chosen = *(const unsigned *)pp_member_of(from->item, kind->offset);
    return pp_loader_fault(loader, from->at,
                           "the %s \"%s\" has no field \"%s\"; remove it or change the %s",
                           kind->name, kind->choices[chosen], key, kind->name);
}

static bool check_keys(pp_loader *loader, const entry *from)
{
    const pp_field *kind = from->record->kind;
    const char *chosen = kind ? json_string_value(json_object_get(from->object, kind->name)) : NULL;
    const int index = chosen ? pp_text_choose(kind->choices, chosen) : -1;
    if (index >= 0) *(unsigned *)pp_member(from->item, kind->offset) = (unsigned)index;
    bool ok = true;
    for (void *member = json_object_iter(from->object); member && !pp_loader_gave_up(loader);
         member = json_object_iter_next(from->object, member)) {
        const char *key = json_object_iter_key(member);
        if (!has_key(from, key, true))
            ok = fail_unknown_key(loader, from, key);
        else if (index >= 0 && !has_key(from, key, false))
            ok = fail_other_kind(loader, from, key);
    }
    return ok;
}

static bool load_entry(pp_loader *loader, const entry *from)
{
    const pp_record *record = from->record;
    const pp_scope scope = {loader->root, from->parent};
    record->start(from->item, scope);
    if (!json_is_object(from->object))
        return pp_loader_mismatch(loader, from->at, from->object, "an object in curly brackets");
    bool ok = check_keys(loader, from);
    for (size_t n = 0; n < record->field_count; n++) {
        const pp_field *field = &record->fields[n];
        if (!pp_field_applies(record, field, from->item)) continue;
        json_t *value = json_object_get(from->object, field->name);
        ok &= load_field(loader, from, field, value);
        pp_field_finish(field, from->item, scope, value != NULL);
    }
    pp_error fault;
    if (!ok || pp_loader_gave_up(loader)) return false;
    if (!record->check || record->check(from->item, scope, &fault)) return true;
    return pp_loader_report_field(loader, from->at, fault);
}

bool pp_load_root(pp_loader *loader, const pp_trail *at, json_t *object, const pp_record *record,
                  void *root, const char *const *other_keys)
{
    loader->root = root;
    loader->indices = json_object();
    const bool ok = load_entry(loader, &(entry){at, object, record, root, NULL, NULL, other_keys});
    json_decref(loader->indices);
    loader->indices = NULL;
    return ok || (loader->fault_count == 0 && pp_loader_out_of_memory(loader));
}
