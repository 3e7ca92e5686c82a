// Control messages: maps with a "type", sent on the reliable channel. docs/protocol.md has the
// flow.
#pragma once

#include "common/model/advice.h"
#include "common/model/arms.h"
#include "common/model/published.h"
#include "protocol/reader.h"
#include "protocol/wire.h"

enum {
    PP_MAX_MATCH_NAME = 63,
    /// Of a map or of rules that a server offers.
    PP_MAX_CONTENT_NAME = 31,
    PP_MAX_RESUME_KEY = 64,
    PP_MAX_TOKEN = 736,
    PP_CONTENT_HASH_LENGTH = 16,
    PP_MAX_CONTENT_CHUNK = 1100,
    /// Custom messages a second, from one player.
    PP_MAX_CUSTOM_RATE = 20,
    PP_TILES_PER_MESSAGE = 48,
    /// Of a code or a reason for programs, and of an explanation for people. Released clients take
    /// anything longer for malformed.
    PP_MAX_WORD = 31,
    PP_MAX_EXPLANATION = 507,
    PP_MAX_CONTENT_BYTES = PP_MAX_JSON_BYTES,
};

_Static_assert(sizeof((pp_error *)0)->message <= PP_MAX_EXPLANATION + 1,
               "a goodbye holds any error");

/// The client's first message. Text that is not given is empty.
typedef struct pp_hello {
    char match[PP_MAX_MATCH_NAME + 1];
    char name[PP_MAX_PLAYER_NAME + 1];
    /// PP_NONE leaves a player's team to the server, and asks to spectate all teams.
    int32_t team;
    bool spectate, bot;
    pp_encoding encoding;
    /// The most deltas a second that it wants, or 0 for as many as there are.
    int32_t send_rate;
    char resume_key[PP_MAX_RESUME_KEY + 1];
    /// Of content that it holds already.
    char content_hash[PP_CONTENT_HASH_LENGTH + 1];
    char token[PP_MAX_TOKEN + 1];
    /// By the server's names for them. They count only if this hello starts the match.
    char map[PP_MAX_CONTENT_NAME + 1], rules[PP_MAX_CONTENT_NAME + 1];
} pp_hello;

/// The content follows unless the hello named its hash. Deltas start after the client's first
/// input.
typedef struct pp_welcome {
    char match[PP_MAX_MATCH_NAME + 1];
    /// `player` is PP_NONE for a spectator, and `team` for one who sees everything.
    int32_t player, team;
    uint32_t tick;
    /// Ticks from one delta to the next: from 1 to a quarter of the tick rate.
    int32_t send_every;
    char resume_key[PP_MAX_RESUME_KEY + 1];
    char content_hash[PP_CONTENT_HASH_LENGTH + 1];
    int32_t content_size;
} pp_welcome;

/// Chunks come in order, with no gap.
typedef struct pp_content_chunk {
    int32_t offset;
    /// Up to PP_MAX_CONTENT_CHUNK. Borrowed.
    pp_bytes data;
} pp_content_chunk;

/// Events that no delta had room for. `pp_sender_next_events` writes these.
typedef struct pp_event_batch {
    /// They happened after one tick, and up to and in the other.
    uint32_t after, through;
    /// The next batch goes on with the same ticks.
    bool more;
    /// MessagePack. Borrowed.
    pp_bytes events;
} pp_event_batch;

/// Ends a connection, or refuses one. Either side may send it.
typedef struct pp_goodbye {
    /// For programs, such as "full". A later release may add others.
    char code[PP_MAX_WORD + 1];
    /// For people.
    char reason[PP_MAX_EXPLANATION + 1];
} pp_goodbye;

/// Tells the player something and changes nothing. Its code is a word such as "delay".
typedef struct pp_notice {
    char code[PP_MAX_WORD + 1];
    char text[PP_MAX_EXPLANATION + 1];
} pp_notice;

