#include "server/vision/vision.h"
#include "tests/scenes/busy.h"

#include <criterion/criterion.h>

TestSuite(busy, .timeout = 60);

static bool team_sees(const pp_world *world, int32_t team, const pp_body *body)
{
    const pp_looker target = pp_body_looker(world, body);
    for (const pp_body *own = world->bodies; own < world->bodies + world->body_extent; own++) {
        if (own->id == PP_NO_BODY || own->team != team) continue;
        if (own->hp == 0 && own->death_tick + 1 != world->tick) continue;
        const pp_looker viewer = pp_body_looker(world, own);
        if (pp_sees(&world->scene, &viewer, &target)) return true;
    }
    return body->team == team;
}

static bool is_shown(const pp_view *view, const pp_body *body)
{
    for (int32_t n = 0; n < view->bodies.count; n++) {
        const pp_view_body *row = &view->bodies.rows[n];
        if (pp_equal2(pp_plan(row->at), pp_plan(body->motion.at)) && row->hp == body->hp &&
            row->team == body->team && row->type == body->type)
            return true;
    }
    return false;
}

static bool shows_exactly_what_is_seen(const pp_view *view, const pp_world *world)
{
    int32_t seen = 0;
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++) {
        if (body->id == PP_NO_BODY || !team_sees(world, 0, body)) continue;
        if (!is_shown(view, body)) return false;
        seen++;
    }
    return seen == view->bodies.count;
}

/// False if an id is more than one past the highest so far.
static bool follows_on(int32_t *highest, int32_t id)
{
    if (id > *highest + 1) return false;
    *highest = pp_max(*highest, id);
    return true;
}

static bool has_no_gap(const pp_vision *vision, int32_t *last_body, int32_t *last_shot)
{
    const pp_view *view = pp_vision_view(vision);
    const pp_view_events events = pp_vision_events(vision);
    bool whole = true;
    for (int32_t n = 0; n < view->bodies.count; n++)
        whole &= follows_on(last_body, view->bodies.rows[n].id);
    for (int32_t n = 0; n < events.count; n++) whole &= follows_on(last_shot, events.items[n].shot);
    for (int32_t n = 0; n < view->shots.count; n++)
        whole &= follows_on(last_shot, view->shots.rows[n].id);
    return whole;
}

Test(busy, a_team_is_shown_exactly_what_it_sees_under_ids_without_gaps)
{
    for (uint64_t seed = pp_test_seed(), end = seed + 2; seed < end; seed++) {
        pp_stage *stage = pp_busy_create(seed, PP_MOVEMENT_FREE);
        pp_vision *vision = pp_vision_create(stage->world, 0);
        int32_t last_body = 0, last_shot = 0;
        for (uint32_t tick = 0; tick < 1500; tick++) {
            pp_busy_step(stage);
            cr_assert(pp_vision_update(vision, stage->world, &stage->events, tick));
            cr_assert(shows_exactly_what_is_seen(pp_vision_view(vision), stage->world),
                      "PP_SEED=%" PRIu64, seed);
            cr_assert(has_no_gap(vision, &last_body, &last_shot), "PP_SEED=%" PRIu64, seed);
        }
        cr_assert(last_body > 2 && last_shot > 10);
        pp_vision_destroy(vision);
        pp_stage_destroy(stage);
    }
}
