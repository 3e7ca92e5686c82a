#include "common/model/field.h"
#include "common/model/published.h"
#include "common/model/scenario.h"

#include <string.h>

static const pp_quantity pp_in_fine_seconds = {PP_NANOSECONDS, "seconds"};

static const pp_catalog unit_types = PP_CATALOG("unit type", "the rules' units", pp_scenario,
                                                rules.units, rules.unit_count, pp_unit_type);
static const pp_catalog weapons = PP_CATALOG("weapon", "the rules' weapons", pp_scenario,
                                             rules.weapons, rules.weapon_count, pp_weapon);
static const pp_catalog actors =
    PP_CATALOG("unit", "units", pp_scenario, actors, actor_count, pp_actor);
static const pp_catalog guests =
    PP_CATALOG("player", "players", pp_scenario, guests, guest_count, pp_guest);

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

static const pp_field guest_fields[] = {
    {PP_FIELD("name", TEXT, pp_guest, name, "Names it, and its first unit."), .unique = true,
     .required = true},
    {PP_FIELD("team", NUMBER, pp_guest, team, "Its team."), PP_RANGE(wholes, 0, PP_MAX_TEAMS - 1)},
    {PP_FIELD("join", WIDE, pp_guest, join_ns, "When it joins."), TIME},
    {PP_FIELD("leave", WIDE, pp_guest, leave_ns, "When it leaves."), TIME,
     .given_offset = offsetof(pp_guest, leaves), .derived = "never"},
};

static void start_guest(void *item, pp_scope scope)
{
    (void)scope;
    *(pp_guest *)item = (pp_guest){.name = ""};
}

static bool check_guest(const void *item, pp_scope scope, pp_error *error)
{
    const pp_guest *guest = item;
    const pp_scenario *scenario = scope.root;
    if (strlen(guest->name) > PP_MAX_PLAYER_NAME)
        return pp_fail(error, PP_INVALID, "name: it is too long; give up to %d bytes",
                       PP_MAX_PLAYER_NAME);
    if (guest->team >= scenario->rules.teams)
        return pp_fail(error, PP_INVALID, "team: the rules have no team %d; give 0 to %d",
                       (int)guest->team, (int)scenario->rules.teams - 1);
    if (guest->leaves &&
        pp_scenario_tick(scenario, guest->leave_ns) <= pp_scenario_tick(scenario, guest->join_ns))
        return pp_fail(error, PP_INVALID, "leave: it has not joined by then; give a later time");
    return true;
}

static const pp_field cue_fields[] = {
    {CUE("time", WIDE, time_ns, "When it first runs."), TIME},
    {CUE("unit", REFERENCE, actor, "Who is told."), .catalog = &actors, .derived = "the player's"},
    {CUE("player", REFERENCE, guest, "In place of a unit: the player who acts."),
     .catalog = &guests, .derived = "none"},
    {CUE("place", NUMBER, place, "Which unit of the player's squad is told."),
     PP_RANGE(wholes, 0, PP_MAX_SQUAD - 1)},
    {CUE("send", TEXT, message_name, "The name of a custom message from the player.")},
    {CUE("value", TEXT, message_value, "What the message says: any JSON."), .holds_json = true,
     .derived = "null"},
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
    *(pp_cue *)item = (pp_cue){.actor = PP_NONE,
                               .guest = PP_NONE,
                               .message_name = "",
                               .message_value = "null",
                               .repeat = 1,
                               .weapon = PP_NONE,
                               .watch_weapon = PP_NONE,
                               .goal.z = PP_NO_BOTTOM};
}

