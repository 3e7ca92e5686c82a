// The match, its bodies, shots, players and teams.
#include "client/library/handle.h"
#include "client/library/units.h"

static const void *nth_row(const pp_view *view, pp_table table, int32_t n)
{
    return view && pp_is_index(n, view->tables[table].count) ? pp_view_row(view, table, n) : NULL;
}

static const void *row_with_id(const pp_view *view, pp_table table, int32_t id)
{
    return view ? pp_view_find(view, table, id) : NULL;
}

static bool is_own(const parapet_client *client, int32_t player)
{
    return player != PP_NONE && player == pp_session_welcome(client->session)->player;
}

parapet_bool parapet_get_match(parapet_client *client, parapet_match *match, size_t size)
{
    const pp_view *drawn = pp_handle_view(client, PARAPET_DRAWN);
    const pp_rules *rules = pp_handle_rules(client);
    if (!drawn || !rules) return false;
    const pp_view *latest = pp_handle_view(client, PARAPET_LATEST);
    const pp_welcome *welcome = pp_session_welcome(client->session);
    const pp_view_round round = latest->round.count ? latest->round.rows[0] : (pp_view_round){0};
    const parapet_match ours = {.name = welcome->match,
                                .resume_key = welcome->resume_key,
                                .player = welcome->player,
                                .team = welcome->team,
                                .tick = latest->tick,
                                .drawn_tick = drawn->tick,
                                .round = round.number,
                                .round_over = round.over,
                                .winner = round.over ? round.winner : PARAPET_NONE,
                                .round_seconds = (float)round.age_ticks / (float)rules->tick_rate};
    return PP_HAND_OVER(match, size, ours);
}

static parapet_bool hand_body(parapet_client *client, const pp_view_body *row, parapet_body *body,
                              size_t size)
{
    const pp_rules *rules = pp_handle_rules(client);
    if (!row || !rules) return false;
    const pp_view_own *own =
        row_with_id(pp_handle_view(client, PARAPET_LATEST), PP_TABLE_OWN, row->id);
    const parapet_body ours = {.id = row->id,
                               .type = row->type,
                               .team = row->team,
                               .player = row->player,
                               .place = row->place,
                               .at = pp_to_point(row->at),
                               .velocity = {pp_to_float((int64_t)row->moved.x * rules->tick_rate),
                                            pp_to_float((int64_t)row->moved.y * rules->tick_rate),
                                            pp_to_float(row->rise)},
                               .heading = pp_to_heading(row->aim),
                               .pitch = pp_to_pitch(row->pitch),
                               .hp = row->hp,
                               .airborne = row->airborne,
                               .own = is_own(client, row->player),
                               .routed = own && own->routed};
    return PP_HAND_OVER(body, size, ours);
}

parapet_bool parapet_get_body(parapet_client *client, parapet_view view, int32_t n,
                              parapet_body *body, size_t size)
{
    return hand_body(client, nth_row(pp_handle_view(client, view), PP_TABLE_BODIES, n), body, size);
}

parapet_bool parapet_find_body(parapet_client *client, parapet_view view, int32_t id,
                               parapet_body *body, size_t size)
{
    const pp_view_body *row = row_with_id(pp_handle_view(client, view), PP_TABLE_BODIES, id);
    return hand_body(client, row, body, size);
}

/// A living body comes before a dead one that has the same place.
static const pp_view_body *unit_at(const parapet_client *client, const pp_view *view, int32_t place)
{
    const pp_view_body *found = NULL;
    for (int32_t n = 0; view && n < view->bodies.count; n++) {
        const pp_view_body *body = &view->bodies.rows[n];
        if (body->place == place && is_own(client, body->player) && (!found || found->hp <= 0))
            found = body;
    }
    return found;
}

parapet_bool parapet_get_unit(parapet_client *client, parapet_view view, int32_t place,
                              parapet_body *body, size_t size)
{
    return hand_body(client, unit_at(client, pp_handle_view(client, view), place), body, size);
}

int32_t parapet_unit_weapon(parapet_client *client, int32_t place, int32_t n)
{
    if (!pp_handle_view(client, PARAPET_LATEST)) return PARAPET_NONE;
    const pp_arms arms = pp_session_weapons(client->session, place);
    return pp_is_index(n, arms.count) ? arms.weapons[n] : PARAPET_NONE;
}

float parapet_cooldown(parapet_client *client, int32_t place, int32_t weapon)
{
    const pp_view *view = pp_handle_view(client, PARAPET_LATEST);
    const pp_rules *rules = pp_handle_rules(client);
    const pp_view_body *body = unit_at(client, view, place);
    const pp_view_own *own = body ? pp_view_find(view, PP_TABLE_OWN, body->id) : NULL;
    if (!own || !rules) return -1;
    const pp_arms arms = pp_session_weapons(client->session, place);
    const int32_t n = pp_arms_place(&arms, weapon);
    return n == PP_NONE ? -1 : (float)own->cooldowns[n] / (float)rules->tick_rate;
}

parapet_bool parapet_get_shot(parapet_client *client, parapet_view view, int32_t n,
                              parapet_shot *shot, size_t size)
{
    const pp_view_shot *row = nth_row(pp_handle_view(client, view), PP_TABLE_SHOTS, n);
    const pp_rules *rules = pp_handle_rules(client);
    if (!row || !rules) return false;
    const pp_weapon *weapon = row->weapon == PP_NONE ? NULL : &rules->weapons[row->weapon];
    const bool flies = !weapon || weapon->kind != PP_WEAPON_SLASH;
    parapet_shot ours = {.id = row->id,
                         .unit = row->unit,
                         .weapon = row->weapon,
                         .at = pp_to_point(flies ? pp_view_shot_at(row, rules) : row->at),
                         .velocity = pp_to_velocity(row->heading, row->speed, row->climb),
                         .heading = pp_to_heading(row->heading),
                         .pitch = pp_to_pitch(row->pitch),
                         .seconds = (float)row->flight / (float)(PP_PHASES * rules->tick_rate)};
    if (flies && weapon) ours.velocity.z -= pp_to_float(weapon->ballistics.gravity) * ours.seconds;
    return PP_HAND_OVER(shot, size, ours);
}

static parapet_bool hand_player(const parapet_client *client, const pp_view_player *row,
                                parapet_player *player, size_t size)
{
    if (!row) return false;
    const parapet_player ours = {.name = row->name,
                                 .id = row->id,
                                 .team = row->team,
                                 .kills = row->kills,
                                 .deaths = row->deaths,
                                 .bot = row->bot,
                                 .own = is_own(client, row->id)};
    return PP_HAND_OVER(player, size, ours);
}

parapet_bool parapet_get_player(parapet_client *client, int32_t n, parapet_player *player,
                                size_t size)
{
    const pp_view *view = pp_handle_view(client, PARAPET_LATEST);
    return hand_player(client, nth_row(view, PP_TABLE_PLAYERS, n), player, size);
}

parapet_bool parapet_find_player(parapet_client *client, int32_t id, parapet_player *player,
                                 size_t size)
{
    const pp_view *view = pp_handle_view(client, PARAPET_LATEST);
    return hand_player(client, row_with_id(view, PP_TABLE_PLAYERS, id), player, size);
}

parapet_bool parapet_get_team(parapet_client *client, int32_t n, parapet_team *team, size_t size)
{
    const pp_view_team *row = nth_row(pp_handle_view(client, PARAPET_LATEST), PP_TABLE_TEAMS, n);
    if (!row) return false;
    const parapet_team ours = {.id = row->id, .score = row->score};
    return PP_HAND_OVER(team, size, ours);
}
