#include "common/model/event_json.h"

#include <string.h>

enum {
    SHOT = 1 << 0,
    UNIT = 1 << 1,
    WEAPON = 1 << 2,
    WALL = 1 << 3,
    AT = 1 << 4,
    HEADING = 1 << 5,
    PLAYER = 1 << 6,
    TEAM = 1 << 7,
    ROUND = 1 << 8,
    OF_SHOT = SHOT | UNIT | WEAPON | AT,
};

static const int common_fields[PP_EVENT_KIND_COUNT] = {
    [PP_EVENT_FIRE] = OF_SHOT | HEADING,
    [PP_EVENT_COVER] = OF_SHOT | WALL,
    [PP_EVENT_RICOCHET] = OF_SHOT | WALL | HEADING,
    [PP_EVENT_IMPACT] = OF_SHOT | WALL,
    [PP_EVENT_EXPIRE] = OF_SHOT,
    [PP_EVENT_HIT] = OF_SHOT,
    [PP_EVENT_DESTROYED] = OF_SHOT | WALL,
    [PP_EVENT_DOOR] = UNIT | WALL | AT,
    [PP_EVENT_JUMP] = UNIT | AT,
    [PP_EVENT_LAND] = UNIT | AT,
    [PP_EVENT_DEATH] = UNIT | WEAPON | AT | PLAYER,
    [PP_EVENT_ARRIVE] = UNIT | AT,
    [PP_EVENT_REFUSED] = UNIT,
    [PP_EVENT_SPAWN] = UNIT | AT | PLAYER | TEAM,
    [PP_EVENT_JOIN] = PLAYER | TEAM,
    [PP_EVENT_LEAVE] = PLAYER | TEAM,
    [PP_EVENT_SCORE] = TEAM,
    [PP_EVENT_ROUND_END] = ROUND | TEAM,
    [PP_EVENT_ROUND_START] = ROUND,
    [PP_EVENT_TELEPORT] = UNIT | AT,
    [PP_EVENT_DAMAGE] = UNIT | AT,
    [PP_EVENT_HEAL] = UNIT | AT,
    [PP_EVENT_GIVE] = UNIT | WEAPON,
    [PP_EVENT_TAKE] = UNIT | WEAPON,
    [PP_EVENT_TURN] = UNIT | TEAM,
    [PP_EVENT_OVERWATCH] = UNIT | WEAPON | AT,
    [PP_EVENT_REACTION] = UNIT | WEAPON | AT,
};

static void write_body(pp_json *json, const char *key, pp_id id, const pp_event_names *names)
{
    const char *name = id != PP_NO_BODY && names->body ? names->body(names->context, id) : NULL;
    if (name || id == PP_NO_BODY)
        pp_json_text(json, key, name);
    else
        pp_json_int(json, key, id);
}

static const pp_weapon *weapon_of(const pp_event *event, const pp_rules *rules)
{
    const bool known = event->weapon >= 0 && event->weapon < rules->weapon_count;
    return known ? &rules->weapons[event->weapon] : NULL;
}

static const char *wall_id(const pp_map *map, int32_t wall)
{
    return wall >= 0 && wall < map->wall_count ? map->walls[wall].id : NULL;
}

static void write_hit(pp_json *json, const pp_event *event, const pp_event_names *names)
{
    const pp_weapon *weapon = weapon_of(event, names->rules);
    write_body(json, "target", event->target, names);
    pp_json_int(json, "damage", event->damage);
    if (!weapon) return;
    if (weapon->kind == PP_WEAPON_SECTOR) pp_json_fixed(json, "distance", event->distance);
    if (weapon->kind != PP_WEAPON_SLASH) return;
    const bool zoned = event->zone >= 0 && event->zone < weapon->blade.zone_count;
    pp_json_text(json, "zone", zoned ? weapon->blade.zones[event->zone].name : NULL);
}

