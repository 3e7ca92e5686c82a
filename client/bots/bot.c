#include "client/bots/mind.h"
#include "client/bots/turn_play.h"
#include "common/base/roll.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    THOUGHT_MS = 50,
    UNITS_PER_SEARCH = 10,
    /// Longer than anything is remembered.
    EPOCH_MS = 1000000,
    LONGEST_GAP_MS = 1000,
};

int32_t pp_bot_draw(pp_bot *bot, int32_t low, int32_t high)
{
    const uint64_t roll = pp_roll(bot->seed, PP_ROLL_BOT, bot->draws++, 0);
    return low + (int32_t)pp_roll_below(roll, (uint32_t)(high - low) + 1);
}

pp_bot *pp_bot_create(uint64_t seed, pp_bot_scratch *scratch)
{
    pp_bot *bot = calloc(1, sizeof *bot);
    if (!bot) return NULL;
    bot->seed = seed;
    bot->scratch = scratch;
    bot->reaction_ms = pp_bot_draw(bot, 250, 450);
    bot->sloppiness = pp_bot_draw(bot, 3 * PP_ONE, 6 * PP_ONE);
    return bot;
}

static void leave_level(pp_bot *bot)
{
    pp_level_scratch_release(bot->scratch, bot->piece);
    free(bot->units);
    bot->piece = NULL;
    bot->units = NULL;
}

void pp_bot_destroy(pp_bot *bot)
{
    if (bot) leave_level(bot);
    free(bot);
}

static bool enter_level(pp_bot *bot, const pp_level *level, const pp_welcome *welcome,
                        uint32_t tick)
{
    if (bot->piece && pp_level_scratch_serves(bot->piece, level, welcome->content_hash))
        return true;
    leave_level(bot);
    bot->memory = (pp_bot_memory){0};
    bot->turn = (pp_turn_mind){0};
    bot->view_tick = tick;
    bot->tick_rate = level->rules->tick_rate;
    bot->ticks = 0;
    bot->thought_ms = EPOCH_MS;
    // Bots that join together should not all think in the same tick.
    bot->next_thought_ms = EPOCH_MS + pp_bot_draw(bot, 1, THOUGHT_MS);
    bot->unit_count = pp_max(level->rules->squad_size, 1);
    bot->units = calloc((size_t)bot->unit_count, sizeof *bot->units);
    if (bot->units)
        bot->piece = pp_level_scratch_acquire(bot->scratch, level, welcome->content_hash);
    return bot->piece != NULL;
}

/// False if the player has no living unit in that row.
static bool take_unit(pp_thought *thought, const pp_view_own *own)
{
    const pp_view_body *body = pp_view_find(thought->view, PP_TABLE_BODIES, own->id);
    if (own->player != thought->player || !pp_thought_is_alive(thought, body)) return false;
    if (!pp_thought_has_point(thought, own->at)) return false;
    if (own->place < 0 || own->place >= thought->bot->unit_count) return false;
    thought->mind = &thought->bot->units[own->place];
    thought->own = own;
    thought->body = body;
    thought->type = &thought->rules->units[body->type];
    thought->order = (pp_unit_order){.place = own->place};
    return true;
}

static void command_squad(pp_thought *thought, pp_session *session)
{
    pp_bot *bot = thought->bot;
    const int32_t count = thought->view->own.count, first = bot->first_row;
    bot->searches_left = 1 + bot->unit_count / UNITS_PER_SEARCH;
    for (int32_t n = 0; n < count; n++) {
        const int32_t row = (first + n) % count;
        if (!take_unit(thought, &thought->view->own.rows[row])) continue;
        thought->arms = pp_session_weapons(session, thought->own->place);
        if (bot->searches_left > 0) bot->first_row = row + 1;
        if (thought->mind->body != thought->own->id) pp_bot_begin_life(thought);
        pp_bot_command_unit(thought);
        // What was not taken is said again next time.
        if (thought->order.parts != 0 && !pp_session_order(session, &thought->order))
            thought->mind->sent.parts = 0;
    }
}

