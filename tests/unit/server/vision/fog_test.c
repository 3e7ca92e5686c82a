#include "server/vision/vision.h"
#include "tests/scenes/stage.h"

#include <criterion/criterion.h>

TestSuite(fog, .timeout = 30);

enum { RIFLE, LASER, SWORD, AXE, SMOKE = 0, DOOR = 1 };

static pp_stage *stage;
static pp_vision *vision;
static const pp_body *friend, *enemy;
/// All that the team has been told.
static pp_view_event told[256];
static int32_t told_count;

/// Smoke along x = 20 hides the east from team 0, who stand in the west. A door is in the east.
static void set_stage(void)
{
    stage = pp_stage_create(40, 20);
    stage->rules.squad_size = 1;
    for (pp_weapon_kind kind = 0; kind <= PP_WEAPON_SECTOR; kind++)
        pp_stage_weapon(stage, kind)->damage = 10;
    pp_wall *smoke = pp_stage_wall(stage, PP_AT(20, 0), PP_AT(20, 20));
    smoke->traits.shoot_through = smoke->traits.walk_through = true;
    pp_wall *door = pp_stage_wall(stage, PP_AT(24, 11), PP_AT(26, 11));
    door->traits.door = true;
    door->traits.strength = 1;
}

static void strike_stage(void)
{
    pp_vision_destroy(vision);
    pp_stage_destroy(stage);
}

#define FOG_TEST(name) Test(fog, name, .init = set_stage, .fini = strike_stage)

static void play(int32_t ticks)
{
    for (; ticks > 0; ticks--) {
        pp_stage_step(stage);
        cr_assert(pp_vision_update(vision, stage->world, &stage->events, stage->world->tick - 1));
        const pp_view_events events = pp_vision_events(vision);
        for (int32_t n = 0; n < events.count; n++) told[told_count++] = events.items[n];
    }
}

static void put_down(int32_t player, pp_vec2 at)
{
    pp_ruling *spawn = pp_stage_ruling(stage, PP_RULING_SPAWN);
    spawn->player = spawn->team = player;
    spawn->at = pp_at_height(at, 0);
}

static void open_for(int32_t team, pp_vec2 friend_at, pp_vec2 enemy_at)
{
    pp_stage_open(stage);
    vision = pp_vision_create(stage->world, team);
    for (int32_t player = 0; player < 2; player++) {
        pp_ruling *join = pp_stage_ruling(stage, PP_RULING_JOIN);
        join->player = join->team = player;
        put_down(player, player == 0 ? friend_at : enemy_at);
    }
    play(1);
    friend = &stage->world->bodies[0];
    enemy = &stage->world->bodies[1];
    told_count = 0;
}

static void open_apart(void)
{
    open_for(0, PP_AT(10, 10), PP_AT(25, 10));
}

static void fire(const pp_body *body, int32_t weapon, int32_t degrees)
{
    pp_order *order = pp_stage_order(stage, body, PP_ORDER_AIM | PP_ORDER_FIRE);
    order->weapon = weapon;
    order->aim = PP_DEGREES(degrees);
}

static void walk(const pp_body *body, int32_t x, int32_t ticks)
{
    pp_stage_order(stage, body, PP_ORDER_MOVE)->move = (pp_vec2){x * PP_ONE, 0};
    play(ticks);
    pp_stage_order(stage, body, PP_ORDER_MOVE);
}

static const pp_view *view(void)
{
    return pp_vision_view(vision);
}

static const pp_view_event *told_of(pp_event_kind kind)
{
    for (int32_t n = 0; n < told_count; n++)
        if (told[n].kind == (int32_t)kind) return &told[n];
    return NULL;
}

FOG_TEST(a_unit_is_absent_until_seen_and_then_whole)
{
    open_apart();
    fire(friend, LASER, 0);
    play(1);
    cr_assert_eq(view()->bodies.count, 1);
    cr_assert_null(told_of(PP_EVENT_HIT));
    walk(enemy, -1, 90);
    cr_assert_eq(view()->bodies.count, 2);
    cr_assert_eq(view()->own.count, 1);
    const pp_view_body *row = &view()->bodies.rows[1];
    cr_assert(row->id == 2 && row->hp == 90 && row->player == 1 && row->team == 1);
    cr_assert_eq(row->at.x, enemy->motion.at.x);
}

