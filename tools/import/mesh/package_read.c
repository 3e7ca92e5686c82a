// Flattens assimp's scene. Transforms are composed in doubles, for levels far from the origin.
#include "common/base/text.h"
#include "tools/import/mesh/naming.h"
#include "tools/import/mesh/package_io.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <math.h>
#include <string.h>

typedef struct transform {
    double m[3][4];
} transform;

typedef struct walk {
    const struct aiScene *scene;
    const pp_mesh_options *options;
    const pp_map *map;
    pp_up_axis up;
    FILE *out;
} walk;

static transform compose(const transform *outer, const struct aiMatrix4x4 *a)
{
    const double inner[3][4] = {
        {a->a1, a->a2, a->a3, a->a4}, {a->b1, a->b2, a->b3, a->b4}, {a->c1, a->c2, a->c3, a->c4}};
    transform both = {0};
    for (int row = 0; row < 3; row++) {
        both.m[row][3] = outer->m[row][3];
        for (int column = 0; column < 4; column++)
            for (int k = 0; k < 3; k++) both.m[row][column] += outer->m[row][k] * inner[k][column];
    }
    return both;
}

static pp_xyz apply(const transform *place, struct aiVector3D v)
{
    double at[3];
    for (int n = 0; n < 3; n++)
        at[n] = place->m[n][0] * v.x + place->m[n][1] * v.y + place->m[n][2] * v.z + place->m[n][3];
    return (pp_xyz){at[0], at[1], at[2]};
}

static bool mirrors(const transform *place)
{
    double determinant = 0;
    for (int n = 0; n < 3; n++)
        determinant += place->m[0][n] * (place->m[1][(n + 1) % 3] * place->m[2][(n + 2) % 3] -
                                         place->m[1][(n + 2) % 3] * place->m[2][(n + 1) % 3]);
    return determinant < 0;
}

static bool is_triangle(const struct aiMesh *mesh, const struct aiFace *face)
{
    return face->mNumIndices == 3 && face->mIndices[0] < mesh->mNumVertices &&
           face->mIndices[1] < mesh->mNumVertices && face->mIndices[2] < mesh->mNumVertices;
}

static void send_mesh(const walk *w, const struct aiMesh *mesh, const transform *place,
                      const pp_lineage *lineage)
{
    const struct aiMaterial *material = w->scene->mMaterials[mesh->mMaterialIndex];
    struct aiString name = {0};
    int two_sided = 0;
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    aiGetMaterialIntegerArray(material, AI_MATKEY_TWOSIDED, &two_sided, NULL);
    pp_object object = pp_object_named(lineage, name.data, w->options, w->map);
    object.is_two_sided = two_sided != 0;
    for (unsigned n = 0; n < mesh->mNumFaces; n++)
        object.triangle_count += is_triangle(mesh, &mesh->mFaces[n]);
    fwrite(&object, sizeof object, 1, w->out);
    const bool mirrored = mirrors(place);
    for (unsigned n = 0; n < mesh->mNumFaces; n++) {
        if (!is_triangle(mesh, &mesh->mFaces[n])) continue;
        pp_triangle triangle = {0};
        for (int k = 0; k < 3; k++)
            triangle.corners[k] = apply(place, mesh->mVertices[mesh->mFaces[n].mIndices[k]]);
        if (mirrored) pp_triangle_flip(&triangle);
        fwrite(&triangle, sizeof triangle, 1, w->out);
    }
}

/// The middle of the underside of a node's box or, without meshes, its origin.
static pp_xyz feet_of(const walk *w, const struct aiNode *node, const transform *place)
{
    if (node->mNumMeshes == 0) return apply(place, (struct aiVector3D){0, 0, 0});
    pp_xyz low = {INFINITY, INFINITY, INFINITY}, high = {-INFINITY, -INFINITY, -INFINITY};
    for (unsigned n = 0; n < node->mNumMeshes; n++) {
        const struct aiMesh *mesh = w->scene->mMeshes[node->mMeshes[n]];
        for (unsigned k = 0; k < mesh->mNumVertices; k++) {
            const pp_xyz at = apply(place, mesh->mVertices[k]);
            low = (pp_xyz){fmin(low.x, at.x), fmin(low.y, at.y), fmin(low.z, at.z)};
            high = (pp_xyz){fmax(high.x, at.x), fmax(high.y, at.y), fmax(high.z, at.z)};
        }
    }
    return (pp_xyz){(low.x + high.x) / 2, w->up == PP_UP_Y ? low.y : (low.y + high.y) / 2,
                    w->up == PP_UP_Z ? low.z : (low.z + high.z) / 2};
}

