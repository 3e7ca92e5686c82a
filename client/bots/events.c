// What a bot makes of events: its tally, its leads, and which way to look.
#include "client/bots/mind.h"

enum {
    ALARM_MS = 1200,
    /// A shot from further off is a lead, but nobody turns round for it.
    STARTLE_DISTANCE = 16 * PP_ONE,
    /// Between swats.
    LEAST_REST_MS = 10000,
    MOST_REST_MS = 30000,
};

static pp_unit_mind *mind_of(const pp_thought *thought, int32_t body)
{
    for (int32_t place = 0; place < thought->bot->unit_count && body != 0; place++)
        if (thought->bot->units[place].body == body) return &thought->bot->units[place];
    return NULL;
}

static const pp_view_body *body_of(const pp_thought *thought, int32_t id)
{
    const pp_view_body *body = pp_view_find(thought->view, PP_TABLE_BODIES, id);
    return body && pp_thought_has_point(thought, body->at) ? body : NULL;
}

static void alarm(const pp_thought *thought, pp_unit_mind *mind, pp_vec2 at)
{
    mind->alarm = at;
    mind->alarm_until_ms = thought->now_ms + ALARM_MS;
}

static void hear_shot(const pp_thought *thought, const pp_view_event *event)
{
    pp_bot *bot = thought->bot;
    const pp_map *map = thought->scene.level->map;
    // A coarse position may lie off the map.
    const pp_vec3 at = {pp_clamp(event->at.x, 0, map->width * PP_ONE - 1),
                        pp_clamp(event->at.y, 0, map->height * PP_ONE - 1),
                        pp_clamp(event->at.z, PP_ABYSS, PP_SKY)};
    pp_memory_note(&bot->memory, 0, at, thought->now_ms);
    for (int32_t place = 0; place < bot->unit_count; place++) {
        const pp_view_body *body = body_of(thought, bot->units[place].body);
        if (body &&
            pp_distance_squared(pp_plan(body->at), pp_plan(at)) < pp_square(STARTLE_DISTANCE))
            alarm(thought, &bot->units[place], pp_plan(at));
    }
}

/// Fog does not say where a hit came from. Without a sound to go by, the best guess is behind.
static void feel_hit(const pp_thought *thought, pp_unit_mind *mind, const pp_view_event *event)
{
    const pp_view_body *victim = body_of(thought, event->target);
    const pp_view_body *attacker = body_of(thought, event->unit);
    if (attacker) {
        alarm(thought, mind, pp_plan(attacker->at));
    } else if (victim && thought->now_ms >= mind->alarm_until_ms) {
        const pp_vec2 behind = pp_along2(pp_direction_of(victim->aim), -STARTLE_DISTANCE);
        alarm(thought, mind, pp_add2(pp_plan(victim->at), behind));
    }
}

static void score_hit(const pp_thought *thought, pp_unit_mind *mind, const pp_view_event *event)
{
    pp_bot *bot = thought->bot;
    const pp_view_body *target = body_of(thought, event->target);
    if (event->target == mind->duel.target) mind->duel.scored_ms = thought->now_ms;
    if (target && target->team == PP_NONE) {
        bot->tally.swats++;
        mind->play_ms = thought->now_ms + pp_bot_draw(bot, LEAST_REST_MS, MOST_REST_MS);
    } else if (event->weapon >= 0 && event->weapon < thought->rules->weapon_count) {
        bot->tally.hits[thought->rules->weapons[event->weapon].kind]++;
    }
}

static void note_hit(const pp_thought *thought, const pp_view_event *event)
{
    pp_unit_mind *attacker = mind_of(thought, event->unit);
    pp_unit_mind *victim = mind_of(thought, event->target);
    thought->bot->tally.hits_seen++;
    if (attacker) score_hit(thought, attacker, event);
    if (victim) feel_hit(thought, victim, event);
}

static void note_death(const pp_thought *thought, const pp_view_event *event)
{
    pp_bot *bot = thought->bot;
    if (mind_of(thought, event->unit))
        bot->tally.deaths++;
    else if (event->player != PP_NONE && mind_of(thought, event->killer))
        bot->tally.kills++;
    pp_memory_forget(&bot->memory, event->unit);
}

static void read_event(const pp_thought *thought, const pp_view_event *event)
{
    pp_bot_tally *tally = &thought->bot->tally;
    const bool own = mind_of(thought, event->unit) != NULL;
    switch (event->kind) {
    case PP_EVENT_FIRE:
        if (event->heard) hear_shot(thought, event);
        break;
    case PP_EVENT_HIT: note_hit(thought, event); break;
    case PP_EVENT_DEATH: note_death(thought, event); break;
    case PP_EVENT_JUMP: tally->jumps += own; break;
    case PP_EVENT_ARRIVE: tally->arrivals += own; break;
    case PP_EVENT_DOOR: *(event->open ? &tally->doors_opened : &tally->doors_shut) += own; break;
    case PP_EVENT_ROUND_START: thought->bot->memory = (pp_bot_memory){0}; break;
    default: break;
    }
}

void pp_bot_read_events(pp_thought *thought, pp_session *session)
{
    for (pp_view_event event; pp_session_next_event(session, &event);) read_event(thought, &event);
}
