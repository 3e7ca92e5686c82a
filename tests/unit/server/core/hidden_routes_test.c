// What the answer to a goto must not tell.
#include "tests/unit/server/core/fixture.h"

TestSuite(hidden_routes, .timeout = 60, .fini = destroy_rig);

#define SHORT_SIGHT(more) "{\"parapet\": 1, \"units\": {\"s\": {\"sight\": 8}}" more "}"

/// The only way east is a door beside team 1, far out of team 0's sight.
#define FAR_DOOR \
    "{\"parapet\": 1, \"size\": [40, 20], \"spawns\": [{\"team\": 0, \"at\": [2.5, 2.5]}," \
    "{\"team\": 1, \"at\": [30.8, 10]}], \"walls\": [{\"points\": [[30, 0], [30, 9]]}," \
    "{\"points\": [[30, 9], [30, 11]], \"door\": true}, {\"points\": [[30, 11], [30, 20]]}]}"

/// Tile (1, 1) is walled in, and team 0 has a long wall to go round.
#define PLAIN \
    "{\"parapet\": 1, \"size\": [256, 256], \"spawns\": [{\"team\": 0, \"at\": [2.5, 80.5]}," \
    "{\"team\": 1, \"at\": [200, 200]}], \"walls\": [{\"points\": [[0, 100], [40, 100]]}," \
    "{\"points\": [[0, 3], [3, 3], [3, 0]]}]}"

static pp_unit_order go_to(int32_t i, int32_t j)
{
    return (pp_unit_order){.parts = PP_ORDER_GOTO, .goal_i = i, .goal_j = j};
}

/// All that team 0 is sent, when it gives its order a little after team 1's squad was given theirs.
static uint64_t bytes_after(const char *map, const char *rules, pp_unit_order hidden,
                            pp_unit_order probe)
{
    rig = pp_rig_create(map, rules);
    pp_rig_client *watched = join_team(0), *other = join_team(1);
    pp_rig_settle(rig);
    for (hidden.place = 0; hidden.place < rig->rules.squad_size; hidden.place++)
        give(other, hidden);
    pp_rig_run(rig, 10);
    give(watched, probe);
    pp_rig_run(rig, 60);
    const uint64_t hash = watched->sent_hash;
    destroy_rig();
    return hash;
}

Test(hidden_routes, a_goto_does_not_tell_whether_an_unseen_door_is_open)
{
    const pp_unit_order nothing = {0}, use = {.parts = PP_ORDER_USE};
    const uint64_t shut = bytes_after(FAR_DOOR, SHORT_SIGHT(""), nothing, go_to(35, 3));
    cr_assert_eq(bytes_after(FAR_DOOR, SHORT_SIGHT(""), use, go_to(35, 3)), shut);
}

Test(hidden_routes, another_teams_hopeless_gotos_do_not_hold_one_up)
{
    const char *rules = SHORT_SIGHT(", \"squad\": [\"s\", \"s\", \"s\", \"s\"]");
    const uint64_t alone = bytes_after(PLAIN, rules, (pp_unit_order){0}, go_to(2, 120));
    cr_assert_eq(bytes_after(PLAIN, rules, go_to(1, 1), go_to(2, 120)), alone);
}

Test(hidden_routes, a_goto_leads_through_a_door_that_the_team_saw_another_open)
{
    rig = pp_rig_create(FAR_DOOR, "{\"parapet\": 1, \"units\": {\"s\": {\"sight\": 60}}}");
    pp_rig_client *watcher = join_team(0), *other = join_team(1);
    pp_rig_settle(rig);
    give(other, (pp_unit_order){.parts = PP_ORDER_USE});
    pp_rig_run(rig, 10);
    give(watcher, go_to(35, 3));
    pp_rig_run(rig, 60 * 15);
    cr_assert_eq(pp_rig_unit(watcher, 0)->motion.at.x, pp_tile_centre(35));
}
