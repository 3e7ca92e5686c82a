#include "common/model/command.h"
#include "tests/support/random.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <string.h>

static char rooms[3][PP_MAX_PUBLISHED_BYTES];

/// JSON text of this many bytes, or a removal for 0.
static const char *value_of_size(int32_t size)
{
    static char value[PP_MAX_VALUE + 2];
    memset(value, '7', (size_t)size);
    value[size] = '\0';
    return value;
}

Test(published, a_teams_entry_shadows_everyones)
{
    pp_published state = {.bytes = rooms[0]};
    cr_assert(pp_published_set(&state, (pp_entry){"hint", 255, "2"}));
    cr_assert(pp_published_set(&state, (pp_entry){"hint", PP_NONE, "1"}));
    cr_assert_str_eq(pp_published_get(&state, "hint", 255), "2");
    cr_assert_str_eq(pp_published_get(&state, "hint", 0), "1");
    cr_assert(pp_published_set(&state, (pp_entry){"hint", PP_NONE, ""}));
    cr_assert_null(pp_published_get(&state, "hint", 0));
}

Test(published, what_is_over_a_limit_changes_nothing)
{
    pp_published state = {.bytes = rooms[0]};
    cr_assert_not(pp_published_set(&state, (pp_entry){"a", 0, value_of_size(PP_MAX_VALUE + 1)}));
    cr_assert_not(pp_published_set(&state, (pp_entry){"a b", 0, "1"}));
    cr_assert_not(pp_published_set(&state, (pp_entry){value_of_size(PP_MAX_KEY + 1), 0, "1"}));
    cr_assert_not(pp_published_set(&state, (pp_entry){"a", 0, "words"}));
    cr_assert_eq(state.size, 0);
    int32_t team = 0;
    while (pp_published_set(&state, (pp_entry){"a", team, value_of_size(PP_MAX_VALUE)})) team++;
    cr_assert_eq(team, PP_MAX_PUBLISHED_BYTES / (PP_MAX_VALUE + 5));
    const int32_t left = PP_MAX_PUBLISHED_BYTES - state.size - 5;
    cr_assert(pp_published_set(&state, (pp_entry){"b", 0, value_of_size(left)}));
    cr_assert_not(pp_published_set(&state, (pp_entry){"b", 0, value_of_size(left + 1)}));
    cr_assert(state.size == PP_MAX_PUBLISHED_BYTES && pp_published_is_sound(&state));
}

static void scribble(pp_published *state, pp_random *random)
{
    for (int n = 0; n < 8; n++) {
        pp_entry entry = {&"aab"[pp_random_between(random, 0, 2)], 0, ""};
        entry.team = pp_random_between(random, PP_NONE, 1);
        entry.value = value_of_size(pp_random_between(random, 0, 2) * 63);
        cr_assert(pp_published_set(state, entry));
    }
}

Test(published, the_changes_turn_one_state_into_the_other)
{
    pp_published before = {.bytes = rooms[0]}, after = {.bytes = rooms[1]},
                 follower = {.bytes = rooms[2]};
    for (uint64_t seed = pp_test_seed(), end = seed + 300; seed < end; seed++) {
        pp_random random = {seed};
        scribble(&after, &random);
        pp_changes changes = {0};
        for (pp_entry change; pp_published_next_change(&before, &after, &changes, &change);) {
            pp_ruling rulings[PP_MAX_ENTRY_RULINGS];
            pp_ruled_entry storage;
            const uint32_t revision = follower.revision;
            const int32_t count = pp_rulings_of_entry(change, rulings);
            cr_assert(pp_published_set(&follower, pp_entry_of_rulings(rulings, count, &storage)));
            cr_assert_neq(follower.revision, revision, "PP_SEED=%" PRIu64, seed);
        }
        cr_assert(follower.size == after.size && !memcmp(rooms[1], rooms[2], (size_t)after.size),
                  "PP_SEED=%" PRIu64, seed);
        pp_published_copy(&before, &after);
    }
}

Test(published, an_entry_that_is_cut_short_is_not_sound)
{
    pp_published state = {.bytes = rooms[0]};
    pp_published_set(&state, (pp_entry){"key", PP_NONE, "[1]"});
    while (--state.size > 0) cr_assert_not(pp_published_is_sound(&state));
}