FOG_TEST(a_bullet_from_hiding_names_neither_its_origin_nor_its_owner)
{
    open_apart();
    fire(enemy, RIFLE, 180);
    while (view()->shots.count == 0) play(1);
    const pp_view_shot row = view()->shots.rows[0];
    cr_assert(row.id == 1 && row.unit == 0 && row.flight == 0);
    cr_assert_lt(row.at.x, 20 * PP_ONE);
    play(30);
    cr_assert_eq(told_count, 1);
    cr_assert(told[0].kind == PP_EVENT_HIT && told[0].unit == 0 && told[0].target == 1);
}

FOG_TEST(a_bullet_from_hiding_expires_without_an_event)
{
    stage->rules.weapons[RIFLE].ballistics.range = 10 * PP_ONE;
    open_apart();
    fire(enemy, RIFLE, 180);
    play(30);
    cr_assert_eq(stage->seen[PP_EVENT_EXPIRE], 1);
    cr_assert_eq(told_count, 0);
}

FOG_TEST(a_blow_from_hiding_does_not_place_the_attacker)
{
    stage->rules.weapons[SWORD].blade.speed = 8 * PP_ONE;
    open_for(0, PP_AT(19.5, 10), PP_AT(21, 10));
    fire(enemy, AXE, 180);
    play(1);
    fire(enemy, SWORD, 180);
    for (int32_t tick = 0; tick < 30; tick++) {
        play(1);
        cr_assert_eq(view()->shots.count, 0);
    }
    cr_assert_eq(told_count, 2);
    for (const pp_view_event *hit = told; hit < told + 2; hit++) {
        cr_assert(hit->kind == PP_EVENT_HIT && hit->unit == 0 && hit->distance == 0);
        cr_assert(pp_equal2(pp_plan(hit->at), pp_plan(friend->motion.at)));
    }
}

FOG_TEST(a_slash_in_sight_has_a_row_for_each_copy)
{
    stage->rules.weapons[SWORD].count = 3;
    stage->rules.weapons[SWORD].fan = 90 * PP_ONE;
    open_for(0, PP_AT(10, 10), PP_AT(15, 10));
    fire(enemy, SWORD, 90);
    play(3);
    cr_assert_eq(view()->shots.count, 3);
    cr_assert_eq(view()->shots.rows[2].heading, PP_DEGREES(135));
    cr_assert_eq(view()->shots.rows[2].unit, 2);
}

FOG_TEST(our_own_bullet_does_not_scout)
{
    open_apart();
    fire(friend, RIFLE, 0);
    play(18);
    cr_assert_eq(stage->world->bullet_count, 1);
    cr_assert_eq(view()->shots.count, 0);
    play(30);
    cr_assert_eq(enemy->hp, 90);
    cr_assert_eq(told_count, 1);
    cr_assert(told[0].kind == PP_EVENT_FIRE && told[0].unit == 1 && told[0].shot == 1);
}

FOG_TEST(an_impact_shows_on_its_own_side_of_a_wall_only)
{
    stage->map.walls[SMOKE].traits = pp_default_wall_traits();
    open_apart();
    for (int32_t degrees = -20; degrees <= 20; degrees++) {
        fire(enemy, LASER, 180 + degrees);
        fire(friend, LASER, degrees);
        play(12);
    }
    cr_assert_eq(told_count, 2 * 41);
    for (int32_t n = 0; n < told_count; n++)
        cr_assert(told[n].unit == 1 && told[n].shot == n / 2 + 1);
}

FOG_TEST(a_door_stays_as_it_was_last_seen)
{
    open_apart();
    pp_stage_order(stage, enemy, PP_ORDER_USE);
    play(1);
    cr_assert(stage->world->walls[DOOR].open);
    cr_assert(view()->walls.count == 0 && told_count == 0);
    walk(friend, 1, 160);
    cr_assert(view()->walls.count == 1 && view()->walls.rows[0].open);
    walk(friend, -1, 60);
    pp_stage_order(stage, enemy, PP_ORDER_USE);
    play(1);
    fire(enemy, LASER, 90);
    play(1);
    cr_assert_eq(stage->world->walls[DOOR].strength, 0);
    cr_assert(view()->walls.rows[0].open && view()->walls.rows[0].strength == 1);
    cr_assert_eq(told_count, 0);
    pp_stage_ruling(stage, PP_RULING_NEXT_ROUND);
    play(1);
    cr_assert_eq(view()->walls.count, 0);
}

