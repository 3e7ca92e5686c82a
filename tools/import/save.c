#include "tools/import/save.h"

#include "common/content/content.h"
#include "tools/files.h"
#include "tools/image_file.h"

static bool save_image(pp_import *import, const char *map_path, pp_error *error)
{
    pp_image_file image = {import->image, import->image_size, import->image_suffix, NULL};
    if (!pp_save_image(&image, map_path, import->arena, error)) return false;
    import->map.image.file = image.name;
    return true;
}

bool pp_import_save(pp_import *import, const char *path, pp_error *error)
{
    if (!*import->map.name) import->map.name = pp_file_stem(path, import->arena);
    if (!import->map.name) return pp_fail_memory(error);
    if (import->image_suffix && pp_is_special_file(path))
        import->image_note = "skipped: the map is not written to a file";
    else if (import->image_suffix && !save_image(import, path, error))
        return false;
    pp_json json = {0};
    pp_map_write(&json, &import->map);
    const bool ok =
        json.failed ? pp_fail_memory(error) : pp_save_file(path, json.text, json.size, error);
    pp_json_free(&json);
    return ok;
}
