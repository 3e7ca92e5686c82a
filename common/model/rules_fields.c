#include "common/base/decimal.h"
#include "common/base/text.h"
#include "common/model/field.h"
#include "common/model/rules.h"

#include <string.h>

enum {
    HITSCAN = 1 << PP_WEAPON_HITSCAN,
    SHOT = 1 << PP_WEAPON_BULLET | HITSCAN,
    SLASH = 1 << PP_WEAPON_SLASH,
    SECTOR = 1 << PP_WEAPON_SECTOR,
};

static const pp_catalog weapons =
    PP_CATALOG("weapon", "weapons", pp_rules, weapons, weapon_count, pp_weapon);
static const pp_catalog unit_types =
    PP_CATALOG("unit type", "units", pp_rules, units, unit_count, pp_unit_type);

const char *const pp_weapon_kind_names[] = {"bullet", "hitscan", "slash", "sector", NULL};
static const char *const sorts[] = {"distance", "angle", "first", "last", NULL};
static const char *const jump_curves[] = {"parabola", "ease", NULL};
static const char *const movements[] = {"free", "grid", NULL};
static const char *const modes[] = {"none", "custom", "last_team_standing", "team_deathmatch",
                                    NULL};

#define ZONE(key, kind, member, text) PP_FIELD(key, kind, pp_zone, member, text)
#define WEAPON(key, kind, member, text) PP_FIELD(key, kind, pp_weapon, member, text)
#define UNIT(key, kind, member, text) PP_FIELD(key, kind, pp_unit_type, member, text)
#define RULE(key, kind, member, text) PP_FIELD(key, kind, pp_rules, member, text)
#define POINTS PP_RANGE(wholes, 0, PP_MAX_POINTS)
#define LENGTH PP_LENGTH_FROM(0)
#define DURATION PP_SECONDS_TO(PP_MAX_SECONDS)

static const pp_field zone_fields[] = {
    {ZONE("name", TEXT, name, "Given in its hits."), .indexed = true, .derived = "its index"},
    {ZONE("to", NUMBER, to, "Where it ends along the blade; the last ends at 1."),
     PP_RANGE(fixed, 0, PP_ONE)},
    {ZONE("damage", NUMBER, damage, "Of a hit here."), POINTS, .derived = "the weapon's"},
};

static void start_zone(void *item, pp_scope scope)
{
    *(pp_zone *)item = (pp_zone){"", PP_ONE, ((const pp_weapon *)scope.parent)->damage};
}

static const pp_record zone = {PP_RECORD("a zone", pp_zone, zone_fields), .start = start_zone};

