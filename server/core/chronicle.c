#include "server/core/chronicle.h"

#include "server/core/seat.h"

#include <stdio.h>

void pp_chronicle_seat(const pp_match *match, const pp_seat *seat, const char *event,
                       const char *deed, const char *why)
{
    pp_log_field fields[7] = {PP_LOG_TEXT("match", match->name),
                              PP_LOG_NUMBER("player", pp_seat_player(match, seat)),
                              PP_LOG_TEXT("name", seat->name), PP_LOG_NUMBER("team", seat->team)};
    int count = 4;
    if (seat->connection) fields[count++] = PP_LOG_TEXT("address", seat->connection->address);
    if (why) fields[count] = PP_LOG_TEXT("reason", why);
    pp_log_write(&match->core->def.log, PP_LOG_INFO, event, fields, "[%s] \"%s\" (team %d) %s%s%s",
                 match->name, seat->name, seat->team, deed, why ? ": " : "", why ? why : "");
}

static void note_death(const pp_match *match, const pp_event *event)
{
    const pp_world *world = match->world;
    const pp_log *log = &match->core->def.log;
    const pp_body *body = pp_world_body(world, event->unit);
    if (!body || event->player == PP_NONE) return;
    const char *name = world->players[event->player].name;
    if (body->killer.body == PP_NO_BODY || body->killer.player == PP_NONE) {
        pp_log_write(log, PP_LOG_DETAIL, "death",
                     PP_LOG_FIELDS(PP_LOG_TEXT("match", match->name), PP_LOG_TEXT("name", name)),
                     "[%s] \"%s\" died", match->name, name);
        return;
    }
    const char *killer = world->players[body->killer.player].name;
    const bool armed = body->killer.weapon != PP_NONE;
    const char *weapon = armed ? world->rules->weapons[body->killer.weapon].name : "";
    pp_log_field fields[5] = {PP_LOG_TEXT("match", match->name), PP_LOG_TEXT("name", name),
                              PP_LOG_TEXT("killer", killer)};
    if (armed) fields[3] = PP_LOG_TEXT("weapon", weapon);
    pp_log_write(log, PP_LOG_DETAIL, "kill", fields, "[%s] \"%s\" killed \"%s\"%s%s", match->name,
                 killer, name, armed ? " with the " : "", weapon);
}

static void note_round(const pp_match *match, const pp_event *event)
{
    const bool starts = event->kind == PP_EVENT_ROUND_START;
    char outcome[64];
    if (starts || event->team == PP_NONE)
        snprintf(outcome, sizeof outcome, "%s", starts ? "starts" : "is a draw");
    else
        snprintf(outcome, sizeof outcome, "goes to team %d, with a score of %d", event->team,
                 match->world->scores[event->team]);
    pp_log_field fields[4] = {PP_LOG_TEXT("match", match->name),
                              PP_LOG_NUMBER("round", event->round)};
    if (!starts && event->team != PP_NONE) fields[2] = PP_LOG_NUMBER("winner", event->team);
    pp_log_write(&match->core->def.log, PP_LOG_INFO, starts ? "round_start" : "round_end", fields,
                 "[%s] round %d %s", match->name, event->round, outcome);
}

void pp_chronicle_step(const pp_match *match)
{
    for (int32_t n = 0; n < match->events.count; n++) {
        const pp_event *event = &match->events.items[n];
        if (event->kind == PP_EVENT_DEATH) note_death(match, event);
        if (event->kind == PP_EVENT_ROUND_END || event->kind == PP_EVENT_ROUND_START)
            note_round(match, event);
    }
}
