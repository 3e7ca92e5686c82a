#include "server/core/admission.h"

#include "server/core/match.h"
#include "server/core/recording.h"

#include <stdarg.h>
#include <stdio.h>

bool pp_deny(pp_denial *denial, pp_rebuff rebuff, const char *format, ...)
{
    denial->rebuff = rebuff;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(denial->why.message, sizeof denial->why.message, format, arguments);
    va_end(arguments);
    return false;
}

static bool has_room(const pp_core *core, pp_denial *denial)
{
    if (core->draining)
        return pp_deny(denial, PP_REBUFF_DRAINING,
                       "the server is draining, and starts no new match");
    if (core->match_count >= core->def.max_matches)
        return pp_deny(denial, PP_REBUFF_MAX_MATCHES, "the server is at its limit of %d matches",
                       core->def.max_matches);
    if (core->census.overloaded)
        return pp_deny(denial, PP_REBUFF_OVERLOADED,
                       "the server is overloaded, and starts no new match until it has caught up");
    return true;
}

const pp_game *pp_game_for_new_match(pp_core *core, const char *map, const char *rules,
                                     pp_denial *denial)
{
    if (!has_room(core, denial)) return NULL;
    const pp_game_source *source = &core->def.games;
    denial->rebuff = PP_REBUFF_UNKNOWN_CONTENT;
    return source->find ? source->find(source->context, map, rules, &denial->why) : core->def.game;
}

void pp_game_give_back(const pp_core *core, const pp_game *game)
{
    if (core->def.games.give_back) core->def.games.give_back(game);
}

pp_match *pp_match_start(pp_core *core, const char *name, const pp_game *game, pp_denial *denial)
{
    pp_match *match = pp_match_create(core, name, game);
    if (match)
        pp_recording_start(match);
    else
        pp_deny(denial, PP_REBUFF_MEMORY, "the server is out of memory");
    return match;
}
