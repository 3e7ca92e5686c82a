// Generates a map from a 3D level. docs/importing-meshes.md gives the rules.
#pragma once

#include "common/cli/cli.h"
#include "common/content/json_text.h"
#include "common/model/map.h"

/// What an object's name makes of it. An unsorted one goes by its shape alone.
typedef enum pp_mesh_role {
    PP_ROLE_IGNORED,
    PP_ROLE_SPAWN,
    PP_ROLE_GROUND,
    PP_ROLE_WALL,
    PP_ROLE_UNSORTED,
} pp_mesh_role;

typedef enum pp_mesh_up { PP_MESH_UP_AUTO, PP_MESH_UP_Y, PP_MESH_UP_Z } pp_mesh_up;

typedef struct pp_mesh_options {
    /// In the level's units.
    double tile_size;
    pp_mesh_up up;
    /// Four or six numbers with commas between, or NULL.
    const char *bounds;
    /// In degrees.
    double max_slope;
    /// In tiles.
    double step, max_riser, headroom;
    /// By role. They are tried before the default patterns.
    pp_text_list patterns[PP_ROLE_UNSORTED];
    /// The path of a map whose materials and modifiers are applied by name, or NULL.
    const char *materials;
} pp_mesh_options;

typedef struct pp_mesh_tally {
    /// By role.
    int32_t objects[PP_ROLE_UNSORTED + 1];
    /// Triangles.
    int32_t triangles, without_area, outside;
    /// Tiles; `ramps` and `steep` are among the floors and platforms.
    int32_t floors, platforms, ramps, steep, blocked, voids;
    /// Columns where the centre ray meets only faces that point down.
    int32_t upside_down;
    /// Pieces that were inside out.
    int32_t turned;
    int32_t segments, spawns_moved, spawns_lost;
    /// Far more of the level faces along the other axis that could be up.
    bool looks_sideways;
} pp_mesh_tally;

typedef struct pp_mesh_file {
    /// Only to find the buffers of a glTF file.
    const char *path;
    pp_text_buffer content;
    /// NULL unless the content is JSON.
    json_t *json;
} pp_mesh_file;

/// OBJ, glTF, GLB or FBX, told by content.
bool pp_is_mesh_file(const pp_mesh_file *file);

/// The map lives in `arena`. It forks, so call it while the process has one thread. An error leaves
/// the file's name to the caller.
bool pp_mesh_generate(const pp_mesh_file *file, const pp_mesh_options *options, pp_arena *arena,
                      pp_map *map, pp_mesh_tally *tally, pp_error *error);
