// libparapet: plays or watches a Parapet match from a game loop. docs/client.md is the guide.
//
// Each frame: call `parapet_poll`, read the view and the events, and give orders. The library has
// no threads and no callbacks. A client belongs to one thread at a time.
//
// Units     Lengths are in tiles, times in seconds and angles in degrees. Seen from above, x runs
//           right and y down; z is up. A heading turns from +x towards +y.
// Indices   Players, teams, unit types, weapons and walls count from 0, and PARAPET_NONE is none.
//           Bodies and shots have ids from 1, and 0 is none.
// Text      is UTF-8. What the library returns is never NULL, and is valid until the client next
//           polls, receives or closes.
// Structs   are the caller's, and each is passed with its `sizeof`. Releases add fields only at the
//           end; the library writes no more than that size, and zeroes the fields that it lacks.
// Getters   return 1, or 0 when there is no such thing, as past the end of a list or while the
//           client joins. They then leave the struct as it was. A client that has ended keeps the
//           last view that it had, with its map and rules.
// Constants keep their values. Ignore a kind or a reason that this header does not list.
#ifndef PARAPET_H
#define PARAPET_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// The release that this header is from, as major * 10000 + minor * 100 + patch.
#define PARAPET_VERSION 100

/// The release of the library that is running, in the same form.
int32_t parapet_version(void);

enum { PARAPET_NONE = -1 };

/// 0 or 1. It has 32 bits, so that no struct has padding and every language can describe it.
typedef int32_t parapet_bool;

typedef struct parapet_point {
    float x, y, z;
} parapet_point;

// ---- Connecting ---------------------------------------------------------------------------------

/// Every function takes NULL as a client that has ended for want of memory.
typedef struct parapet_client parapet_client;

/// Start from `parapet_default_options`. Text is copied, and may be NULL.
typedef struct parapet_options {
    /// A name or an IPv4 address; by default 127.0.0.1.
    const char *host;
    /// The match to join or start, and the player's name. Up to 63 bytes each.
    const char *match, *name;
    /// For a server that restricts who may join.
    const char *token;
    /// The server's names for what to play, if the match is new.
    const char *map, *rules;
    /// From `parapet_match` in an earlier run, to take that player's place.
    const char *resume_key;
    /// By default 7777.
    int32_t port;
    /// How long to try to connect, and to get back after losing the link; by default 10000.
    int32_t timeout_ms;
    /// The team to join or to follow. PARAPET_NONE, the default, leaves it to the server.
    int32_t team;
    /// `bot` only marks the player as one.
    parapet_bool spectate, bot;
    /// On by default. Without it PARAPET_DRAWN is PARAPET_LATEST, which saves a bot the work.
    parapet_bool predict;
    /// The most views a second to ask for, and inputs a second to send. 0 is one each tick.
    int32_t send_rate, input_rate;
} parapet_options;

void parapet_default_options(parapet_options *options, size_t size);

/// Starts to connect, and waits only to look the host up. Pass PARAPET_VERSION as `version`.
///
/// Whatever goes wrong, the result is a client that has ended, and `parapet_end_reason` says why.
/// A header from a later minor release than the library is refused in that way.
parapet_client *parapet_connect(int32_t version, const parapet_options *options, size_t size);

/// Ends the client with the code "left", without waiting. The next poll tells the server once, or
/// leaves the message for `parapet_link_next_packet`. Closing after that poll does not wait.
void parapet_leave(parapet_client *client);

/// Tells the server that the player has left, which takes up to half a second, and frees it all.
void parapet_close(parapet_client *client);

typedef int32_t parapet_state;
enum {
    /// Connecting, loading the map, or getting back after losing the link.
    PARAPET_JOINING = 0,
    PARAPET_PLAYING = 1,
    /// For good. Read the last events, the final scores and the reason, and close it.
    PARAPET_ENDED = 2
};

/// Receives, predicts and sends. Call it each frame, and at least ten times a second. It follows
/// redirects and reconnects by itself, and waits only to look up a host that a redirect names.
parapet_state parapet_poll(parapet_client *client);

/// Why it ended, for programs: a code of the protocol's `goodbye`, such as "version", "denied",
/// "full" or "timeout", or else "options", "redirect" or "failed". Empty until then.
const char *parapet_end_code(parapet_client *client);

