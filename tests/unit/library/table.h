// Public clients that play against the rig's core, over links of their own and on its clock.
#pragma once

#include "client/include/parapet.h"
#include "tests/rig/rig.h"

#include <criterion/criterion.h>
#include <string.h>

#define ASSERT_NEAR(got, wanted, slack) \
    do { \
        const double once = (got); \
        cr_assert_float_eq(once, wanted, slack, "%s is %g", #got, once); \
    } while (0)
#define ASSERT_SAYS(text, part) cr_assert_not_null(strstr(text, part), "it says: %s", text)

/// A yard 24 by 12, and rules with two soldiers to a squad and no fog.
extern const char pp_table_map[], pp_table_rules[];
enum { RIFLE, SWORD, GRENADE, RACKET };

/// Starts the one rig. NULL is the yard, or its rules.
pp_rig *pp_table_open(const char *map, const char *rules);

/// Closes the rig and the clients that joined.
void pp_table_close(void);

/// Runs until the client has ended, or plays and has had a moment to spawn. `options` may be NULL.
parapet_client *pp_table_join(const parapet_options *options);

void pp_table_run(int32_t ticks);

/// The rig's end of a client's link.
pp_rig_client *pp_table_end_of(const parapet_client *client);

parapet_body pp_table_unit(parapet_client *client, parapet_view view, int32_t place);

/// Runs until an event of this kind comes, dropping others.
parapet_event pp_table_await(parapet_client *client, parapet_event_kind kind);
