// A level as loose triangles, each belonging to a named object.
#pragma once

#include "tools/import/mesh/mesh.h"

enum { PP_MAX_TRIANGLES = 8000000, PP_MAX_OBJECTS = 1000000, PP_OBJECT_NAME_SIZE = 64 };

typedef struct pp_xyz {
    double x, y, z;
} pp_xyz;

/// Its corners go anticlockwise when seen from the front.
typedef struct pp_triangle {
    pp_xyz corners[3];
    int32_t object;
    /// Shared by the triangles that are joined through their corners.
    int32_t piece;
} pp_triangle;

/// One node's triangles of one material, or a marker with none.
typedef struct pp_object {
    char name[PP_OBJECT_NAME_SIZE];
    pp_mesh_role role;
    /// In the map's lists, or PP_NONE.
    int32_t material, modifier;
    int32_t triangle_count;
    /// Its material shows both sides of a face.
    bool is_two_sided;
    /// Where a spawn's feet are, and its team or PP_NONE.
    pp_xyz at;
    int32_t team;
} pp_object;

/// In the level's coordinates until `pp_soup_frame`, and in the map's afterwards.
typedef struct pp_soup {
    pp_triangle *triangles;
    pp_object *objects;
    int32_t triangle_count, object_count;
    /// As the file declares it.
    pp_up_axis up;
} pp_soup;

/// Takes materials and modifiers from `map`. Free the soup after a failure too.
bool pp_soup_load(pp_soup *soup, const pp_mesh_file *file, const pp_mesh_options *options,
                  const pp_map *map, pp_error *error);
void pp_soup_free(pp_soup *soup);

/// Sets the map's size and frame, moves the soup onto it, and drops the triangles that do not
/// count.
bool pp_soup_frame(pp_soup *soup, const pp_mesh_options *options, pp_map *map, pp_mesh_tally *tally,
                   pp_error *error);

/// Numbers the pieces, and turns those that are inside out. False when out of memory.
bool pp_soup_find_pieces(pp_soup *soup, const pp_map *map, pp_mesh_tally *tally);

/// Out of the front, and twice as long as the triangle's area.
static inline pp_xyz pp_triangle_normal(const pp_triangle *triangle)
{
    const pp_xyz *c = triangle->corners;
    const pp_xyz u = {c[1].x - c[0].x, c[1].y - c[0].y, c[1].z - c[0].z};
    const pp_xyz v = {c[2].x - c[0].x, c[2].y - c[0].y, c[2].z - c[0].z};
    return (pp_xyz){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static inline void pp_triangle_flip(pp_triangle *triangle)
{
    const pp_xyz second = triangle->corners[1];
    triangle->corners[1] = triangle->corners[2];
    triangle->corners[2] = second;
}
