// Finds which triangles are joined, since a face is the underside only of its own piece.
#include "tools/import/mesh/soup.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// Corners that round to one point of a lattice this fine, per tile, are one.
static const double lattice = 4096;
/// In tiles.
static const double narrowest_room = 4;

static pp_xyz corner_of(const pp_soup *soup, int32_t number)
{
    const pp_xyz at = soup->triangles[number / 3].corners[number % 3];
    // Adding zero gives -0 the bits of 0.
    return (pp_xyz){rint(at.x * lattice) + 0.0, rint(at.y * lattice) + 0.0,
                    rint(at.z * lattice) + 0.0};
}

static uint64_t hash_of(pp_xyz at)
{
    uint64_t words[3], hash = 0;
    memcpy(words, &at, sizeof words);
    for (int n = 0; n < 3; n++) {
        hash = (hash ^ words[n] ^ words[n] >> 32) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 29;
    }
    return hash;
}

static int32_t root_of(pp_triangle *triangles, int32_t n)
{
    while (triangles[n].piece != n) n = triangles[n].piece = triangles[triangles[n].piece].piece;
    return n;
}

/// The first corner that was seen at this one's place. `seen` holds corners plus one.
static int32_t first_at(const pp_soup *soup, int32_t *seen, size_t mask, int32_t number)
{
    const pp_xyz at = corner_of(soup, number);
    for (size_t slot = hash_of(at) & mask;; slot = (slot + 1) & mask) {
        if (!seen[slot]) seen[slot] = number + 1;
        const pp_xyz other = corner_of(soup, seen[slot] - 1);
        if (other.x == at.x && other.y == at.y && other.z == at.z) return seen[slot] - 1;
    }
}

typedef struct bulk {
    /// Six times the volume; negative if the faces point inwards.
    double volume;
    double least[2], most[2];
    /// Zero when every edge is met once from each side.
    uint64_t rim;
    bool is_two_sided;
} bulk;

static void add_to_bulk(const pp_soup *soup, int32_t number, bulk *piece)
{
    const pp_triangle *triangle = &soup->triangles[number];
    const pp_xyz normal = pp_triangle_normal(triangle), *c = triangle->corners;
    if (triangle->piece == number) *piece = (bulk){.least = {c->x, c->y}, .most = {c->x, c->y}};
    piece->volume += normal.x * c->x + normal.y * c->y + normal.z * c->z;
    piece->is_two_sided |= soup->objects[triangle->object].is_two_sided;
    uint64_t hashes[3];
    for (int k = 0; k < 3; k++) hashes[k] = hash_of(corner_of(soup, 3 * number + k));
    for (int k = 0; k < 3; k++) {
        const uint64_t from = hashes[k], to = hashes[(k + 1) % 3];
        piece->rim += from * (to >> 17) - to * (from >> 17);
        for (int axis = 0; axis < 2; axis++) {
            piece->least[axis] = fmin(piece->least[axis], axis ? c[k].y : c[k].x);
            piece->most[axis] = fmax(piece->most[axis], axis ? c[k].y : c[k].x);
        }
    }
}

/// Sealed, facing inwards, and unlikely to be a room. Applying a negative scale causes this, and a
/// two-sided material hides it from the level's author.
static bool is_inside_out(const bulk *piece, const pp_map *map)
{
    const double width = piece->most[0] - piece->least[0], depth = piece->most[1] - piece->least[1];
    const bool is_minor = 4 * width * depth < map->width * map->height;
    return piece->rim == 0 && piece->volume < -1e-6 &&
           (fmin(width, depth) < narrowest_room || (piece->is_two_sided && is_minor));
}

static bool turn_pieces(pp_soup *soup, const pp_map *map, pp_mesh_tally *tally)
{
    bulk *pieces = calloc((size_t)soup->triangle_count, sizeof *pieces);
    if (!pieces) return false;
    for (int32_t n = 0; n < soup->triangle_count; n++)
        add_to_bulk(soup, n, &pieces[soup->triangles[n].piece]);
    for (int32_t n = 0; n < soup->triangle_count; n++) {
        if (!is_inside_out(&pieces[soup->triangles[n].piece], map)) continue;
        pp_triangle_flip(&soup->triangles[n]);
        tally->turned += soup->triangles[n].piece == n;
    }
    free(pieces);
    return true;
}

bool pp_soup_find_pieces(pp_soup *soup, const pp_map *map, pp_mesh_tally *tally)
{
    size_t slots = 1;
    while (slots < (size_t)soup->triangle_count * 4) slots *= 2;
    int32_t *seen = calloc(slots, sizeof *seen);
    if (!seen) return false;
    pp_triangle *triangles = soup->triangles;
    for (int32_t n = 0; n < soup->triangle_count; n++) triangles[n].piece = n;
    for (int32_t corner = 0; corner < 3 * soup->triangle_count; corner++) {
        const int32_t other = root_of(triangles, first_at(soup, seen, slots - 1, corner) / 3);
        const int32_t own = root_of(triangles, corner / 3);
        triangles[pp_max(own, other)].piece = pp_min(own, other);
    }
    for (int32_t n = 0; n < soup->triangle_count; n++) triangles[n].piece = root_of(triangles, n);
    free(seen);
    return turn_pieces(soup, map, tally);
}