FOG_TEST(a_death_that_nobody_saw_shows_in_no_id_or_count_until_the_round_ends)
{
    pp_stage_tiles(stage, (pp_rect){27, 0, 5, 20}, 0)->kind = PP_TILE_VOID;
    open_for(0, PP_AT(10, 10), PP_AT(19, 10));
    walk(enemy, 1, 150);
    play(120);
    cr_assert_eq(enemy->hp, 0);
    pp_stage_ruling(stage, PP_RULING_REMOVE)->body = enemy->id;
    put_down(1, PP_AT(22, 10));
    play(1);
    walk(enemy, -1, 60);
    cr_assert_eq(view()->bodies.count, 2);
    cr_assert_eq(view()->bodies.rows[1].id, 2);
    cr_assert(view()->players.rows[1].deaths == 0 && told_count == 0);
    pp_stage_ruling(stage, PP_RULING_END_ROUND);
    play(1);
    cr_assert_eq(view()->players.rows[1].deaths, 1);
}

FOG_TEST(our_kill_out_of_sight_is_told_without_a_place)
{
    stage->rules.weapons[LASER].damage = 100;
    open_apart();
    fire(friend, LASER, 0);
    play(1);
    const pp_view_event *death = told_of(PP_EVENT_DEATH);
    cr_assert(death && death->player == 1 && death->killer == 1);
    cr_assert(death->unit == 0 && death->at.x == 0);
    cr_assert(view()->players.rows[0].kills == 1 && view()->players.rows[1].deaths == 1);
}

FOG_TEST(a_shot_within_earshot_is_heard_once_at_a_coarse_place)
{
    stage->rules.hearing = 17 * PP_ONE;
    stage->rules.weapons[LASER].count = 5;
    open_apart();
    fire(enemy, LASER, 0);
    play(12);
    cr_assert_eq(told_count, 1);
    cr_assert(told[0].heard && told[0].weapon == LASER && told[0].unit == 0 && told[0].shot == 0);
    cr_assert(pp_equal2(pp_plan(told[0].at), PP_AT(26, 10)) && told[0].heading == 0);
    walk(enemy, 1, 60);
    fire(enemy, LASER, 0);
    play(1);
    cr_assert_eq(told_count, 1);
}

FOG_TEST(without_fog_all_is_told_but_the_enemys_refusals_and_cooldowns)
{
    stage->rules.fog = false;
    open_apart();
    fire(enemy, RIFLE, 0);
    play(1);
    fire(enemy, RIFLE, 0);
    play(1);
    cr_assert(view()->bodies.count == 2 && view()->shots.count == 1 && view()->own.count == 1);
    cr_assert_eq(stage->seen[PP_EVENT_REFUSED], 1);
    cr_assert(told_count == 1 && told[0].unit == 2);
}

FOG_TEST(the_all_seeing_view_has_everything_and_commands_nothing)
{
    open_for(PP_NONE, PP_AT(10, 10), PP_AT(25, 10));
    pp_stage_order(stage, enemy, PP_ORDER_USE);
    fire(friend, RIFLE, 0);
    play(1);
    cr_assert(view()->bodies.count == 2 && view()->shots.count == 1 && view()->walls.count == 1);
    cr_assert_eq(view()->own.count, 0);
    cr_assert_eq(told_count, stage->events.count);
}

FOG_TEST(a_large_team_soon_sees_what_only_one_far_unit_can_and_does_not_lose_it)
{
    stage->def.max_bodies = 128;
    open_for(0, PP_AT(38, 2), PP_AT(21, 10));
    for (int32_t n = 0; n < 100; n++) {
        pp_ruling *spawn = pp_stage_ruling(stage, PP_RULING_SPAWN);
        spawn->team = 0;
        spawn->at = (pp_vec3){(10 + n % 10) * PP_ONE, (5 + n / 10) * PP_ONE, 0};
    }
    pp_stage_ruling(stage, PP_RULING_REMOVE)->body = enemy->id;
    put_down(1, PP_AT(21, 10));
    play(11);
    for (int32_t tick = 0; tick < 30; tick++) {
        cr_assert_eq(view()->bodies.count, 102);
        play(1);
    }
}

