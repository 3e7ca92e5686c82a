#include "tests/scenes/checks.h"

TestSuite(rulings, .timeout = 60);

/// Two players on two teams, each with a body that one bullet kills, and a door between walls.
static pp_stage *duel(void)
{
    pp_stage *stage = pp_stage_create(20, 20);
    pp_stage_weapon(stage, PP_WEAPON_BULLET)->damage = 100;
    pp_stage_wall(stage, PP_AT(2, 4), PP_AT(3, 4))->traits.door = true;
    pp_stage_open(stage);
    for (int32_t n = 0; n < 2; n++) {
        *pp_stage_ruling(stage, PP_RULING_JOIN) =
            (pp_ruling){.kind = PP_RULING_JOIN, .player = n, .team = n};
        *pp_stage_ruling(stage, PP_RULING_SPAWN) =
            (pp_ruling){.kind = PP_RULING_SPAWN,
                        .player = n,
                        .team = n,
                        .at = pp_at_height(PP_AT(2.5 + 10 * n, 5), 0)};
    }
    pp_stage_step(stage);
    return stage;
}

Test(rulings, a_kill_is_counted_for_its_player_but_not_for_the_next_in_that_seat)
{
    for (int leaves = 0; leaves < 2; leaves++) {
        pp_stage *stage = duel();
        pp_stage_fire(stage, stage->world->bodies, 0, 0);
        if (leaves) pp_stage_ruling(stage, PP_RULING_LEAVE)->player = 0;
        *pp_stage_ruling(stage, PP_RULING_JOIN) = (pp_ruling){.kind = PP_RULING_JOIN};
        pp_stage_run(stage, 30);
        cr_assert(stage->world->players[0].kills == !leaves &&
                  stage->world->players[1].deaths == 1);
        cr_assert_eq(stage->world->bodies[1].killer.team, 0);
        pp_stage_destroy(stage);
    }
}

Test(rulings, an_id_does_not_name_the_next_body_in_its_slot)
{
    pp_stage *stage = duel();
    const pp_body old = stage->world->bodies[0];
    pp_stage_ruling(stage, PP_RULING_REMOVE)->body = old.id;
    const pp_body *next = pp_stage_spawn(stage, 0, 0, PP_AT(8, 8));
    cr_assert(next == stage->world->bodies && next->id != old.id &&
              !pp_world_body(stage->world, old.id));
    pp_stage_fire(stage, &old, 0, 0);
    cr_assert_eq(stage->events.count, 0);
    pp_stage_destroy(stage);
}

Test(rulings, a_new_round_starts_clean_and_nobody_fires_between_rounds)
{
    pp_stage *stage = duel();
    pp_stage_order(stage, stage->world->bodies, PP_ORDER_USE);
    pp_stage_fire(stage, stage->world->bodies, 0, PP_DEGREES(90));
    *pp_stage_ruling(stage, PP_RULING_SCORE) =
        (pp_ruling){.kind = PP_RULING_SCORE, .team = 1, .points = 3};
    pp_stage_ruling(stage, PP_RULING_END_ROUND)->team = 1;
    pp_stage_fire(stage, &stage->world->bodies[1], 0, 0);
    const pp_world *world = stage->world;
    cr_assert(world->walls[0].open && world->bullet_count == 1 && world->scores[1] == 3 &&
              world->round.winner == 1);
    cr_assert_eq(stage->refused[PP_REFUSED_ROUND_OVER], 1);
    pp_stage_ruling(stage, PP_RULING_NEXT_ROUND);
    pp_stage_step(stage);
    cr_assert(!world->walls[0].open && world->bullet_count == 0 && world->scores[1] == 0 &&
              world->round.number == 2);
    cr_assert(world->bodies[0].id == PP_NO_BODY && world->players[0].present);
    pp_stage_destroy(stage);
}

Test(rulings, a_door_does_not_close_on_a_body)
{
    pp_stage *stage = duel();
    pp_stage_order(stage, stage->world->bodies, PP_ORDER_USE | PP_ORDER_MOVE)->move = PP_AT(0, -1);
    pp_stage_run(stage, 15);
    pp_stage_order(stage, stage->world->bodies, PP_ORDER_USE);
    pp_stage_order(stage, &stage->world->bodies[1], PP_ORDER_USE);
    pp_stage_step(stage);
    cr_assert(stage->world->walls[0].open);
    cr_assert(stage->refused[PP_REFUSED_DOOR_BLOCKED] == 1 &&
              stage->refused[PP_REFUSED_NO_DOOR] == 1);
    pp_stage_destroy(stage);
}
