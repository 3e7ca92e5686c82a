// What a straight path meets first.
#pragma once

#include "common/space/crossing.h"
#include "common/space/scene.h"

/// A longer ray would place its contacts too coarsely. No map is this long.
enum { PP_LONGEST_RAY = 2048 * PP_ONE };

typedef struct pp_contact {
    /// PP_NEVER when nothing was met.
    pp_part part;
    /// PP_NONE for terrain.
    int32_t wall;
    /// Against the ray. Zero when the ray began inside terrain.
    pp_dir3 normal;
    /// The wall's cover is below 100%, so a shot may pass.
    bool partial;
    /// Of several things met at one point, the one with the most is in front.
    int64_t frontage;
} pp_contact;

#define PP_NO_CONTACT ((pp_contact){.part = PP_NEVER, .wall = PP_NONE})

typedef enum pp_ray_kind {
    /// Meets whatever may stop a shot, except a wall that it starts on.
    PP_RAY_SHOT,
    /// The same, without partial cover.
    PP_RAY_SURE_STOP,
    /// Meets anything opaque that it touches, and reports only whether `part` is PP_NEVER.
    PP_RAY_SIGHT,
} pp_ray_kind;

typedef struct pp_ray {
    pp_ray_kind kind;
    pp_vec3 from, to;
    /// For PP_RAY_SHOT: where it was fired. Only a circle round that point is partial cover on the
    /// way out.
    pp_vec2 origin;
    /// For PP_RAY_SHOT: the last partial cover that it got past. Zeroes mean none.
    pp_part passed_part;
    int32_t passed_wall;
} pp_ray;

void pp_trace_into(const pp_scene *scene, const pp_ray *ray, pp_contact *first);

/// The first wall or terrain that the ray touches.
static inline pp_contact pp_trace(const pp_scene *scene, const pp_ray *ray)
{
    pp_contact first;
    pp_trace_into(scene, ray, &first);
    // Which thing stops sight depends on the CPU, so nobody may learn it.
    if (ray->kind != PP_RAY_SIGHT) return first;
    return (pp_contact){.part = PP_NEVER - (first.part != PP_NEVER), .wall = PP_NONE};
}

/// A point within a hair of a contact, which the ray's start reaches without touching that wall or
/// anything that is sure to stop a shot. A shot that goes on from there has crossed nothing.
pp_vec3 pp_contact_point(const pp_scene *scene, const pp_ray *ray, const pp_contact *contact);

/// Where a path first touches a body, or PP_NEVER.
pp_part pp_trace_cylinder(pp_vec3 from, pp_vec3 to, const pp_cylinder *body);

/// Cuts a path into pieces a few tiles long, so that a search near it can stop early.
typedef struct pp_pieces {
    pp_vec3 from, to;
    pp_part length;
    /// Of the present piece: where it ends, its bounds, and its least height.
    pp_part end;
    pp_box box;
    pp_fixed lowest;
} pp_pieces;

pp_pieces pp_pieces_of(pp_vec3 from, pp_vec3 to);

/// Moves on to the next piece, unless it would begin after `limit`.
bool pp_pieces_next(pp_pieces *pieces, pp_part limit);