static bool check_speaker(const pp_cue *cue, const pp_rules *rules, pp_error *error)
{
    const bool by_player = cue->guest != PP_NONE;
    if (by_player == (cue->actor != PP_NONE))
        return pp_fail(error, PP_INVALID, "unit: give either a \"unit\" or a \"player\"");
    if (cue->place > 0 && (!by_player || cue->place >= rules->squad_size))
        return pp_fail(error, PP_INVALID,
                       "place: there is no such unit; give a \"player\", and a place from 0 to %d",
                       pp_max(rules->squad_size - 1, 0));
    if (!cue->message_name[0])
        return strcmp(cue->message_value, "null") == 0 ||
               pp_fail(error, PP_INVALID, "value: its message has no name; add \"send\"");
    if (!by_player) return pp_fail(error, PP_INVALID, "send: only players send; give a \"player\"");
    return pp_entry_check(cue->message_name, cue->message_value, error) ||
           pp_fail_within(error, "send");
}

static bool check_cue(const void *item, pp_scope scope, pp_error *error)
{
    const pp_cue *cue = item;
    const pp_rules *rules = &((const pp_scenario *)scope.root)->rules;
    const int64_t tick_ns = PP_NANOSECONDS / rules->tick_rate;
    if (!check_speaker(cue, rules, error)) return false;
    if (!cue->has_every || cue->repeat <= PP_MAX_RUNS_PER_TICK) return true;
    if (cue->every_ns * PP_MAX_RUNS_PER_TICK > tick_ns) return true;
    return pp_fail(error, PP_OVER_LIMIT,
                   "every: this is over the limit of %d runs in one tick; give a longer time",
                   PP_MAX_RUNS_PER_TICK);
}

static const pp_record actor = {PP_RECORD("a unit", pp_actor, actor_fields), .start = start_actor};
static const pp_record guest = {PP_RECORD("a player", pp_guest, guest_fields), .start = start_guest,
                                .check = check_guest};
static const pp_record cue = {PP_RECORD("a command", pp_cue, cue_fields), .start = start_cue,
                              .check = check_cue};

static const pp_field scenario_fields[] = {
    {PP_FIELD("seed", WIDE, pp_scenario, seed, "Decides every roll."),
     PP_RANGE(wholes, 0, INT64_MAX)},
    {PP_FIELD("seconds", WIDE, pp_scenario, duration_ns, "How long it runs."), TIME,
     .required = true},
    {PP_FIELD("units", LIST, pp_scenario, actors, "The bodies, oldest first."),
     PP_LIST_OF(actor, pp_scenario, actor_count, PP_MAX_BODIES)},
    {PP_FIELD("players", LIST, pp_scenario, guests, "Those who join, as clients would."),
     PP_LIST_OF(guest, pp_scenario, guest_count, PP_MAX_PLAYERS)},
    {PP_FIELD("script", LIST, pp_scenario, cues, "Commands; those of one tick run in this order."),
     PP_LIST_OF(cue, pp_scenario, cue_count, 1 << 22)},
};

static void start_scenario(void *item, pp_scope scope)
{
    (void)scope;
    pp_scenario *scenario = item;
    *scenario = (pp_scenario){.map = scenario->map, .rules = scenario->rules, .seed = 1};
}

static bool check_scenario(const void *item, pp_scope scope, pp_error *error)
{
    (void)scope;
    const pp_scenario *scenario = item;
    const pp_rules *rules = &scenario->rules;
    if (scenario->guest_count > 0 && rules->squad_size == 0)
        return pp_fail(error, PP_INVALID, "players: they have no squad; add units to the rules");
    if (scenario->guest_count > rules->max_players)
        return pp_fail(error, PP_OVER_LIMIT,
                       "players: %d are over the rules' max_players of %d; raise it",
                       (int)scenario->guest_count, (int)rules->max_players);
    if (pp_scenario_role_count(scenario) > PP_MAX_BODIES)
        return pp_fail(error, PP_OVER_LIMIT, "players: with their squads there are over %d units",
                       PP_MAX_BODIES);
    return true;
}

const pp_record pp_scenario_record = {PP_RECORD("a scenario", pp_scenario, scenario_fields),
                                      .start = start_scenario, .check = check_scenario};
