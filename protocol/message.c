#include "protocol/message.h"

#include "common/base/fixed.h"
#include "common/base/hash.h"
#include "protocol/writer.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_KEYS = 256, ANGLE_STEP = 1 << 16, TILE_NUMBERS = 5 };

typedef enum key_kind {
    NUMBER,
    TICK,
    FLAG,
    TEXT,
    BYTES,
    ENCODING,
    RAW,
    ARMS,
    AIM,
    PITCH,
    TILES
} key_kind;

/// A key that is left out has the value zero, or PP_NONE where that is its `low`.
typedef struct key {
    const char *name;
    size_t offset, size;
    key_kind kind;
    bool required;
    int32_t low, high;
} key;

#define KEY(message, member, ...) \
    { \
        .name = #member, \
        .offset = offsetof(pp_message, message) + offsetof(message##_body, member), \
        .size = sizeof((message##_body *)0)->member, .kind = __VA_ARGS__ \
    }

/// For a member of a struct within the message.
#define INNER_KEY(path, member, ...) \
    { \
        .name = #member, .offset = offsetof(pp_message, path.member), .kind = __VA_ARGS__ \
    }

typedef pp_hello hello_body;
typedef pp_welcome welcome_body;
typedef pp_content_chunk content_body;
typedef pp_event_batch events_body;
typedef pp_goodbye goodbye_body;
typedef pp_redirect redirect_body;
typedef pp_notice notice_body;
typedef pp_state_change state_body;
typedef pp_unit_weapons weapons_body;
typedef pp_custom custom_body;
typedef pp_ready ready_body;
typedef pp_ask_reach ask_reach_body;
typedef pp_ask_chance ask_chance_body;
typedef pp_reach_part reach_body;
typedef pp_chance_answer chance_body;

static const key hello_keys[] = {
    KEY(hello, match, TEXT),
    KEY(hello, name, TEXT),
    KEY(hello, team, NUMBER, .low = PP_NONE, .high = PP_MAX_TEAMS - 1),
    KEY(hello, spectate, FLAG),
    KEY(hello, bot, FLAG),
    KEY(hello, encoding, ENCODING),
    KEY(hello, send_rate, NUMBER, .high = INT32_MAX),
    KEY(hello, resume_key, TEXT),
    KEY(hello, content_hash, TEXT),
    KEY(hello, token, TEXT),
    KEY(hello, map, TEXT),
    KEY(hello, rules, TEXT),
};

static const key welcome_keys[] = {
    KEY(welcome, match, TEXT),
    KEY(welcome, player, NUMBER, .low = PP_NONE, .high = PP_MAX_PLAYERS - 1),
    KEY(welcome, team, NUMBER, .low = PP_NONE, .high = PP_MAX_TEAMS - 1),
    KEY(welcome, tick, TICK, .required = true),
    KEY(welcome, send_every, NUMBER, .required = true, .low = 1, .high = PP_MAX_TICK_RATE),
    KEY(welcome, resume_key, TEXT),
    KEY(welcome, content_hash, TEXT, .required = true),
    KEY(welcome, content_size, NUMBER, .required = true, .low = 1, .high = PP_MAX_CONTENT_BYTES),
};

static const key content_keys[] = {
    KEY(content, offset, NUMBER, .required = true, .high = PP_MAX_CONTENT_BYTES),
    KEY(content, data, BYTES, .required = true),
};

static const key events_keys[] = {
    KEY(events, after, TICK, .required = true),
    KEY(events, through, TICK, .required = true),
    KEY(events, more, FLAG),
    KEY(events, events, RAW, .required = true),
};

static const key goodbye_keys[] = {KEY(goodbye, code, TEXT), KEY(goodbye, reason, TEXT)};

static const key notice_keys[] = {KEY(notice, code, TEXT), KEY(notice, text, TEXT)};

static const key redirect_keys[] = {
    KEY(redirect, host, TEXT),
    KEY(redirect, port, NUMBER, .required = true, .low = 1, .high = UINT16_MAX),
    KEY(redirect, match, TEXT),
};

static const key state_keys[] = {
    KEY(state, tick, TICK),
    KEY(state, key, TEXT, .required = true),
    KEY(state, team, NUMBER, .low = PP_NONE, .high = PP_MAX_TEAMS - 1),
    KEY(state, value, TEXT),
};

static const key weapons_keys[] = {
    KEY(weapons, place, NUMBER, .high = PP_MAX_SQUAD - 1),
    KEY(weapons, weapons, ARMS),
};

static const key custom_keys[] = {KEY(custom, name, TEXT, .required = true),
                                  KEY(custom, value, TEXT)};

static const key ready_keys[] = {KEY(ready, ready, FLAG)};

static const key ask_reach_keys[] = {
    KEY(ask_reach, id, NUMBER, .high = INT32_MAX),
    KEY(ask_reach, place, NUMBER, .high = PP_MAX_SQUAD - 1),
};

static const key ask_chance_keys[] = {
    KEY(ask_chance, id, NUMBER, .high = INT32_MAX),
    INNER_KEY(ask_chance.question, place, NUMBER, .high = PP_MAX_SQUAD - 1),
    INNER_KEY(ask_chance.question, weapon, NUMBER, .high = PP_MAX_KINDS - 1),
    INNER_KEY(ask_chance.question, target, NUMBER, .high = INT32_MAX),
    INNER_KEY(ask_chance.question, moved, FLAG),
    INNER_KEY(ask_chance.question, i, NUMBER, .low = INT16_MIN, .high = INT16_MAX),
    INNER_KEY(ask_chance.question, j, NUMBER, .low = INT16_MIN, .high = INT16_MAX),
    INNER_KEY(ask_chance.question, z, NUMBER, .low = -INT32_MAX, .high = INT32_MAX),
};

static const key reach_keys[] = {
    KEY(reach, id, NUMBER, .high = INT32_MAX),
    KEY(reach, tick, TICK),
    KEY(reach, reason, TEXT),
    KEY(reach, more, FLAG),
    KEY(reach, tiles, TILES),
};

static const key chance_keys[] = {
    KEY(chance, id, NUMBER, .high = INT32_MAX),
    KEY(chance, tick, TICK),
    KEY(chance, reason, TEXT),
    INNER_KEY(chance.odds, chance, NUMBER, .high = PP_WHOLE),
    INNER_KEY(chance.odds, damage, NUMBER, .high = INT32_MAX),
    INNER_KEY(chance.odds, aim, AIM),
    INNER_KEY(chance.odds, pitch, PITCH),
    INNER_KEY(chance.odds, samples, NUMBER, .high = INT32_MAX),
};

typedef struct form {
    const char *type;
    const key *keys;
    size_t key_count;
    bool versioned;
} form;

static const form forms[PP_MESSAGE_UNKNOWN] = {
    [PP_MESSAGE_HELLO] = {"hello", hello_keys, PP_COUNT_OF(hello_keys), true},
    [PP_MESSAGE_WELCOME] = {"welcome", welcome_keys, PP_COUNT_OF(welcome_keys), true},
    [PP_MESSAGE_CONTENT] = {"content", content_keys, PP_COUNT_OF(content_keys), false},
    [PP_MESSAGE_EVENTS] = {"events", events_keys, PP_COUNT_OF(events_keys), false},
    [PP_MESSAGE_GOODBYE] = {"goodbye", goodbye_keys, PP_COUNT_OF(goodbye_keys), false},
    [PP_MESSAGE_REDIRECT] = {"redirect", redirect_keys, PP_COUNT_OF(redirect_keys), false},
    [PP_MESSAGE_NOTICE] = {"notice", notice_keys, PP_COUNT_OF(notice_keys), false},
    [PP_MESSAGE_STATE] = {"state", state_keys, PP_COUNT_OF(state_keys), false},
    [PP_MESSAGE_WEAPONS] = {"weapons", weapons_keys, PP_COUNT_OF(weapons_keys), false},
    [PP_MESSAGE_CUSTOM] = {"custom", custom_keys, PP_COUNT_OF(custom_keys), false},
    [PP_MESSAGE_READY] = {"ready", ready_keys, PP_COUNT_OF(ready_keys), false},
    [PP_MESSAGE_ASK_REACH] = {"ask_reach", ask_reach_keys, PP_COUNT_OF(ask_reach_keys), false},
    [PP_MESSAGE_ASK_CHANCE] = {"ask_chance", ask_chance_keys, PP_COUNT_OF(ask_chance_keys), false},
    [PP_MESSAGE_REACH] = {"reach", reach_keys, PP_COUNT_OF(reach_keys), false},
    [PP_MESSAGE_CHANCE] = {"chance", chance_keys, PP_COUNT_OF(chance_keys), false},
};

static const char *const encoding_names[PP_ENCODING_COUNT] = {"plain", "packed"};

bool pp_message_is_control(const void *data, size_t size)
{
    const pp_reader in = pp_reader_of(data, size, NULL);
    return pp_read_peek(&in) == PP_WIRE_MAP;
}

static void write_arms(pp_writer *out, const pp_arms *arms)
{
    pp_write_array(out, (size_t)arms->count);
    for (int32_t n = 0; n < arms->count; n++) pp_write_int(out, arms->weapons[n]);
}

static void write_tiles(pp_writer *out, const pp_reach_tiles *tiles)
{
    pp_write_array(out, (uint32_t)tiles->count * TILE_NUMBERS);
    for (const pp_reach_tile *tile = tiles->items; tile < tiles->items + tiles->count; tile++) {
        const int32_t numbers[TILE_NUMBERS] = {tile->i, tile->j, tile->z, tile->cost, tile->from};
        for (int n = 0; n < TILE_NUMBERS; n++) pp_write_int(out, numbers[n]);
    }
}

static void write_value(pp_writer *out, key_kind kind, const void *value)
{
    const pp_bytes *bytes = value;
    switch (kind) {
    case NUMBER: pp_write_int(out, *(const int32_t *)value); break;
    case TICK: pp_write_int(out, *(const uint32_t *)value); break;
    case FLAG: pp_write_bool(out, *(const bool *)value); break;
    case TEXT: pp_write_text(out, value); break;
    case BYTES: pp_write_bytes(out, bytes->data, bytes->size); break;
    case ENCODING: pp_write_text(out, encoding_names[*(const pp_encoding *)value]); break;
    case ARMS: write_arms(out, value); break;
    case RAW: pp_write_raw(out, bytes->data, bytes->size); break;
    case AIM: pp_write_int(out, *(const pp_angle *)value / ANGLE_STEP); break;
    case PITCH: pp_write_int(out, pp_angle_signed(*(const pp_angle *)value) / ANGLE_STEP); break;
    case TILES: write_tiles(out, value); break;
    }
}

void pp_message_encode(const pp_message *message, pp_packet *packet)
{
    assert(message->type < PP_MESSAGE_UNKNOWN);
    const form *its = &forms[message->type];
    pp_writer out = pp_writer_of(packet->data, sizeof packet->data);
    pp_write_map(&out, 1 + its->versioned + its->key_count);
    pp_write_text(&out, "type");
    pp_write_text(&out, its->type);
    if (its->versioned) {
        pp_write_text(&out, "version");
        pp_write_int(&out, PP_PROTOCOL_VERSION);
    }
    for (const key *at = its->keys; at < its->keys + its->key_count; at++) {
        pp_write_text(&out, at->name);
        write_value(&out, at->kind, (const char *)message + at->offset);
    }
    assert(pp_write_fits(&out));
    packet->size = out.size;
}

static pp_encoding read_encoding(pp_reader *in)
{
    const pp_bytes name = pp_read_text(in, "encoding", PP_MAX_MESSAGE);
    for (pp_encoding encoding = 0; encoding < PP_ENCODING_COUNT; encoding++)
        if (pp_bytes_equal_text(name, encoding_names[encoding])) return encoding;
    pp_read_fail(in, PP_INVALID, "encoding: give \"plain\" or \"packed\"");
    return PP_ENCODING_PLAIN;
}

static void read_arms(pp_reader *in, const char *what, pp_arms *arms)
{
    arms->count = (int32_t)pp_read_array(in, what, 0, PP_MAX_UNIT_WEAPONS);
    for (int32_t n = 0; n < arms->count; n++)
        arms->weapons[n] = (int16_t)pp_read_int(in, what, 0, PP_MAX_KINDS - 1);
}

static void read_tiles(pp_reader *in, pp_reach_tiles *tiles)
{
    const uint32_t numbers = pp_read_array(in, "tiles", 0, PP_TILES_PER_MESSAGE * TILE_NUMBERS);
    if (numbers % TILE_NUMBERS != 0) pp_read_fail(in, PP_INVALID, "tiles: the last is cut short");
    tiles->count = (int32_t)(numbers / TILE_NUMBERS);
    for (pp_reach_tile *tile = tiles->items; tile < tiles->items + tiles->count; tile++) {
        tile->i = pp_read_int32(in, "tiles", 0, PP_MAX_MAP_SIDE - 1);
        tile->j = pp_read_int32(in, "tiles", 0, PP_MAX_MAP_SIDE - 1);
        tile->z = pp_read_int32(in, "tiles", -INT32_MAX, INT32_MAX);
        tile->cost = pp_read_int32(in, "tiles", 0, INT32_MAX);
        tile->from = pp_read_int32(in, "tiles", PP_NONE, PP_MAX_REACH_TILES - 1);
    }
}

static pp_angle read_angle(pp_reader *in, const char *name, int32_t low, int32_t high)
{
    return (pp_angle)pp_read_int32(in, name, low, high) * ANGLE_STEP;
}

static void read_value(pp_reader *in, const key *of, void *value)
{
    switch (of->kind) {
    case NUMBER: *(int32_t *)value = pp_read_int32(in, of->name, of->low, of->high); break;
    case TICK: *(uint32_t *)value = pp_read_uint(in, of->name, UINT32_MAX); break;
    case FLAG: *(bool *)value = pp_read_bool(in, of->name); break;
    case TEXT: pp_read_text_into(in, of->name, value, of->size); break;
    case BYTES: *(pp_bytes *)value = pp_read_bytes(in, of->name, PP_MAX_CONTENT_CHUNK); break;
    case ENCODING: *(pp_encoding *)value = read_encoding(in); break;
    case ARMS: read_arms(in, of->name, value); break;
    case RAW: *(pp_bytes *)value = pp_read_raw(in); break;
    case AIM: *(pp_angle *)value = read_angle(in, of->name, 0, UINT16_MAX); break;
    case PITCH: *(pp_angle *)value = read_angle(in, of->name, -(1 << 14), 1 << 14); break;
    case TILES: read_tiles(in, value); break;
    }
}

/// The keys of a well-formed map, each with where its value starts.
typedef struct entries {
    uint32_t count;
    pp_bytes names[MAX_KEYS];
    const uint8_t *values[MAX_KEYS];
} entries;

static bool read_entries(pp_reader *in, entries *map)
{
    map->count = pp_read_map(in, "the message", MAX_KEYS);
    for (uint32_t n = 0; n < map->count; n++) {
        map->names[n] = pp_read_text(in, "a key", PP_MAX_MESSAGE);
        map->values[n] = in->at;
        pp_read_skip(in, 1);
    }
    return pp_read_end(in);
}

/// Moves the reader to a key's value. A nil counts as no value.
static bool seek(pp_reader *in, const entries *map, const char *name, bool required)
{
    int found = 0;
    for (uint32_t n = 0; n < map->count; n++) {
        if (!pp_bytes_equal_text(map->names[n], name)) continue;
        in->at = map->values[n];
        found++;
    }
    if (found > 1) pp_read_fail(in, PP_INVALID, "%s: given twice", name);
    if (found == 1 && !pp_read_nil(in)) return true;
    if (required) pp_read_fail(in, PP_INVALID, "%s: missing", name);
    return false;
}

static pp_message_type read_type(pp_reader *in, const entries *map)
{
    seek(in, map, "type", true);
    const pp_bytes name = pp_read_text(in, "type", PP_MAX_MESSAGE);
    pp_message_type type = 0;
    while (type < PP_MESSAGE_UNKNOWN && !pp_bytes_equal_text(name, forms[type].type)) type++;
    return type;
}

static void read_version(pp_reader *in, const entries *map, pp_message_type type)
{
    seek(in, map, "version", true);
    const int64_t theirs = pp_read_int(in, "version", 0, PP_MAX_WIRE_INT);
    const int64_t client = type == PP_MESSAGE_HELLO ? theirs : PP_PROTOCOL_VERSION;
    const int64_t server = type == PP_MESSAGE_HELLO ? PP_PROTOCOL_VERSION : theirs;
    if (client != server)
        pp_read_fail(in, PP_WRONG_VERSION,
                     "the client speaks protocol version %" PRId64 " and the server %" PRId64
                     "; update the %s",
                     client, server, client < server ? "client" : "server");
}

static bool check_json(const pp_message *message, pp_error *error)
{
    if (message->type == PP_MESSAGE_STATE)
        return pp_entry_check(message->state.key, message->state.value, error);
    return message->type != PP_MESSAGE_CUSTOM ||
           pp_entry_check(message->custom.name, message->custom.value, error);
}

bool pp_message_decode(const void *data, size_t size, pp_message *message, pp_error *error)
{
    pp_reader in = pp_reader_of(data, size, error);
    entries map;
    if (!read_entries(&in, &map)) return false;
    memset(message, 0, sizeof *message);
    message->type = read_type(&in, &map);
    if (message->type == PP_MESSAGE_UNKNOWN) return !in.failed;

    const form *its = &forms[message->type];
    if (its->versioned) read_version(&in, &map, message->type);
    for (const key *at = its->keys; at < its->keys + its->key_count; at++) {
        void *value = (char *)message + at->offset;
        if (seek(&in, &map, at->name, at->required))
            read_value(&in, at, value);
        else if (at->low == PP_NONE)
            *(int32_t *)value = PP_NONE;
    }
    return (!in.failed && check_json(message, error)) || pp_fail_within(error, "%s", its->type);
}

void pp_content_hash_text(pp_bytes content, char hash[PP_CONTENT_HASH_LENGTH + 1])
{
    uint64_t sum = pp_hash_add(PP_HASH_START, content.size);
    for (size_t at = 0; at < content.size; at += 8) {
        uint64_t word = 0;
        for (size_t n = at; n < at + 8 && n < content.size; n++) word = word << 8 | content.data[n];
        sum = pp_hash_add(sum, word);
    }
    (void)snprintf(hash, PP_CONTENT_HASH_LENGTH + 1, "%016" PRIx64, sum);
}