/// The same for people: the cause and the cure, on one line.
const char *parapet_end_reason(parapet_client *client);

typedef struct parapet_stats {
    int64_t bytes_in, bytes_out;
    /// Views applied, and those that failed their check and were asked for again.
    int64_t views, mismatches;
    /// How often events were lost for good: after a long absence, or for being left unread.
    int64_t event_gaps;
    /// How often the server moved one of the player's units otherwise than predicted.
    int64_t corrections;
    int64_t reconnects;
    /// From an input to the view that confirms it. 0 until known.
    int64_t round_trip_us;
} parapet_stats;

/// It works in any state.
parapet_bool parapet_get_stats(parapet_client *client, parapet_stats *stats, size_t size);

// ---- Orders -------------------------------------------------------------------------------------
//
// `place` picks a unit of the player's squad, from 0. Give orders at any frame rate: those of one
// tick are merged, and only changes are sent. What holds carries over to a unit that respawns.
// In turns nothing holds or is merged: give each order once, and they run in the order given.

/// Whether the library took a request. The server's own refusals come later, as events.
typedef int32_t parapet_result;
enum {
    PARAPET_OK = 0,
    PARAPET_NOT_PLAYING = 1,
    /// It names nothing, is out of range or is not a number.
    PARAPET_BAD_ARGUMENT = 2,
    /// Too much awaits the server. Try again after a poll.
    PARAPET_BUSY = 3,
    PARAPET_NO_MEMORY = 4
};

/// Why the last result that was not PARAPET_OK was not. Valid until the next such.
const char *parapet_last_error(parapet_client *client);

/// Holds. A length of 1 or more is full speed. It ends a goto, even when zero.
parapet_result parapet_move(parapet_client *client, int32_t place, float x, float y);

/// Both hold. Pitch is from -90 to 90, and up is positive.
parapet_result parapet_aim(parapet_client *client, int32_t place, float heading, float pitch);

/// Walks to a tile by the cheapest path, on its lowest storey or on the one nearest height `z`.
parapet_result parapet_goto(parapet_client *client, int32_t place, int32_t i, int32_t j);
parapet_result parapet_goto_storey(parapet_client *client, int32_t place, int32_t i, int32_t j,
                                   float z);

/// Once. `weapon` is an index in the rules; see `parapet_find_weapon`.
parapet_result parapet_fire(parapet_client *client, int32_t place, int32_t weapon);

/// Fires whenever the weapon is ready, until this is called with PARAPET_NONE.
parapet_result parapet_hold_fire(parapet_client *client, int32_t place, int32_t weapon);

parapet_result parapet_jump(parapet_client *client, int32_t place);
parapet_result parapet_hold_jump(parapet_client *client, int32_t place, parapet_bool held);

/// Opens or shuts the nearest door.
parapet_result parapet_use(parapet_client *client, int32_t place);

// ---- The view: what the player's team knows -----------------------------------------------------

typedef struct parapet_match {
    const char *name;
    /// Keep it secret: whoever has it has the player.
    const char *resume_key;
    /// `player` is PARAPET_NONE for a spectator, and `team` for one who sees everything.
    int32_t player, team;
    /// Of PARAPET_LATEST and of PARAPET_DRAWN. They wrap round.
    uint32_t tick, drawn_tick;
    /// From 1.
    int32_t round;
    parapet_bool round_over;
    /// The team that won, once the round is over; PARAPET_NONE for a draw.
    int32_t winner;
    /// Since the round started or, if over, ended.
    float round_seconds;
} parapet_match;

parapet_bool parapet_get_match(parapet_client *client, parapet_match *match, size_t size);

/// The moment at which to give bodies and shots.
typedef int32_t parapet_view;
enum {
    /// What to draw: the player's units where its orders will have put them, and all else a little
    /// in the past, between two of the server's views.
    PARAPET_DRAWN = 0,
    /// The newest that the server sent.
    PARAPET_LATEST = 1
};

/// A unit or a prop.
typedef struct parapet_body {
    /// A body that comes back into sight may have a new one.
    int32_t id;
    /// An index in the rules' unit types.
    int32_t type;
    /// A prop has no team and no player. `place` is in the player's squad.
    int32_t team, player, place;
    /// The centre of its feet, and tiles a second.
    parapet_point at, velocity;
    /// Its aim: from 0 to 360, and from -90 to 90.
    float heading, pitch;
    /// 0 when dead.
    int32_t hp;
    parapet_bool airborne;
    /// This player commands it; and it is on a goto, which only that player is told.
    parapet_bool own, routed;
} parapet_body;

