// Checks glTF for what assimp would misreport or follow for ever, and gathers its buffers.
#include "common/base/text.h"
#include "tools/import/mesh/package.h"

#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_NODE_DEPTH = 1000, GLB_JSON_AT = 20 };

static bool check_extensions(const json_t *root, pp_error *error)
{
    const json_t *required = json_object_get(root, "extensionsRequired");
    for (size_t n = 0; n < json_array_size(required); n++) {
        const char *name = json_string_value(json_array_get(required, n));
        if (name && (strstr(name, "meshopt") || strstr(name, "gpu_instancing")))
            return pp_fail(error, PP_INVALID, "it needs %s, which assimp cannot read; export it %s",
                           pp_safe(name).text,
                           strstr(name, "meshopt") ? "without meshopt compression"
                                                   : "with a node for each instance");
    }
    for (size_t n = 0; n < json_array_size(required); n++) {
        const char *name = json_string_value(json_array_get(required, n));
        if (name && strcmp(name, "KHR_mesh_quantization") == 0)
            return pp_fail(error, PP_INVALID,
                           "it needs %s, which assimp cannot read; export it without quantization",
                           name);
    }
    return true;
}

/// `parents` holds each node's parent plus one.
static bool link_nodes(const json_t *nodes, size_t *parents, pp_error *error)
{
    for (size_t n = 0; n < json_array_size(nodes); n++) {
        const json_t *children = json_object_get(json_array_get(nodes, n), "children");
        for (size_t k = 0; k < json_array_size(children); k++) {
            const size_t child = (size_t)json_integer_value(json_array_get(children, k));
            if (child >= json_array_size(nodes) || parents[child])
                return pp_fail(error, PP_INVALID,
                               "nodes[%zu].children[%zu]: that node is missing or has a parent "
                               "already; nodes must form a tree, without loops",
                               n, k);
            parents[child] = n + 1;
        }
    }
    return true;
}

static bool check_nodes(const json_t *nodes, pp_error *error)
{
    size_t *parents = calloc(json_array_size(nodes) + 1, sizeof *parents);
    if (!parents) return pp_fail_memory(error);
    bool ok = link_nodes(nodes, parents, error);
    for (size_t n = 0; ok && n < json_array_size(nodes); n++) {
        int depth = 0;
        for (size_t above = parents[n]; above && depth <= MAX_NODE_DEPTH; depth++)
            above = parents[above - 1];
        if (depth > MAX_NODE_DEPTH)
            ok = pp_fail(error, PP_INVALID,
                         "nodes[%zu]: its parents form a loop, or pass the limit of %d levels", n,
                         MAX_NODE_DEPTH);
    }
    free(parents);
    return ok;
}

/// Appends the URI with its %XX escapes decoded.
static void append_uri(char path[PATH_MAX], const char *uri)
{
    size_t size = strlen(path);
    for (; *uri && size + 1 < PATH_MAX; uri++) {
        path[size++] = *uri;
        if (*uri != '%' || !isxdigit((unsigned char)uri[1]) || !isxdigit((unsigned char)uri[2]))
            continue;
        path[size - 1] = (char)strtol((char[]){uri[1], uri[2], '\0'}, NULL, 16);
        uri += 2;
    }
    path[size] = '\0';
}

static bool read_companion(const char *mesh_path, const char *uri, pp_text_buffer *content,
                           pp_error *error)
{
    char path[PATH_MAX], folder[PATH_MAX], real[PATH_MAX];
    const char *slash = strrchr(mesh_path, '/');
    snprintf(path, sizeof path, "%.*s./", slash ? (int)(slash - mesh_path + 1) : 0, mesh_path);
    const bool has_folder = realpath(path, folder);
    append_uri(path, uri);
    if (!has_folder || !realpath(path, real))
        return pp_fail(error, PP_SYSTEM, "cannot read it from the mesh's folder: %s",
                       strerror(errno));
    const size_t size = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    struct stat status;
    if (strncmp(real, folder, size) != 0 || real[size] != '/' || stat(real, &status) != 0 ||
        !S_ISREG(status.st_mode))
        return pp_fail(error, PP_INVALID,
                       "it is not a plain file in or below the mesh's folder; copy it there");
    return pp_file_read(real, content, error);
}

