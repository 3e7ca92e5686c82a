// Objects, their templates, and the collision shapes of tiles.
#include "common/base/text.h"
#include "tools/import/tiled/cells.h"
#include "tools/import/tiled/walk.h"

#include <stdio.h>

/// The work of reading one object's properties and place.
enum { OBJECT_WORK = 16 };

typedef struct instance {
    /// The object's own fields over its template's. Owned.
    json_t *fields;
    const json_t *own;
    /// Its root is NULL without a template.
    pp_tiled_file template;
} instance;

static instance instantiate(pp_tiled_reader *in, json_t *object, const char *path)
{
    const char *name = pp_tiled_text(object, "template");
    if (!*name) return (instance){.fields = json_incref(object), .own = object};
    instance made = {.own = object, .template = pp_tiled_open(in, path, name)};
    json_t *model = json_object_get(made.template.root, "object");
    if (!json_is_object(model)) pp_tiled_fail(in, PP_INVALID, "this file is no template");
    if (*pp_tiled_text(model, "template"))
        pp_tiled_fail(in, PP_INVALID,
                      "it names a further template, which could be a loop; detach it in Tiled");
    if (pp_tiled_spend(in, 8 * (int64_t)(json_object_size(model) + 16)) &&
        json_object_update(made.fields = json_copy(model), object) != 0)
        pp_tiled_fail(in, PP_NO_MEMORY, "out of memory");
    if (in->failed) pp_fail_within(in->error, "template \"%s\"", pp_safe(name).text);
    return made;
}

static bool interpret(pp_tiled_walk *walk, const instance *object, pp_tiled_bag bag,
                      pp_tiled_meaning *meaning)
{
    pp_tiled_gather(walk->words, &bag, json_object_get(object->template.root, "object"), false);
    pp_tiled_gather(walk->words, &bag, object->own, false);
    return pp_tiled_spend(walk->in, OBJECT_WORK) && pp_tiled_interpret(walk->words, &bag, meaning);
}

static bool is_near_whole(double value)
{
    return fabs(value - round(value)) <= 0.02;
}

/// Whether the shape is one square of the grid.
static bool fills_tile(const pp_tiled_shape *shape)
{
    if (!shape->closed || shape->count != 5) return false;
    for (size_t n = 0; n < 4; n++) {
        const pp_point at = shape->points[n], next = shape->points[n + 1],
                       across = shape->points[(n + 2) % 4];
        if (!is_near_whole(at.x) || !is_near_whole(at.y) ||
            round(hypot(next.x - at.x, next.y - at.y) * 2) != 2 ||
            round(fabs(across.x - at.x)) != 1 || round(fabs(across.y - at.y)) != 1)
            return false;
    }
    return true;
}

static void add_collision(pp_tiled_walk *walk, const instance *object, const pp_tiled_bag *bag,
                          pp_tiled_space space, const char *name)
{
    pp_tiled_meaning meaning;
    if (json_object_get(object->fields, "gid") || json_object_get(object->fields, "text") ||
        !interpret(walk, object, *bag, &meaning) || meaning.role == PP_TILED_IGNORE)
        return;
    const pp_tiled_shape shape = pp_tiled_shape_of(walk->in, object->fields, space);
    if (shape.count < 2) return;
    if (meaning.has_traits || !fills_tile(&shape)) {
        pp_tiled_add_wall(walk->to, &meaning, &shape, name);
        return;
    }
    meaning.role = PP_TILED_BLOCKED;
    pp_tiled_add_ground(walk->to, &meaning, pp_tiled_centre(&shape));
}

void pp_tiled_walk_collisions(pp_tiled_walk *walk, const pp_tiled_tile *tile,
                              const pp_tiled_bag *bag, pp_affine image, const char *name)
{
    const json_t *shapes = pp_tiled_collisions(tile);
    const pp_tiled_space space = {pp_tiled_collision_in_image(tile), image};
    for (size_t n = 0; n < json_array_size(shapes) && pp_tiled_spend(walk->in, 1); n++) {
        const instance object =
            instantiate(walk->in, json_array_get(shapes, n), tile->set->file.path);
        if (!walk->in->failed) add_collision(walk, &object, bag, space, name);
        json_decref(object.fields);
        if (walk->in->failed)
            pp_fail_within(walk->in->error, "collision shape %zu of tile %u", n,
                           (unsigned)tile->id);
    }
}