/// The nth body, in order of id.
parapet_bool parapet_get_body(parapet_client *client, parapet_view view, int32_t n,
                              parapet_body *body, size_t size);

parapet_bool parapet_find_body(parapet_client *client, parapet_view view, int32_t id,
                               parapet_body *body, size_t size);

/// The body at a place of the player's squad, dead or alive.
parapet_bool parapet_get_unit(parapet_client *client, parapet_view view, int32_t place,
                              parapet_body *body, size_t size);

/// The nth weapon that the unit at a place carries now, or PARAPET_NONE.
int32_t parapet_unit_weapon(parapet_client *client, int32_t place, int32_t n);

/// Seconds until that unit may fire a weapon, or -1 if there is no such unit or it lacks the
/// weapon.
float parapet_cooldown(parapet_client *client, int32_t place, int32_t weapon);

/// A bullet, or one copy of a slash.
typedef struct parapet_shot {
    int32_t id;
    /// The attacker's body, or 0 if unknown.
    int32_t unit;
    /// PARAPET_NONE if unknown.
    int32_t weapon;
    /// Where a bullet is, and tiles a second. For a slash, the attacker's feet at firing.
    parapet_point at, velocity;
    /// `pitch` is a slash's.
    float heading, pitch;
    /// Since a slash was thrown, or since the last known point of a bullet's course.
    float seconds;
} parapet_shot;

/// The nth shot, in order of id.
parapet_bool parapet_get_shot(parapet_client *client, parapet_view view, int32_t n,
                              parapet_shot *shot, size_t size);

typedef struct parapet_player {
    const char *name;
    /// What bodies and events call `player`. Those in use have gaps between them.
    int32_t id;
    int32_t team, kills, deaths;
    parapet_bool bot;
    /// It is this client.
    parapet_bool own;
} parapet_player;

/// The nth player, in order of id.
parapet_bool parapet_get_player(parapet_client *client, int32_t n, parapet_player *player,
                                size_t size);

parapet_bool parapet_find_player(parapet_client *client, int32_t id, parapet_player *player,
                                 size_t size);

typedef struct parapet_team {
    int32_t id, score;
} parapet_team;

/// The nth team, in order of id.
parapet_bool parapet_get_team(parapet_client *client, int32_t n, parapet_team *team, size_t size);

// ---- Events -------------------------------------------------------------------------------------

/// Each names the fields that it sets beside `kind` and `tick`. "A shot" stands for `shot`, `unit`
/// (the attacker), `weapon` and `at`. Fog may hide any of them.
typedef int32_t parapet_event_kind;
enum {
    /// A shot, `heading`, `velocity`.
    PARAPET_EVENT_FIRE = 0,
    /// A shot met partial cover: `wall`, `stopped`.
    PARAPET_EVENT_COVER = 1,
    /// A shot, `wall` (PARAPET_NONE for terrain), and its new `heading` and `velocity`.
    PARAPET_EVENT_RICOCHET = 2,
    /// A shot was absorbed: `wall` (PARAPET_NONE for terrain).
    PARAPET_EVENT_IMPACT = 3,
    /// A shot ran out of range or time.
    PARAPET_EVENT_EXPIRE = 4,
    /// A shot, `target`, `damage`, and `zone` for a slash or `distance` for a sector.
    PARAPET_EVENT_HIT = 5,
    /// A shot broke `wall`.
    PARAPET_EVENT_DESTROYED = 6,
    /// `unit` (0 for the game mode), `wall`, `open`, `at`.
    PARAPET_EVENT_DOOR = 7,
    /// `unit`, `at`.
    PARAPET_EVENT_JUMP = 8,
    PARAPET_EVENT_LAND = 9,
    /// `unit`, `at`, `player`, `killer`, `weapon`.
    PARAPET_EVENT_DEATH = 10,
    /// A goto is complete: `unit`, `at`, `steps`.
    PARAPET_EVENT_ARRIVE = 11,
    /// An order changed nothing: `unit`, `reason`.
    PARAPET_EVENT_REFUSED = 12,
    /// `unit`, `at`, `player`, `team`.
    PARAPET_EVENT_SPAWN = 13,
    /// `player`, `team`.
    PARAPET_EVENT_JOIN = 14,
    PARAPET_EVENT_LEAVE = 15,
    /// `team`, and its new total in `points`.
    PARAPET_EVENT_SCORE = 16,
    /// `round`, and the winner in `team`.
    PARAPET_EVENT_ROUND_END = 17,
    /// `round`.
    PARAPET_EVENT_ROUND_START = 18,
    /// The game mode moved a body: `unit`, `at`.
    PARAPET_EVENT_TELEPORT = 19,
    /// It hurt one: `unit`, `at`, `damage`.
    PARAPET_EVENT_DAMAGE = 20,
    /// It healed one: `unit`, `at`, `points`.
    PARAPET_EVENT_HEAL = 21,
    /// It gave or took a weapon: `unit`, `at`, `weapon`.
    PARAPET_EVENT_GIVE = 22,
    PARAPET_EVENT_TAKE = 23,
    /// A turn begins: `team`, its number in `round`, and under initiative `unit` and `at`.
    PARAPET_EVENT_TURN = 24,
    /// A unit goes on overwatch: `unit`, `at`, `weapon`.
    PARAPET_EVENT_OVERWATCH = 25,
    /// It fires from overwatch: `unit`, `at`, `weapon`, `target`.
    PARAPET_EVENT_REACTION = 26
};

