// Where a body can be put.
#pragma once

#include "common/space/motion.h"

typedef enum pp_fit_kind {
    PP_FITS,
    PP_FIT_OFF_MAP,
    PP_FIT_IN_TERRAIN,
    PP_FIT_IN_WALL,
    PP_FIT_IN_BODY,
} pp_fit_kind;

typedef struct pp_fit {
    pp_fit_kind kind;
    /// The solid, wall or body's slot that it is in; PP_NONE for the map's edge.
    int32_t which;
    /// How far in it is, on the plan.
    pp_fixed depth;
    /// Its feet, with the height worked out if the place gave none.
    pp_vec3 at;
    /// There is no surface anywhere below it.
    bool over_void;
} pp_fit;

/// Whether a body has room at a place. Of several faults it names the first kind, at its deepest.
pp_fit pp_place_fit(const pp_mover *mover, pp_place place);

/// The nearest place to `around` where the body stands with room, among `around` itself and the
/// centres of the tiles that a short walk from it reaches. False when all are taken.
bool pp_place_near(const pp_mover *mover, pp_place around, pp_vec3 *at);

/// Chooses up to `capacity` storeys that are far apart and that the body can walk between, in the
/// largest such region; with `through_doors`, doors count as open. Returns how many, or -1 when out
/// of memory. `scratch` may be freed afterwards. On the densest maps it chooses among those that
/// it has seen after a few seconds' work.
int32_t pp_places_far_apart(const pp_mover *mover, bool through_doors, pp_place *places,
                            int32_t capacity, pp_arena *scratch);

/// Fails, naming the entry and what it is in, unless each of the map's spawns and props has ground
/// and room: for every type of the squad, or for a default body where the rules have no types.
bool pp_level_check_places(const pp_scene *scene, pp_error *error);

/// The same for the nth spawn or prop alone.
bool pp_level_check_spawn(const pp_scene *scene, int32_t n, pp_error *error);
bool pp_level_check_prop(const pp_scene *scene, int32_t n, pp_error *error);

/// The lowest storey under a region's middle on which a body is in that region, or NULL.
const pp_solid *pp_region_storey(const pp_terrain *terrain, const pp_region *region);

/// A region's middle, with that storey's height if the region has a `bottom`.
pp_place pp_region_place(const pp_terrain *terrain, const pp_region *region);
