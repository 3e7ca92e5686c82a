#include "server/core/prefetch.h"

#include "common/base/prefetch.h"

/// Where a type is private, what a tick uses of it comes first.
enum { HEAD_BYTES = 4 * PP_CACHE_LINE_BYTES };

static void prefetch_seat(const pp_seat *seat)
{
    if (seat->connection) pp_prefetch(seat->connection, sizeof *seat->connection);
    if (seat->inbox) pp_prefetch(seat->inbox, HEAD_BYTES);
    if (seat->sender) pp_prefetch(seat->sender, HEAD_BYTES);
}

void pp_match_prefetch(const pp_match *match)
{
    const pp_world *world = match->world;
    pp_prefetch(match->seats, (size_t)match->seat_extent * sizeof *match->seats);
    pp_prefetch(world->bodies, (size_t)world->body_extent * sizeof *world->bodies);
    pp_prefetch(world->bullets, (size_t)world->bullet_count * sizeof *world->bullets);
    pp_prefetch(world->players, (size_t)world->rules->max_players * sizeof *world->players);
    for (int32_t player = 0; player < match->seat_extent; player++)
        prefetch_seat(&match->seats[player]);
    for (const pp_feed *feed = LIST_FIRST(&match->feeds); feed; feed = LIST_NEXT(feed, in_match)) {
        pp_prefetch(feed->vision, HEAD_BYTES);
        pp_stream_prefetch(feed->stream);
    }
    if (match->recorder) pp_recorder_prefetch(match->recorder);
    const pp_connection *connection;
    LIST_FOREACH(connection, &match->connections, in_list)
        if (connection->transport->prefetch) connection->transport->prefetch(connection->peer);
}