// NOLINTNEXTLINE(misc-no-recursion): a tree too deep for the stack ends only the reading process.
static void send_node(const walk *w, const struct aiNode *node, const transform *place,
                      const pp_lineage *parent)
{
    const pp_lineage lineage = {node->mName.data, parent};
    pp_object marker = pp_object_named(&lineage, "", w->options, w->map);
    if (marker.role == PP_ROLE_SPAWN || marker.role == PP_ROLE_IGNORED) {
        marker.at = marker.role == PP_ROLE_SPAWN ? feet_of(w, node, place) : (pp_xyz){0, 0, 0};
        if (node->mNumMeshes > 0 || node->mNumChildren == 0)
            fwrite(&marker, sizeof marker, 1, w->out);
    } else {
        for (unsigned n = 0; n < node->mNumMeshes; n++)
            send_mesh(w, w->scene->mMeshes[node->mMeshes[n]], place, &lineage);
    }
    for (unsigned n = 0; n < node->mNumChildren; n++) {
        const transform inner = compose(place, &node->mChildren[n]->mTransformation);
        send_node(w, node->mChildren[n], &inner, &lineage);
    }
}

static double metadata(const struct aiScene *scene, const char *key, double fallback)
{
    const struct aiMetadata *all = scene->mMetaData;
    for (unsigned n = 0; all && n < all->mNumProperties; n++) {
        const struct aiMetadataEntry entry = all->mValues[n];
        if (strcmp(all->mKeys[n].data, key) != 0) continue;
        if (entry.mType == AI_INT32) return *(const int32_t *)entry.mData;
        if (entry.mType == AI_FLOAT) return *(const float *)entry.mData;
        if (entry.mType == AI_DOUBLE) return *(const double *)entry.mData;
    }
    return fallback;
}

/// FBX counts in centimetres times a factor. Versions of assimp differ in whether its root node
/// corrects for that and for the up axis, so the root's own transform is left out.
static transform root_transform(const pp_package *package, const struct aiScene *scene)
{
    const bool fbx = package->format == PP_MESH_FBX;
    const double unit = fbx ? metadata(scene, "UnitScaleFactor", 1) / 100 : 1;
    const pp_xyz shift = package->shift;
    const transform world = {{{unit, 0, 0, shift.x}, {0, unit, 0, shift.y}, {0, 0, unit, shift.z}}};
    return fbx ? world : compose(&world, &scene->mRootNode->mTransformation);
}

static void explain(const char *reason, pp_error *error)
{
    if (strstr(reason, "bad_alloc") || strstr(reason, "bad_array_new_length"))
        pp_fail_memory(error);
    else
        pp_fail(error, PP_INVALID, "the mesh is truncated, damaged or empty; assimp says: %s",
                pp_safe(reason).text);
}

void pp_package_read(const pp_package *package, const pp_mesh_options *options, const pp_map *map,
                     FILE *out)
{
    struct aiFileIO io = pp_package_io(package);
    const struct aiScene *scene =
        aiImportFileEx(package->files[0].name, aiProcess_Triangulate, &io);
    pp_reading reading = {.up = options->up == PP_MESH_UP_Z ? PP_UP_Z : PP_UP_Y};
    if (!scene || !scene->mRootNode) {
        explain(aiGetErrorString(), &reading.error);
        fwrite(&reading, sizeof reading, 1, out);
        return;
    }
    if (options->up == PP_MESH_UP_AUTO && metadata(scene, "UpAxis", 1) == 2) reading.up = PP_UP_Z;
    fwrite(&reading, sizeof reading, 1, out);
    const transform place = root_transform(package, scene);
    send_node(&(walk){scene, options, map, reading.up, out}, scene->mRootNode, &place, NULL);
}