typedef int32_t parapet_refusal;
enum {
    PARAPET_REFUSED_COOLDOWN = 0,
    PARAPET_REFUSED_NO_PATH = 1,
    PARAPET_REFUSED_BLOCKED = 2,
    PARAPET_REFUSED_NO_WEAPON = 3,
    PARAPET_REFUSED_DEAD = 4,
    PARAPET_REFUSED_AIRBORNE = 5,
    PARAPET_REFUSED_NO_DOOR = 6,
    PARAPET_REFUSED_DOOR_BLOCKED = 7,
    PARAPET_REFUSED_TOO_MANY_SHOTS = 8,
    PARAPET_REFUSED_TOO_MANY_BODIES = 9,
    PARAPET_REFUSED_ROUND_OVER = 10,
    PARAPET_REFUSED_NOT_STARTED = 11,
    PARAPET_REFUSED_NOT_YOUR_TURN = 12,
    PARAPET_REFUSED_NO_MOVE_POINTS = 13,
    PARAPET_REFUSED_NO_ACTION_POINTS = 14,
    PARAPET_REFUSED_TOO_MANY_ORDERS = 15,
    PARAPET_REFUSED_REAL_TIME_ONLY = 16,
    PARAPET_REFUSED_TURNS_ONLY = 17
};

/// An index that the kind does not set is PARAPET_NONE, and any other field 0.
typedef struct parapet_event {
    parapet_event_kind kind;
    /// To time an effect to the picture, hold it until the match's `drawn_tick` reaches this.
    uint32_t tick;
    /// Ids: of a shot, and of bodies.
    int32_t shot, unit, target, killer;
    int32_t weapon, wall, zone, player, team;
    parapet_point at, velocity;
    float heading, distance;
    int32_t damage, steps, points, round;
    parapet_refusal reason;
    parapet_bool stopped, open;
    /// It was heard and not seen, so `at` is only roughly right.
    parapet_bool heard;
} parapet_event;

/// Takes the oldest unread event. Each comes once and in order, whatever the network loses.
parapet_bool parapet_next_event(parapet_client *client, parapet_event *event, size_t size);

/// Such as "ricochet" and "no_path", or "unknown". They last for ever.
const char *parapet_event_name(parapet_event_kind kind);
const char *parapet_refusal_name(parapet_refusal reason);

/// Something that the server wants the player to read.
typedef struct parapet_notice {
    /// Such as "delay" or "draining".
    const char *code;
    const char *text;
} parapet_notice;

/// Takes the oldest unread notice, whose text lasts until the next is taken. The last four are
/// kept.
parapet_bool parapet_next_notice(parapet_client *client, parapet_notice *notice, size_t size);

// ---- The game mode ------------------------------------------------------------------------------

/// The JSON that the mode has published under a key, to this team or else to everyone; or empty.
/// While a round is over, "result" has its winner and the reason.
const char *parapet_published(parapet_client *client, const char *key);

