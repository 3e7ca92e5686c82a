// The tiles that a body can walk to.
#include "client/library/handle.h"
#include "client/library/units.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 256 };

static bool make_room(parapet_client *client)
{
    const int32_t capacity = pp_max(FIRST_CAPACITY, 4 * client->tile_capacity);
    pp_reached_tile *tiles = realloc(client->tiles, (size_t)capacity * sizeof *tiles);
    if (!tiles) return false;
    client->tiles = tiles;
    client->tile_capacity = capacity;
    return true;
}

/// How many, or -1 when out of memory. A search that fills the room may have been cut short.
static int32_t search(parapet_client *client, int32_t body, int64_t max_cost)
{
    do {
        const int32_t count =
            pp_session_reach(client->session, body, max_cost, client->tiles, client->tile_capacity);
        if (count < client->tile_capacity) return count;
    } while (make_room(client));
    return -1;
}

parapet_result parapet_search_tiles(parapet_client *client, int32_t body, float max_cost)
{
    if (!client) return PARAPET_NOT_PLAYING;
    client->tile_count = 0;
    client->tiles_are_answer = false;
    const parapet_result result = pp_handle_check_playing(client);
    if (result != PARAPET_OK) return result;
    if (isnan(max_cost) || max_cost < 0)
        return pp_handle_fail(client, PARAPET_BAD_ARGUMENT, "max_cost must be 0 or more");
    if (!pp_view_find(pp_handle_view(client, PARAPET_LATEST), PP_TABLE_BODIES, body))
        return pp_handle_fail(client, PARAPET_BAD_ARGUMENT,
                              "no body with the id %d is in the latest view", body);
    const int32_t count = search(client, body, pp_from_float(max_cost));
    if (count < 0) return pp_handle_fail(client, PARAPET_NO_MEMORY, "out of memory");
    client->tile_count = count;
    return PARAPET_OK;
}

parapet_bool parapet_next_reach(parapet_client *client, parapet_reach *reach, size_t size)
{
    if (!client || !client->session || !reach ||
        !pp_session_next_reach(client->session, &client->reach))
        return false;
    const pp_reach_answer *its = &client->reach;
    client->tiles_are_answer = true;
    client->tile_count = its->count;
    const parapet_reach ours = {
        .reason = its->reason,
        .id = its->id,
        .tick = its->tick,
        .tile_count = its->count,
        .max_cost = its->count > 0 ? pp_to_float(its->tiles[its->count - 1].cost) : 0};
    return PP_HAND_OVER(reach, size, ours);
}

static parapet_tile tile_at(const parapet_client *client, int32_t n)
{
    if (client->tiles_are_answer) {
        const pp_reach_tile *its = &client->reach.tiles[n];
        return (parapet_tile){its->i, its->j, pp_to_float(its->z), pp_to_float(its->cost),
                              its->from};
    }
    const pp_reached_tile *its = &client->tiles[n];
    return (parapet_tile){its->i, its->j, pp_to_float(its->z), pp_to_float(its->cost),
                          PARAPET_NONE};
}

parapet_bool parapet_get_tile(parapet_client *client, int32_t n, parapet_tile *tile, size_t size)
{
    if (!client || !pp_is_index(n, client->tile_count)) return false;
    const parapet_tile ours = tile_at(client, n);
    return PP_HAND_OVER(tile, size, ours);
}
