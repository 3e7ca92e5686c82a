#include "client/bots/glide.h"

#include "common/space/slide.h"

enum { STEPS_PER_SECOND = 1000 / PP_GLIDE_STEP_MS, FASTEST = 40 * PP_ONE };

pp_glide pp_glide_of(const pp_thought *thought, const pp_unit_type *type, pp_vec3 at, pp_vec2 push)
{
    const pp_mover mover = {&thought->scene, type, PP_NONE};
    const int32_t rate = thought->rules->tick_rate;
    pp_motion motion = pp_motion_start(&mover, at, (pp_vec2){0, 0});
    // Scaled so that one tick's slide goes as far as a step does.
    push = pp_scale2(pp_limit2(push, FASTEST), rate, STEPS_PER_SECOND);
    const int64_t loss = (int64_t)type->friction * rate / STEPS_PER_SECOND / STEPS_PER_SECOND;
    pp_glide glide;
    for (int32_t n = 0; n < PP_GLIDE_STEPS; n++) {
        glide.at[n] = pp_plan(motion.at);
        pp_slide(&mover, &motion, (pp_vec2){0, 0}, &push);
        if (loss > 0) push = pp_limit2(push, (pp_fixed)pp_max64(pp_length2(push) - loss, 0));
    }
    return glide;
}

static pp_part feel(const pp_stance *stance, pp_vec2 to)
{
    const pp_scene *scene = stance->mover->scene;
    pp_sweep sweep = pp_sweep_start(pp_plan(stance->at), to, PP_SMALLEST);
    const pp_box box = sweep.box;
    pp_sweep_map_edge(&sweep, &scene->level->terrain);
    pp_solids_query solids = pp_solids_near(&scene->level->terrain, box);
    for (const pp_solid *solid; (solid = pp_solids_next(&solids));)
        if (pp_solid_is_in_way(stance, solid)) pp_sweep_tile(&sweep, solid->i, solid->j);
    pp_outline_query walls = pp_outlines_near(scene, box, PP_BLOCKS_BODIES);
    for (pp_outline piece; pp_outlines_next(&walls, &piece);)
        if (pp_wall_is_in_way(stance, &piece.wall->traits)) pp_sweep_outline(&sweep, &piece);
    return sweep.part;
}

pp_feelers pp_feel_about(const pp_thought *thought, pp_vec3 feet, pp_fixed reach)
{
    const pp_mover mover = pp_thought_mover(thought);
    const pp_stance stance = pp_stance_of(&mover, feet, true);
    pp_feelers feelers;
    for (int32_t n = 0; n < PP_FEELERS; n++) {
        const pp_vec2 way =
            pp_along2(pp_direction_of(pp_feeler_heading(n)), pp_min(reach, 4 * PP_ONE));
        feelers.parts[n] = feel(&stance, pp_add2(pp_plan(feet), way));
    }
    return feelers;
}

int32_t pp_feelers_purchase(const pp_feelers *feelers, int32_t aim, pp_fixed degrees)
{
    const int32_t side = pp_floor(degrees) * PP_FEELERS / 720;
    int32_t nearest = PP_NONE;
    for (int32_t n = aim - side; n <= aim + side; n++) {
        const int32_t feeler = (n + PP_FEELERS) % PP_FEELERS;
        if (feelers->parts[feeler] < (nearest == PP_NONE ? PP_NEVER : feelers->parts[nearest]))
            nearest = feeler;
    }
    return nearest;
}
