// What passes between a session and the game mode: published state, weapons and custom messages.
#include "client/session_state.h"

#include <stdlib.h>
#include <string.h>

void pp_mode_link_reset(pp_mode_link *link)
{
    link->published.size = 0;
    link->published.revision++;
    link->rearmed = 0;
    link->outgoing_count = 0;
}

void pp_mode_link_free(pp_mode_link *link)
{
    free(link->published.bytes);
    free(link->outgoing);
}

bool pp_session_take_state(pp_session *session, const pp_state_change *change, pp_error *error)
{
    pp_published *published = &session->mode.published;
    if (!published->bytes) published->bytes = malloc(PP_MAX_PUBLISHED_BYTES);
    if (!published->bytes) return pp_fail_memory(error);
    return pp_published_set(published, (pp_entry){change->key, change->team, change->value}) ||
           pp_fail(error, PP_OVER_LIMIT, "state: there is more than %d bytes of it",
                   PP_MAX_PUBLISHED_BYTES);
}

bool pp_session_take_weapons(pp_session *session, const pp_unit_weapons *told, pp_error *error)
{
    for (int32_t n = 0; n < told->weapons.count; n++)
        if (told->weapons.weapons[n] >= session->content->rules.weapon_count)
            return pp_fail(error, PP_INVALID, "weapons: the rules have no weapon %d",
                           told->weapons.weapons[n]);
    session->mode.arms[told->place] = told->weapons;
    session->mode.rearmed |= UINT32_C(1) << told->place;
    return true;
}

const pp_published *pp_session_published(const pp_session *session)
{
    return &session->mode.published;
}

pp_arms pp_session_weapons(const pp_session *session, int32_t place)
{
    const bool knows = session->stage == PP_IN_PLAY || pp_session_final_view(session);
    const pp_rules *rules = knows ? &session->content->rules : NULL;
    if (!rules || place < 0 || place >= rules->squad_size) return (pp_arms){0};
    if (session->mode.rearmed >> place & 1) return session->mode.arms[place];
    return pp_arms_of(&rules->units[rules->squad[place]]);
}

bool pp_session_send(pp_session *session, const char *name, const char *value, pp_error *error)
{
    pp_mode_link *link = &session->mode;
    if (!value) value = "";
    if (!pp_entry_check(name, value, error)) return false;
    if (!pp_session_view(session) || session->welcome.player == PP_NONE)
        return pp_fail(error, PP_INVALID, "only a player who is playing may send a message");
    if (link->outgoing_count == PP_MAX_CUSTOM_RATE)
        return pp_fail(error, PP_OVER_LIMIT, "%d messages are waiting to be sent already",
                       PP_MAX_CUSTOM_RATE);
    if (!link->outgoing) link->outgoing = malloc(PP_MAX_CUSTOM_RATE * sizeof *link->outgoing);
    if (!link->outgoing) return pp_fail_memory(error);
    pp_message message = {.type = PP_MESSAGE_CUSTOM, .custom = {"", ""}};
    memcpy(message.custom.name, name, strlen(name));
    memcpy(message.custom.value, value, strlen(value));
    pp_message_encode(&message, &link->outgoing[link->outgoing_count++]);
    return true;
}

void pp_mode_link_next_packet(pp_mode_link *link, pp_packet *packet)
{
    if (link->outgoing_count == 0) return;
    *packet = link->outgoing[0];
    memmove(link->outgoing, link->outgoing + 1, (size_t)--link->outgoing_count * sizeof *packet);
}
