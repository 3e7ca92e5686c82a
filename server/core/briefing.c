#include "server/core/connection.h"
#include "server/core/seat.h"

#include <stdlib.h>
#include <string.h>

/// To one client in one tick.
enum { MAX_ENTRIES_SENT = 32 };

/// NULL for a spectator whose picture has yet to start.
static const pp_world *world_shown(const pp_connection *connection)
{
    const pp_echo *echo = connection->seat ? NULL : connection->match->echo;
    if (!echo) return connection->match->world;
    return echo->wait_ticks < 0 ? echo->world : NULL;
}

static bool may_know(const pp_connection *connection, int32_t team)
{
    return team == PP_NONE || connection->feed->team == PP_NONE || connection->feed->team == team;
}

static void tell_entry(pp_connection *connection, pp_entry entry)
{
    pp_message message = {
        .type = PP_MESSAGE_STATE,
        .state = {.tick = pp_match_next_tick(connection->match) - 1, .team = entry.team}};
    memcpy(message.state.key, entry.key, strlen(entry.key));
    memcpy(message.state.value, entry.value, strlen(entry.value));
    pp_connection_tell(connection, &message);
}

/// Returns whether the client now has it all. An entry that it has no room for until a later one is
/// removed waits a tick.
static bool tell_changes(pp_connection *connection, const pp_published *now)
{
    pp_published *told = &connection->briefing.published;
    char room[PP_MAX_PUBLISHED_BYTES];
    pp_published before = {.bytes = room};
    pp_published_copy(&before, told);
    bool complete = true;
    int32_t sent = 0;
    pp_changes changes = {0};
    for (pp_entry change; pp_published_next_change(&before, now, &changes, &change);) {
        if (!may_know(connection, change.team)) continue;
        if (!told->bytes) told->bytes = malloc(PP_MAX_PUBLISHED_BYTES);
        if (!told->bytes || sent == MAX_ENTRIES_SENT || !pp_connection_has_window(connection))
            return false;
        const bool fits = pp_published_set(told, change);
        if (fits) tell_entry(connection, change);
        sent += fits;
        complete &= fits;
    }
    return complete;
}

static void brief_on_published(pp_connection *connection)
{
    pp_briefing *briefing = &connection->briefing;
    const pp_world *world = world_shown(connection);
    if (!world || (world == briefing->source && world->published.revision == briefing->revision))
        return;
    briefing->source = tell_changes(connection, &world->published) ? world : NULL;
    briefing->revision = world->published.revision;
}

static pp_arms standard_arms(const pp_rules *rules, int32_t place)
{
    return pp_arms_of(&rules->units[rules->squad[place]]);
}

static bool track_arms(pp_briefing *briefing, const pp_rules *rules)
{
    briefing->arms = malloc((size_t)rules->squad_size * sizeof *briefing->arms);
    for (int32_t place = 0; briefing->arms && place < rules->squad_size; place++)
        briefing->arms[place] = standard_arms(rules, place);
    return briefing->arms != NULL;
}

static void brief_on_arms(pp_connection *connection, int32_t place, const pp_body *body)
{
    pp_briefing *briefing = &connection->briefing;
    const pp_rules *rules = pp_match_rules(connection->match);
    const bool rearmed =
        body && body->hp > 0 && (body->rearmed || body->type != rules->squad[place]);
    if (!briefing->arms && !(rearmed && track_arms(briefing, rules))) return;
    const pp_arms arms = rearmed ? body->arms : standard_arms(rules, place);
    if (memcmp(&arms, &briefing->arms[place], sizeof arms) == 0) return;
    if (!pp_connection_has_window(connection)) return;
    briefing->arms[place] = arms;
    pp_connection_tell(connection,
                       &(pp_message){.type = PP_MESSAGE_WEAPONS, .weapons = {place, arms}});
}

void pp_connection_brief(pp_connection *connection)
{
    brief_on_published(connection);
    if (!connection->seat) return;
    const pp_match *match = connection->match;
    const int32_t size = pp_match_rules(match)->squad_size;
    const pp_id *squad = &match->squads[pp_seat_player(match, connection->seat) * size];
    for (int32_t place = 0; place < size; place++)
        brief_on_arms(connection, place, pp_world_body(match->world, squad[place]));
}

void pp_briefing_free(pp_briefing *briefing)
{
    free(briefing->published.bytes);
    free(briefing->arms);
}
