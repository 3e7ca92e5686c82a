// Whether a client has come to agree with the world, by the exact values and not the codec's.
#include "tests/netsim/trial.h"

#include <string.h>

enum {
    /// What rounding and a fading correction may leave.
    TOLERANCE = PP_ONE / 16,
    /// A calm link's delay, and a delta at the lowest rate.
    MOST_AGE_US = 400000,
};

static bool is_near(pp_vec3 a, pp_vec3 b)
{
    return pp_abs64(a.x - b.x) <= TOLERANCE && pp_abs64(a.y - b.y) <= TOLERANCE &&
           pp_abs64(a.z - b.z) <= TOLERANCE;
}

static bool has_same_bodies(const pp_view *view, const pp_view *exact)
{
    if (view->bodies.count != exact->bodies.count) return false;
    for (int32_t n = 0; n < view->bodies.count; n++) {
        const pp_view_body *a = &view->bodies.rows[n], *b = &exact->bodies.rows[n];
        if (a->id != b->id || a->hp != b->hp || a->player != b->player || !is_near(a->at, b->at))
            return false;
    }
    return true;
}

static bool has_same_table(const pp_view *view, const pp_view *exact, pp_table table)
{
    const int32_t count = view->tables[table].count;
    return count == exact->tables[table].count &&
           (count == 0 || memcmp(view->tables[table].rows, exact->tables[table].rows,
                                 count * pp_view_row_size(table)) == 0);
}

static const char *squad_disagreement(const pp_actor *actor, const pp_view *view)
{
    if (view->own.count != actor->trial->script.squad_size) return "it lacks a unit";
    for (int32_t n = 0; n < view->own.count; n++) {
        const pp_view_own *own = &view->own.rows[n];
        const pp_body *body = pp_rig_unit(actor->client, own->place);
        if (!body || memcmp(&own->at, &body->motion.at, sizeof own->at) != 0)
            return "a unit is not exactly where it thinks";
        const bool obeys = pp_is_zero2(body->move) && !own->routed &&
                           body->aim == pp_actor_last_aim(actor, own->place);
        if (!actor->role->idle && !obeys) return "a unit has not followed its last order";
    }
    return NULL;
}

const char *pp_actor_disagreement(pp_actor *actor)
{
    const pp_connection *connection = actor->client->connection;
    pp_session *session = actor->client->session;
    const pp_view *view = pp_session_view(session);
    if (!view || !connection || !connection->feed) return "it is not playing";
    const pp_view *exact = pp_vision_view(connection->feed->vision);
    const int32_t rate = actor->trial->script.tick_rate;
    if (pp_ticks_after(exact->tick, view->tick) > pp_ticks_of(MOST_AGE_US, rate))
        return "its view is old";
    if (!actor->sent[view->tick % PP_REMEMBERED_VIEWS].whole) return "its view is partial";
    if (!pp_actor_has_heard(actor, view->tick)) return "it lacks events";
    if (!has_same_bodies(view, exact)) return "its bodies are not the server's";
    if (!has_same_table(view, exact, PP_TABLE_WALLS) ||
        !has_same_table(view, exact, PP_TABLE_PLAYERS) ||
        !has_same_table(view, exact, PP_TABLE_TEAMS))
        return "its walls, players or scores are not the server's";
    if (!has_same_bodies(pp_session_drawn(session), exact)) return "it draws bodies elsewhere";
    const char *amiss = pp_actor_mode_disagreement(actor);
    if (amiss) return amiss;
    return actor->role->session.spectate ? NULL : squad_disagreement(actor, view);
}
