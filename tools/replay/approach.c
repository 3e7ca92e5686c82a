#include "tools/replay/approach.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

pp_attack pp_attack_of(pp_hindsight *hindsight, const pp_event *fire)
{
    pp_attack attack = {hindsight, *fire, .attacker = {.aim = fire->heading, .team = PP_NONE}};
    const pp_body_row *body = pp_frame_body(&hindsight->replay->frame, fire->unit);
    if (!body) return attack;
    attack.attacker = *body;
    attack.attacker.at = pp_hindsight_shape(hindsight, body, 0).at;
    return attack;
}

pp_standing pp_standing_of(const pp_attack *attack, const pp_body_row *body)
{
    if (body->id == attack->fire.unit || !pp_hindsight_stood(attack->hindsight, body))
        return PP_BYSTANDER;
    const bool is_spared = !attack->hindsight->replay->rules.friendly_fire &&
                           body->team != PP_NONE && body->team == attack->attacker.team;
    return is_spared ? PP_TEAM_MATE : PP_FAIR_GAME;
}

pp_approach pp_approach_of(const pp_attack *attack, pp_id body, double beside, double above,
                           pp_side side)
{
    const pp_replay *replay = attack->hindsight->replay;
    if (fabs(above) > beside) side = above > 0 ? PP_OVER : PP_UNDER;
    return (pp_approach){body, pp_replay_body_title(replay, body), hypot(beside, above), side,
                         replay->frame.ticks - 1};
}

double pp_height_above(const pp_cylinder *body, double low, double high)
{
    const double feet = pp_in_tiles(body->at.z), head = feet + pp_in_tiles(body->height);
    return high < feet ? high - feet : fmax(low - head, 0);
}

const char *pp_side_name(pp_side side)
{
    static const char *const names[] = {"short of", "wide of", "over", "under"};
    return names[side];
}

pp_phrase pp_phrase_of(const char *format, ...)
{
    pp_phrase words;
    va_list values;
    va_start(values, format);
    vsnprintf(words.text, sizeof words.text, format, values);
    va_end(values);
    return words;
}

pp_phrase pp_obstacle_name(const pp_map *map, int32_t wall, pp_vec3 at)
{
    if (wall != PP_NONE) return pp_phrase_of("the wall \"%s\"", pp_safe(map->walls[wall].id).text);
    const bool at_edge = at.x <= PP_SEAM || at.x >= map->width * PP_ONE - PP_SEAM ||
                         at.y <= PP_SEAM || at.y >= map->height * PP_ONE - PP_SEAM;
    return at_edge ? (pp_phrase){"the map's edge"} : (pp_phrase){"the terrain"};
}
