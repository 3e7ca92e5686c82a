#include "common/model/region.h"

#include <criterion/criterion.h>

#define AT(x, y) \
    { \
        (x) * PP_ONE, (y)*PP_ONE \
    }

static pp_region polygon(pp_vec2 *points, int32_t count)
{
    return (pp_region){.points = points, .point_count = count, .top = PP_ONE};
}

Test(region, a_rectangle_is_the_two_triangles_that_it_splits_into)
{
    pp_vec2 upper[] = {AT(1, 1), AT(5, 1), AT(5, 3)}, lower[] = {AT(1, 1), AT(1, 3), AT(5, 3)};
    const pp_region whole = {.area = {1, 1, 4, 2}}, a = polygon(upper, 3), b = polygon(lower, 3);
    int inside = 0;
    for (pp_fixed y = 0; y < 4 * PP_ONE; y += PP_ONE / 4)
        for (pp_fixed x = 0; x < 6 * PP_ONE; x += PP_ONE / 4) {
            const pp_vec3 at = {x, y, 0};
            cr_assert_eq(pp_region_holds(&a, at) + pp_region_holds(&b, at),
                         pp_region_holds(&whole, at));
            inside += pp_region_holds(&whole, at);
        }
    cr_assert_eq(inside, 16 * 8);
}

Test(region, a_circle_has_its_rim_and_its_heights)
{
    const pp_region ring = {.centre = AT(5, 5), .radius = 5 * PP_ONE, .top = PP_ONE};
    cr_assert(pp_region_holds(&ring, (pp_vec3){8 * PP_ONE, 9 * PP_ONE, PP_ONE}));
    cr_assert_not(pp_region_holds(&ring, (pp_vec3){8 * PP_ONE + 1, 9 * PP_ONE, 0}));
    cr_assert_not(pp_region_holds(&ring, (pp_vec3){5 * PP_ONE, 5 * PP_ONE, PP_ONE + 1}));
    cr_assert_not(pp_region_holds(&ring, (pp_vec3){5 * PP_ONE, 5 * PP_ONE, -1}));
}

Test(region, the_middle_of_a_horseshoe_is_inside_it)
{
    pp_vec2 points[] = {AT(0, 0), AT(2, 0),  AT(2, 8),   AT(8, 8),
                        AT(8, 0), AT(10, 0), AT(10, 10), AT(0, 10)};
    const pp_region horseshoe = polygon(points, 8);
    cr_assert(pp_equal2(pp_region_middle(&horseshoe), (pp_vec2)AT(1, 5)));
}
