#include "tools/import/tiled/meaning.h"

#include "common/base/decimal.h"
#include "common/content/loader.h"

#include <string.h>
#include <strings.h>

static const pp_field *field_of(const pp_record *record, const char *name)
{
    for (size_t n = 0; n < record->field_count; n++)
        if (pp_text_equal_folded(record->fields[n].name, name)) return &record->fields[n];
    return NULL;
}

static const pp_record *record_of(const char *list)
{
    const pp_field *field = field_of(&pp_map_record, list);
    return field ? field->record : &pp_map_record;
}

/// XML has only text, and Tiled has no type for a pair. NULL if the value is best left as it is.
static json_t *typed(const pp_field *field, const json_t *value)
{
    const char *text = json_string_value(value);
    char wrapped[80];
    if (field->type == PP_FIELD_TEXT && json_is_integer(value))
        return json_string(pp_decimal_of(json_integer_value(value), 1, 0).text);
    if (!text || strlen(text) > 64) return NULL;
    if (field->type == PP_FIELD_BOOL &&
        (pp_text_equal_folded(text, "true") || pp_text_equal_folded(text, "false")))
        return json_boolean(strlen(text) == 4);
    if (field->type != PP_FIELD_NUMBER && field->type != PP_FIELD_TUPLE) return NULL;
    snprintf(wrapped, sizeof wrapped, field->arity && *text != '[' ? "[%s]" : "%s", text);
    return json_loads(wrapped, JSON_DECODE_ANY, NULL);
}

/// Returns whether there was a value, and it was good.
static bool load(pp_tiled_glossary *words, const pp_field *field, const json_t *value, void *item)
{
    pp_tiled_reader *in = words->in;
    if (!value || !field || in->failed) return false;
    json_t *converted = typed(field, value);
    pp_loader loader = {.source.path = "property", .arena = in->arena, .error = in->error};
    in->failed = !pp_load_value(&loader, &(pp_trail){.key = field->name},
                                converted ? converted : value, field, item);
    json_decref(converted);
    return !in->failed;
}

static bool take(pp_tiled_glossary *words, const pp_tiled_bag *bag, const char *list,
                 const char *name, void *item)
{
    const json_t *value = pp_tiled_property(bag, name);
    return value && load(words, field_of(record_of(list), name), value, item);
}

/// The index of a material or a modifier, which is added if it is new. PP_NONE after a failure.
static int32_t index_of(pp_tiled_glossary *words, bool is_material, const char *name)
{
    pp_map *map = words->map;
    json_t *indices = is_material ? words->materials : words->modifiers;
    int32_t *count = is_material ? &map->material_count : &map->modifier_count;
    if (!name || strlen(name) > PP_MAX_TEXT)
        pp_tiled_fail(words->in, PP_INVALID, "property: give a %s's name as text of up to %d bytes",
                      is_material ? "material" : "modifier", PP_MAX_TEXT);
    if (!name || words->in->failed) return PP_NONE;
    const json_t *known = json_object_get(indices, name);
    if (known) return (int32_t)json_integer_value(known);
    if (*count == PP_MAX_KINDS)
        pp_tiled_fail(words->in, PP_OVER_LIMIT, "over the limit of %d materials or modifiers",
                      PP_MAX_KINDS);
    char *kept = pp_tiled_allocate(words->in, strlen(name) + 1, 1);
    if (!kept) return PP_NONE;
    memcpy(kept, name, strlen(name) + 1);
    json_object_set_new(indices, name, json_integer(*count));
    if (is_material)
        map->materials[*count] = (pp_material){kept, pp_default_wall_traits()};
    else
        map->modifiers[*count] = (pp_modifier){.name = kept, .speed_factor = PP_ONE};
    return (*count)++;
}

static void merge_effect(pp_tiled_glossary *words, const char *modifier, int32_t *kept,
                         int32_t given, int32_t usual)
{
    if (given == usual) return;
    if (*kept != usual && *kept != given)
        pp_tiled_fail(words->in, PP_INVALID,
                      "the modifier \"%s\" has another value elsewhere; give this one another name",
                      pp_safe(modifier).text);
    *kept = given;
}

/// Effects may stand beside the modifier's name. Without a name, they get one from their values.
static void take_modifier(pp_tiled_glossary *words, const pp_tiled_bag *bag,
                          pp_tiled_meaning *meaning)
{
    pp_modifier given = {.speed_factor = PP_ONE};
    bool any = take(words, bag, "modifiers", "speed_factor", &given);
    any |= take(words, bag, "modifiers", "damage_per_second", &given);
    any |= take(words, bag, "modifiers", "defense", &given);
    const json_t *named = pp_tiled_property(bag, "modifier");
    if (!any && !named) return;
    char made_up[128];
    snprintf(made_up, sizeof made_up, "effect-%s-%s-%s",
             pp_decimal_exact(given.speed_factor, PP_ONE).text,
             pp_decimal_exact(given.damage_per_second, PP_ONE).text,
             pp_decimal_exact(given.defense, 100).text);
    meaning->ground.modifier = index_of(words, false, named ? json_string_value(named) : made_up);
    meaning->has_modifier = meaning->ground.modifier != PP_NONE;
    if (!meaning->has_modifier) return;
    pp_modifier *kept = &words->map->modifiers[meaning->ground.modifier];
    merge_effect(words, kept->name, &kept->speed_factor, given.speed_factor, PP_ONE);
    merge_effect(words, kept->name, &kept->damage_per_second, given.damage_per_second, 0);
    merge_effect(words, kept->name, &kept->defense, given.defense, 0);
}

