#include "client/bots/targets.h"

#include "client/bots/arms.h"
#include "common/space/trace.h"

enum {
    /// It shoots its way through a wall that this many attacks will break.
    PATIENT_ATTACKS = 12,
    TOY_DISTANCE = 7 * PP_ONE,
    /// How much better another weapon must be than the favourite, and than the one in hand.
    FAVOUR_PERCENT = 500,
    HABIT_PERCENT = 150,
};

static pp_mark mark_on(const pp_thought *thought, const pp_view_body *body)
{
    const pp_unit_type *type = &thought->rules->units[body->type];
    return (pp_mark){body, type, pp_thought_distance(thought, pp_plan(body->at)), PP_NONE,
                     type->height / 2};
}

static pp_vec3 above(pp_vec3 feet, pp_fixed height)
{
    const int32_t highest = PP_MAX_LENGTH * PP_ONE * 3 / 2;
    return pp_at_height(pp_plan(feet), pp_clamp((int64_t)feet.z + height, -highest, highest));
}

static bool endangers_friend(const pp_thought *thought, const pp_ray *ray)
{
    for (int32_t n = 0; n < thought->view->bodies.count && thought->rules->friendly_fire; n++) {
        const pp_view_body *friend = &thought->view->bodies.rows[n];
        if (friend->team != thought->team || friend == thought->body ||
            !pp_thought_is_alive(thought, friend))
            continue;
        pp_cylinder shape = pp_cylinder_of(&thought->rules->units[friend->type], friend->at);
        shape.radius += PP_ONE / 8;
        if (pp_trace_cylinder(ray->from, ray->to, &shape) != PP_NEVER) return true;
    }
    return false;
}

static bool has_line(const pp_thought *thought, const pp_weapon *weapon, pp_vec3 to)
{
    const pp_vec3 from = above(thought->own->at, pp_weapon_height(weapon, thought->type));
    const pp_ray ray = {.kind = PP_RAY_SURE_STOP, .from = from, .to = to};
    const pp_contact contact = pp_trace(&thought->scene, &ray);
    if (contact.part != PP_NEVER) {
        const int32_t strength =
            contact.wall == PP_NONE ? PP_UNBREAKABLE : thought->scene.walls[contact.wall].strength;
        if (strength == PP_UNBREAKABLE || strength > (int64_t)weapon->power * PATIENT_ATTACKS)
            return false;
    }
    return !endangers_friend(thought, &ray);
}

/// Tries the chest, and then the head of someone behind low cover.
static bool find_exposure(const pp_thought *thought, const pp_weapon *weapon, pp_mark *mark)
{
    const pp_fixed heights[] = {mark->type->height / 5 * 3, mark->type->height / 10 * 9};
    for (size_t n = 0; n < PP_COUNT_OF(heights); n++) {
        if (!has_line(thought, weapon, above(mark->body->at, heights[n]))) continue;
        mark->exposed = heights[n];
        return true;
    }
    return false;
}

static bool is_in_reach(const pp_thought *thought, const pp_weapon *weapon, const pp_mark *mark)
{
    const int64_t rise = (int64_t)mark->body->at.z - thought->own->at.z;
    if (pp_weapon_is_melee(weapon) &&
        (rise >= thought->type->height || -rise >= mark->type->height))
        return false;
    return mark->distance - mark->type->radius <= pp_weapon_reach(weapon);
}

static int64_t appeal_of(const pp_thought *thought, int32_t index, const pp_mark *mark)
{
    const pp_weapon *weapon = &thought->rules->weapons[index];
    int64_t worth =
        pp_weapon_worth(weapon, mark->distance, mark->type->radius, thought->bot->sloppiness);
    if (index == thought->mind->favourite) worth = (worth + 1) * FAVOUR_PERCENT / 100;
    return index == thought->mind->weapon ? worth * HABIT_PERCENT / 100 : worth;
}

