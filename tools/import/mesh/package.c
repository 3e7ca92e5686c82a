#include "tools/import/mesh/package.h"

#include <stdlib.h>
#include <string.h>

static bool has_within(pp_text_buffer content, size_t reach, const char *text)
{
    reach += strlen(text);
    return memmem(content.bytes, content.size < reach ? content.size : reach, text, strlen(text));
}

static bool find_format(const pp_mesh_file *file, pp_mesh_format *format)
{
    if (file->json) {
        *format = PP_MESH_GLTF;
        return json_is_object(json_object_get(file->json, "asset"));
    }
    if (has_within(file->content, 0, "glTF"))
        *format = PP_MESH_GLB;
    else if (has_within(file->content, 0, "Kaydara FBX") || has_within(file->content, 3, "; FBX") ||
             has_within(file->content, 1024, "FBXHeaderExtension:"))
        *format = PP_MESH_FBX;
    else
        *format = PP_MESH_OBJ;
    return *format != PP_MESH_OBJ || pp_is_obj(file->content);
}

bool pp_is_mesh_file(const pp_mesh_file *file)
{
    pp_mesh_format format;
    return find_format(file, &format);
}

static bool package_fbx(pp_package *package, const pp_mesh_file *file, pp_error *error)
{
    const size_t mark = has_within(file->content, 0, "\xef\xbb\xbf") ? 3 : 0;
    const size_t size = file->content.size - mark;
    char *copy = malloc(size);
    if (!copy) return pp_fail_memory(error);
    memcpy(copy, file->content.bytes + mark, size);
    package->files[0].content = (pp_text_buffer){copy, size};
    return true;
}

bool pp_package_make(pp_package *package, const pp_mesh_file *file, pp_error *error)
{
    static const struct {
        const char *name;
        bool (*fill)(pp_package *, const pp_mesh_file *, pp_error *);
    } formats[] = {
        [PP_MESH_OBJ] = {"level.obj", pp_package_obj},
        [PP_MESH_GLTF] = {"level.gltf", pp_package_gltf},
        [PP_MESH_GLB] = {"level.glb", pp_package_glb},
        [PP_MESH_FBX] = {"level.fbx", package_fbx},
    };
    *package = (pp_package){.count = 1};
    if (!find_format(file, &package->format))
        return pp_fail(error, PP_INVALID, "this is not OBJ, glTF, GLB or FBX");
    snprintf(package->files[0].name, sizeof package->files[0].name, "%s",
             formats[package->format].name);
    if (!formats[package->format].fill(package, file, error)) return false;
    package->size += package->files[0].content.size;
    return true;
}

void pp_package_free(pp_package *package)
{
    for (int32_t n = 0; n < package->count; n++) free(package->files[n].content.bytes);
    package->count = 0;
}