static void check_heights(pp_tiled_glossary *words, const pp_wall_traits *traits)
{
    pp_error fault;
    const pp_material material = {"", *traits};
    if (!record_of("materials")->check(&material, (pp_scope){0}, &fault))
        pp_tiled_fail(words->in, fault.code, "property: %s", fault.message);
}

static void take_wall(pp_tiled_glossary *words, const pp_tiled_bag *bag, pp_tiled_meaning *meaning)
{
    pp_wall *wall = &meaning->wall;
    const json_t *named = pp_tiled_property(bag, "material");
    if (named)
        wall->material = index_of(words, true, json_string_value(named));
    else if (bag->class_name && json_object_get(words->materials, bag->class_name))
        wall->material = index_of(words, true, bag->class_name);
    meaning->has_traits = wall->material != PP_NONE || bag->role == PP_TILED_DOOR;
    if (wall->material != PP_NONE) wall->traits = words->map->materials[wall->material].traits;
    wall->traits.door |= bag->role == PP_TILED_DOOR;
    const pp_record *record = record_of("walls");
    for (const pp_field *field = record->fields; field < record->fields + record->field_count;
         field++)
        if (!field->catalog && load(words, field, pp_tiled_property(bag, field->name), wall))
            meaning->has_traits = true;
    check_heights(words, &wall->traits);
}

bool pp_tiled_interpret(pp_tiled_glossary *words, const pp_tiled_bag *bag,
                        pp_tiled_meaning *meaning)
{
    *meaning = (pp_tiled_meaning){
        .bag = *bag,
        .role = bag->role == PP_TILED_DOOR ? PP_TILED_WALL : bag->role,
        .ground = {.height = words->map->ground, .cost = PP_ONE, .modifier = PP_NONE},
        .wall = {.id = "", .material = PP_NONE, .traits = pp_default_wall_traits()},
        .spawn.team = PP_NONE,
    };
    if (bag->role == PP_TILED_IGNORE) return !words->in->failed;
    meaning->has_height = take(words, bag, "tiles", "height", &meaning->ground);
    meaning->has_slope = take(words, bag, "tiles", "slope", &meaning->ground);
    meaning->has_cost = take(words, bag, "tiles", "cost", &meaning->ground);
    take_modifier(words, bag, meaning);
    take_wall(words, bag, meaning);
    if (take(words, bag, "spawns", "team", &meaning->spawn) && bag->role == PP_TILED_UNSET)
        meaning->role = PP_TILED_SPAWN;
    meaning->spawn.place.has_z = take(words, bag, "spawns", "z", &meaning->spawn);
    pp_prop prop = {.type = ""};
    if (bag->role == PP_TILED_PROP) take(words, bag, "props", "type", &prop);
    meaning->prop_type = prop.type;
    return !words->in->failed;
}

/// For a name such as "materials.stone.surface". False if it is of no such form.
static bool define(pp_tiled_glossary *words, const char *list, const char *name,
                   const json_t *value)
{
    const size_t prefix = strlen(list) + 1;
    const char *dot = strrchr(name, '.');
    if (strncasecmp(name, list, prefix - 1) != 0 || name[prefix - 1] != '.' || dot <= name + prefix)
        return false;
    const pp_field *field = field_of(record_of(list), dot + 1);
    if (!field || field->type == PP_FIELD_TEXT) return false;
    const bool is_material = strcmp(list, "materials") == 0;
    const int32_t n =
        index_of(words, is_material,
                 pp_arena_text(words->in->arena, name + prefix, (size_t)(dot - name) - prefix));
    if (n == PP_NONE) return true;
    load(words, field, value,
         is_material ? (void *)&words->map->materials[n] : &words->map->modifiers[n]);
    if (is_material) check_heights(words, &words->map->materials[n].traits);
    if (words->in->failed) pp_fail_within(words->in->error, "%s", pp_safe(name).text);
    return true;
}

static void take_map_property(pp_tiled_glossary *words, const char *name, const json_t *value,
                              void *context)
{
    if (pp_text_equal_folded(name, "ground") || pp_text_equal_folded(name, "name")) {
        load(words, field_of(&pp_map_record, name), value, words->map);
    } else if (pp_text_equal_folded(name, "terrain")) {
        words->map->terrain = index_of(words, true, json_string_value(value));
    } else if (pp_text_equal_folded(name, "empty")) {
        const pp_field *kind = field_of(record_of("tiles"), "kind");
        load(words, &(pp_field){"empty", PP_FIELD_CHOICE, .choices = kind ? kind->choices : NULL},
             value, context);
    } else if (!define(words, "materials", name, value) &&
               !define(words, "modifiers", name, value)) {
        pp_tiled_note_unknown(words, name);
    }
}

bool pp_tiled_interpret_map(pp_tiled_glossary *words, const json_t *root, pp_tile_kind *empty)
{
    pp_map *map = words->map;
    map->materials = pp_tiled_allocate(words->in, PP_MAX_KINDS, sizeof *map->materials);
    map->modifiers = pp_tiled_allocate(words->in, PP_MAX_KINDS, sizeof *map->modifiers);
    *empty = PP_TILE_FLOOR;
    pp_tiled_visit_properties(words, json_object_get(words->classes, pp_tiled_text(root, "class")),
                              take_map_property, empty);
    pp_tiled_visit_properties(words, root, take_map_property, empty);
    return !words->in->failed;
}