typedef struct parapet_entry {
    /// `value` is JSON.
    const char *key, *value;
    /// Whom it is for, or PARAPET_NONE for everyone.
    int32_t team;
    /// Of the whole set of entries. It changes whenever any is set or removed.
    uint32_t revision;
} parapet_entry;

/// The nth published entry, in order of key and then of team.
parapet_bool parapet_get_entry(parapet_client *client, int32_t n, parapet_entry *entry,
                               size_t size);

/// Sends the mode a message. `name` is 1 to 31 ASCII letters, digits, "_", "." or "-", and `json`
/// is up to 1000 bytes, or NULL. The server drops what is over 20 a second, with a notice.
parapet_result parapet_send(parapet_client *client, const char *name, const char *json);

// ---- The map ------------------------------------------------------------------------------------

typedef struct parapet_map {
    /// Where the map lies in the level that it was made from, in that level's units.
    double origin_x, origin_y, tile_size;
    const char *name;
    /// The file that a game may draw as the floor, or empty. It is not sent.
    const char *image;
    float pixels_per_tile;
    /// The level has Z up, not Y.
    parapet_bool z_up;
    int32_t width, height;
    int32_t wall_count;
    /// Rises when the client gets another map or other rules, as it may on reconnecting.
    int32_t edition;
} parapet_map;

parapet_bool parapet_get_map(parapet_client *client, parapet_map *map, size_t size);

/// One tile's worth of floor or platform.
typedef struct parapet_solid {
    /// The name of what it does to those who stand on it, or empty.
    const char *modifier;
    /// At the tile's centre. A floor's bottom and a blocked tile's top are infinite.
    float bottom, top;
    /// Rise per tile.
    float slope_x, slope_y;
    /// What a step onto it costs a path.
    float cost;
    /// A body can stand on its top.
    parapet_bool walkable;
} parapet_solid;

/// The nth solid of tile (i, j), from the lowest. A void has none.
parapet_bool parapet_get_solid(parapet_client *client, int32_t i, int32_t j, int32_t n,
                               parapet_solid *solid, size_t size);

typedef int32_t parapet_surface;
enum { PARAPET_SURFACE_ABSORB = 0, PARAPET_SURFACE_SMOOTH = 1, PARAPET_SURFACE_ROUGH = 2 };

/// A polyline or, with no points, a circle.
typedef struct parapet_wall {
    /// As in the map's file; `material` may be empty.
    const char *id, *material;
    int32_t point_count;
    /// Its last point is joined to its first; and what it encloses is solid.
    parapet_bool closed, filled;
    float centre_x, centre_y, radius;
    /// Infinite where it has none.
    float bottom, top;
    parapet_surface surface;
    /// The chance that it stops a shot, from 0 to 1.
    float cover;
    parapet_bool see_through, shoot_through, walk_through, door;
    /// As the team last knew it. `strength` is 0 when destroyed, and -1 if unbreakable.
    parapet_bool open;
    int32_t strength;
} parapet_wall;

parapet_bool parapet_get_wall(parapet_client *client, int32_t index, parapet_wall *wall,
                              size_t size);

/// The nth point of a wall, with z = 0.
parapet_bool parapet_get_wall_point(parapet_client *client, int32_t wall, int32_t n,
                                    parapet_point *point);

/// A named part of the map, for game modes: a polygon or, with no points, a circle.
typedef struct parapet_region {
    const char *name;
    /// Whose it is, or PARAPET_NONE.
    int32_t team;
    int32_t point_count;
    /// A circle's centre, or a point inside a polygon.
    float centre_x, centre_y;
    float radius;
    /// The heights of feet that count. Infinite where it has no bound.
    float bottom, top;
    /// Its points are the corners of whole tiles.
    parapet_bool rectangle;
} parapet_region;

parapet_bool parapet_get_region(parapet_client *client, int32_t index, parapet_region *region,
                                size_t size);

/// The nth point of a region, with z = 0.
parapet_bool parapet_get_region_point(parapet_client *client, int32_t region, int32_t n,
                                      parapet_point *point);

// ---- The rules ----------------------------------------------------------------------------------

