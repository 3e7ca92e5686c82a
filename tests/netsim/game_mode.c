// A game mode that answers custom messages with published state and changes of weapons, and what
// the reliable messages of all three must then have done.
#include "tests/netsim/trial.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_RULINGS = 4096, MESSAGES_PER_SECOND = 3, LONGEST_PADDING = 900 };

/// A value is `[actor, serial, padding]`.
static void hear(pp_trial *trial, const char *value)
{
    char *rest;
    pp_actor *actor = &trial->actors[strtol(value + 1, &rest, 10)];
    const int32_t serial = (int32_t)strtol(rest + 1, NULL, 10);
    if (serial <= actor->last_heard)
        pp_trial_fail(trial, actor, "its message %d came after %d", serial, actor->last_heard);
    actor->last_heard = serial;
    pp_trial_count(trial, PP_CHECKED_CUSTOM_MESSAGE, true);
}

static void swap_weapon(pp_docket *docket, int32_t player, int32_t weapon, pp_error *error)
{
    const pp_world *world = docket->world;
    for (const pp_body *body = world->bodies; body < world->bodies + world->body_extent; body++) {
        if (!pp_body_is_alive(body) || body->player != player) continue;
        const bool has_it = pp_arms_place(&body->arms, weapon) != PP_NONE;
        pp_docket_add(
            docket,
            (pp_ruling){has_it ? PP_RULING_TAKE : PP_RULING_GIVE, body->id, .weapon = weapon},
            error);
    }
}

/// A name's first letter says whose the entry is, and a capital removes it.
static bool rule(void *self, pp_docket *docket, pp_error *error)
{
    (void)error;
    pp_error ignored;
    for (int32_t n = 0; n < docket->news.message_count; n++) {
        const pp_custom_message *message = &docket->news.messages[n];
        const pp_player *player = &docket->world->players[message->player];
        const char kind = message->name[0], *key = message->name + 1;
        hear(self, message->value);
        const int32_t team = kind == 't' || kind == 'T' ? player->team : PP_NONE;
        if (kind == 'w')
            swap_weapon(docket, message->player, *key - '0', &ignored);
        else
            pp_docket_publish(docket, (pp_entry){key, team, kind < 'a' ? "" : message->value},
                              &ignored);
    }
    return true;
}

void pp_trial_appoint_mode(pp_trial *trial)
{
    pp_match *match = trial->match;
    pp_referee_appoint(match->referee,
                       (pp_official){.self = trial, .most_rulings = MOST_RULINGS, .rule = rule});
    match->rulings.capacity += MOST_RULINGS;
    match->rulings.items = PP_ARENA_NEW(&match->arena, pp_ruling, match->rulings.capacity);
    assert(match->rulings.items);
}

void pp_actor_talk(pp_actor *actor)
{
    pp_trial *trial = actor->trial;
    pp_random *random = &trial->random;
    if (pp_random_between(random, 1, trial->script.tick_rate) > MESSAGES_PER_SECOND) return;
    const char kind = "aattATww"[pp_random_between(random, 0, 7)];
    const int32_t number = pp_random_between(random, 0, trial->rig->rules.weapon_count - 1);
    const int32_t padding = pp_random_chance(random, 10) ? LONGEST_PADDING : 0;
    char value[PP_MAX_VALUE + 1];
    snprintf(value, sizeof value, "[%d,%d,\"%*s\"]", (int)(actor - trial->actors),
             ++actor->last_said, padding, "");
    pp_error ignored;
    pp_session_send(actor->client->session, (char[]){kind, (char)('0' + number), '\0'}, value,
                    &ignored);
}

static bool may_know(const pp_actor *actor, pp_entry entry)
{
    const int32_t team = actor->role->session.team;
    return entry.team == PP_NONE || team == PP_NONE || entry.team == team;
}

void pp_audit_state_sent(pp_actor *actor, const void *bytes, size_t size)
{
    pp_message message;
    pp_error ignored;
    if (!pp_message_decode(bytes, size, &message, &ignored)) return;
    pp_trial_count(actor->trial, PP_CHECKED_WEAPONS_MESSAGE, message.type == PP_MESSAGE_WEAPONS);
    if (message.type != PP_MESSAGE_STATE) return;
    pp_trial_count(actor->trial, PP_CHECKED_STATE_MESSAGE, true);
    if (!may_know(actor, (pp_entry){.team = message.state.team}))
        pp_trial_fail(actor->trial, actor, "it was sent an entry of team %d", message.state.team);
}

const char *pp_actor_mode_disagreement(const pp_actor *actor)
{
    const pp_session *session = actor->client->session;
    pp_changes changes = {0};
    for (pp_entry change;
         pp_published_next_change(pp_session_published(session),
                                  &actor->trial->match->world->published, &changes, &change);)
        if (may_know(actor, change)) return "its published state is not the server's";
    if (actor->role->session.spectate) return NULL;
    for (int32_t place = 0; place < actor->trial->script.squad_size; place++) {
        const pp_body *body = pp_rig_unit(actor->client, place);
        const pp_arms arms = pp_session_weapons(session, place);
        if (body && body->hp > 0 && memcmp(&arms, &body->arms, sizeof arms) != 0)
            return "its weapons are not its unit's";
    }
    return NULL;
}