/// In place of a welcome: say the same hello there.
typedef struct pp_redirect {
    /// Empty for the same host.
    char host[256];
    int32_t port;
    /// That of the hello or its token. A WebSocket names it in the URL, in place of the port.
    char match[PP_MAX_MATCH_NAME + 1];
} pp_redirect;

/// A published entry is set or, with an empty value, removed.
typedef struct pp_state_change {
    uint32_t tick;
    int32_t team;
    char key[PP_MAX_KEY + 1], value[PP_MAX_VALUE + 1];
} pp_state_change;

/// All that the player's unit at a place now carries.
typedef struct pp_unit_weapons {
    int32_t place;
    pp_arms weapons;
} pp_unit_weapons;

/// From a player to the referee. The value is JSON, or empty.
typedef struct pp_custom {
    char name[PP_MAX_KEY + 1], value[PP_MAX_VALUE + 1];
} pp_custom;

/// From a player in the lobby.
typedef struct pp_ready {
    bool ready;
} pp_ready;

/// An answer carries the `id` of its question.
typedef struct pp_ask_reach {
    int32_t id, place;
} pp_ask_reach;

typedef struct pp_ask_chance {
    int32_t id;
    pp_chance_question question;
} pp_ask_chance;

typedef struct pp_reach_tiles {
    int32_t count;
    pp_reach_tile items[PP_TILES_PER_MESSAGE];
} pp_reach_tiles;

typedef struct pp_reach_part {
    int32_t id;
    /// It holds for the view of this tick.
    uint32_t tick;
    /// Empty, or a word for why there is no answer.
    char reason[PP_MAX_WORD + 1];
    /// The next part goes on with the same answer.
    bool more;
    pp_reach_tiles tiles;
} pp_reach_part;

typedef struct pp_chance_answer {
    int32_t id;
    uint32_t tick;
    char reason[PP_MAX_WORD + 1];
    pp_chance odds;
} pp_chance_answer;

typedef enum pp_message_type {
    PP_MESSAGE_HELLO,
    PP_MESSAGE_WELCOME,
    PP_MESSAGE_CONTENT,
    PP_MESSAGE_EVENTS,
    PP_MESSAGE_GOODBYE,
    PP_MESSAGE_REDIRECT,
    PP_MESSAGE_NOTICE,
    PP_MESSAGE_STATE,
    PP_MESSAGE_WEAPONS,
    PP_MESSAGE_CUSTOM,
    PP_MESSAGE_READY,
    PP_MESSAGE_ASK_REACH,
    PP_MESSAGE_ASK_CHANCE,
    PP_MESSAGE_REACH,
    PP_MESSAGE_CHANCE,
    /// Well formed, from a later release. Ignore it.
    PP_MESSAGE_UNKNOWN,
} pp_message_type;

typedef struct pp_message {
    pp_message_type type;
    union {
        pp_hello hello;
        pp_welcome welcome;
        pp_content_chunk content;
        pp_event_batch events;
        pp_goodbye goodbye;
        pp_redirect redirect;
        pp_notice notice;
        pp_state_change state;
        pp_unit_weapons weapons;
        pp_custom custom;
        pp_ready ready;
        pp_ask_reach ask_reach;
        pp_ask_chance ask_chance;
        pp_reach_part reach;
        pp_chance_answer chance;
    };
} pp_message;

/// Whether the bytes start as a map does. Inputs and deltas never do.
bool pp_message_is_control(const void *data, size_t size);

/// Every message whose fields are within their limits fits.
void pp_message_encode(const pp_message *message, pp_packet *packet);

/// A hello or welcome of another protocol version fails with PP_WRONG_VERSION and a message that
/// names both, whatever else it holds. `message` may borrow from `data`.
bool pp_message_decode(const void *data, size_t size, pp_message *message, pp_error *error);

/// Names encoded content. It detects a difference, and is no defence against a forger. Released
/// clients check their download with it, so it is part of the protocol.
void pp_content_hash_text(pp_bytes content, char hash[PP_CONTENT_HASH_LENGTH + 1]);
