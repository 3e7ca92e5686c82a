// What the game mode publishes, and messages to it.
#include "client/library/handle.h"

const char *parapet_published(parapet_client *client, const char *key)
{
    const pp_welcome *welcome =
        client && client->session ? pp_session_welcome(client->session) : NULL;
    if (!welcome || !key) return "";
    const char *value = pp_published_get(pp_session_published(client->session), key, welcome->team);
    return value ? value : "";
}

parapet_bool parapet_get_entry(parapet_client *client, int32_t n, parapet_entry *entry, size_t size)
{
    if (!client || !client->session || n < 0) return false;
    const pp_published *published = pp_session_published(client->session);
    pp_entry its;
    for (int32_t cursor = 0; n >= 0; n--)
        if (!pp_published_next(published, &cursor, &its)) return false;
    const parapet_entry ours = {its.key, its.value, its.team, published->revision};
    return PP_HAND_OVER(entry, size, ours);
}

parapet_result parapet_send(parapet_client *client, const char *name, const char *json)
{
    const parapet_result result = pp_handle_check_player(client);
    if (result != PARAPET_OK) return result;
    pp_error error;
    if (!pp_entry_check(name ? name : "", json ? json : "", &error))
        return pp_handle_fail(client, PARAPET_BAD_ARGUMENT, "%s", error.message);
    if (pp_session_send(client->session, name, json, &error)) return PARAPET_OK;
    return pp_handle_fail(client, error.code == PP_NO_MEMORY ? PARAPET_NO_MEMORY : PARAPET_BUSY,
                          "%s", error.message);
}
