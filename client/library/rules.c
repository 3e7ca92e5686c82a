#include "client/library/handle.h"
#include "client/library/units.h"

#include <string.h>

_Static_assert((int)PARAPET_WEAPON_HITSCAN == PP_WEAPON_HITSCAN &&
                   (int)PARAPET_WEAPON_SLASH == PP_WEAPON_SLASH &&
                   (int)PARAPET_WEAPON_SECTOR == PP_WEAPON_SECTOR,
               "kinds pass as they are");

parapet_bool parapet_get_rules(parapet_client *client, parapet_rules *rules, size_t size)
{
    const pp_rules *its = pp_handle_rules(client);
    if (!its) return false;
    const parapet_rules ours = {.tick_rate = its->tick_rate,
                                .teams = its->teams,
                                .max_players = its->max_players,
                                .squad_size = its->squad_size,
                                .unit_type_count = its->unit_count,
                                .weapon_count = its->weapon_count,
                                .score_limit = its->score_limit,
                                .time_limit = pp_to_seconds(its->time_limit_us),
                                .gravity = pp_to_float(its->gravity),
                                .fog = its->fog,
                                .friendly_fire = its->friendly_fire,
                                .grid_movement = its->movement == PP_MOVEMENT_GRID,
                                .turn_based = its->has_turns};
    return PP_HAND_OVER(rules, size, ours);
}

static const pp_unit_type *type_at(parapet_client *client, int32_t index)
{
    const pp_rules *rules = pp_handle_rules(client);
    return rules && pp_is_index(index, rules->unit_count) ? &rules->units[index] : NULL;
}

parapet_bool parapet_get_unit_type(parapet_client *client, int32_t index, parapet_unit_type *type,
                                   size_t size)
{
    const pp_unit_type *its = type_at(client, index);
    if (!its) return false;
    const parapet_unit_type ours = {.name = its->name,
                                    .radius = pp_to_float(its->radius),
                                    .height = pp_to_float(its->height),
                                    .eye = pp_to_float(its->eye),
                                    .speed = pp_to_float(its->speed),
                                    .sight = pp_to_float(its->sight),
                                    .fov = pp_to_float(its->fov),
                                    .hp = its->hp,
                                    .weapon_count = its->weapon_count,
                                    .move_points = pp_to_float(its->move_points),
                                    .action_points = its->action_points};
    return PP_HAND_OVER(type, size, ours);
}

int32_t parapet_unit_type_weapon(parapet_client *client, int32_t type, int32_t n)
{
    const pp_unit_type *its = type_at(client, type);
    return its && pp_is_index(n, its->weapon_count) ? its->weapons[n] : PARAPET_NONE;
}

static pp_fixed range_of(const pp_weapon *weapon)
{
    switch (weapon->kind) {
    case PP_WEAPON_BULLET:
    case PP_WEAPON_HITSCAN: return weapon->ballistics.range;
    case PP_WEAPON_SLASH: break;
    case PP_WEAPON_SECTOR: return weapon->swing.reach;
    }
    return 0;
}

parapet_bool parapet_get_weapon(parapet_client *client, int32_t index, parapet_weapon *weapon,
                                size_t size)
{
    const pp_rules *rules = pp_handle_rules(client);
    if (!rules || !pp_is_index(index, rules->weapon_count)) return false;
    const pp_weapon *its = &rules->weapons[index];
    const parapet_weapon ours = {
        .name = its->name,
        .kind = (parapet_weapon_kind)its->kind,
        .damage = its->damage,
        .cooldown = pp_to_seconds(its->cooldown_us),
        .count = its->count,
        .fan = pp_to_float(its->fan),
        .spread = pp_to_float(its->spread),
        .range = pp_to_float(range_of(its)),
        .angle = pp_to_float(its->kind == PP_WEAPON_SECTOR ? its->swing.angle : 0),
        .speed = pp_to_float(its->kind == PP_WEAPON_BULLET ? its->ballistics.speed : 0),
        .action_points = its->action_points};
    return PP_HAND_OVER(weapon, size, ours);
}

int32_t parapet_find_weapon(parapet_client *client, const char *name)
{
    const pp_rules *rules = pp_handle_rules(client);
    for (int32_t n = 0; rules && name && n < rules->weapon_count; n++)
        if (strcmp(rules->weapons[n].name, name) == 0) return n;
    return PARAPET_NONE;
}