static const pp_field weapon_fields[] = {
    {WEAPON("name", TEXT, name, "Its name."), .required = true},
    {WEAPON("kind", CHOICE, kind, "Decides which other fields it has."),
     .choices = pp_weapon_kind_names, .required = true},
    {WEAPON("damage", NUMBER, damage, "Hit points that a hit takes."), POINTS},
    {WEAPON("power", NUMBER, power, "Strength that it takes off a wall."), POINTS},
    {WEAPON("cooldown", WIDE, cooldown_us, "The least time between firings."), DURATION},
    {WEAPON("count", NUMBER, count, "Copies in each firing."), PP_RANGE(wholes, 1, PP_MAX_COPIES)},
    {WEAPON("fan", NUMBER, fan, "The arc that the copies share evenly."), PP_DEGREES_TO(360)},
    {WEAPON("spread", NUMBER, spread, "The most that a copy strays either way."),
     PP_DEGREES_TO(180)},
    {WEAPON("impulse", NUMBER, impulse, "Over the target's mass, its push. Negative pulls."),
     PP_COORDINATE},
    {WEAPON("recoil", NUMBER, recoil, "The attacker's share of the impulse."), PP_PERCENTAGE,
     .kinds = SLASH | SECTOR},
    {WEAPON("action_points", NUMBER, action_points, "What firing it costs, in turns."),
     PP_RANGE(wholes, 1, PP_MAX_ACTION_POINTS)},

    {WEAPON("muzzle", TUPLE, ballistics.muzzle, "Where a shot starts, from the feet."), .arity = 3,
     .shape = "[forward, right, up]", PP_COORDINATE, .kinds = SHOT},
    {WEAPON("speed", NUMBER, ballistics.speed, "Tiles a second."), PP_LENGTH_FROM(PP_SMALLEST),
     .kinds = SHOT},
    {WEAPON("gravity", NUMBER, ballistics.gravity, "Pulls the shot down."), LENGTH, .kinds = SHOT},
    {WEAPON("range", NUMBER, ballistics.range, "The length of its path."), LENGTH, .kinds = SHOT},
    {WEAPON("ricochets", NUMBER, ballistics.ricochets, "The most bounces."),
     PP_RANGE(wholes, 0, PP_MAX_RICOCHETS), .kinds = SHOT},
    {WEAPON("pulses", NUMBER, ballistics.pulses, "Shots spread over the duration."),
     PP_RANGE(wholes, 1, PP_MAX_COPIES), .kinds = HITSCAN},
    {WEAPON("duration", WIDE, ballistics.duration_us, "From the first pulse to the last."),
     DURATION, .kinds = HITSCAN},

    {WEAPON("ends", TUPLE, blade.ends, "The blade's two ends, from the feet."), .arity = 6,
     .row = 3, .shape = "[forward, right, up]", PP_COORDINATE, .kinds = SLASH},
    {WEAPON("depth", NUMBER, blade.depth, "The box along the aim."), LENGTH, .kinds = SLASH},
    {WEAPON("thickness", NUMBER, blade.thickness, "The box across blade and aim."), LENGTH,
     .kinds = SLASH},
    {WEAPON("speed", NUMBER, blade.speed, "Tiles a second at first."), LENGTH, .kinds = SLASH},
    {WEAPON("drag", NUMBER, blade.drag, "The speed decays as exp(-drag t)."), LENGTH,
     .kinds = SLASH},
    {WEAPON("lifetime", WIDE, blade.lifetime_us, "How long it lasts."), PP_SECONDS_TO(60),
     .kinds = SLASH},
    {WEAPON("spin", NUMBER, blade.spin, "Degrees a second about the attacker."), PP_COORDINATE,
     .kinds = SLASH},
    {WEAPON("grow", NUMBER, blade.grow, "Its last length over its first."), LENGTH, .kinds = SLASH},
    {WEAPON("zones", LIST, blade.zones, "Parts of the blade, from its first end."),
     PP_LIST_OF(zone, pp_weapon, blade.zone_count, PP_MAX_KINDS), .kinds = SLASH},

    {WEAPON("inner", NUMBER, swing.inner, "The radius of the disc round the attacker."), LENGTH,
     .kinds = SECTOR},
    {WEAPON("reach", NUMBER, swing.reach, "The sector's radius."), LENGTH, .kinds = SECTOR},
    {WEAPON("angle", NUMBER, swing.angle, "The sector's width."), PP_DEGREES_TO(360),
     .kinds = SECTOR},
    {WEAPON("rays", NUMBER, swing.rays, "Rays that stand for the sector; 0 is exact."),
     PP_RANGE(wholes, 0, PP_MAX_COPIES), .kinds = SECTOR},
    {WEAPON("targets", NUMBER, swing.targets, "The most bodies that it hits."),
     PP_RANGE(wholes, 1, PP_MAX_BODIES), .kinds = SECTOR},
    {WEAPON("sort", CHOICE, swing.sort, "Which bodies come first."), .choices = sorts,
     .kinds = SECTOR},
};

static void start_weapon(void *item, pp_scope scope)
{
    (void)scope;
    *(pp_weapon *)item = pp_default_weapon(PP_WEAPON_BULLET);
}

static bool check_weapon(const void *item, pp_scope scope, pp_error *error)
{
    (void)scope;
    const pp_blade *blade = &((const pp_weapon *)item)->blade;
    if (memcmp(&blade->ends[0], &blade->ends[1], sizeof(pp_vec3)) == 0)
        return pp_fail(error, PP_INVALID, "ends: both are the same point; move them apart");
    for (int32_t n = 0; n < blade->zone_count; n++) {
        const pp_fixed to = blade->zones[n].to;
        if ((n > 0 && to <= blade->zones[n - 1].to) || (n == blade->zone_count - 1 && to != PP_ONE))
            return pp_fail(error, PP_INVALID,
                           "zones[%d].to: %s is out of order; let each zone end after the one "
                           "before, and the last at 1",
                           (int)n, pp_decimal_exact(to, PP_ONE).text);
    }
    return true;
}

static void derive_eye(void *item, pp_scope scope)
{
    (void)scope;
    pp_unit_type *type = item;
    type->eye = (pp_fixed)pp_div_round((int64_t)type->height * 9, 10);
}