typedef struct parapet_rules {
    int32_t tick_rate;
    int32_t teams, max_players;
    /// How many units each player commands.
    int32_t squad_size;
    int32_t unit_type_count, weapon_count;
    /// A round ends at whichever comes first; 0 is no limit.
    int32_t score_limit;
    float time_limit;
    float gravity;
    parapet_bool fog, friendly_fire, grid_movement, turn_based;
} parapet_rules;

parapet_bool parapet_get_rules(parapet_client *client, parapet_rules *rules, size_t size);

typedef struct parapet_unit_type {
    const char *name;
    float radius, height, eye, speed;
    /// How far it sees, and through how many degrees.
    float sight, fov;
    int32_t hp, weapon_count;
    /// What it has in each turn.
    float move_points;
    int32_t action_points;
} parapet_unit_type;

parapet_bool parapet_get_unit_type(parapet_client *client, int32_t index, parapet_unit_type *type,
                                   size_t size);

/// The nth weapon that a type starts with, as an index in the rules, or PARAPET_NONE.
int32_t parapet_unit_type_weapon(parapet_client *client, int32_t type, int32_t n);

typedef int32_t parapet_weapon_kind;
enum {
    PARAPET_WEAPON_BULLET = 0,
    PARAPET_WEAPON_HITSCAN = 1,
    PARAPET_WEAPON_SLASH = 2,
    PARAPET_WEAPON_SECTOR = 3
};

typedef struct parapet_weapon {
    const char *name;
    parapet_weapon_kind kind;
    int32_t damage;
    float cooldown;
    /// Each firing makes `count` copies across `fan` degrees, each off by up to `spread`.
    int32_t count;
    float fan, spread;
    /// A bullet's or hitscan's range, or a sector's reach; and a sector's degrees. Otherwise 0.
    float range, angle;
    /// A bullet's tiles a second. Otherwise 0.
    float speed;
    /// What firing it costs in turns.
    int32_t action_points;
} parapet_weapon;

parapet_bool parapet_get_weapon(parapet_client *client, int32_t index, parapet_weapon *weapon,
                                size_t size);

/// The index of the weapon with this name, or PARAPET_NONE.
int32_t parapet_find_weapon(parapet_client *client, const char *name);

/// All of the map and all of the rules, for what the structs leave out: JSON with the keys of
/// their files, and the defaults filled in. Empty while the client joins.
const char *parapet_map_json(parapet_client *client);
const char *parapet_rules_json(parapet_client *client);

// ---- Reachable tiles ----------------------------------------------------------------------------

/// Works out at once the storeys that a body can walk to for at most `max_cost`, past the walls as
/// this client knows them. A plain tile costs 1.
parapet_result parapet_search_tiles(parapet_client *client, int32_t body, float max_cost);

typedef struct parapet_tile {
    int32_t i, j;
    /// The storey's height at its centre.
    float z;
    float cost;
    /// In an answer from the server, which tile is before it on the path. Otherwise PARAPET_NONE.
    int32_t before;
} parapet_tile;

/// The nth tile, cheapest first, of the last search or the last answer of `parapet_next_reach`.
parapet_bool parapet_get_tile(parapet_client *client, int32_t n, parapet_tile *tile, size_t size);

// ---- Turn-based play ----------------------------------------------------------------------------
//
// A unit acts by `parapet_goto`, `parapet_fire` and `parapet_use`. docs/turns.md has the rules.

typedef int32_t parapet_phase;
enum {
    PARAPET_PHASE_LOBBY = 0,
    /// The next action would start at once.
    PARAPET_PHASE_WAITING = 1,
    /// An action is playing out. Other teams than the one acting are not told.
    PARAPET_PHASE_PLAYING_OUT = 2,
    /// The round is over, or there is no unit to take a turn.
    PARAPET_PHASE_NOBODY = 3
};

typedef struct parapet_turn {
    parapet_phase phase;
    /// Rises when every unit has had its turn.
    int32_t number;
    /// Whose turn it is. `unit` is set only under initiative, where an unseen enemy has neither.
    int32_t team, unit;
    /// Of the turn or the lobby; -1 when there is no timer, or it is hidden.
    float seconds_left;
} parapet_turn;

/// There is none in real time.
parapet_bool parapet_get_turn(parapet_client *client, parapet_turn *turn, size_t size);

