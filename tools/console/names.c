#include "tools/console/names.h"

#include "common/base/text.h"

#include <stdio.h>
#include <string.h>

static struct pp_known_body *entry_for(pp_body_names *names, int32_t id)
{
    return &names->known[(uint32_t)id % PP_COUNT_OF(names->known)];
}

static void learn(pp_body_names *names, const pp_view_body *body)
{
    *entry_for(names, body->id) =
        (struct pp_known_body){body->id, body->type, body->player, body->place};
}

void pp_body_names_learn(pp_body_names *names, const pp_view *view)
{
    for (int32_t n = 0; n < view->bodies.count; n++) learn(names, &view->bodies.rows[n]);
}

static bool has_own_name(const pp_view *view, const pp_view_player *player)
{
    if (!player || player->name[0] == '\0') return false;
    for (const pp_view_player *other = view->players.rows; other < player; other++)
        if (strcmp(other->name, player->name) == 0) return false;
    return true;
}

const char *pp_unit_name(pp_body_names *names, const pp_view *view, int32_t player, int32_t place)
{
    const pp_view_player *row = pp_view_find(view, PP_TABLE_PLAYERS, player);
    char number[16] = "", in_squad[16] = "";
    if (!has_own_name(view, row)) snprintf(number, sizeof number, "#%d", player);
    if (place > 0) snprintf(in_squad, sizeof in_squad, ".%d", place);
    snprintf(names->text, sizeof names->text, "%s%s%s", row && row->name[0] ? row->name : "player",
             number, in_squad);
    return names->text;
}

const char *pp_body_name(pp_body_names *names, const pp_view *view, const pp_rules *rules,
                         int32_t id)
{
    const pp_view_body *body = pp_view_find(view, PP_TABLE_BODIES, id);
    if (body) learn(names, body);
    const struct pp_known_body *known = entry_for(names, id);
    if (id == 0 || known->id != id || known->type >= rules->unit_count) return NULL;
    if (known->player != PP_NONE) return pp_unit_name(names, view, known->player, known->place);
    snprintf(names->text, sizeof names->text, "%s#%d", pp_safe(rules->units[known->type].name).text,
             id);
    return names->text;
}
