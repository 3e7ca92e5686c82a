// The bullets and slashes in sight, and their ids.
#include "server/vision/knowledge.h"

#include <stdlib.h>

/// Numbers wrap round.
static bool is_older(uint32_t number, uint32_t other)
{
    return (int32_t)(number - other) < 0;
}

/// The index of the first known shot that is not older than this one.
static int32_t place_of(const pp_vision *vision, uint32_t number)
{
    const pp_known_shot *shots = vision->shots;
    int32_t low = 0, count = vision->shot_count;
    if (count == 0 || is_older(shots[count - 1].number, number)) return count;
    // Without a branch, which would be wrong half of the time.
    for (; count > 1; count -= count / 2)
        low += count / 2 & -(int32_t)is_older(shots[low + count / 2 - 1].number, number);
    return low;
}

static bool is_at_last_place(const pp_vision *vision, uint32_t number)
{
    return vision->last_place < vision->shot_count &&
           vision->shots[vision->last_place].number == number;
}

pp_known_shot *pp_known_shot_find(pp_vision *vision, uint32_t number)
{
    if (!is_at_last_place(vision, number)) vision->last_place = place_of(vision, number);
    return is_at_last_place(vision, number) ? &vision->shots[vision->last_place] : NULL;
}

static pp_known_shot new_shot(pp_vision *vision, uint32_t number, bool late)
{
    return (pp_known_shot){
        .number = number, .id = pp_next_view_id(&vision->last_shot_id), .late = late};
}

pp_known_shot *pp_known_shot_learn(pp_vision *vision, uint32_t number)
{
    pp_known_shot *known = pp_known_shot_find(vision, number);
    if (known) return known;
    pp_known_shot *shots = pp_vision_make_room(vision, vision->shots, vision->shot_count,
                                               &vision->shot_capacity, sizeof *shots);
    if (!shots) return NULL;
    vision->shots = shots;
    const int32_t place = vision->last_place;
    const int32_t younger = vision->shot_count++ - place;
    if (younger > 0) memmove(shots + place + 1, shots + place, younger * sizeof *shots);
    shots[place] = new_shot(vision, number, younger > 0);
    return &shots[place];
}

/// NULL when out of memory.
static pp_view_shot *add_late_row(pp_vision *vision)
{
    pp_view_shot *rows = pp_vision_make_room(vision, vision->late_rows, vision->late_count,
                                             &vision->late_capacity, sizeof *rows);
    if (!rows) return NULL;
    vision->late_rows = rows;
    return &rows[vision->late_count++];
}

static int compare_ids(const void *a, const void *b)
{
    return (pp_row_id(a) > pp_row_id(b)) - (pp_row_id(a) < pp_row_id(b));
}

/// Ids mostly rise with the shots' numbers, so only the few other rows need sorting.
static void merge_late_rows(pp_vision *vision)
{
    const pp_view_shot *late = vision->late_rows;
    int32_t left = vision->view.shots.count, late_left = vision->late_count;
    if (late_left == 0 || !pp_vision_reserve(vision, PP_TABLE_SHOTS, left + late_left)) return;
    if (late_left > 1) qsort(vision->late_rows, late_left, sizeof *late, compare_ids);
    vision->view.shots.count += late_left;
    for (pp_view_shot *rows = vision->view.shots.rows; late_left > 0; late_left--) {
        for (; left > 0 && rows[left - 1].id > late[late_left - 1].id; left--)
            rows[left + late_left - 1] = rows[left - 1];
        rows[left + late_left - 1] = late[late_left - 1];
    }
}

/// The heading and the speed are the remembered ones, since working them out is slow.
static inline void fill_bullet_row(pp_view_shot *row, const pp_known_shot *known,
                                   const pp_bullet *bullet)
{
    row->id = known->id;
    row->unit = known->unit;
    row->weapon = bullet->shot.by.weapon;
    row->at = bullet->at;
    row->flight = 0;
    row->heading = known->heading;
    row->speed = known->speed;
    row->climb = bullet->velocity.z;
    row->pitch = 0;
}

/// A slash's row says where its attacker stood, so only those who saw it start get one.
static void show_slash(pp_vision *vision, const pp_slash *slash)
{
    const int32_t weapon = slash->shot.by.weapon;
    for (int32_t copy = 0; copy < vision->world->rules->weapons[weapon].count; copy++) {
        pp_known_shot *known = pp_known_shot_find(vision, slash->shot.number + copy);
        if (!known || known->unit == 0) continue;
        known->in_sight = true;
        pp_view_shot *row = add_late_row(vision);
        if (!row) return;
        *row = (pp_view_shot){.id = known->id,
                              .unit = known->unit,
                              .weapon = weapon,
                              .at = slash->origin,
                              .flight = slash->age_ticks * PP_PHASES,
                              .heading = known->heading,
                              .pitch = slash->pitch};
    }
}

