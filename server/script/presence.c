#include "server/script/presence.h"

#include "common/model/region.h"
#include "server/script/agenda.h"

#include <string.h>

void pp_presence_create(pp_presence *presence, const pp_world *world, pp_arena *arena)
{
    *presence = (pp_presence){.words = (world->def.level->map->region_count + 63) / 64};
    if (presence->words == 0) return;
    presence->bodies = PP_ARENA_NEW(arena, pp_body, world->def.max_bodies);
    presence->bits = PP_ARENA_NEW(arena, uint64_t, world->def.max_bodies * presence->words);
}

static bool is_inside(const pp_world *world, const pp_body *body, int32_t region)
{
    return !world->round.over && pp_body_is_alive(body) &&
           pp_region_holds(&world->def.level->map->regions[region], body->motion.at);
}

static uint64_t *word_of(const pp_presence *presence, int32_t slot, int32_t region)
{
    return &presence->bits[slot * presence->words + region / 64];
}

static uint64_t bit_of(int32_t region)
{
    return UINT64_C(1) << region % 64;
}

static bool has_changed(const pp_body *was, const pp_body *now)
{
    return was->id != now->id || pp_body_is_alive(was) != pp_body_is_alive(now) ||
           memcmp(&was->motion.at, &now->motion.at, sizeof(pp_vec3)) != 0;
}

static void note_exits(lua_State *lua, pp_presence *presence, const pp_world *world, int32_t slot)
{
    const pp_body *was = &presence->bodies[slot], *now = &world->bodies[slot];
    const bool is_gone = was->id != now->id;
    for (int32_t region = 0; region < world->def.level->map->region_count; region++) {
        uint64_t *word = word_of(presence, slot, region);
        if (!(*word & bit_of(region)) || (!is_gone && is_inside(world, now, region))) continue;
        *word &= ~bit_of(region);
        pp_agenda_note_crossing(lua, is_gone ? was : now, region, false);
    }
}

/// `lua` is NULL if nobody is to be told.
static void note_entries(lua_State *lua, pp_presence *presence, const pp_world *world, int32_t slot)
{
    for (int32_t region = 0; region < world->def.level->map->region_count; region++) {
        uint64_t *word = word_of(presence, slot, region);
        if ((*word & bit_of(region)) || !is_inside(world, &world->bodies[slot], region)) continue;
        *word |= bit_of(region);
        if (lua) pp_agenda_note_crossing(lua, &world->bodies[slot], region, true);
    }
}

void pp_presence_survey(pp_presence *presence, const pp_world *world)
{
    for (int32_t slot = 0; slot < world->body_extent && presence->words > 0; slot++) {
        memset(word_of(presence, slot, 0), 0, (size_t)presence->words * sizeof(uint64_t));
        note_entries(NULL, presence, world, slot);
        presence->bodies[slot] = world->bodies[slot];
    }
}

void pp_presence_update(lua_State *lua)
{
    pp_presence *presence = &pp_script_of(lua)->presence;
    const pp_world *world = pp_script_of(lua)->def.world;
    if (presence->words == 0 || world->round.over) {
        pp_presence_survey(presence, world);
        return;
    }
    for (int32_t slot = 0; slot < world->body_extent; slot++)
        if (has_changed(&presence->bodies[slot], &world->bodies[slot]))
            note_exits(lua, presence, world, slot);
    for (int32_t slot = 0; slot < world->body_extent; slot++) {
        if (has_changed(&presence->bodies[slot], &world->bodies[slot]))
            note_entries(lua, presence, world, slot);
        presence->bodies[slot] = world->bodies[slot];
    }
}