static void play_in_turns(pp_thought *thought, pp_session *session)
{
    const bool may_act = pp_bot_follow_turn(thought, session);
    bool busy = !may_act;
    for (int32_t row = 0; row < thought->view->own.count; row++) {
        if (!take_unit(thought, &thought->view->own.rows[row])) continue;
        thought->arms = pp_session_weapons(session, thought->own->place);
        if (thought->mind->body != thought->own->id) pp_bot_begin_life(thought);
        busy = busy || pp_bot_play_unit(thought, session);
        if (thought->order.parts != 0) pp_session_order(session, &thought->order);
    }
    if (!busy) pp_bot_end_turn(thought, session);
}

static int64_t clock_ms(const pp_bot *bot)
{
    return EPOCH_MS + bot->ticks * 1000 / bot->tick_rate;
}

/// Returns whether it is time to think.
static bool advance_clock(pp_bot *bot, uint32_t tick)
{
    if (!bot->piece) return true;
    if (tick == bot->view_tick) return false;
    bot->ticks += pp_max(pp_ticks_after(tick, bot->view_tick), 1);
    bot->view_tick = tick;
    return clock_ms(bot) >= bot->next_thought_ms;
}

static void think(pp_bot *bot, pp_session *session, const pp_scene *scene)
{
    const pp_welcome *welcome = pp_session_welcome(session);
    const int64_t now_ms = clock_ms(bot);
    const int64_t round_trip_ms = pp_session_stats_of(session).round_trip_us / 1000;
    pp_thought thought = {.bot = bot,
                          .scene = {scene->level, scene->walls, NULL},
                          .rules = scene->level->rules,
                          .view = pp_session_view(session),
                          .published = pp_session_published(session),
                          .player = welcome->player,
                          .team = welcome->team,
                          .now_ms = now_ms,
                          .elapsed_ms = pp_clamp(now_ms - bot->thought_ms, 1, LONGEST_GAP_MS),
                          .lag_ms = pp_clamp(round_trip_ms, 0, LONGEST_GAP_MS)};
    bot->thought_ms = now_ms;
    bot->next_thought_ms += ((now_ms - bot->next_thought_ms) / THOUGHT_MS + 1) * THOUGHT_MS;
    pp_bot_read_events(&thought, session);
    if (thought.rules->has_turns)
        play_in_turns(&thought, session);
    else
        command_squad(&thought, session);
}

void pp_bot_think(pp_bot *bot, pp_session *session)
{
    const pp_view *view = pp_session_view(session);
    if (!view || !advance_clock(bot, view->tick)) return;
    const pp_scene *scene = pp_session_scene(session);
    if (!scene || !enter_level(bot, scene->level, pp_session_welcome(session), view->tick))
        pp_session_end(session, "memory", "the bot ran out of memory");
    else if (clock_ms(bot) >= bot->next_thought_ms)
        think(bot, session, scene);
}

pp_bot_tally pp_bot_tally_of(const pp_bot *bot)
{
    return bot->tally;
}

void pp_bot_tally_add(pp_bot_tally *sum, const pp_bot_tally *more)
{
    sum->hits_seen += more->hits_seen;
    for (int kind = 0; kind < PP_WEAPON_KIND_COUNT; kind++) sum->hits[kind] += more->hits[kind];
    sum->swats += more->swats;
    sum->kills += more->kills;
    sum->deaths += more->deaths;
    sum->jumps += more->jumps;
    sum->arrivals += more->arrivals;
    sum->doors_opened += more->doors_opened;
    sum->doors_shut += more->doors_shut;
}

pp_bot_name pp_bot_name_of(int32_t number)
{
    pp_bot_name name;
    snprintf(name.text, sizeof name.text, "bot-%lld", (long long)number + 1);
    return name;
}

pp_session_def pp_bot_session_def(const pp_bot_name *name, pp_content_cache *cache)
{
    pp_session_def def = pp_default_session_def();
    def.name = name->text;
    def.bot = true;
    def.predict = false;
    def.cache = cache;
    return def;
}
