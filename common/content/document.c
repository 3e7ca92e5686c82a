// Whole files: their version, what kind each is, and the files that a scenario names.
#include "common/content/json_text.h"
#include "common/content/loader.h"

#include <stdlib.h>
#include <string.h>

static const char *const header_keys[] = {"parapet", "$schema", NULL};
static const char *const scenario_keys[] = {"parapet", "$schema", "map", "rules", NULL};

static bool has(const json_t *object, const char *key)
{
    return json_object_get(object, key) != NULL;
}

/// What an object seems to be, or NULL.
static const pp_record *guess_kind(const json_t *object)
{
    if (has(object, "size")) return &pp_map_record;
    if (has(object, "map") || json_is_array(json_object_get(object, "script")))
        return &pp_scenario_record;
    if (has(object, "weapons") || has(object, "tick_rate")) return &pp_rules_record;
    return json_is_object(json_object_get(object, "units")) ? &pp_rules_record : NULL;
}

static bool check_version(pp_loader *loader, const pp_trail *at, const json_t *object)
{
    const json_t *version = json_object_get(object, "parapet");
    const pp_trail place = {at, "parapet", 0};
    const double number = json_number_value(version);
    if (number == PP_FORMAT_VERSION || (!version && at)) return true;
    if (!version && (has(object, "resolution") || has(object, "layers")))
        return pp_loader_fault(
            loader, at, "this is another tool's map; convert it with \"parapet map import\"");
    if (!version)
        return pp_loader_fault(loader, at, "the format version is missing; add \"parapet\": %d",
                               PP_FORMAT_VERSION);
    if (!json_is_number(version))
        return pp_loader_mismatch(loader, &place, version, "the number 1");
    pp_error fault;
    pp_fail(&fault, PP_WRONG_VERSION, "the format version is %g, and this program reads %d; %s",
            number, PP_FORMAT_VERSION,
            number > PP_FORMAT_VERSION ? "upgrade Parapet" : "correct the number");
    return pp_loader_report(loader, &place, fault);
}

static bool check_header(pp_loader *loader, const pp_trail *at, const json_t *object,
                         const pp_record *record)
{
    if (!json_is_object(object))
        return pp_loader_mismatch(loader, at, object, "an object, as in {\"parapet\": 1, ...}");
    if (!check_version(loader, at, object)) return false;
    const json_t *schema = json_object_get(object, "$schema");
    if (schema && !json_is_string(schema))
        return pp_loader_mismatch(loader, &(pp_trail){at, "$schema", 0}, schema, "a path or a URL");
    const pp_record *seems = guess_kind(object);
    if (!seems || seems == record) return true;
    for (size_t n = 0; n < record->field_count; n++)
        if (record->fields[n].required && has(object, record->fields[n].name)) return true;
    return pp_loader_fault(loader, at, "this looks like %s; give %s here", seems->noun,
                           record->noun);
}

static json_t *parse_source(pp_loader *loader)
{
    const pp_source *source = &loader->source;
    pp_text_buffer file = {0};
    pp_error fault;
    json_t *root = NULL;
    if (source->bytes)
        root = pp_json_parse(source->bytes, source->size, &fault);
    else if (pp_file_read(source->path, &file, &fault))
        root = pp_json_parse(file.bytes, file.size, &fault);
    free(file.bytes);
    if (!root) pp_loader_report(loader, NULL, fault);
    return root;
}

static bool find_script(pp_loader *loader, pp_rules *rules)
{
    if (!rules->script[0]) return true;
    rules->script_path = pp_path_beside(loader->arena, loader->source.path, rules->script);
    return rules->script_path || pp_loader_out_of_memory(loader);
}

static bool load_object(pp_loader *loader, const pp_trail *at, json_t *object,
                        const pp_record *record, void *item)
{
    return check_header(loader, at, object, record) &&
           pp_load_root(loader, at, object, record, item, header_keys) &&
           (record != &pp_rules_record || find_script(loader, item));
}

static bool load_file(pp_loader *loader, const pp_record *record, void *item)
{
    json_t *root = parse_source(loader);
    const bool ok = root && load_object(loader, NULL, root, record, item);
    json_decref(root);
    return ok;
}