static const pp_field unit_fields[] = {
    {UNIT("name", TEXT, name, "Its name."), .required = true},
    {UNIT("radius", NUMBER, radius, "Of its cylinder."), PP_LENGTH_FROM(PP_SMALLEST)},
    {UNIT("height", NUMBER, height, "Of its cylinder."), PP_LENGTH_FROM(PP_SMALLEST),
     .then = derive_eye},
    {UNIT("eye", NUMBER, eye, "Its eye above its feet, at most its height."), LENGTH,
     .derived = "0.9 of its height"},
    {UNIT("hp", NUMBER, hp, "Hit points."), PP_RANGE(wholes, 1, PP_MAX_POINTS)},
    {UNIT("mass", NUMBER, mass, "Divides impulses."), PP_LENGTH_FROM(PP_SMALLEST)},
    {UNIT("speed", NUMBER, speed, "Walking, in tiles a second."), LENGTH},
    {UNIT("friction", NUMBER, friction, "Push lost each second on the ground."), LENGTH},
    {UNIT("bounce", NUMBER, bounce, "Push kept when it hits something."), PP_PERCENTAGE},
    {UNIT("step", NUMBER, step, "The highest rise that it walks over."), LENGTH},
    {UNIT("max_slope", NUMBER, max_slope, "The steepest slope that it walks."), PP_DEGREES_TO(90)},
    {UNIT("jump", NUMBER, jump, "How high it jumps."), LENGTH},
    {UNIT("jump_curve", CHOICE, jump_curve, "The shape of a jump."), .choices = jump_curves},
    {UNIT("jump_time", WIDE, jump_time_us, "How long an eased jump lasts."),
     PP_RANGE(seconds, PP_MICROSECONDS / 100, 60 * PP_MICROSECONDS)},
    {UNIT("max_drop", NUMBER, max_drop, "The longest fall that a path takes."), LENGTH},
    {UNIT("sight", NUMBER, sight, "How far it sees."), LENGTH},
    {UNIT("fov", NUMBER, fov, "Its field of view."), PP_DEGREES_TO(360)},
    {UNIT("solid", BOOL, solid, "It blocks other bodies, and they block it.")},
    {UNIT("weapons", REFERENCES, weapons, "What it carries, each once."), .catalog = &weapons,
     .count_offset = offsetof(pp_unit_type, weapon_count), .most = PP_MAX_UNIT_WEAPONS},
    {UNIT("move_points", NUMBER, move_points, "Tiles that it may walk in a turn."),
     PP_RANGE(fixed, 0, PP_MAX_MOVE_POINTS *PP_ONE)},
    {UNIT("action_points", NUMBER, action_points, "What it has for weapons and doors in a turn."),
     PP_RANGE(wholes, 0, PP_MAX_ACTION_POINTS)},
    {UNIT("initiative", NUMBER, initiative, "In turns by initiative, the highest goes first."),
     POINTS},
};

static void start_unit(void *item, pp_scope scope)
{
    (void)scope;
    *(pp_unit_type *)item = pp_default_unit_type();
}

static bool check_unit(const void *item, pp_scope scope, pp_error *error)
{
    const pp_unit_type *type = item;
    if (type->eye > type->height)
        return pp_fail(error, PP_INVALID, "eye: %s is above the head; give at most the height, %s",
                       pp_decimal_exact(type->eye, PP_ONE).text,
                       pp_decimal_exact(type->height, PP_ONE).text);
    for (int32_t n = 0; n < type->weapon_count; n++)
        for (int32_t earlier = 0; earlier < n; earlier++)
            if (type->weapons[earlier] == type->weapons[n])
                return pp_fail(
                    error, PP_INVALID, "weapons[%d]: \"%s\" is listed twice; remove one", (int)n,
                    pp_safe(pp_catalog_name(&weapons, scope.root, type->weapons[n])).text);
    return true;
}

static const pp_record weapon = {PP_RECORD("a weapon", pp_weapon, weapon_fields),
                                 .kind = &weapon_fields[1], .start = start_weapon,
                                 .check = check_weapon};
static const pp_record unit = {PP_RECORD("a unit type", pp_unit_type, unit_fields),
                               .start = start_unit, .check = check_unit};

static void derive_squad(void *item, pp_scope scope)
{
    (void)scope;
    pp_rules *rules = item;
    rules->squad_size = rules->unit_count > 0;
    for (int32_t n = rules->unit_count - 1; n >= 0; n--)
        if (rules->units[n].weapon_count > 0) rules->squad[0] = n;
}

static void derive_mode(void *item, pp_scope scope)
{
    (void)scope;
    pp_rules *rules = item;
    if (rules->script[0]) rules->mode = PP_MODE_CUSTOM;
}

