// Counts situations by what clients decoded, so that one which was only planned does not count.
#include "server/vision/knowledge.h"
#include "tests/netsim/trial.h"

#include <string.h>

static void note_ticks(pp_trial *trial, uint32_t before, uint32_t now)
{
    pp_trial_count(trial, PP_MET_VIEW_TICK_WRAP, now < before);
    pp_trial_count(trial, PP_MET_VIEW_TICK_SIGN_WRAP, before <= INT32_MAX && now > INT32_MAX);
}

static void note_removals(pp_trial *trial, const pp_view *before, const pp_view *now)
{
    for (int32_t n = 0; now->players.count < before->players.count && n < before->bodies.count;
         n++) {
        const pp_view_body *body = &before->bodies.rows[n];
        const pp_view_player *owner = pp_view_find(before, PP_TABLE_PLAYERS, body->player);
        const bool idle = owner && strstr(owner->name, "idle") && pp_is_zero2(body->moved);
        pp_trial_count(trial, PP_MET_IDLE_UNIT_REMOVED,
                       idle && body->hp > 0 && !pp_view_find(now, PP_TABLE_PLAYERS, body->player) &&
                           !pp_view_find(now, PP_TABLE_BODIES, body->id));
    }
}

static void note_players(pp_actor *actor, const pp_view *view)
{
    for (int32_t n = 0; n < view->players.count; n++) {
        const pp_view_player *player = &view->players.rows[n];
        char *seen_as = &actor->seen_as[player->id];
        pp_trial_count(actor->trial, PP_MET_REUSED_PLAYER_ID,
                       *seen_as && *seen_as != player->name[0]);
        *seen_as = player->name[0];
    }
}

static void note_kind(pp_actor *actor, const pp_view *view)
{
    pp_trial *trial = actor->trial;
    const pp_session_def *def = &actor->role->session;
    const int32_t bodies = view->bodies.count;
    pp_trial_count(trial, PP_CHECKED_PLAIN_VIEW, def->encoding == PP_ENCODING_PLAIN);
    pp_trial_count(trial, PP_CHECKED_PACKED_VIEW, def->encoding == PP_ENCODING_PACKED);
    pp_trial_count(trial, PP_CHECKED_THOUSAND_BODIES, bodies >= 1000);
    pp_trial_count(trial, PP_CHECKED_SLOW_SEND_RATE, actor->welcome.send_every > 1);
    pp_trial_count(trial, PP_CHECKED_DELAYED_VIEW, def->spectate && trial->match->echo && bodies);
    pp_trial_count(trial, PP_MET_BODY_ID_WRAP,
                   bodies &&
                       view->bodies.rows[bodies - 1].id - view->bodies.rows[0].id > INT32_MAX / 2);
}

void pp_note_view(pp_actor *actor, const pp_view *view)
{
    pp_trial *trial = actor->trial;
    note_kind(actor, view);
    note_players(actor, view);
    if (actor->comeback != PP_SITUATION_COUNT) pp_trial_count(trial, actor->comeback, true);
    actor->comeback = PP_SITUATION_COUNT;
    actor->unseated_us = 0;

    const pp_view *before = &actor->last_view;
    if (before->round.count == 0 || view->round.count == 0) return;
    note_ticks(trial, before->tick, view->tick);
    note_removals(trial, before, view);
    pp_trial_count(trial, PP_MET_NEW_ROUND,
                   view->round.rows[0].number > before->round.rows[0].number);
}

void pp_note_reused_ids(pp_trial *trial, const pp_feed *feed)
{
    const pp_world *world = trial->match->world;
    for (int32_t slot = 0; !feed->for_spectators && slot < world->body_extent; slot++) {
        const pp_body *body = &world->bodies[slot];
        const int32_t id = body->player == PP_NONE ? 0 : pp_known_body_id(feed->vision, body->id);
        if (id == 0) continue;
        pp_sighting *last = &trial->sighted[feed->team][body->player][body->squad_place];
        pp_trial_count(trial, PP_MET_REUSED_BODY_ID, last->id == id && last->body != body->id);
        *last = (pp_sighting){body->id, id};
    }
}
