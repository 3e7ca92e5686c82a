#include "client/library/handle.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const pp_view *pp_handle_view(parapet_client *client, parapet_view which)
{
    if (!client || !client->session || (which != PARAPET_DRAWN && which != PARAPET_LATEST))
        return NULL;
    const pp_view *latest = pp_session_view(client->session);
    if (!latest) return pp_session_final_view(client->session);
    if (which == PARAPET_LATEST) return latest;
    if (!client->drawn) client->drawn = pp_session_drawn(client->session);
    return client->drawn;
}

const pp_scene *pp_handle_scene(parapet_client *client)
{
    if (!client || !client->session) return NULL;
    const pp_scene *scene = pp_session_scene(client->session);
    return scene ? scene : pp_session_final_scene(client->session);
}

const pp_rules *pp_handle_rules(parapet_client *client)
{
    const pp_scene *scene = pp_handle_scene(client);
    return scene ? scene->level->rules : NULL;
}

parapet_result pp_handle_fail(parapet_client *client, parapet_result result, const char *format,
                              ...)
{
    if (!client) return result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(client->error.message, sizeof client->error.message, format, arguments);
    va_end(arguments);
    return result;
}

parapet_result pp_handle_check_playing(parapet_client *client)
{
    if (parapet_end_code(client)[0])
        return pp_handle_fail(client, PARAPET_NOT_PLAYING,
                              "the client has ended; close it, and connect again");
    if (pp_handle_scene(client)) return PARAPET_OK;
    if (pp_handle_view(client, PARAPET_LATEST))
        return pp_handle_fail(client, PARAPET_NO_MEMORY, "out of memory");
    return pp_handle_fail(client, PARAPET_NOT_PLAYING,
                          "the client is still joining; poll until it plays");
}

parapet_result pp_handle_check_player(parapet_client *client)
{
    const parapet_result result = pp_handle_check_playing(client);
    if (result != PARAPET_OK || pp_session_welcome(client->session)->player != PP_NONE)
        return result;
    return pp_handle_fail(client, PARAPET_BAD_ARGUMENT, "a spectator can only watch");
}

parapet_result pp_handle_check_place(parapet_client *client, int32_t place)
{
    const parapet_result result = pp_handle_check_player(client);
    if (result != PARAPET_OK) return result;
    const int32_t squad_size = pp_handle_rules(client)->squad_size;
    if (pp_is_index(place, squad_size)) return PARAPET_OK;
    return pp_handle_fail(client, PARAPET_BAD_ARGUMENT,
                          "the squad has no place %d; it has %d, counted from 0", place,
                          squad_size);
}

parapet_result pp_handle_check_weapon(parapet_client *client, int32_t place, int32_t weapon)
{
    const parapet_result result = pp_handle_check_place(client, place);
    if (result != PARAPET_OK) return result;
    const int32_t count = pp_handle_rules(client)->weapon_count;
    if (pp_is_index(weapon, count)) return PARAPET_OK;
    return pp_handle_fail(client, PARAPET_BAD_ARGUMENT,
                          "the rules have no weapon %d; they have %d, counted from 0", weapon,
                          count);
}

parapet_result pp_handle_fail_number(parapet_client *client, const char *what)
{
    return pp_handle_fail(client, PARAPET_BAD_ARGUMENT, "%s is not a finite number", what);
}

const char *parapet_last_error(parapet_client *client)
{
    return client ? client->error.message : parapet_end_reason(NULL);
}

parapet_bool pp_hand_over(void *theirs, size_t their_size, const void *ours, size_t our_size)
{
    if (!theirs) return false;
    const size_t shared = their_size < our_size ? their_size : our_size;
    memcpy(theirs, ours, shared);
    memset((char *)theirs + shared, 0, their_size - shared);
    return true;
}
