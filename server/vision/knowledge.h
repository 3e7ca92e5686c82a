// What a vision remembers, and the parts of its update. Private to this folder.
#pragma once

#include "server/vision/vision.h"

/// For one slot of the world.
typedef struct pp_known_body {
    pp_id body;
    /// In the view, or 0 if the body has not been seen.
    int32_t id;
    bool in_sight;
    /// The looker to try first.
    int32_t spotter;
} pp_known_body;

typedef struct pp_known_shot {
    uint32_t number;
    /// `unit` is 0 unless the firing was seen.
    int32_t id, unit;
    pp_angle heading;
    int32_t spotter;
    /// It has a row in this tick's view. The others are forgotten.
    bool in_sight;
} pp_known_shot;

/// Of another team's player: what this team has seen happen.
typedef struct pp_tally {
    int32_t kills, deaths;
} pp_tally;

struct pp_vision {
    int32_t team;
    bool fog;
    /// Borrowed during an update.
    const pp_world *world;
    pp_view view;
    pp_view_event *events;
    int32_t event_count, event_capacity;
    /// Memory ran out during this update.
    bool failed;

    pp_looker *lookers;
    int32_t looker_count;
    pp_known_body *bodies;
    /// Working space: the bodies that are seen for the first time.
    const pp_body **newcomers;
    /// By player and place: the id of a unit that was alive when last seen. Its successor takes the
    /// id over, so that a new id does not betray a death that nobody saw.
    int32_t *presumed_alive;
    /// In rising order of `number`.
    pp_known_shot *shots;
    int32_t shot_count, shot_capacity;
    int32_t last_body_id, last_shot_id;
    /// Each of the level's `changing_walls` as last seen.
    pp_wall_state *walls;
    pp_tally *tallies;
    /// As of the last turn that the team knew the owner of.
    int32_t turn_number;
    pp_arena arena;
};

static inline int32_t pp_next_view_id(int32_t *last)
{
    *last = *last == INT32_MAX ? 1 : *last + 1;
    return *last;
}

static inline void pp_vision_add_row(pp_vision *vision, pp_table table, const void *row)
{
    if (!pp_view_add(&vision->view, table, row)) vision->failed = true;
}

/// `items`, moved if need be to where it has room for one more than `count`. NULL on failure.
void *pp_vision_make_room(pp_vision *vision, void *items, int32_t count, int32_t *capacity,
                          size_t item_size);

void pp_lookers_gather(pp_vision *vision);

/// `spotter` is the looker that saw it last time, or PP_NONE if it was out of sight. It is updated.
bool pp_lookers_see_body(const pp_vision *vision, const pp_body *body, int32_t *spotter);
bool pp_lookers_see_point(const pp_vision *vision, pp_vec3 point, int32_t *spotter);
bool pp_lookers_see_wall(const pp_vision *vision, int32_t wall);
bool pp_lookers_hear(const pp_vision *vision, pp_vec2 point);

void pp_known_bodies_update(pp_vision *vision);

/// The view's id of a body that is in sight, or 0.
int32_t pp_known_body_id(const pp_vision *vision, pp_id body);

/// NULL if the shot is not known. It is valid until a shot is learnt.
pp_known_shot *pp_known_shot_find(const pp_vision *vision, uint32_t number);

/// Finds the shot, or gives it an id. NULL when out of memory.
pp_known_shot *pp_known_shot_learn(pp_vision *vision, uint32_t number);

void pp_known_shots_update(pp_vision *vision);

void pp_vision_show_turn(pp_vision *vision);

/// Adds what the team may know of an event, if anything.
void pp_vision_tell(pp_vision *vision, const pp_event *event);
