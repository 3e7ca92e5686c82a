// A script that is saved and resumed between every two ticks must do what one that runs on does.
#include "server/referee/referee.h"
#include "server/script/script.h"
#include "server/sim/state.h"
#include "tests/scenes/stage.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

static const char busy[] =
    "local salt = math.random(1000)\n"
    "state.sum, state.list = 0, {}\n"
    "state.again, state.odd = state.list, {[1.5] = -1 << 60, [true] = '\\0', self = state}\n"
    "local function add(...)\n"
    "  for _, n in ipairs{...} do state.sum = (state.sum * 31 + n * 100 // 1 + salt) % 1000003 "
    "end\n"
    "  state.list[#state.list % 5 + 1] = state.sum / 7\n"
    "  game.publish('sum', {state.sum, state.again, state.odd.self == state, state.odd[1.5]})\n"
    "end\n"
    "function on.start(round) add(1, round) end\n"
    "function on.finish(winner) add(2, winner) end\n"
    "function on.join(player) add(3, player.id) end\n"
    "function on.leave(player) add(4, #player.name) end\n"
    "function on.spawn(unit) add(5, unit.id) end\n"
    "function on.death(unit) add(6, unit.id) end\n"
    "function on.enter(unit) add(7, unit.id) game.add_score(0) end\n"
    "function on.exit(unit) add(8, unit.at[1]) game.add_score(1) end\n"
    "function on.tick()\n"
    "  for _, unit in ipairs(game.units()) do\n"
    "    local roll = math.random(12)\n"
    "    if roll < 4 then game.move(unit, {math.random(1, 9), math.random(1, 9)}) end\n"
    "    if roll == 4 then game.damage(unit, 60) elseif roll == 5 then game.remove(unit) end\n"
    "  end\n"
    "end\n";

static pp_script_source source_of(const char *text)
{
    return (pp_script_source){"mode.lua", {(const uint8_t *)text, strlen(text)}};
}

typedef struct match {
    pp_stage *stage;
    pp_spawns spawns;
    pp_script_def def;
    pp_script *script;
    pp_referee *referee;
} match;

static void appoint(match *self)
{
    self->script = pp_script_create(&self->def);
    self->referee = pp_referee_create(self->stage->world, &self->spawns, &self->stage->arena);
    pp_referee_appoint(self->referee, pp_script_official(self->script));
}

static void open_match(match *self, const char *text, uint64_t seed)
{
    static pp_region west = {"west",          PP_NONE, true, {0, 0, 5, 10}, .bottom = PP_NO_BOTTOM,
                             .top = PP_NO_TOP};
    pp_stage *stage = self->stage = pp_stage_create(10, 10);
    stage->map.regions = &west;
    stage->map.region_count = 1;
    stage->rules.mode = PP_MODE_CUSTOM;
    stage->rules.squad_size = 1;
    stage->rules.score_limit = 10;
    stage->rules.respawn_us = stage->rules.intermission_us = 50000;
    stage->def.seed = seed;
    pp_stage_open(stage);
    pp_error error;
    cr_assert(pp_spawns_build(&self->spawns, &stage->level, &stage->arena, &error));
    self->def = (pp_script_def){source_of(text), stage->world, .on_trial = true};
    appoint(self);
}

static void close_match(match *self)
{
    pp_script_destroy(self->script);
    pp_stage_destroy(self->stage);
}

static bool step(match *self)
{
    pp_stage *stage = self->stage;
    pp_rulings rulings = {stage->rulings, 0, PP_STAGE_ITEMS};
    if (!pp_referee_rule(self->referee, &rulings)) return false;
    const int32_t tick = (int32_t)stage->world->tick;
    if (tick % 5 == 0)
        pp_rulings_add(&rulings, (pp_ruling){tick % 35 == 30 ? PP_RULING_LEAVE : PP_RULING_JOIN,
                                             .player = tick / 5 % 4, .name = "somebody"});
    stage->ruling_count = rulings.count;
    pp_stage_step(stage);
    pp_script_observe(self->script, &stage->events);
    return true;
}

static bool resume(match *self, pp_bytes saved, pp_error *error)
{
    pp_script_destroy(self->script);
    appoint(self);
    return pp_script_resume(self->script, self->def.source, saved, error);
}

Test(resume, changes_nothing_at_any_tick)
{
    match steady, broken;
    open_match(&steady, busy, pp_test_seed());
    open_match(&broken, busy, pp_test_seed());
    pp_buffer saved = {0};
    pp_error error;
    for (int tick = 0; tick < 300; tick++) {
        saved.size = 0;
        pp_script_save(broken.script, &saved);
        cr_assert(resume(&broken, pp_buffer_bytes(&saved), &error), "%s", error.message);
        cr_assert(step(&steady), "%s", pp_referee_fault(steady.referee)->message);
        cr_assert(step(&broken), "%s", pp_referee_fault(broken.referee)->message);
        cr_assert_eq(pp_world_hash(broken.stage->world), pp_world_hash(steady.stage->world),
                     "tick %d, PP_SEED=%" PRIu64, tick, pp_test_seed());
    }
    const int64_t *seen = steady.stage->seen;
    cr_assert(seen[PP_EVENT_ROUND_START] && seen[PP_EVENT_DEATH] && seen[PP_EVENT_LEAVE]);
    pp_buffer_free(&saved);
    close_match(&steady);
    close_match(&broken);
}

Test(resume, damaged_state_is_refused_or_harmless)
{
    match self;
    open_match(&self, busy, 1);
    for (int tick = 0; tick < 7; tick++) cr_assert(step(&self));
    pp_buffer saved = {0};
    pp_script_save(self.script, &saved);
    pp_error error;
    pp_random random = {pp_test_seed()};
    for (size_t cut = 0; cut < saved.size; cut++) {
        cr_assert_not(resume(&self, (pp_bytes){saved.data, cut}, &error));
        const uint8_t kept = saved.data[cut];
        saved.data[cut] = (uint8_t)pp_random_between(&random, 0, 12);
        if (resume(&self, pp_buffer_bytes(&saved), &error)) step(&self);
        saved.data[cut] = kept;
    }
    pp_buffer_free(&saved);
    close_match(&self);
}

Test(resume, what_cannot_be_saved_is_named)
{
    static const char *const cases[][2] = {
        {"state.a = {{b = function() end}}", "mode.lua:2: state.a[1].b is a function"},
        {"state[true] = coroutine.create(print)", "mode.lua: state[true] is a thread"},
        {"state.a = {[{}] = 1}", "mode.lua: state.a has a table as a key"},
        {"state.a = setmetatable({}, {})", "mode.lua: state.a has a metatable"},
        {"for _ = 1, 99 do state = {state} end", "nest over 64 deep"},
        {"state.big = ('a'):rep(300000)", "over the 256 KiB that can be saved, at state.big"},
        {"state = nil", "must stay a table"},
    };
    for (size_t n = 0; n < PP_COUNT_OF(cases); n++) {
        char text[128];
        snprintf(text, sizeof text, "function on.start()\n%s end", cases[n][0]);
        match self;
        open_match(&self, text, 1);
        cr_assert(step(&self));
        cr_assert_not(step(&self));
        const char *message = pp_referee_fault(self.referee)->message;
        cr_expect(strstr(message, cases[n][1]), "%s", message);
        close_match(&self);
    }
}