static void write_own_fields(pp_json *json, const pp_event *event, const pp_event_names *names)
{
    switch (event->kind) {
    case PP_EVENT_FIRE:
        if (event->rewind_ticks > 0) pp_json_int(json, "rewind_ticks", event->rewind_ticks);
        break;
    case PP_EVENT_COVER:
        pp_json_bool(json, "stopped", event->stopped);
        if (event->roll != PP_NONE) pp_json_ratio(json, "roll", event->roll, PP_WHOLE / 100);
        break;
    case PP_EVENT_RICOCHET: pp_json_fixed(json, "speed", event->speed); break;
    case PP_EVENT_HIT: write_hit(json, event, names); break;
    case PP_EVENT_DOOR: pp_json_bool(json, "open", event->open); break;
    case PP_EVENT_DEATH: write_body(json, "killer", event->killer, names); break;
    case PP_EVENT_ARRIVE: pp_json_int(json, "steps", event->steps); break;
    case PP_EVENT_REFUSED:
        pp_json_text(json, "reason", pp_refusal_name(event->reason));
        if (event->wall != PP_NONE) pp_json_text(json, "wall", wall_id(names->map, event->wall));
        break;
    case PP_EVENT_DAMAGE: pp_json_int(json, "damage", event->damage); break;
    case PP_EVENT_TURN: pp_json_int(json, "number", event->round); break;
    case PP_EVENT_REACTION: write_body(json, "target", event->target, names); break;
    case PP_EVENT_HEAL:
    case PP_EVENT_SCORE: pp_json_int(json, "points", event->points); break;
    default: break;
    }
}

pp_body_label pp_body_label_of(const char *type, pp_id id)
{
    pp_body_label label;
    snprintf(label.text, sizeof label.text, "%.48s#%u", type, (unsigned)id);
    return label;
}

void pp_event_begin_line(pp_json *json, const char *event, uint32_t tick, int32_t tick_rate)
{
    pp_json_begin_object(json, NULL);
    pp_json_text(json, "event", event);
    pp_json_int(json, "tick", tick);
    pp_json_ratio(json, "time", tick, tick_rate);
}

void pp_event_write_fields(pp_json *json, const pp_event *event, const pp_event_names *names)
{
    const int fields = common_fields[event->kind];
    const pp_weapon *weapon = weapon_of(event, names->rules);
    if (fields & SHOT) pp_json_int(json, "shot", event->shot);
    if (fields & UNIT) write_body(json, "unit", event->unit, names);
    if (fields & WEAPON) pp_json_text(json, "weapon", weapon ? weapon->name : NULL);
    if (fields & WALL) pp_json_text(json, "wall", wall_id(names->map, event->wall));
    if (fields & AT) pp_json_vec3(json, "at", event->at);
    if (fields & HEADING) pp_json_heading(json, "heading", event->heading);
    if (fields & ROUND) pp_json_int(json, "round", event->round);
    if (fields & PLAYER) pp_json_index(json, "player", event->player);
    if (fields & TEAM) pp_json_index(json, "team", event->team);
    write_own_fields(json, event, names);
}

void pp_event_write_line(pp_json *json, const pp_event *event, const pp_event_names *names)
{
    pp_event_begin_line(json, pp_event_name(event->kind), event->tick, names->rules->tick_rate);
    pp_event_write_fields(json, event, names);
    pp_json_end_line(json);
}

static void write_entry(pp_json *json, pp_entry entry, uint32_t tick, int32_t tick_rate)
{
    // JSON has these only between its tokens.
    char line[PP_MAX_VALUE];
    size_t size = 0;
    for (const char *at = entry.value[0] ? entry.value : "null"; *at && size < sizeof line; at++)
        if (!strchr("\t\r\n", *at)) line[size++] = *at;
    pp_event_begin_line(json, "publish", tick, tick_rate);
    pp_json_text(json, "key", entry.key);
    pp_json_index(json, "team", entry.team);
    pp_json_raw(json, "value", line, size);
    pp_json_end_line(json);
}

void pp_published_write_changes(pp_json *json, pp_published *printed, const pp_published *now,
                                uint32_t tick, int32_t tick_rate)
{
    pp_changes changes = {0};
    for (pp_entry change; pp_published_next_change(printed, now, &changes, &change);)
        write_entry(json, change, tick, tick_rate);
    pp_published_copy(printed, now);
}
