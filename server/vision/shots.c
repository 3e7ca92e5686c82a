// The bullets and slashes in sight, and their ids.
#include "server/vision/knowledge.h"

#include <string.h>

/// The index of the first known shot that is not older than this one. Numbers wrap round.
static int32_t place_of(const pp_vision *vision, uint32_t number)
{
    int32_t low = 0, high = vision->shot_count;
    while (low < high) {
        const int32_t middle = (low + high) / 2;
        if ((int32_t)(vision->shots[middle].number - number) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

pp_known_shot *pp_known_shot_find(const pp_vision *vision, uint32_t number)
{
    const int32_t place = place_of(vision, number);
    const bool found = place < vision->shot_count && vision->shots[place].number == number;
    return found ? &vision->shots[place] : NULL;
}

pp_known_shot *pp_known_shot_learn(pp_vision *vision, uint32_t number)
{
    pp_known_shot *known = pp_known_shot_find(vision, number);
    if (known) return known;
    pp_known_shot *shots = pp_vision_make_room(vision, vision->shots, vision->shot_count,
                                               &vision->shot_capacity, sizeof *shots);
    if (!shots) return NULL;
    vision->shots = shots;
    const int32_t place = place_of(vision, number);
    memmove(shots + place + 1, shots + place, (vision->shot_count++ - place) * sizeof *shots);
    shots[place] = (pp_known_shot){.number = number, .id = pp_next_view_id(&vision->last_shot_id)};
    return &shots[place];
}

/// The team's own bullets too: one that bounced or vanished out of sight would scout for it.
static void show_bullet(pp_vision *vision, const pp_bullet *bullet)
{
    pp_known_shot *known = pp_known_shot_find(vision, bullet->shot.number);
    int32_t spotter = known ? known->spotter : PP_NONE;
    if (!pp_lookers_see_point(vision, bullet->at, &spotter)) return;
    if (!known) known = pp_known_shot_learn(vision, bullet->shot.number);
    if (!known) return;
    known->spotter = spotter;
    known->in_sight = true;
    const pp_view_shot row = pp_view_bullet(known->id, known->unit, bullet->shot.by.weapon,
                                            bullet->at, bullet->velocity);
    pp_vision_add_row(vision, PP_TABLE_SHOTS, &row);
}

/// A slash's row says where its attacker stood, so only those who saw it start get one.
static void show_slash(pp_vision *vision, const pp_slash *slash)
{
    const int32_t weapon = slash->shot.by.weapon;
    for (int32_t copy = 0; copy < vision->world->rules->weapons[weapon].count; copy++) {
        pp_known_shot *known = pp_known_shot_find(vision, slash->shot.number + copy);
        if (!known || known->unit == 0) continue;
        known->in_sight = true;
        const pp_view_shot row = {.id = known->id,
                                  .unit = known->unit,
                                  .weapon = weapon,
                                  .at = slash->origin,
                                  .flight = slash->age_ticks * PP_PHASES,
                                  .heading = known->heading,
                                  .pitch = slash->pitch};
        pp_vision_add_row(vision, PP_TABLE_SHOTS, &row);
    }
}

/// A bullet that comes back is a stranger, so that nothing links it across what it met meanwhile.
static void forget_shots_out_of_sight(pp_vision *vision)
{
    int32_t kept = 0;
    for (int32_t n = 0; n < vision->shot_count; n++) {
        if (!vision->shots[n].in_sight) continue;
        vision->shots[kept] = vision->shots[n];
        vision->shots[kept++].in_sight = false;
    }
    vision->shot_count = kept;
}

void pp_known_shots_update(pp_vision *vision)
{
    const pp_world *world = vision->world;
    for (int32_t n = 0; n < world->bullet_count; n++) show_bullet(vision, &world->bullets[n]);
    for (int32_t n = 0; n < world->slash_count; n++) show_slash(vision, &world->slashes[n]);
    forget_shots_out_of_sight(vision);
}