static void add_shape(pp_tiled_walk *walk, const pp_tiled_meaning *meaning,
                      const pp_tiled_shape *shape, const json_t *fields, const char *name)
{
    const bool is_ground = meaning->role <= PP_TILED_PLATFORM ||
                           (meaning->role == PP_TILED_UNSET && !meaning->has_traits &&
                            shape->closed && pp_tiled_shapes_ground(meaning));
    if (meaning->role == PP_TILED_SPAWN || meaning->role == PP_TILED_PROP)
        pp_tiled_add_place(walk->to, meaning, pp_tiled_centre(shape),
                           pp_tiled_text(fields, "name"));
    else if (meaning->role == PP_TILED_REGION)
        pp_tiled_add_region(walk->to, meaning, shape, name);
    else if (is_ground && shape->closed)
        pp_tiled_add_patch(walk->to, meaning, shape);
    else if (shape->count < 2)
        walk->tally.markers++;
    else if (is_ground)
        pp_tiled_fail(walk->in, PP_INVALID, "a line has no inside to make %s; draw a polygon",
                      pp_tiled_roles[meaning->role]);
    else
        pp_tiled_add_wall(walk->to, meaning, shape, name);
}

/// A template's own tile is numbered by the template's own tileset.
static const pp_tiled_tile *tile_of(pp_tiled_walk *walk, const instance *object, uint32_t cell)
{
    if (json_object_get(object->own, "gid"))
        return pp_tiled_find_tile(walk->in, walk->sets, walk->set_count, cell);
    if (object->template.root != walk->last_template) {
        json_t *entry = json_object_get(object->template.root, "tileset");
        if (!pp_tiled_tileset_read(walk->in, entry, object->template.path, &walk->template_set))
            return NULL;
        walk->last_template = object->template.root;
    }
    return pp_tiled_find_tile(walk->in, &walk->template_set, 1, cell);
}

static void walk_tile_object(pp_tiled_walk *walk, const instance *object, pp_tiled_scope scope,
                             uint32_t cell, const char *name)
{
    pp_tiled_reader *in = walk->in;
    pp_tiled_meaning meaning;
    const pp_tiled_tile *tile = tile_of(walk, object, cell);
    if (tile) pp_tiled_gather(walk->words, &scope.bag, tile->definition, false);
    if (!tile || !interpret(walk, object, scope.bag, &meaning)) return;
    pp_point size = {pp_tiled_number(in, object->fields, "width", 0), 0};
    size.y = pp_tiled_number(in, object->fields, "height", 0);
    if (size.x == 0 || size.y == 0) size = tile->size;
    const pp_affine image =
        pp_affine_then(pp_tiled_image_in_object(tile, cell, size, walk->isometric),
                       pp_tiled_placement(in, object->fields, scope.space));
    pp_tiled_shape box = pp_tiled_box(in, tile->size, image);
    const bool is_wall = meaning.role == PP_TILED_WALL || meaning.role == PP_TILED_UNSET;
    // An isometric picture stands upright, so its place on the ground is its foot.
    if (walk->isometric && (meaning.role == PP_TILED_SPAWN || meaning.role == PP_TILED_PROP))
        box.min = box.max = pp_affine_apply(image, (pp_point){tile->size.x / 2, tile->size.y});
    if (in->failed) return;
    if (meaning.role == PP_TILED_IGNORE)
        walk->tally.ignored++;
    else if (is_wall && json_array_size(pp_tiled_collisions(tile)))
        pp_tiled_walk_collisions(walk, tile, &meaning.bag, image, name);
    else if (meaning.role == PP_TILED_UNSET && !meaning.has_traits &&
             !pp_tiled_shapes_ground(&meaning))
        walk->tally.bare_tiles++;
    else
        add_shape(walk, &meaning, &box, object->fields, name);
}

static void walk_instance(pp_tiled_walk *walk, const instance *object, const pp_tiled_scope *scope,
                          const char *name)
{
    const uint32_t cell =
        (uint32_t)pp_tiled_whole(walk->in, object->fields, "gid", INT32_MIN, UINT32_MAX, 0);
    pp_tiled_meaning meaning;
    if (walk->in->failed) return;
    if (cell & PP_GID_MASK) {
        walk_tile_object(walk, object, *scope, cell, name);
    } else if (json_object_get(object->fields, "text")) {
        walk->tally.texts++;
    } else if (!interpret(walk, object, scope->bag, &meaning)) {
        return;
    } else if (meaning.role == PP_TILED_IGNORE) {
        walk->tally.ignored++;
    } else {
        const pp_tiled_shape shape = pp_tiled_shape_of(walk->in, object->fields, scope->space);
        walk->tally.markers += shape.count == 0;
        if (!walk->in->failed && shape.count > 0)
            add_shape(walk, &meaning, &shape, object->fields, name);
    }
}

bool pp_tiled_walk_object(pp_tiled_walk *walk, json_t *object, const pp_tiled_scope *scope)
{
    const long long id =
        pp_tiled_whole(walk->in, object, "id", 0, UINT32_MAX, ++walk->tally.objects);
    if (walk->in->failed) return false;
    const instance made = instantiate(walk->in, object, walk->path);
    const char *name = pp_tiled_text(made.fields, "name");
    char numbered[32];
    snprintf(numbered, sizeof numbered, "object-%lld", id);
    if (!walk->in->failed) walk_instance(walk, &made, scope, *name ? name : numbered);
    json_decref(made.fields);
    return !walk->in->failed || pp_fail_within(walk->in->error, "object %lld", id);
}
