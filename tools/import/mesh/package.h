// A mesh and its companions, checked and held in memory. They are all that assimp can open.
#pragma once

#include "tools/import/mesh/soup.h"

enum { PP_MAX_PACKAGE_FILES = 1024 };

typedef enum pp_mesh_format { PP_MESH_OBJ, PP_MESH_GLTF, PP_MESH_GLB, PP_MESH_FBX } pp_mesh_format;

typedef struct pp_packed_file {
    char name[32];
    pp_text_buffer content;
} pp_packed_file;

typedef struct pp_package {
    pp_mesh_format format;
    /// The first is the mesh, whose suffix picks assimp's reader.
    pp_packed_file files[PP_MAX_PACKAGE_FILES];
    int32_t count;
    /// Bytes in all.
    size_t size;
    /// Has been taken off every vertex, since assimp holds them as floats.
    pp_xyz shift;
} pp_package;

/// Free the package after a failure too.
bool pp_package_make(pp_package *package, const pp_mesh_file *file, pp_error *error);
void pp_package_free(pp_package *package);

/// Each fills in the first file's content, and glTF adds its buffers.
bool pp_package_obj(pp_package *package, const pp_mesh_file *file, pp_error *error);
bool pp_package_gltf(pp_package *package, const pp_mesh_file *file, pp_error *error);
bool pp_package_glb(pp_package *package, const pp_mesh_file *file, pp_error *error);

/// Whether some line of the text is an OBJ vertex, and the lines before it could be OBJ too.
bool pp_is_obj(pp_text_buffer content);

/// What the reading process sends first. Each `pp_object` follows, and after it its triangles.
typedef struct pp_reading {
    /// PP_OK if the file was read.
    pp_error error;
    pp_up_axis up;
} pp_reading;

/// Runs assimp and writes the result. It frees nothing: the process is to end afterwards.
void pp_package_read(const pp_package *package, const pp_mesh_options *options, const pp_map *map,
                     FILE *out);