static void rule_on(const pp_body *body, pp_ruling ruling)
{
    ruling.body = body->id;
    *pp_stage_ruling(stage, ruling.kind) = ruling;
}

FOG_TEST(what_the_referee_does_out_of_sight_is_not_told)
{
    open_apart();
    pp_view before = {0};
    cr_assert(pp_view_copy(&before, pp_vision_view(vision)));
    rule_on(enemy, (pp_ruling){PP_RULING_DAMAGE, .points = 30, .attacker = friend->id});
    rule_on(enemy, (pp_ruling){PP_RULING_TAKE, .weapon = LASER});
    rule_on(enemy, (pp_ruling){PP_RULING_DOOR, .wall = DOOR, .open = true});
    play(1);
    rule_on(enemy, (pp_ruling){PP_RULING_HEAL, .points = 10});
    rule_on(enemy, (pp_ruling){PP_RULING_GIVE, .weapon = LASER});
    rule_on(enemy, (pp_ruling){PP_RULING_MOVE, .at = {30 * PP_ONE, 5 * PP_ONE, 0}});
    play(1);
    for (int kind = PP_EVENT_TELEPORT; kind <= PP_EVENT_TAKE; kind++)
        cr_assert_eq(stage->seen[kind], 1);
    cr_assert(stage->world->walls[DOOR].open);
    cr_assert_eq(told_count, 0);
    for (pp_table table = 0; table < PP_TABLE_ROUND; table++)
        cr_assert(pp_view_table_equal(&before, pp_vision_view(vision), table));
    pp_view_free(&before);
}

FOG_TEST(a_hidden_attacker_is_not_named_by_the_referees_damage)
{
    open_apart();
    rule_on(friend, (pp_ruling){PP_RULING_DAMAGE, .points = 1000, .attacker = enemy->id});
    play(1);
    cr_assert_eq(told_count, 2);
    cr_assert(told[0].kind == PP_EVENT_DAMAGE && told[0].damage == 1000 && told[0].killer == 0);
    cr_assert(told[1].kind == PP_EVENT_DEATH && told[1].killer == 0);
}

FOG_TEST(an_enemy_is_seen_to_arrive_but_not_where_it_goes_or_what_it_is_given)
{
    open_apart();
    rule_on(enemy, (pp_ruling){PP_RULING_MOVE, .at = {12 * PP_ONE, 5 * PP_ONE, 0}});
    rule_on(enemy, (pp_ruling){PP_RULING_TAKE, .weapon = LASER});
    play(1);
    const pp_view *view = pp_vision_view(vision);
    cr_assert(told_count == 1 && told[0].kind == PP_EVENT_TELEPORT && view->bodies.count == 2);
    cr_assert(pp_is_zero2(view->bodies.rows[1].moved));
    rule_on(enemy, (pp_ruling){PP_RULING_MOVE, .at = {30 * PP_ONE, 5 * PP_ONE, 0}});
    play(1);
    cr_assert(told_count == 1 && view->bodies.count == 1);
}

FOG_TEST(a_body_that_is_moved_into_sight_tells_of_no_place_before)
{
    open_apart();
    rule_on(enemy, (pp_ruling){PP_RULING_DAMAGE, .points = 1});
    rule_on(enemy, (pp_ruling){PP_RULING_MOVE, .at = {30 * PP_ONE, 5 * PP_ONE, 0}});
    rule_on(enemy, (pp_ruling){PP_RULING_MOVE, .at = {12 * PP_ONE, 5 * PP_ONE, 0}});
    play(1);
    cr_assert_eq(told_count, 3);
    for (int32_t n = 0; n < told_count; n++) cr_assert_eq(told[n].at.x, 12 * PP_ONE);
}

FOG_TEST(two_bodies_in_one_place_of_a_squad_have_their_own_ids)
{
    open_for(0, PP_AT(10, 10), PP_AT(15, 10));
    put_down(1, PP_AT(15, 15));
    play(2);
    const pp_view *view = pp_vision_view(vision);
    cr_assert_eq(view->bodies.count, 3);
    cr_assert_lt(view->bodies.rows[0].id, view->bodies.rows[1].id);
    cr_assert_lt(view->bodies.rows[1].id, view->bodies.rows[2].id);
}
