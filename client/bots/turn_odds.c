#include "client/bots/turn_odds.h"

#include "client/bots/arms.h"
#include "common/space/aim.h"

/// About where an enemy is when it walks into a watched line of fire.
enum { WATCHED_DISTANCE = 7 * PP_ONE };

/// Of as many firings as `points` pay for.
static int64_t damage_of(const pp_thought *thought, const pp_weapon *weapon, int32_t points,
                         const pp_looker *attacker, const pp_looker *target)
{
    const pp_fixed radius = target->type->radius;
    const int64_t distance = pp_length2(pp_sub2(pp_plan(target->at), pp_plan(attacker->at)));
    if (points < weapon->action_points || distance - radius > pp_weapon_reach(weapon)) return 0;
    const pp_cylinder shape = pp_cylinder_of(target->type, target->at);
    const pp_aim aim = pp_aim_at(&thought->scene, weapon, attacker, &shape);
    return pp_weapon_yield(weapon, distance, radius) * aim.exposure / PP_WHOLE *
           (points / weapon->action_points);
}

static bool is_rejected(const pp_unit_turn *unit, int32_t target, int32_t weapon)
{
    for (int32_t n = 0; n < unit->rejected_count; n++)
        if (unit->rejected[n].target == target && unit->rejected[n].weapon == weapon) return true;
    return false;
}

static pp_looker looker_of(const pp_thought *thought, const pp_view_body *body)
{
    return (pp_looker){&thought->rules->units[body->type], body->at, body->aim};
}

pp_attack_plan pp_bot_best_attack(const pp_thought *thought, const pp_foes *foes, pp_vec3 at,
                                  int32_t points, bool heed_rejections)
{
    const pp_looker attacker = {thought->type, at, 0};
    pp_attack_plan best = {0};
    for (int32_t n = 0; n < foes->count; n++) {
        const pp_view_body *foe = foes->bodies[n];
        const pp_looker target = looker_of(thought, foe);
        for (int32_t place = 0; place < thought->arms.count; place++) {
            const int32_t weapon = thought->arms.weapons[place];
            if (heed_rejections && is_rejected(&thought->bot->turn.unit, foe->id, weapon)) continue;
            int64_t damage =
                damage_of(thought, &thought->rules->weapons[weapon], points, &attacker, &target);
            // A kill is worth more than its hit points, and overkill nothing.
            const int64_t life = (int64_t)foe->hp * 100;
            if (damage >= life) damage = life + target.type->hp * INT64_C(100);
            if (damage > best.damage) best = (pp_attack_plan){foe->id, weapon, damage};
        }
    }
    return best;
}

int64_t pp_bot_threat(const pp_thought *thought, const pp_view_body *foe, pp_vec3 at)
{
    const pp_looker attacker = looker_of(thought, foe), target = {thought->type, at, 0};
    int64_t most = 0;
    for (int32_t n = 0; n < attacker.type->weapon_count; n++)
        most =
            pp_max64(most, damage_of(thought, &thought->rules->weapons[attacker.type->weapons[n]],
                                     attacker.type->action_points, &attacker, &target));
    return pp_min64(most, thought->body->hp * INT64_C(100));
}

int32_t pp_bot_watch_weapon(const pp_thought *thought, int32_t points)
{
    int32_t best = PP_NONE;
    int64_t most = 0;
    for (int32_t place = 0; place < thought->arms.count; place++) {
        const pp_weapon *weapon = &thought->rules->weapons[thought->arms.weapons[place]];
        const int64_t worth = pp_weapon_yield(weapon, WATCHED_DISTANCE, thought->type->radius) *
                              (pp_clamp(pp_weapon_reach(weapon), 0, WATCHED_DISTANCE) / PP_ONE);
        if (weapon->action_points > points || worth <= most) continue;
        most = worth;
        best = thought->arms.weapons[place];
    }
    return best;
}