static void choose_weapon(const pp_thought *thought, pp_mark *mark)
{
    int64_t best = 0;
    for (int32_t n = 0; n < thought->arms.count; n++) {
        const int32_t index = thought->arms.weapons[n];
        const pp_weapon *weapon = &thought->rules->weapons[index];
        const int64_t appeal =
            is_in_reach(thought, weapon, mark) ? appeal_of(thought, index, mark) : 0;
        if (appeal <= best || !find_exposure(thought, weapon, mark)) continue;
        best = appeal;
        mark->weapon = index;
    }
}

pp_foes pp_bot_find_foes(const pp_thought *thought)
{
    pp_foes foes = {0};
    int64_t distances[PP_MOST_FOES];
    for (int32_t n = 0; n < thought->view->bodies.count; n++) {
        const pp_view_body *body = &thought->view->bodies.rows[n];
        if (!pp_thought_is_foe(thought, body)) continue;
        int64_t distance = pp_distance_squared(pp_plan(body->at), pp_plan(thought->own->at));
        if (body->id == thought->mind->duel.target) distance /= 4;
        if (foes.count == PP_MOST_FOES && distance >= distances[foes.count - 1]) continue;
        int32_t place = foes.count < PP_MOST_FOES ? foes.count++ : foes.count - 1;
        for (; place > 0 && distances[place - 1] > distance; place--) {
            distances[place] = distances[place - 1];
            foes.bodies[place] = foes.bodies[place - 1];
        }
        distances[place] = distance;
        foes.bodies[place] = body;
    }
    return foes;
}

pp_mark pp_bot_find_enemy(pp_thought *thought)
{
    const pp_foes foes = pp_bot_find_foes(thought);
    pp_mark chosen = {0};
    for (int32_t n = 0; n < foes.count; n++) {
        const pp_view_body *foe = foes.bodies[n];
        pp_memory_note(&thought->bot->memory, foe->id, foe->at, thought->now_ms);
        if (chosen.body || thought->mind->favourite == PP_NONE) continue;
        pp_mark mark = mark_on(thought, foe);
        if (mark.distance > thought->type->sight) continue;
        choose_weapon(thought, &mark);
        // One who is out of reach is still a target, to be run at.
        const pp_weapon *favourite = &thought->rules->weapons[thought->mind->favourite];
        if (mark.weapon != PP_NONE || find_exposure(thought, favourite, &mark)) chosen = mark;
    }
    return chosen;
}

int32_t pp_bot_hardest_swing(const pp_thought *thought)
{
    int32_t best = PP_NONE;
    pp_fixed most = 0;
    for (int32_t n = 0; n < thought->arms.count; n++) {
        const pp_weapon *weapon = &thought->rules->weapons[thought->arms.weapons[n]];
        if (weapon->kind != PP_WEAPON_SECTOR || weapon->impulse <= most) continue;
        most = weapon->impulse;
        best = thought->arms.weapons[n];
    }
    return best;
}

pp_mark pp_bot_find_toy(const pp_thought *thought)
{
    const int32_t swing = pp_bot_hardest_swing(thought);
    for (int32_t n = 0; n < thought->view->bodies.count && swing != PP_NONE; n++) {
        const pp_view_body *body = &thought->view->bodies.rows[n];
        if (body->team != PP_NONE || !pp_thought_is_alive(thought, body)) continue;
        const pp_weapon *weapon = &thought->rules->weapons[swing];
        pp_mark mark = mark_on(thought, body);
        if (mark.distance > TOY_DISTANCE || weapon->impulse < mark.type->mass) continue;
        if (!find_exposure(thought, weapon, &mark)) continue;
        if (is_in_reach(thought, weapon, &mark)) mark.weapon = swing;
        return mark;
    }
    return (pp_mark){0};
}

int32_t pp_bot_draw_favourite(pp_thought *thought)
{
    int32_t harmful[PP_MAX_UNIT_WEAPONS], count = 0, pusher = PP_NONE;
    for (int32_t n = 0; n < thought->arms.count; n++) {
        const int32_t index = thought->arms.weapons[n];
        if (pp_weapon_damage(&thought->rules->weapons[index]) > 0) harmful[count++] = index;
        if (thought->rules->weapons[index].impulse != 0) pusher = index;
    }
    return count > 0 ? harmful[pp_bot_draw(thought->bot, 0, count - 1)] : pusher;
}
