#include "tools/replay/names.h"

int32_t pp_replay_role_of(const pp_replay *replay, pp_id id)
{
    const pp_frame *frame = &replay->frame;
    const pp_body_row *body = pp_frame_body(frame, id);
    if (body && body->player == PP_NONE)
        return body->place >= 0 && body->place < frame->roles.count ? body->place : PP_NONE;
    for (int32_t n = 0; id != PP_NO_BODY && n < frame->roles.count; n++)
        if (frame->roles.rows[n].body == id || frame->roles.rows[n].former_body == id) return n;
    return PP_NONE;
}

const pp_player_row *pp_replay_player_of(const pp_replay *replay, pp_id id)
{
    const pp_body_row *body = pp_frame_body(&replay->frame, id);
    return body ? pp_frame_find(&replay->frame, PP_SHEET_PLAYERS, (uint32_t)body->player) : NULL;
}

const char *pp_replay_body_name(const pp_replay *replay, pp_id id, pp_body_label *spare)
{
    const int32_t role = pp_replay_role_of(replay, id);
    if (role != PP_NONE) return replay->header.roles[role];
    const pp_body_row *body = pp_frame_body(&replay->frame, id);
    *spare = pp_body_label_of(body ? replay->rules.units[body->type].name : "", id);
    return spare->text;
}

pp_safe_text pp_replay_body_title(const pp_replay *replay, pp_id id)
{
    pp_body_label spare;
    const char *name = pp_replay_body_name(replay, id, &spare);
    const pp_player_row *player = pp_replay_player_of(replay, id);
    if (!player || name != spare.text) return pp_safe(name);
    char title[sizeof(pp_player_name) + sizeof spare + sizeof " ()"];
    snprintf(title, sizeof title, "%s (%.63s)", pp_name_of_cells(player->name).text, name);
    return pp_safe(title);
}
