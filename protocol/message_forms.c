#include "protocol/message_forms.h"

#define KEY(message, member, ...) \
    { \
        .name = #member, \
        .offset = offsetof(pp_message, message) + offsetof(message##_body, member), \
        .size = sizeof((message##_body *)0)->member, .kind = PP_KEY_##__VA_ARGS__ \
    }

/// For a member of a struct within the message.
#define INNER_KEY(path, member, ...) \
    { \
        .name = #member, .offset = offsetof(pp_message, path.member), .kind = PP_KEY_##__VA_ARGS__ \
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

static const pp_key hello_keys[] = {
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

static const pp_key welcome_keys[] = {
    KEY(welcome, match, TEXT),
    KEY(welcome, player, NUMBER, .low = PP_NONE, .high = PP_MAX_PLAYERS - 1),
    KEY(welcome, team, NUMBER, .low = PP_NONE, .high = PP_MAX_TEAMS - 1),
    KEY(welcome, tick, TICK, .required = true),
    KEY(welcome, send_every, NUMBER, .required = true, .low = 1, .high = PP_MAX_TICK_RATE),
    KEY(welcome, resume_key, TEXT),
    KEY(welcome, content_hash, TEXT, .required = true),
    KEY(welcome, content_size, NUMBER, .required = true, .low = 1, .high = PP_MAX_CONTENT_BYTES),
};

static const pp_key content_keys[] = {
    KEY(content, offset, NUMBER, .required = true, .high = PP_MAX_CONTENT_BYTES),
    KEY(content, data, BYTES, .required = true),
};

static const pp_key events_keys[] = {
    KEY(events, after, TICK, .required = true),
    KEY(events, through, TICK, .required = true),
    KEY(events, more, FLAG),
    KEY(events, events, RAW, .required = true),
};

static const pp_key goodbye_keys[] = {KEY(goodbye, code, TEXT), KEY(goodbye, reason, TEXT)};

static const pp_key notice_keys[] = {KEY(notice, code, TEXT), KEY(notice, text, TEXT)};

static const pp_key redirect_keys[] = {
    KEY(redirect, host, TEXT),
    KEY(redirect, port, NUMBER, .required = true, .low = 1, .high = UINT16_MAX),
    KEY(redirect, match, TEXT),
};

static const pp_key state_keys[] = {
    KEY(state, tick, TICK),
    KEY(state, key, TEXT, .required = true),
    KEY(state, team, NUMBER, .low = PP_NONE, .high = PP_MAX_TEAMS - 1),
    KEY(state, value, TEXT),
};

static const pp_key weapons_keys[] = {
    KEY(weapons, place, NUMBER, .high = PP_MAX_SQUAD - 1),
    KEY(weapons, weapons, ARMS),
};

static const pp_key custom_keys[] = {KEY(custom, name, TEXT, .required = true),
                                     KEY(custom, value, TEXT)};

static const pp_key ready_keys[] = {KEY(ready, ready, FLAG)};

static const pp_key ask_reach_keys[] = {
    KEY(ask_reach, id, NUMBER, .high = INT32_MAX),
    KEY(ask_reach, place, NUMBER, .high = PP_MAX_SQUAD - 1),
};

static const pp_key ask_chance_keys[] = {
    KEY(ask_chance, id, NUMBER, .high = INT32_MAX),
    INNER_KEY(ask_chance.question, place, NUMBER, .high = PP_MAX_SQUAD - 1),
    INNER_KEY(ask_chance.question, weapon, NUMBER, .high = PP_MAX_KINDS - 1),
    INNER_KEY(ask_chance.question, target, NUMBER, .high = INT32_MAX),
    INNER_KEY(ask_chance.question, moved, FLAG),
    INNER_KEY(ask_chance.question, i, NUMBER, .low = INT16_MIN, .high = INT16_MAX),
    INNER_KEY(ask_chance.question, j, NUMBER, .low = INT16_MIN, .high = INT16_MAX),
    INNER_KEY(ask_chance.question, z, NUMBER, .low = -INT32_MAX, .high = INT32_MAX),
};

static const pp_key reach_keys[] = {
    KEY(reach, id, NUMBER, .high = INT32_MAX),
    KEY(reach, tick, TICK),
    KEY(reach, reason, TEXT),
    KEY(reach, more, FLAG),
    KEY(reach, tiles, TILES),
};

static const pp_key chance_keys[] = {
    KEY(chance, id, NUMBER, .high = INT32_MAX),
    KEY(chance, tick, TICK),
    KEY(chance, reason, TEXT),
    INNER_KEY(chance.odds, chance, NUMBER, .high = PP_WHOLE),
    INNER_KEY(chance.odds, damage, NUMBER, .high = INT32_MAX),
    INNER_KEY(chance.odds, aim, AIM),
    INNER_KEY(chance.odds, pitch, PITCH),
    INNER_KEY(chance.odds, samples, NUMBER, .high = INT32_MAX),
};

const pp_form pp_forms[PP_MESSAGE_UNKNOWN] = {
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