bool pp_map_load(pp_source source, pp_arena *arena, pp_map *map, pp_error *error)
{
    pp_loader loader = {.source = source, .arena = arena, .error = error};
    return load_file(&loader, &pp_map_record, map);
}

bool pp_rules_load(pp_source source, pp_arena *arena, pp_rules *rules, pp_error *error)
{
    pp_loader loader = {.source = source, .arena = arena, .error = error};
    return load_file(&loader, &pp_rules_record, rules);
}

const char *pp_path_beside(pp_arena *arena, const char *base, const char *relative)
{
    const char *slash = strrchr(base, '/');
    const size_t folder = slash && relative[0] != '/' ? (size_t)(slash - base) + 1 : 0;
    const size_t size = folder + strlen(relative) + 1;
    char *path = pp_arena_alloc(arena, size, 1);
    if (!path) return NULL;
    snprintf(path, size, "%.*s%s", (int)folder, base, relative);
    for (char *at = path + folder; *at; at++)
        if (*at == '\\') *at = '/';
    return path;
}

/// Sets `*file` if the part is in a file of its own.
static bool load_part(pp_loader *loader, json_t *scenario, const char *key, const pp_record *record,
                      void *item, const char **file)
{
    const pp_trail at = {NULL, key, 0};
    json_t *value = json_object_get(scenario, key);
    if (!value)
        return pp_loader_fault(loader, NULL, "\"%s\" is missing; add a file's path or an object",
                               key);
    if (json_is_object(value)) return load_object(loader, &at, value, record, item);
    if (!json_is_string(value))
        return pp_loader_mismatch(loader, &at, value, "a file's path or an object");
    const pp_source outer = loader->source;
    const char *path = pp_path_beside(loader->arena, outer.path, json_string_value(value));
    if (!path) return pp_loader_out_of_memory(loader);
    *file = path;
    loader->source = (pp_source){path, .on_fault = outer.on_fault, .context = outer.context};
    const bool ok = load_file(loader, record, item);
    loader->source = outer;
    return ok;
}

static bool load_scenario(pp_loader *loader, json_t *root, pp_scenario *scenario)
{
    if (!check_header(loader, NULL, root, &pp_scenario_record)) return false;
    *scenario = (pp_scenario){.rules = pp_default_rules()};
    const char *map_path = NULL, *rules_path = NULL;
    const bool has_map = load_part(loader, root, "map", &pp_map_record, &scenario->map, &map_path);
    if (has(root, "rules") &&
        !load_part(loader, root, "rules", &pp_rules_record, &scenario->rules, &rules_path))
        return false;
    const bool ok = pp_load_root(loader, NULL, root, &pp_scenario_record, scenario, scenario_keys);
    scenario->map_path = map_path;
    scenario->rules_path = rules_path;
    return ok && has_map;
}

bool pp_scenario_load(pp_source source, pp_arena *arena, pp_scenario *scenario, pp_error *error)
{
    pp_loader loader = {.source = source, .arena = arena, .error = error};
    json_t *root = parse_source(&loader);
    const bool ok = root && load_scenario(&loader, root, scenario);
    json_decref(root);
    return ok;
}

const char *pp_script_read(const char *path, pp_arena *arena, size_t *size, pp_error *error)
{
    pp_text_buffer file, text = {0};
    const char *kept = NULL;
    if (pp_file_read(path, &file, error) && pp_text_decode(file.bytes, file.size, &text, error)) {
        if (text.size > PP_MAX_SCRIPT_BYTES)
            pp_fail(error, PP_OVER_LIMIT, "a script may have up to %d MiB",
                    PP_MAX_SCRIPT_BYTES >> 20);
        else if (!(kept = pp_arena_text(arena, text.bytes, text.size)))
            pp_fail_memory(error);
    }
    *size = text.size;
    free(file.bytes);
    free(text.bytes);
    if (!kept) pp_fail_within(error, "%s, the rules' script", pp_safe(path).text);
    return kept;
}