/// What a unit has left.
typedef struct parapet_budget {
    /// Both are -1 for an enemy.
    float move_points;
    int32_t action_points;
    /// It may be given orders now.
    parapet_bool active;
    /// The weapon that it is on overwatch with, or PARAPET_NONE.
    int32_t overwatch;
} parapet_budget;

/// Of a living unit of the team, or of a seen enemy that is on overwatch.
parapet_bool parapet_find_budget(parapet_client *client, int32_t body, parapet_budget *budget,
                                 size_t size);

/// Says whether the player is ready to leave the lobby. It holds across reconnections.
parapet_result parapet_set_ready(parapet_client *client, parapet_bool ready);

/// Whether a player has said so, while the lobby lasts.
parapet_bool parapet_is_ready(parapet_client *client, int32_t player);

/// Ends the unit's turn, and has it fire at an enemy who moves into view.
parapet_result parapet_overwatch(parapet_client *client, int32_t place, int32_t weapon);

/// For all of the player's units.
parapet_result parapet_end_turn(parapet_client *client);

/// Asks the server where a unit's points can take it. `id`, unless NULL, gets the answer's id. The
/// server answers about 20 questions a second, in order. A lost link drops those that are open.
parapet_result parapet_ask_reach(parapet_client *client, int32_t place, int32_t *id);

typedef struct parapet_reach {
    /// Empty, or a word for why there is no answer, such as "no_unit" or "too_many_questions".
    const char *reason;
    int32_t id;
    /// It holds for the view of this tick.
    uint32_t tick;
    int32_t tile_count;
    /// The cost of the last, which is the dearest.
    float max_cost;
} parapet_reach;

/// Takes the oldest unread answer, whose tiles `parapet_get_tile` then gives. The last 16 are kept.
parapet_bool parapet_next_reach(parapet_client *client, parapet_reach *reach, size_t size);

/// Asks the chance that a unit's shot reaches the body `target`: from where it stands, or from the
/// storey of tile (i, j) that is nearest height `z`.
parapet_result parapet_ask_chance(parapet_client *client, int32_t place, int32_t weapon,
                                  int32_t target, int32_t *id);
parapet_result parapet_ask_chance_from(parapet_client *client, int32_t place, int32_t weapon,
                                       int32_t target, int32_t i, int32_t j, float z, int32_t *id);

typedef struct parapet_odds {
    /// Empty, or a word for why there is no answer. It lasts until the next is taken.
    const char *reason;
    int32_t id;
    uint32_t tick;
    /// That at least one copy hits, from 0 to 1; and the mean damage of a firing.
    float chance, damage;
    /// What to give `parapet_aim` for these figures to hold.
    float heading, pitch;
} parapet_odds;

/// Takes the oldest unread answer. The last 16 are kept.
parapet_bool parapet_next_chance(parapet_client *client, parapet_odds *odds, size_t size);

// ---- A link of your own -------------------------------------------------------------------------
//
// For carrying the messages yourself, as over a WebSocket or from a recording. Poll as usual.

/// Like `parapet_connect`, but it opens no socket and ignores `host`, `port` and `timeout_ms`. A
/// redirect ends it, with the code "redirect".
parapet_client *parapet_create(int32_t version, const parapet_options *options, size_t size);

/// Where a new client should connect instead, with the same options.
typedef struct parapet_redirect {
    const char *host;
    /// A WebSocket keeps its address, and puts this in the URL's query.
    const char *match;
    int32_t port;
    /// Only the port differs, and `host` is empty.
    parapet_bool same_host;
} parapet_redirect;

/// There is one only when the end code is "redirect".
parapet_bool parapet_get_redirect(parapet_client *client, parapet_redirect *redirect, size_t size);

/// Says hello on a link that has come up. On a later link it takes the player's place back.
parapet_result parapet_link_start(parapet_client *client);

/// One whole message from the server. Bytes that make no sense end the client, with a reason.
parapet_result parapet_link_receive(parapet_client *client, const void *bytes, size_t size);

typedef struct parapet_packet {
    /// Valid until the next packet is taken.
    const void *bytes;
    int32_t size;
    /// It must arrive, and in order. The others may be lost.
    parapet_bool reliable;
} parapet_packet;

/// Takes the next message to send. After each poll, call it until there is none.
parapet_bool parapet_link_next_packet(parapet_client *client, parapet_packet *packet, size_t size);

#ifdef __cplusplus
}
#endif

#endif
