// Custom properties and classes: gathered from the outermost group to the object, then given
// meaning.
#pragma once

#include "common/model/map.h"
#include "tools/import/tiled/reader.h"

/// The first three are `pp_tile_kind`.
typedef enum pp_tiled_role {
    PP_TILED_FLOOR,
    PP_TILED_BLOCKED,
    PP_TILED_VOID,
    PP_TILED_PLATFORM,
    PP_TILED_WALL,
    PP_TILED_DOOR,
    PP_TILED_SPAWN,
    PP_TILED_PROP,
    PP_TILED_REGION,
    PP_TILED_IGNORE,
    /// Nothing says, so its shape and its properties decide.
    PP_TILED_UNSET,
} pp_tiled_role;

/// The names of the roles. Ends with NULL.
extern const char *const pp_tiled_roles[];

enum { PP_TILED_PROPERTIES = 32, PP_TILED_LISTED = 8 };

/// The properties in force. Borrows from the files.
typedef struct pp_tiled_bag {
    const json_t *values[PP_TILED_PROPERTIES];
    pp_tiled_role role;
    const char *class_name;
} pp_tiled_bag;

/// What properties are read against.
typedef struct pp_tiled_glossary {
    pp_tiled_reader *in;
    /// Its materials and modifiers grow as they are named.
    pp_map *map;
    /// The names of layers and classes to leave out.
    const char *const *skipped;
    int32_t skipped_count;
    /// A project's classes, by name. Owned, like the next two.
    json_t *classes;
    /// From names to indices.
    json_t *materials, *modifiers;
    /// The first few properties that mean nothing here, and one more if there are others.
    const char *unknown[PP_TILED_LISTED + 1];
    int32_t unknown_count;
} pp_tiled_glossary;

/// Calls `visit` with each of a node's own properties, until there is a failure.
typedef void pp_tiled_visitor(pp_tiled_glossary *words, const char *name, const json_t *value,
                              void *context);
void pp_tiled_visit_properties(pp_tiled_glossary *words, const json_t *node,
                               pp_tiled_visitor *visit, void *context);

void pp_tiled_note_unknown(pp_tiled_glossary *words, const char *name);

/// Adds what a layer, a tile or an object says by its name, its class and its properties.
void pp_tiled_gather(pp_tiled_glossary *words, pp_tiled_bag *bag, const json_t *node,
                     bool is_layer);

/// NULL unless it is set.
const json_t *pp_tiled_property(const pp_tiled_bag *bag, const char *name);
