#include "protocol/message.h"

#include "common/base/fixed.h"
#include "common/base/hash.h"
#include "protocol/message_forms.h"
#include "protocol/writer.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_KEYS = 256, ANGLE_STEP = 1 << 16, TILE_NUMBERS = 5 };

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

static void write_value(pp_writer *out, pp_key_kind kind, const void *value)
{
    const pp_bytes *bytes = value;
    switch (kind) {
    case PP_KEY_NUMBER: pp_write_int(out, *(const int32_t *)value); break;
    case PP_KEY_TICK: pp_write_int(out, *(const uint32_t *)value); break;
    case PP_KEY_FLAG: pp_write_bool(out, *(const bool *)value); break;
    case PP_KEY_TEXT: pp_write_text(out, value); break;
    case PP_KEY_BYTES: pp_write_bytes(out, bytes->data, bytes->size); break;
    case PP_KEY_ENCODING: pp_write_text(out, encoding_names[*(const pp_encoding *)value]); break;
    case PP_KEY_ARMS: write_arms(out, value); break;
    case PP_KEY_RAW: pp_write_raw(out, bytes->data, bytes->size); break;
    case PP_KEY_AIM: pp_write_int(out, *(const pp_angle *)value / ANGLE_STEP); break;
    case PP_KEY_PITCH:
        pp_write_int(out, pp_angle_signed(*(const pp_angle *)value) / ANGLE_STEP);
        break;
    case PP_KEY_TILES: write_tiles(out, value); break;
    }
}

void pp_message_encode(const pp_message *message, pp_packet *packet)
{
    assert(message->type < PP_MESSAGE_UNKNOWN);
    const pp_form *its = &pp_forms[message->type];
    pp_writer out = pp_writer_of(packet->data, sizeof packet->data);
    pp_write_map(&out, 1 + its->versioned + its->key_count);
    pp_write_text(&out, "type");
    pp_write_text(&out, its->type);
    if (its->versioned) {
        pp_write_text(&out, "version");
        pp_write_int(&out, PP_PROTOCOL_VERSION);
    }
    for (const pp_key *at = its->keys; at < its->keys + its->key_count; at++) {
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

static void read_value(pp_reader *in, const pp_key *of, void *value)
{
    switch (of->kind) {
    case PP_KEY_NUMBER: *(int32_t *)value = pp_read_int32(in, of->name, of->low, of->high); break;
    case PP_KEY_TICK: *(uint32_t *)value = pp_read_uint(in, of->name, UINT32_MAX); break;
    case PP_KEY_FLAG: *(bool *)value = pp_read_bool(in, of->name); break;
    case PP_KEY_TEXT: pp_read_text_into(in, of->name, value, of->size); break;
    case PP_KEY_BYTES:
        *(pp_bytes *)value = pp_read_bytes(in, of->name, PP_MAX_CONTENT_CHUNK);
        break;
    case PP_KEY_ENCODING: *(pp_encoding *)value = read_encoding(in); break;
    case PP_KEY_ARMS: read_arms(in, of->name, value); break;
    case PP_KEY_RAW: *(pp_bytes *)value = pp_read_raw(in); break;
    case PP_KEY_AIM: *(pp_angle *)value = read_angle(in, of->name, 0, UINT16_MAX); break;
    case PP_KEY_PITCH: *(pp_angle *)value = read_angle(in, of->name, -(1 << 14), 1 << 14); break;
    case PP_KEY_TILES: read_tiles(in, value); break;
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
    while (type < PP_MESSAGE_UNKNOWN && !pp_bytes_equal_text(name, pp_forms[type].type)) type++;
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

    const pp_form *its = &pp_forms[message->type];
    if (its->versioned) read_version(&in, &map, message->type);
    for (const pp_key *at = its->keys; at < its->keys + its->key_count; at++) {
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
