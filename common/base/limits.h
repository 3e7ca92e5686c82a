// The stated limits. Nothing within them overflows; whatever reads outside input refuses the rest.
#pragma once

enum {
    PP_MAX_MAP_SIDE = 1024,
    /// Platforms in one column, above its floor.
    PP_MAX_STOREYS = 8,
    /// Straight segments and circles together.
    PP_MAX_SEGMENTS = 250000,
    PP_MIN_TICK_RATE = 10,
    PP_MAX_TICK_RATE = 240,
    PP_MAX_BODIES = 4096,
    PP_MAX_SHOTS = 32768,
    PP_MAX_RICOCHETS = 1000,
    /// Each of a weapon's `count`, `pulses` and `rays`.
    PP_MAX_COPIES = 256,
    /// Lengths, heights, coordinates, speeds and accelerations, in tiles and seconds.
    PP_MAX_LENGTH = 10000,
    /// Durations in the rules.
    PP_MAX_SECONDS = 86400,
    /// Hit points, damage, strength and power.
    PP_MAX_POINTS = 1000000,
    PP_MAX_TEAMS = 256,
    PP_MAX_PLAYERS = 1024,
    PP_MAX_SQUAD = 32,
    PP_MAX_UNIT_WEAPONS = 16,
    /// Each of unit types, weapons, zones, modifiers and materials.
    PP_MAX_KINDS = 4096,
    /// Bytes of UTF-8 in the name of a player.
    PP_MAX_PLAYER_NAME = 63,
    /// Bytes in the key and the JSON value of a published entry, or of a custom message.
    PP_MAX_KEY = 31,
    PP_MAX_VALUE = 1000,
    /// All of a match's entries together: their keys, their values and 4 bytes each.
    PP_MAX_PUBLISHED_BYTES = 16384,
    PP_MAX_REGIONS = 1024,
    PP_MAX_REGION_POINTS = 256,
    PP_MAX_SCRIPT_BYTES = 1024 * 1024,
    PP_MAX_JSON_BYTES = 256 * 1024 * 1024,
    PP_MAX_JSON_DEPTH = 64,
};