/// Goes through the known shots in order, and keeps those that are still in sight. A bullet that
/// comes back is a stranger, so that nothing links it across what it met meanwhile.
typedef struct sorting {
    const pp_known_shot *next, *end;
    pp_known_shot *kept;
    /// Where the next row in order goes, and the id of the one before.
    pp_view_shot *row;
    int32_t last_id;
} sorting;

static void pass_shot(sorting *shots)
{
    if (shots->next->in_sight) {
        *shots->kept = *shots->next;
        shots->kept++->in_sight = false;
    }
    shots->next++;
}

/// The team's own bullets too: one that bounced or vanished out of sight would scout for it.
/// Returns what is now known of it, or NULL if it is out of sight.
static pp_known_shot *follow_bullet(pp_vision *vision, sorting *shots, const pp_bullet *bullet)
{
    const uint32_t number = bullet->shot.number;
    while (shots->next != shots->end && is_older(shots->next->number, number)) pass_shot(shots);
    const bool is_any_left = shots->next != shots->end;
    const pp_known_shot *known =
        is_any_left && shots->next->number == number ? shots->next++ : NULL;
    const int32_t spotter =
        pp_lookers_spot(vision, NULL, bullet->at, known ? known->spotter : PP_NONE);
    if (spotter == PP_NONE) return NULL;
    *shots->kept = known ? *known : new_shot(vision, number, is_any_left);
    shots->kept->spotter = (int16_t)spotter;
    return shots->kept++;
}

/// Shows the bullets, up to `end`, for as long as each is the next known, in order and in plain
/// view. Returns the first that is not. It calls nothing, and so keeps all in registers.
__attribute__((noinline)) static const pp_bullet *show_plain_bullets(const pp_vision *vision,
                                                                     sorting *shots,
                                                                     const pp_bullet *bullet,
                                                                     const pp_bullet *end)
{
    const pp_eyes eyes = vision->eyes;
    const bool fog = vision->fog;
    const pp_known_shot *known = shots->next;
    pp_known_shot *kept = shots->kept;
    pp_view_shot *row = shots->row;
    int32_t last_id = shots->last_id;
    end = bullet + pp_min64(end - bullet, shots->end - known);
    for (; bullet != end; bullet++, known++) {
        if (known->number != bullet->shot.number || known->late || known->id <= last_id ||
            !pp_equal2(known->velocity, pp_plan(bullet->velocity)) ||
            (fog && pp_plain_spotter(&eyes, bullet->at, known->spotter) == PP_NONE))
            break;
        last_id = known->id;
        *kept++ = *known;
        fill_bullet_row(row++, known, bullet);
    }
    *shots = (sorting){known, shots->end, kept, row, last_id};
    return bullet;
}

static void show_bullet(pp_vision *vision, sorting *shots, const pp_bullet *bullet)
{
    pp_known_shot *known = follow_bullet(vision, shots, bullet);
    if (!known) return;
    const pp_vec2 velocity = pp_plan(bullet->velocity);
    if (!pp_equal2(known->velocity, velocity)) {
        known->velocity = velocity;
        known->heading = pp_angle_of(velocity);
        known->speed = (pp_fixed)pp_length2(velocity);
    }
    const bool in_order = !known->late && known->id > shots->last_id;
    pp_view_shot *row = in_order ? shots->row++ : add_late_row(vision);
    if (in_order) shots->last_id = known->id;
    if (row) fill_bullet_row(row, known, bullet);
}

/// `kept` and the view have room for them all. Returns the end of the shots that it keeps.
static pp_known_shot *show_bullets(pp_vision *vision, pp_known_shot *kept)
{
    const pp_bullet *bullet = vision->world->bullets, *end = bullet + vision->world->bullet_count;
    const pp_known_shot *known = vision->shots ? vision->shots : kept;
    pp_view_shot *rows = vision->view.shots.rows;
    sorting shots = {known, known + vision->shot_count, kept, rows, 0};
    while (bullet != end) {
        bullet = show_plain_bullets(vision, &shots, bullet, end);
        if (bullet != end) show_bullet(vision, &shots, bullet++);
    }
    vision->view.shots.count = rows ? (int32_t)(shots.row - rows) : 0;
    while (shots.next != shots.end) pass_shot(&shots);
    return shots.kept;
}

void pp_known_shots_update(pp_vision *vision)
{
    const pp_world *world = vision->world;
    int32_t capacity = vision->next_shot_capacity;
    vision->late_count = 0;
    for (int32_t n = 0; n < world->slash_count; n++) show_slash(vision, &world->slashes[n]);
    if (!pp_vision_reserve(vision, PP_TABLE_SHOTS, world->bullet_count)) return;
    pp_known_shot *kept =
        pp_vision_make_room(vision, vision->next_shots, vision->late_count + world->bullet_count,
                            &capacity, sizeof *kept);
    if (!kept) return;
    vision->shot_count = (int32_t)(show_bullets(vision, kept) - kept);
    vision->next_shots = vision->shots;
    vision->next_shot_capacity = vision->shot_capacity;
    vision->shots = kept;
    vision->shot_capacity = capacity;
    merge_late_rows(vision);
}
