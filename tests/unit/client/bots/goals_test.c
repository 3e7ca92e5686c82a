#include "tests/support/random.h"
#include "tests/unit/client/bots/skirmish.h"

#include <criterion/criterion.h>
#include <inttypes.h>

TestSuite(goals, .timeout = 120);

static const char *const yard = PP_FILE_OF(
    "size"
    : [ 30, 20 ], "spawns"
    : [ {"team" : 0, "at" : [ 3, 3 ]}, {"team" : 1, "at" : [ 3, 17 ]} ], "walls"
    : [ {"points" : [ [ 0, 14 ], [ 30, 14 ] ]}, {"points" : [ [ 15, 0 ], [ 15, 10 ] ]} ], "props"
    : [ {"type" : "ball", "at" : [ 6, 8 ]} ], "regions"
    : [ {"name" : "far", "circle" : [ 27.2, 2.9, 0.4 ]} ]);

static const char *const rules =
    PP_FILE_OF("units"
               : {
                   "s" : {"weapons" : ["boot"]},
                   "ball" : {"radius" : 0.25, "height" : 0.5, "mass" : 20, "friction" : 4}
               },
                 "weapons"
               : {
                   "boot" : {"kind" : "sector", "damage" : 0, "impulse" : 120, "recoil" : 0},
                   "gun" : {"kind" : "hitscan", "damage" : 5}
               });

/// No replay is kept, so a test may stand in for the mode.
static pp_world *world_of(const pp_skirmish *skirmish)
{
    return (pp_world *)pp_rig_world(skirmish->clients[0]);
}

static pp_skirmish *start(uint64_t seed, int32_t bots, const char *goals)
{
    pp_skirmish *skirmish = pp_skirmish_create(yard, rules, seed);
    pp_skirmish_add_bots(skirmish, bots, 30);
    cr_assert(pp_published_set(&world_of(skirmish)->published, (pp_entry){"goals", 0, goals}));
    return skirmish;
}

static int64_t distance(const pp_body *body, pp_fixed x, pp_fixed y)
{
    return pp_length2(pp_sub2(pp_plan(body->motion.at), (pp_vec2){x, y}));
}

Test(goals, a_team_shares_them_out_and_each_gets_there)
{
    PP_FOR_SEEDS(2) {
        pp_skirmish *skirmish = start(
            seed, 5,
            "[{\"do\": \"reach\", \"region\": \"far\"}, {\"do\": \"guard\", \"at\": [25, 12]},"
            " {\"do\": \"reach\", \"at\": [10.2, 1], \"player\": 1, \"for\": 4}]");
        pp_skirmish_run(skirmish, 20);
        cr_assert_lt(
            distance(pp_rig_unit(skirmish->clients[0], 0), PP_FIXED(272, 10), PP_FIXED(29, 10)),
            PP_ONE / 4, "PP_SEED=%" PRIu64, seed);
        cr_assert_lt(distance(pp_rig_unit(skirmish->clients[2], 0), 25 * PP_ONE, 12 * PP_ONE),
                     3 * PP_ONE);
        cr_assert_lt(distance(pp_rig_unit(skirmish->clients[4], 0), PP_FIXED(102, 10), PP_ONE),
                     PP_ONE / 4);
        pp_skirmish_destroy(skirmish);
    }
}

Test(goals, a_walker_dribbles_a_ball_to_its_target)
{
    PP_FOR_SEEDS(3) {
        pp_skirmish *skirmish =
            start(seed, 1, "[{\"do\": \"strike\", \"type\": \"ball\", \"at\": [26, 12]}]");
        const pp_body *ball = &world_of(skirmish)->bodies[0];
        for (int n = 0; n < 400 && distance(ball, 26 * PP_ONE, 12 * PP_ONE) > 2 * PP_ONE; n++)
            pp_rig_run(skirmish->rig, 6);
        cr_assert_leq(distance(ball, 26 * PP_ONE, 12 * PP_ONE), 2 * PP_ONE, "PP_SEED=%" PRIu64,
                      seed);
        pp_skirmish_destroy(skirmish);
    }
}

Test(goals, nonsense_leaves_a_bot_roaming)
{
    static const char *const texts[] = {
        "7", "[[], {}, {\"do\": \"reach\"}]", "[{\"do\": \"reach\", \"region\": \"nowhere\"}]",
        "[{\"do\": \"strike\", \"type\": 3, \"at\": [-1e9, 1e9, 1e9]}]",
        "[{\"do\": \"guard\", \"at\": [1e9, -1e9, -1e9]}]"};
    for (size_t n = 0; n < PP_COUNT_OF(texts); n++) {
        pp_skirmish *skirmish = start(pp_test_seed(), 1, texts[n]);
        const pp_body *unit = pp_rig_unit(skirmish->clients[0], 0);
        int64_t furthest = 0;
        for (int second = 0; second < 10; second++, pp_skirmish_run(skirmish, 1))
            furthest = pp_max64(furthest, distance(unit, 3 * PP_ONE, 3 * PP_ONE));
        cr_assert_gt(furthest, 3 * PP_ONE, "%s", texts[n]);
        pp_skirmish_destroy(skirmish);
    }
}

Test(goals, a_bot_fires_a_weapon_that_it_is_given)
{
    enum { GUN = 1 };
    pp_skirmish *skirmish = pp_skirmish_create(PP_FILE_OF("size"
                                                          : [ 12, 12 ]),
                                               rules, pp_test_seed());
    pp_skirmish_add_bots(skirmish, 1, 0);
    pp_skirmish_add_dummy(skirmish);
    pp_skirmish_run(skirmish, 2);
    cr_assert_eq(skirmish->fired[GUN], 0);
    pp_body *unit = (pp_body *)pp_rig_unit(skirmish->clients[0], 0);
    unit->arms.weapons[unit->arms.count++] = GUN;
    unit->rearmed = true;
    pp_skirmish_run(skirmish, 10);
    cr_assert_gt(skirmish->hits[GUN], 0);
    pp_skirmish_destroy(skirmish);
}
