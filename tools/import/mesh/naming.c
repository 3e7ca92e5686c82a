#include "tools/import/mesh/naming.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define PATTERNS(...) \
    { \
        (const char *[]){__VA_ARGS__}, PP_COUNT_OF(((const char *[]){__VA_ARGS__})) \
    }

/// "Floor_Decorated" is no decor, and "Underground_Ceiling" is no ground.
static const pp_text_list default_patterns[PP_ROLE_UNSORTED] = {
    [PP_ROLE_IGNORED] =
        PATTERNS("*ignore*", "*nocol*", "*decor", "*decor[!a]*", "*decorati*", "*trigger*", "sky",
                 "sky[._]*", "skybox*", "skydome*", "*_lod[1-9]*"),
    [PP_ROLE_SPAWN] = PATTERNS("*spawn*", "*playerstart*", "*player?start*"),
    [PP_ROLE_GROUND] =
        PATTERNS("ground*", "*[!a-z]ground*", "*floor*", "*terrain*", "*stair*", "*ramp*"),
    [PP_ROLE_WALL] = PATTERNS("*wall*", "*fence*", "*railing*"),
};

static pp_mesh_role role_by_name(const char *name, const pp_text_list *patterns)
{
    for (int role = 0; role < PP_ROLE_UNSORTED; role++)
        for (int32_t n = 0; n < patterns[role].count; n++)
            if (fnmatch(patterns[role].items[n], name, FNM_CASEFOLD) == 0)
                return (pp_mesh_role)role;
    return PP_ROLE_UNSORTED;
}

/// The nearest name that has a role decides, but everything inside an ignored node is ignored.
static pp_mesh_role role_by_lineage(const pp_lineage *lineage, const pp_text_list *given)
{
    pp_mesh_role by_given = PP_ROLE_UNSORTED, by_default = PP_ROLE_UNSORTED;
    for (; lineage; lineage = lineage->parent) {
        const pp_mesh_role own = role_by_name(lineage->name, given);
        const pp_mesh_role usual = role_by_name(lineage->name, default_patterns);
        if (by_given == PP_ROLE_UNSORTED || own == PP_ROLE_IGNORED) by_given = own;
        if (by_default == PP_ROLE_UNSORTED || usual == PP_ROLE_IGNORED) by_default = usual;
    }
    return by_given == PP_ROLE_UNSORTED ? by_default : by_given;
}

static int32_t team_of(const pp_lineage *lineage)
{
    for (; lineage; lineage = lineage->parent) {
        const char *word = strcasestr(lineage->name, "team");
        const char *digits = word ? word + 4 + strspn(word + 4, "_- ") : "";
        if (isdigit((unsigned char)*digits) && strtol(digits, NULL, 10) < PP_MAX_TEAMS)
            return (int32_t)strtol(digits, NULL, 10);
    }
    return PP_NONE;
}

/// The length of `word` if it stands in `text` with no letter on either side, or 0.
static size_t match_word(const char *text, const char *word)
{
    const size_t size = strlen(word);
    for (const char *at = text; size && (at = strcasestr(at, word)); at++)
        if ((at == text || !isalpha((unsigned char)at[-1])) && !isalpha((unsigned char)at[size]))
            return size;
    return 0;
}

/// The longest match among `count` records, each of which starts with its name.
static int32_t find_named(const char *text, const void *records, int32_t count, size_t record_size)
{
    int32_t best = PP_NONE;
    size_t longest = 0;
    for (int32_t n = 0; n < count; n++) {
        const char *const *name = (const void *)((const char *)records + n * record_size);
        const size_t size = match_word(text, *name);
        if (size > longest) best = n;
        if (size > longest) longest = size;
    }
    return best;
}

static void apply_name(pp_object *object, const char *name, const pp_map *map)
{
    if (object->material == PP_NONE)
        object->material =
            find_named(name, map->materials, map->material_count, sizeof(pp_material));
    if (object->modifier == PP_NONE)
        object->modifier =
            find_named(name, map->modifiers, map->modifier_count, sizeof(pp_modifier));
}

/// Whether terrain could stand in for it, apart from how shots bounce.
static bool is_like_terrain(const pp_wall_traits *traits)
{
    return !traits->see_through && !traits->shoot_through && !traits->walk_through &&
           !traits->door && traits->strength == PP_UNBREAKABLE &&
           traits->cover == pp_default_wall_traits().cover;
}

pp_object pp_object_named(const pp_lineage *lineage, const char *material,
                          const pp_mesh_options *options, const pp_map *map)
{
    pp_object object = {.role = role_by_lineage(lineage, options->patterns),
                        .material = PP_NONE,
                        .modifier = PP_NONE,
                        .team = team_of(lineage)};
    snprintf(object.name, sizeof object.name, "%s", lineage->name);
    apply_name(&object, lineage->name, map);
    apply_name(&object, material, map);
    if (object.role == PP_ROLE_UNSORTED && object.material != PP_NONE &&
        !is_like_terrain(&map->materials[object.material].traits))
        object.role = PP_ROLE_WALL;
    return object;
}
