#include "tools/import/tiled/properties.h"

#include "common/base/text.h"

#include <string.h>
#include <strings.h>

const char *const pp_tiled_roles[] = {"floor", "blocked", "void",   "platform", "wall", "door",
                                      "spawn", "prop",    "region", "ignore",   NULL};

static const char *const names[] = {
    "height",  "slope",   "cost",       "modifier",    "speed_factor",  "damage_per_second",
    "defense", "id",      "material",   "closed",      "bottom",        "top",
    "surface", "scatter", "speed_loss", "see_through", "shoot_through", "walk_through",
    "filled",  "cover",   "strength",   "door",        "open",          "team",
    "z",       "type",    NULL};

_Static_assert(PP_COUNT_OF(names) <= PP_TILED_PROPERTIES, "a bag has room for each");

const json_t *pp_tiled_property(const pp_tiled_bag *bag, const char *name)
{
    for (size_t n = 0; names[n]; n++)
        if (bag->values[n] && strcmp(names[n], name) == 0) return bag->values[n];
    return NULL;
}

void pp_tiled_visit_properties(pp_tiled_glossary *words, const json_t *node,
                               pp_tiled_visitor *visit, void *context)
{
    json_t *list = json_object_get(node, "properties"), *value;
    if (!list) list = json_object_get(node, "members");
    const char *name;
    json_object_foreach(list, name, value)
    {
        if (pp_tiled_spend(words->in, 8)) visit(words, name, value, context);
    }
    for (size_t n = 0; n < json_array_size(list) && pp_tiled_spend(words->in, 8); n++) {
        const json_t *property = json_array_get(list, n);
        value = pp_tiled_has_text(property, "type", "class") ? NULL
                                                             : json_object_get(property, "value");
        if (value)
            visit(words, pp_tiled_text(property, "name"), value, context);
        else
            pp_tiled_note_unknown(words, pp_tiled_text(property, "name"));
    }
}

void pp_tiled_note_unknown(pp_tiled_glossary *words, const char *name)
{
    for (int32_t n = 0; n < words->unknown_count; n++)
        if (strcmp(words->unknown[n], name) == 0) return;
    if (words->unknown_count <= PP_TILED_LISTED) words->unknown[words->unknown_count++] = name;
}

static void take_property(pp_tiled_glossary *words, const char *name, const json_t *value,
                          void *context)
{
    pp_tiled_bag *bag = context;
    const char *text = json_string_value(value);
    const int known = pp_text_choose(names, name);
    // Every member of a class has a value, so empty text is how one says nothing.
    if (text && !*text) return;
    if (known >= 0) {
        bag->values[known] = value;
    } else if (!pp_text_equal_folded(name, "kind")) {
        pp_tiled_note_unknown(words, name);
    } else if (text && pp_text_choose(pp_tiled_roles, text) >= 0) {
        bag->role = (pp_tiled_role)pp_text_choose(pp_tiled_roles, text);
    } else {
        pp_tiled_fail(words->in, PP_INVALID, "property: kind: found \"%s\"; give %s",
                      pp_safe(text ? text : "no text").text,
                      pp_text_alternatives(pp_tiled_roles).text);
    }
}

/// "Walls" and "spawn 2" say their word, and "wallpaper" and "wall lamps" do not.
static bool says(const char *name, const char *word)
{
    if (strncasecmp(name, word, strlen(word)) != 0) return false;
    name += strlen(word);
    name += *name == 's' || *name == 'S';
    return name[strspn(name, " _-#.0123456789")] == '\0';
}

static void take_word(pp_tiled_glossary *words, pp_tiled_bag *bag, const char *name, bool is_class)
{
    // People call scenery "floor", "platforms" and "props", so those count only as a class.
    const unsigned by_name = 1U << PP_TILED_BLOCKED | 1U << PP_TILED_WALL | 1U << PP_TILED_DOOR |
                             1U << PP_TILED_SPAWN | 1U << PP_TILED_REGION | 1U << PP_TILED_IGNORE;
    if (!*name) return;
    for (unsigned role = 0; pp_tiled_roles[role]; role++)
        if ((is_class || by_name >> role & 1) && says(name, pp_tiled_roles[role])) bag->role = role;
    if (says(name, "collision")) bag->role = PP_TILED_WALL;
    for (int32_t n = 0; n < words->skipped_count; n++)
        if (pp_text_equal_folded(name, words->skipped[n])) bag->role = PP_TILED_IGNORE;
}

void pp_tiled_gather(pp_tiled_glossary *words, pp_tiled_bag *bag, const json_t *node, bool is_layer)
{
    const char *class_name = pp_tiled_text(node, "class");
    if (!*class_name && !is_layer) class_name = pp_tiled_text(node, "type");
    if (bag->role != PP_TILED_IGNORE) take_word(words, bag, pp_tiled_text(node, "name"), false);
    if (bag->role != PP_TILED_IGNORE) take_word(words, bag, class_name, true);
    if (bag->role == PP_TILED_IGNORE) return;
    if (*class_name) bag->class_name = class_name;
    pp_tiled_visit_properties(words, json_object_get(words->classes, class_name), take_property,
                              bag);
    pp_tiled_visit_properties(words, node, take_property, bag);
}