static const pp_field rules_fields[] = {
    {RULE("tick_rate", NUMBER, tick_rate, "Ticks a second."),
     PP_RANGE(wholes, PP_MIN_TICK_RATE, PP_MAX_TICK_RATE)},
    {RULE("gravity", NUMBER, gravity, "On bodies, in tiles a second each second."), LENGTH},
    {RULE("friendly_fire", BOOL, friendly_fire, "Attacks hit the attacker's own team.")},
    {RULE("lean_distance", NUMBER, lean_distance, "How far a shot ignores partial cover."), LENGTH},
    {RULE("movement", CHOICE, movement, "Grid movement steps from tile to tile."),
     .choices = movements},
    {RULE("max_rewind", WIDE, max_rewind_us, "The most lag that attacks are compensated for."),
     PP_SECONDS_TO(1)},
    {RULE("send_rate", NUMBER, send_rate, "The most deltas a second; 0 is one each tick."),
     PP_RANGE(wholes, 0, PP_MAX_TICK_RATE)},
    {RULE("fog", BOOL, fog, "Each team is told only what it perceives.")},
    {RULE("hearing", NUMBER, hearing, "How far an unseen attack is heard."), LENGTH},
    {RULE("hearing_grain", NUMBER, hearing_grain, "A sound is placed within a square this wide."),
     PP_LENGTH_FROM(PP_ONE)},
    {RULE("script", TEXT, script, "A Lua referee: its path from this file."), .then = derive_mode},
    {RULE("script_memory", NUMBER, script_memory, "What the script may keep, in MiB."),
     PP_RANGE(wholes, 1, 1024)},
    {RULE("script_instructions", NUMBER, script_instructions, "What it may run in one tick."),
     PP_RANGE(wholes, 1000, 100000000)},
    {RULE("mode", CHOICE, mode, "The referee. A hosted match without one is team deathmatch."),
     .choices = modes},
    {RULE("teams", NUMBER, teams, "How many teams play."), PP_RANGE(wholes, 1, PP_MAX_TEAMS)},
    {RULE("max_players", NUMBER, max_players, "In one match."),
     PP_RANGE(wholes, 1, PP_MAX_PLAYERS)},
    {RULE("score_limit", NUMBER, score_limit, "The score that wins a round; 0 is none."), POINTS},
    {RULE("time_limit", WIDE, time_limit_us, "The longest round; 0 is no limit."), DURATION},
    {RULE("respawn", WIDE, respawn_us, "How long the dead wait."), DURATION},
    {RULE("intermission", WIDE, intermission_us, "The pause between rounds."), DURATION},
    {RULE("rounds", NUMBER, rounds, "The match ends after this many; 0 is no limit."), POINTS},
    {RULE("max_bodies", NUMBER, max_bodies, "Room for bodies; 0 works it out."),
     PP_RANGE(wholes, 0, PP_MAX_BODIES)},
    {RULE("max_shots", NUMBER, max_shots, "Room for live shots; 0 works it out."),
     PP_RANGE(wholes, 0, PP_MAX_SHOTS)},
    {RULE("turns", OBJECT, turns, "Makes play turn-based."), .record = &pp_turn_rules_record,
     .given_offset = offsetof(pp_rules, has_turns), .derived = "real time"},
    {RULE("weapons", LIST, weapons, "Weapons, by name."),
     PP_LIST_OF(weapon, pp_rules, weapon_count, PP_MAX_KINDS), .keyed = true},
    {RULE("units", LIST, units, "Types of unit and prop, by name."),
     PP_LIST_OF(unit, pp_rules, unit_count, PP_MAX_KINDS), .keyed = true, .then = derive_squad},
    {RULE("squad", REFERENCES, squad, "The units that each player commands."),
     .catalog = &unit_types, .count_offset = offsetof(pp_rules, squad_size), .most = PP_MAX_SQUAD,
     .derived = "the first type with weapons, or else the first"},
};

static void start_rules(void *item, pp_scope scope)
{
    (void)scope;
    *(pp_rules *)item = pp_default_rules();
}

static bool check_rules(const void *item, pp_scope scope, pp_error *error)
{
    (void)scope;
    const pp_rules *rules = item;
    if (rules->squad_size > 0 || rules->unit_count == 0) return true;
    return pp_fail(error, PP_INVALID, "squad: it is empty; name a unit type, or leave it out");
}

const pp_record pp_rules_record = {PP_RECORD("rules", pp_rules, rules_fields), .start = start_rules,
                                   .check = check_rules};
