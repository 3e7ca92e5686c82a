#include "common/base/decimal.h"
#include "common/content/loader.h"

#include <math.h>
#include <string.h>

static pp_safe_text range_of(const pp_field *field, const char *advice)
{
    const int64_t scale = field->quantity->scale;
    pp_safe_text range;
    snprintf(range.text, sizeof range.text, "%s from %s to %s%s", field->quantity->noun,
             pp_decimal_exact(field->min, scale).text, pp_decimal_exact(field->max, scale).text,
             advice);
    return range;
}

static bool fail_not_number(pp_loader *loader, const pp_trail *at, const json_t *value,
                            const pp_field *field)
{
    const char *text = json_string_value(value);
    const char *advice = !text               ? ""
                         : strchr(text, ',') ? ", with a decimal point and without quotes"
                                             : ", without quotes";
    return pp_loader_mismatch(loader, at, value, range_of(field, advice).text);
}

static bool load_wide(pp_loader *loader, const pp_trail *at, const json_t *value,
                      const pp_field *field, int64_t *number)
{
    if (!json_is_number(value)) return fail_not_number(loader, at, value, field);
    const bool whole = field->quantity->scale == 1;
    const double given = json_number_value(value);
    const double scaled = round(given * (double)field->quantity->scale);
    const bool exact = whole && json_is_integer(value);
    const bool fits = exact || fabs(scaled) < 0x1p63;
    const int64_t stored = exact ? json_integer_value(value) : fits ? (int64_t)scaled : 0;
    if (!fits || stored < field->min || stored > field->max)
        return pp_loader_fault(loader, at, "%.12g is out of range; give %s", given,
                               range_of(field, "").text);
    if (whole && scaled != given)
        return pp_loader_fault(loader, at, "%.12g has a fraction; give %s", given,
                               range_of(field, "").text);
    *number = stored;
    return true;
}

static bool load_number(pp_loader *loader, const pp_trail *at, const json_t *value,
                        const pp_field *field, int32_t *number)
{
    int64_t wide = 0;
    if (!load_wide(loader, at, value, field, &wide)) return false;
    *number = (int32_t)wide;
    return true;
}

static bool is_row(pp_loader *loader, const pp_trail *at, const json_t *value,
                   const pp_field *field)
{
    const size_t most = (size_t)(field->row ? field->row : field->arity);
    const size_t count = json_array_size(value);
    if (!json_is_array(value)) return pp_loader_mismatch(loader, at, value, field->shape);
    if (count > most || count + (size_t)field->optional < most)
        return pp_loader_fault(
            loader, at, "found %zu value%s; give %s%s", count, count == 1 ? "" : "s", field->shape,
            count > most ? ", and write any decimals with a point, not a comma" : "");
    return true;
}

static bool load_wides(pp_loader *loader, const pp_trail *at, const json_t *value,
                       const pp_field *field, int64_t *numbers)
{
    if (!field->arity) return load_wide(loader, at, value, field, numbers);
    if (!is_row(loader, at, value, field)) return false;
    bool ok = true;
    for (size_t n = 0; n < json_array_size(value); n++)
        ok &= load_wide(loader, &(pp_trail){at, NULL, n}, json_array_get(value, n), field,
                        &numbers[n]);
    return ok;
}

static bool load_row(pp_loader *loader, const pp_trail *at, const json_t *value,
                     const pp_field *field, int32_t *numbers)
{
    if (!is_row(loader, at, value, field)) return false;
    bool ok = true;
    for (size_t n = 0; n < json_array_size(value); n++)
        ok &= load_number(loader, &(pp_trail){at, NULL, n}, json_array_get(value, n), field,
                          &numbers[n]);
    return ok;
}

static bool load_rows(pp_loader *loader, const pp_trail *at, const json_t *value,
                      const pp_field *field, int32_t *numbers)
{
    const size_t width = (size_t)(field->row ? field->row : field->arity);
    bool ok = true;
    for (size_t n = 0; n < json_array_size(value) && !pp_loader_gave_up(loader); n++)
        ok &= load_row(loader, &(pp_trail){at, NULL, n}, json_array_get(value, n), field,
                       numbers + n * width);
    return ok;
}

