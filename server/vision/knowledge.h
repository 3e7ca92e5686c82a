// What a vision remembers, and the parts of its update. Private to this folder.
#pragma once

#include "server/vision/eyes.h"
#include "server/vision/vision.h"

#include <string.h>

/// For one slot of the world.
typedef struct pp_known_body {
    pp_id body;
    /// In the view, or 0 if the body has not been seen.
    int32_t id;
    bool in_sight;
    /// The slot of the looker to try first.
    int32_t spotter;
} pp_known_body;

typedef struct pp_known_shot {
    uint32_t number;
    /// `unit` is 0 unless the firing was seen.
    int32_t id, unit;
    /// A slash's or, with `speed`, that of a bullet whose velocity on the plan is `velocity`.
    pp_angle heading;
    pp_fixed speed;
    pp_vec2 velocity;
    int16_t spotter;
    /// A slash that has a row in this tick's view. A shot with none is forgotten.
    bool in_sight;
    /// A younger shot was known first, and so has a lower id.
    bool late;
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

    /// None without fog.
    pp_eyes eyes;
    pp_known_body *bodies;
    /// Each id, shifted up, with its slot: in rising order, as of the last time that one was given.
    int64_t *named;
    int32_t named_count;
    /// Working space: the bodies that are seen for the first time.
    const pp_body **newcomers;
    /// By player and place: the id of a unit that was alive when last seen. Its successor takes the
    /// id over, so that a new id does not betray a death that nobody saw.
    int32_t *presumed_alive;
    /// In rising order of `number`.
    pp_known_shot *shots;
    int32_t shot_count, shot_capacity;
    /// The place of the one last looked for, which an event asks about several times.
    int32_t last_place;
    /// Working space: the next tick's `shots`, and the rows that are out of order.
    pp_known_shot *next_shots;
    pp_view_shot *late_rows;
    int32_t next_shot_capacity, late_count, late_capacity;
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

/// Makes room for `count` rows in all.
static inline bool pp_vision_reserve(pp_vision *vision, pp_table table, int32_t count)
{
    if (count <= vision->view.tables[table].capacity) return true;
    vision->failed |= !pp_view_reserve(&vision->view, table, count);
    return !vision->failed;
}

static inline void pp_vision_add_row(pp_vision *vision, pp_table table, const void *row)
{
    int32_t *count = &vision->view.tables[table].count;
    if (pp_vision_reserve(vision, table, *count + 1))
        memcpy(pp_view_row(&vision->view, table, (*count)++), row, pp_view_row_size(table));
}

/// `items`, moved if need be to where it has room for more than `count`. NULL on failure.
void *pp_vision_make_room(pp_vision *vision, void *items, int32_t count, int32_t *capacity,
                          size_t item_size);

/// The slot of a looker that sees the body, whose eye is `at`, or with no body the point; or
/// PP_NONE. `last` is what that came to the time before.
int32_t pp_lookers_search(const pp_vision *vision, const pp_body *body, pp_vec3 at, int32_t last);

/// The same, but at once if the likeliest looker has a plain view. Without fog, 0.
static inline int32_t pp_lookers_spot(const pp_vision *vision, const pp_body *body, pp_vec3 at,
                                      int32_t last)
{
    if (!vision->fog) return 0;
    const int32_t spotter = pp_plain_spotter(&vision->eyes, at, last);
    return spotter != PP_NONE ? spotter : pp_lookers_search(vision, body, at, last);
}

bool pp_lookers_see_wall(const pp_vision *vision, int32_t wall);
bool pp_lookers_hear(const pp_vision *vision, pp_vec2 point);

void pp_known_bodies_update(pp_vision *vision);

/// The view's id of a body that is in sight, or 0.
int32_t pp_known_body_id(const pp_vision *vision, pp_id body);

/// NULL if the shot is not known. It is valid until a shot is learnt.
pp_known_shot *pp_known_shot_find(pp_vision *vision, uint32_t number);

/// Finds the shot, or gives it an id. NULL when out of memory.
pp_known_shot *pp_known_shot_learn(pp_vision *vision, uint32_t number);

void pp_known_shots_update(pp_vision *vision);

void pp_vision_show_turn(pp_vision *vision);

/// Adds what the team may know of an event, if anything.
void pp_vision_tell(pp_vision *vision, const pp_event *event);
