#include "server/host/catalog/catalog.h"
#include "server/host/threads/life.h"

#include <criterion/criterion.h>
#include <sodium.h>
#include <stdatomic.h>
#include <string.h>

TestSuite(requests, .timeout = 60);

typedef struct office {
    uv_loop_t loop;
    pp_catalog *catalog;
    pp_shards *shards;
    pp_shards_watcher watcher;
    /// While `jam` is set, a shard that ticks a match hangs, and sets `jammed`.
    atomic_bool jam, jammed;
    int32_t replies, started, ended, ended_when_drained, drains;
    pp_outcome outcome;
    int32_t match_count;
    pp_hosted_match first;
} office;

static void on_tick(void *context, const pp_tick_report *report)
{
    (void)report;
    office *self = context;
    for (; self->jam; uv_sleep(1)) self->jammed = true;
}

static void on_match_start(void *context, const pp_hosted_match *match)
{
    (void)match;
    ((office *)context)->started++;
}

static void on_match_end(void *context, const pp_hosted_match *match)
{
    (void)match;
    ((office *)context)->ended++;
}

static void on_drained(void *context)
{
    office *self = context;
    self->drains++;
    self->ended_when_drained = self->ended;
}

static void take(void *context, const pp_answer *answer)
{
    office *self = context;
    self->replies++;
    self->outcome = answer->outcome;
    self->match_count = answer->match_count;
    if (answer->match_count > 0) self->first = answer->matches[0];
    cr_assert_eq(answer->reason[0] == '\0', answer->outcome == PP_OUTCOME_DONE);
}

static pp_reply open_office(office *self)
{
    pp_error error;
    cr_assert(sodium_init() >= 0 && uv_loop_init(&self->loop) == 0);
    self->catalog = pp_catalog_open(&(pp_catalog_def){0}, &error);
    pp_shards_def def = {
        .count = 2,
        .shard = {.core = pp_default_core_def(), .link = pp_default_link_def(), .max_clients = 4}};
    def.shard.link.address = (pp_address){{127, 0, 0, 1}, 0};
    def.shard.core.games = pp_catalog_source(self->catalog);
    def.shard.core.on_tick = on_tick;
    def.shard.core.context = self;
    self->shards = pp_shards_open(&def, &error);
    cr_assert_not_null(self->shards, "%s", error.message);
    self->watcher = (pp_shards_watcher){on_match_start, on_match_end, on_drained, .context = self};
    pp_shards_watch(self->shards, &self->watcher);
    cr_assert(pp_shards_run(self->shards, &self->loop, &error));
    return (pp_reply){take, self};
}

static void close_office(office *self)
{
    pp_shards_stop(self->shards, 0);
    uv_run(&self->loop, UV_RUN_DEFAULT);
    cr_assert_not(pp_shards_list(self->shards, (pp_reply){take, self}));
    cr_assert_eq(uv_loop_close(&self->loop), 0);
    pp_shards_close(self->shards);
    pp_catalog_close(self->catalog);
}

static void expect(office *self, bool asked, pp_outcome outcome)
{
    cr_assert(asked && self->replies == 0);
    while (self->replies == 0) uv_run(&self->loop, UV_RUN_ONCE);
    cr_assert_eq(self->replies, 1);
    cr_assert_eq(self->outcome, outcome, "%d and not %d", self->outcome, outcome);
    self->replies = 0;
}

Test(requests, matches_are_made_listed_ended_and_drained_across_shards)
{
    office self = {0};
    const pp_reply reply = open_office(&self);
    pp_shards *shards = self.shards;
    for (char name[] = "h"; name[0] >= 'a'; name[0]--)
        expect(&self, pp_shards_create(shards, name, NULL, NULL, reply), PP_OUTCOME_DONE);
    cr_assert(pp_shards_status(shards, 0).census.matches > 0 &&
              pp_shards_status(shards, 1).census.matches > 0);
    expect(&self, pp_shards_create(shards, "a", NULL, NULL, reply), PP_OUTCOME_EXISTS);
    expect(&self, pp_shards_create(shards, "x", "absent", NULL, reply), PP_OUTCOME_INVALID);
    expect(&self, pp_shards_create(shards, "\xff", NULL, NULL, reply), PP_OUTCOME_INVALID);
    expect(&self, pp_shards_kick(shards, "a", 0, reply), PP_OUTCOME_NOT_FOUND);
    expect(&self, pp_shards_end(shards, "a", reply), PP_OUTCOME_DONE);
    expect(&self, pp_shards_inspect(shards, "a", reply), PP_OUTCOME_NOT_FOUND);

    pp_shards_advertise(shards, 0, 31000);
    pp_shards_advertise(shards, 1, 31001);
    expect(&self, pp_shards_list(shards, reply), PP_OUTCOME_DONE);
    cr_assert(self.match_count == 7 && strcmp(self.first.summary.name, "b") == 0);
    cr_assert_eq(self.first.port, 31000 + self.first.shard);

    pp_shards_drain(shards, PP_NO_DEADLINE);
    expect(&self, pp_shards_create(shards, "x", NULL, NULL, reply), PP_OUTCOME_REFUSED);
    cr_assert_eq(self.drains, 0);
    close_office(&self);
    cr_assert(self.drains == 1 && self.started == 8 && self.ended_when_drained == 8);
}

Test(requests, a_stuck_shard_shows_in_its_status_and_hangs_no_caller)
{
    office self = {0};
    const pp_reply reply = open_office(&self);
    expect(&self, pp_shards_create(self.shards, "a", NULL, NULL, reply), PP_OUTCOME_DONE);
    const int32_t shard = self.first.shard;
    for (self.jam = true; !self.jammed;) uv_sleep(1);
    expect(&self, pp_shards_list(self.shards, reply), PP_OUTCOME_NO_ANSWER);
    cr_assert_geq(pp_shards_status(self.shards, shard).silent_us, PP_SHARD_PATIENCE_MS * 1000);

    self.jam = false;
    expect(&self, pp_shards_inspect(self.shards, "a", reply), PP_OUTCOME_DONE);
    close_office(&self);
    cr_assert_eq(self.replies, 0);
}