static bool pack_buffer(pp_package *package, const char *mesh_path, json_t *buffer, pp_error *error)
{
    const char *uri = json_string_value(json_object_get(buffer, "uri"));
    if (!uri || strncmp(uri, "data:", 5) == 0) return true;
    if (package->count == PP_MAX_PACKAGE_FILES || package->size > PP_MAX_JSON_BYTES)
        return pp_fail(error, PP_OVER_LIMIT, "the buffers pass the limit of %d files or %d bytes",
                       PP_MAX_PACKAGE_FILES - 1, PP_MAX_JSON_BYTES);
    pp_text_buffer content = {0};
    if (!read_companion(mesh_path, uri, &content, error))
        return pp_fail_within(error, "\"%s\"", pp_safe(uri).text);
    pp_packed_file *packed = &package->files[package->count];
    snprintf(packed->name, sizeof packed->name, "%d.bin", (int)package->count++);
    packed->content = content;
    package->size += content.size;
    const double stated = json_number_value(json_object_get(buffer, "byteLength"));
    if ((double)content.size < stated)
        return pp_fail(error, PP_TRUNCATED, "\"%s\" is truncated: it has %zu of %.0f bytes",
                       pp_safe(uri).text, content.size, stated);
    return json_object_set_new(buffer, "uri", json_string(packed->name)) == 0 ||
           pp_fail_memory(error);
}

/// A material keeps little but its name, so that no image is looked for.
static void strip_to_geometry(json_t *root)
{
    static const char *const unused[] = {"images", "textures", "samplers", "animations"};
    for (size_t n = 0; n < PP_COUNT_OF(unused); n++) json_object_del(root, unused[n]);
    json_t *materials = json_object_get(root, "materials");
    for (size_t n = 0; n < json_array_size(materials); n++) {
        json_t *name = json_object_get(json_array_get(materials, n), "name");
        json_t *sides = json_object_get(json_array_get(materials, n), "doubleSided");
        json_array_set_new(materials, n, json_pack("{sO*sO*}", "name", name, "doubleSided", sides));
    }
}

/// The caller frees the text, which is NULL after a failure.
static char *prepare(pp_package *package, const char *path, json_t *root, pp_error *error)
{
    if (!check_extensions(root, error) || !check_nodes(json_object_get(root, "nodes"), error))
        return NULL;
    const json_t *buffers = json_object_get(root, "buffers");
    for (size_t n = 0; n < json_array_size(buffers); n++) {
        if (pack_buffer(package, path, json_array_get(buffers, n), error)) continue;
        pp_fail_within(error, "buffers[%zu]", n);
        return NULL;
    }
    strip_to_geometry(root);
    char *text = json_dumps(root, JSON_COMPACT);
    if (!text) pp_fail_memory(error);
    return text;
}

bool pp_package_gltf(pp_package *package, const pp_mesh_file *file, pp_error *error)
{
    char *text = prepare(package, file->path, file->json, error);
    if (text) package->files[0].content = (pp_text_buffer){text, strlen(text)};
    return text != NULL;
}

static size_t read_size(const char *bytes)
{
    size_t size = 0;
    for (int n = 3; n >= 0; n--) size = size << 8 | (unsigned char)bytes[n];
    return size;
}

static void write_size(char *bytes, size_t size)
{
    for (int n = 0; n < 4; n++) bytes[n] = (char)(size >> 8 * n & 0xff);
}

/// The same file with another JSON chunk.
static bool rebuild_glb(pp_package *package, const char *old, const char *text, pp_error *error)
{
    const size_t rest_at = GLB_JSON_AT + read_size(old + 12), rest = read_size(old + 8) - rest_at;
    const size_t padded = (strlen(text) + 3) / 4 * 4, size = GLB_JSON_AT + padded + rest;
    char *bytes = malloc(size + 1);
    if (!bytes) return pp_fail_memory(error);
    memcpy(bytes, old, GLB_JSON_AT);
    write_size(bytes + 8, size);
    write_size(bytes + 12, padded);
    snprintf(bytes + GLB_JSON_AT, padded + 1, "%-*s", (int)padded, text);
    memcpy(bytes + GLB_JSON_AT + padded, old + rest_at, rest);
    package->files[0].content = (pp_text_buffer){bytes, size};
    return true;
}

bool pp_package_glb(pp_package *package, const pp_mesh_file *file, pp_error *error)
{
    const char *bytes = file->content.bytes;
    if (file->content.size < GLB_JSON_AT || file->content.size < read_size(bytes + 8) ||
        read_size(bytes + 8) < GLB_JSON_AT + read_size(bytes + 12))
        return pp_fail(error, PP_TRUNCATED,
                       "the GLB file is truncated: its header promises more than its %zu bytes",
                       file->content.size);
    json_t *root = pp_json_parse(bytes + GLB_JSON_AT, read_size(bytes + 12), error);
    if (!root) return pp_fail_within(error, "the JSON chunk");
    char *text = prepare(package, file->path, root, error);
    const bool ok = text && rebuild_glb(package, bytes, text, error);
    free(text);
    json_decref(root);
    return ok;
}
