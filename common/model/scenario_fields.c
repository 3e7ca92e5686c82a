#include "common/model/field.h"
#include "common/model/scenario.h"

static const pp_quantity pp_in_fine_seconds = {PP_NANOSECONDS, "seconds"};

static const pp_catalog unit_types = PP_CATALOG("unit type", "the rules' units", pp_scenario,
                                                rules.units, rules.unit_count, pp_unit_type);
static const pp_catalog weapons = PP_CATALOG("weapon", "the rules' weapons", pp_scenario,
                                             rules.weapons, rules.weapon_count, pp_weapon);
static const pp_catalog actors =
    PP_CATALOG("unit", "units", pp_scenario, actors, actor_count, pp_actor);

#define TIME PP_RANGE(fine_seconds, 0, (int64_t)PP_MAX_SECONDS *PP_NANOSECONDS)
#define HEADING PP_RANGE(degrees, -PP_LONGEST, PP_LONGEST)
#define CUE(key, kind, member, text) PP_FIELD(key, kind, pp_cue, member, text)
#define IF_GIVEN(flag, otherwise) .given_offset = offsetof(pp_cue, flag), .derived = (otherwise)

static const pp_field actor_fields[] = {
    {PP_FIELD("name", TEXT, pp_actor, name, "Names it in the script and the output."),
     .unique = true, .required = true},
    {PP_FIELD("type", REFERENCE, pp_actor, type, "A unit type of the rules."),
     .catalog = &unit_types, .required = true},
    {PP_FIELD("team", NUMBER, pp_actor, team, "Its team; null is none."),
     PP_RANGE(wholes, 0, PP_MAX_TEAMS - 1), PP_OR_NULL(PP_NONE)},
    PP_PLACE_FIELDS(pp_actor),
    {PP_FIELD("push", TUPLE, pp_actor, push, "Its push at the start."), PP_PAIR("[x, y]"),
     PP_COORDINATE},
    {PP_FIELD("aim", NUMBER, pp_actor, aim, "Its heading at the start."), HEADING},
};

static void start_actor(void *item, pp_scope scope)
{
    (void)scope;
    *(pp_actor *)item = (pp_actor){.name = "", .team = PP_NONE};
}

static const pp_field cue_fields[] = {
    {CUE("time", WIDE, time_ns, "When it first runs."), TIME},
    {CUE("unit", REFERENCE, actor, "Who is told."), .catalog = &actors, .required = true},
    {CUE("move", TUPLE, move, "The way to walk; length 1 is full speed."), PP_PAIR("[x, y]"),
     PP_COORDINATE, IF_GIVEN(has_move, "unchanged")},
    {CUE("aim", NUMBER, aim, "The heading to face."), HEADING, IF_GIVEN(has_aim, "unchanged")},
    {CUE("pitch", NUMBER, pitch, "Up is positive."), PP_RANGE(degrees, -90 * PP_ONE, 90 * PP_ONE),
     IF_GIVEN(has_pitch, "unchanged")},
    {CUE("jump", BOOL, jump, "Jumps.")},
    {CUE("fire", REFERENCE, weapon, "The weapon to fire."), .catalog = &weapons,
     PP_OR_NULL(PP_NONE)},
    {CUE("use", BOOL, use, "Opens or closes the nearest door.")},
    {CUE("goto", TUPLE, goal, "Walks to a tile; a height picks its storey."), .arity = 3,
     .optional = 1, .shape = "[i, j] or [i, j, z]", PP_COORDINATE, IF_GIVEN(has_goal, "none")},
    {CUE("overwatch", REFERENCE, watch_weapon, "In turns, the weapon to go on overwatch with."),
     .catalog = &weapons, PP_OR_NULL(PP_NONE)},
    {CUE("end_turn", BOOL, end_turn, "In turns, ends that of its side.")},
    {CUE("repeat", NUMBER, repeat, "How many times it runs in all."),
     PP_RANGE(wholes, 0, INT32_MAX)},
    {CUE("every", WIDE, every_ns, "The time between runs."), TIME, IF_GIVEN(has_every, "one tick")},
};

static void start_cue(void *item, pp_scope scope)
{
    (void)scope;
    *(pp_cue *)item =
        (pp_cue){.repeat = 1, .weapon = PP_NONE, .watch_weapon = PP_NONE, .goal.z = PP_NO_BOTTOM};
}

static bool check_cue(const void *item, pp_scope scope, pp_error *error)
{
    const pp_cue *cue = item;
    const int64_t tick_ns = PP_NANOSECONDS / ((const pp_scenario *)scope.root)->rules.tick_rate;
    if (!cue->has_every || cue->repeat <= PP_MAX_RUNS_PER_TICK) return true;
    if (cue->every_ns * PP_MAX_RUNS_PER_TICK > tick_ns) return true;
    return pp_fail(error, PP_OVER_LIMIT,
                   "every: this is over the limit of %d runs in one tick; give a longer time",
                   PP_MAX_RUNS_PER_TICK);
}

static const pp_record actor = {PP_RECORD("a unit", pp_actor, actor_fields), .start = start_actor};
static const pp_record cue = {PP_RECORD("a command", pp_cue, cue_fields), .start = start_cue,
                              .check = check_cue};

static const pp_field scenario_fields[] = {
    {PP_FIELD("seed", WIDE, pp_scenario, seed, "Decides every roll."),
     PP_RANGE(wholes, 0, INT64_MAX)},
    {PP_FIELD("seconds", WIDE, pp_scenario, duration_ns, "How long it runs."), TIME,
     .required = true},
    {PP_FIELD("units", LIST, pp_scenario, actors, "The bodies, oldest first."),
     PP_LIST_OF(actor, pp_scenario, actor_count, PP_MAX_BODIES)},
    {PP_FIELD("script", LIST, pp_scenario, cues, "Commands; those of one tick run in this order."),
     PP_LIST_OF(cue, pp_scenario, cue_count, 1 << 22)},
};

static void start_scenario(void *item, pp_scope scope)
{
    (void)scope;
    pp_scenario *scenario = item;
    *scenario = (pp_scenario){.map = scenario->map, .rules = scenario->rules, .seed = 1};
}

const pp_record pp_scenario_record = {PP_RECORD("a scenario", pp_scenario, scenario_fields),
                                      .start = start_scenario};