static bool load_tuple(pp_loader *loader, const pp_trail *at, const json_t *value,
                       const pp_field *field, int32_t *numbers)
{
    if (!field->row) return load_row(loader, at, value, field, numbers);
    const int rows = field->arity / field->row;
    if (json_array_size(value) == (size_t)rows) return load_rows(loader, at, value, field, numbers);
    return pp_loader_fault(loader, at, "this has the wrong form; give a list of %d points, each %s",
                           rows, field->shape);
}

bool pp_load_is_list(pp_loader *loader, const pp_trail *at, const json_t *value,
                     const pp_field *field)
{
    if (field->keyed ? !json_is_object(value) : !json_is_array(value))
        return pp_loader_mismatch(loader, at, value,
                                  field->keyed ? "an object, as in {\"name\": {...}}"
                                               : "a list in square brackets");
    const size_t count = field->keyed ? json_object_size(value) : json_array_size(value);
    if (count <= (size_t)field->most) return true;
    pp_error fault;
    pp_fail(&fault, PP_OVER_LIMIT, "%zu entries are over the limit of %d for \"%s\"; use fewer",
            count, (int)field->most, field->name);
    return pp_loader_report(loader, at, fault);
}

static bool load_points(pp_loader *loader, const pp_trail *at, const json_t *value,
                        const pp_field *field, void *item)
{
    if (!pp_load_is_list(loader, at, value, field)) return false;
    const size_t count = json_array_size(value);
    if (count < 2 || json_is_number(json_array_get(value, 0)))
        return pp_loader_fault(loader, at,
                               "this is no line; give two or more points, as in [[0, 0], [4, 0]]");
    int32_t *numbers = PP_ARENA_NEW(loader->arena, int32_t, 2 * count);
    if (!numbers) return pp_loader_out_of_memory(loader);
    pp_field_set_items(field, item, numbers, (int32_t)count);
    return load_rows(loader, at, value, field, numbers);
}

static bool load_choice(pp_loader *loader, const pp_trail *at, const json_t *value,
                        const pp_field *field, unsigned *choice)
{
    const char *text = json_string_value(value);
    const int found = text ? pp_text_choose(field->choices, text) : -1;
    if (found < 0)
        return pp_loader_mismatch(loader, at, value, pp_text_alternatives(field->choices).text);
    *choice = (unsigned)found;
    return true;
}

bool pp_load_text(pp_loader *loader, const pp_trail *at, const char *text, const char **kept)
{
    const size_t size = strlen(text);
    if (size > PP_MAX_TEXT)
        return pp_loader_fault(loader, at, "this is over the limit of %d bytes of text; shorten it",
                               PP_MAX_TEXT);
    const char *copy = pp_arena_text(loader->arena, text, size);
    if (!copy) return pp_loader_out_of_memory(loader);
    *kept = copy;
    return true;
}

static json_t *index_of(pp_loader *loader, const pp_catalog *catalog)
{
    json_t *index = json_object_get(loader->indices, catalog->noun);
    if (index) return index;
    index = json_object();
    for (int32_t n = 0; n < pp_catalog_count(catalog, loader->root); n++)
        json_object_set_new(index, pp_catalog_name(catalog, loader->root, n), json_integer(n));
    return json_object_set_new(loader->indices, catalog->noun, index) == 0 ? index : NULL;
}

/// The only name that differs from this one in case alone, or PP_NONE.
static int32_t find_folded(const pp_loader *loader, const pp_catalog *catalog, const char *name)
{
    int32_t found = PP_NONE, matches = 0;
    for (int32_t n = 0; n < pp_catalog_count(catalog, loader->root); n++)
        if (pp_text_equal_folded(pp_catalog_name(catalog, loader->root, n), name)) {
            found = n;
            matches++;
        }
    return matches == 1 ? found : PP_NONE;
}

