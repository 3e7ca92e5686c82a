// What is behind a `parapet_client`, and what the public functions share.
#pragma once

#include "client/advice.h"
#include "client/client.h"
#include "client/include/parapet.h"
#include "common/base/json_writer.h"

struct parapet_client {
    /// NULL for a link of the caller's own, whose session this handle then owns.
    pp_client *connection;
    /// NULL if it never began; `failure` then says why.
    pp_session *session;
    pp_goodbye failure;
    pp_error error;

    /// Worked out on demand; NULL when it is out of date.
    const pp_view *drawn;
    char content_hash[PP_CONTENT_HASH_LENGTH + 1];
    int32_t edition;
    /// Of that edition, once asked for.
    pp_json map_json, rules_json;
    pp_notice notice;
    pp_chance_answer chance;
    pp_reach_answer reach;
    /// Of a link of the caller's own, once that has ended it.
    pp_redirect redirect;
    /// `tile_count` counts the tiles of `reach`, and not the last search's.
    bool tiles_are_answer;
    pp_reached_tile *tiles;
    int32_t tile_count, tile_capacity;
};

/// Each is NULL while the client joins. Once it has ended they are the last that it had, if any.
const pp_view *pp_handle_view(parapet_client *client, parapet_view which);
const pp_scene *pp_handle_scene(parapet_client *client);
const pp_rules *pp_handle_rules(parapet_client *client);

/// Keeps the reason for `parapet_last_error`, and returns `result`.
__attribute__((format(printf, 3, 4))) parapet_result
pp_handle_fail(parapet_client *client, parapet_result result, const char *format, ...);

/// PARAPET_OK if it plays, and otherwise the failure of a request that needs it to.
parapet_result pp_handle_check_playing(parapet_client *client);

/// The same, and it must be no spectator.
parapet_result pp_handle_check_player(parapet_client *client);

/// The same, and its squad must have this place; and the rules this weapon.
parapet_result pp_handle_check_place(parapet_client *client, int32_t place);
parapet_result pp_handle_check_weapon(parapet_client *client, int32_t place, int32_t weapon);

/// Fails for an argument that is infinite or no number.
parapet_result pp_handle_fail_number(parapet_client *client, const char *what);

/// Fills a caller's struct, which may be from an older or a newer header. False for NULL.
parapet_bool pp_hand_over(void *theirs, size_t their_size, const void *ours, size_t our_size);

#define PP_HAND_OVER(theirs, size, ours) pp_hand_over(theirs, size, &(ours), sizeof(ours))

static inline bool pp_is_index(int32_t index, int32_t count)
{
    return index >= 0 && index < count;
}