static bool fail_unknown_name(pp_loader *loader, const pp_trail *at, const pp_catalog *catalog,
                              const char *name)
{
    pp_suggestion suggestion = {.typed = name};
    for (int32_t n = 0; n < pp_catalog_count(catalog, loader->root); n++)
        pp_suggestion_offer(&suggestion, pp_catalog_name(catalog, loader->root, n));
    if (suggestion.best)
        return pp_loader_fault(loader, at, "there is no %s \"%s\"; did you mean \"%s\"?",
                               catalog->noun, pp_safe(name).text, pp_safe(suggestion.best).text);
    return pp_loader_fault(loader, at, "there is no %s \"%s\"; add it to %s", catalog->noun,
                           pp_safe(name).text, catalog->list);
}

static bool load_reference(pp_loader *loader, const pp_trail *at, const json_t *value,
                           const pp_catalog *catalog, int32_t *reference)
{
    const char *name = json_string_value(value);
    if (!name) return pp_loader_mismatch(loader, at, value, "a name in quotes");
    json_t *index = index_of(loader, catalog);
    const json_t *known = json_object_get(index, name);
    const int32_t found =
        known ? (int32_t)json_integer_value(known) : find_folded(loader, catalog, name);
    if (found == PP_NONE) return fail_unknown_name(loader, at, catalog, name);
    if (!known) json_object_set_new(index, name, json_integer(found));
    *reference = found;
    return true;
}

static bool load_references(pp_loader *loader, const pp_trail *at, const json_t *value,
                            const pp_field *field, void *item)
{
    if (!pp_load_is_list(loader, at, value, field)) return false;
    int32_t *references = pp_member(item, field->offset);
    bool ok = true;
    for (size_t n = 0; n < json_array_size(value); n++)
        ok &= load_reference(loader, &(pp_trail){at, NULL, n}, json_array_get(value, n),
                             field->catalog, &references[n]);
    *(int32_t *)pp_member(item, field->count_offset) = (int32_t)json_array_size(value);
    return ok;
}

static bool load_as_json(pp_loader *loader, const pp_trail *at, const json_t *value,
                         const char **kept)
{
    char *text = json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    if (!text) return pp_loader_out_of_memory(loader);
    const bool ok = strlen(text) <= PP_MAX_VALUE
                        ? pp_load_text(loader, at, text, kept)
                        : pp_loader_fault(loader, at, "this is %zu bytes of JSON; the limit is %d",
                                          strlen(text), PP_MAX_VALUE);
    free(text);
    return ok;
}

bool pp_load_value(pp_loader *loader, const pp_trail *at, const json_t *value,
                   const pp_field *field, void *item)
{
    void *member = pp_member(item, field->offset);
    if (field->nullable && json_is_null(value)) {
        *(int32_t *)member = field->none;
        return true;
    }
    switch (field->type) {
    case PP_FIELD_NUMBER: return load_number(loader, at, value, field, member);
    case PP_FIELD_WIDE: return load_wides(loader, at, value, field, member);
    case PP_FIELD_CHOICE: return load_choice(loader, at, value, field, member);
    case PP_FIELD_TUPLE: return load_tuple(loader, at, value, field, member);
    case PP_FIELD_POINTS: return load_points(loader, at, value, field, item);
    case PP_FIELD_REFERENCE: return load_reference(loader, at, value, field->catalog, member);
    case PP_FIELD_REFERENCES: return load_references(loader, at, value, field, item);
    case PP_FIELD_TEXT:
        if (field->holds_json) return load_as_json(loader, at, value, member);
        if (!json_is_string(value)) return pp_loader_mismatch(loader, at, value, "text in quotes");
        return pp_load_text(loader, at, json_string_value(value), member);
    default:
        *(bool *)member = json_is_true(value);
        return json_is_boolean(value) ||
               pp_loader_mismatch(loader, at, value, "true or false, without quotes");
    }
}
