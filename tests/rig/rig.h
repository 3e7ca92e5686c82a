// The real core and real client sessions, joined by links in memory and driven by a made-up clock.
// It asserts on failure, and needs no test framework.
#pragma once

#include "client/session.h"
#include "server/core/core.h"
#include "tests/rig/lane.h"

typedef struct pp_rig pp_rig;
typedef struct pp_rig_client pp_rig_client;

struct pp_rig_client {
    pp_rig *rig;
    pp_rig_client *next;
    /// NULL for a client whose bytes the test writes itself.
    pp_session *session;
    /// NULL while the core has no connection for it.
    pp_connection *connection;
    /// To the server, and from it.
    pp_lane up, down;
    /// It stands still: it reads and says nothing, and what is sent to it piles up.
    bool frozen;
    /// If set, called in each turn between receiving and updating, as for a bot.
    void (*think)(pp_rig_client *client);
    /// If set, called with each message as the core sends it.
    void (*on_send)(pp_rig_client *client, bool reliable, const void *bytes, size_t size);
    /// If set, called after each message that the session is given.
    void (*on_receive)(pp_rig_client *client);
    /// If set, called with each message that the session has been given, or has sent.
    void (*on_packet)(pp_rig_client *client, bool from_server, const pp_packet *packet);
    void *context;

    /// Of all that the core has sent it.
    uint64_t sent_hash;
    int64_t sent_bytes, sent_deltas;
    size_t largest_message, largest_backlog;
    /// The last of each that the core sent it; zero before that.
    pp_welcome welcome;
    pp_goodbye goodbye;
    pp_notice notice;
};

struct pp_rig {
    pp_arena arena;
    pp_map map;
    pp_rules rules;
    pp_game game;
    /// Change it before the first client connects.
    pp_core_def def;
    pp_core *core;
    /// Clients that connect while this is set count as the server's own bots.
    bool in_house;
    int64_t now_us;
    pp_rig_client *clients;
};

/// Each of `map` and `rules` is JSON text if it starts with "{", a path, or NULL for the built-in.
pp_rig *pp_rig_create(const char *map, const char *rules);
void pp_rig_destroy(pp_rig *rig);

/// Connects a new client, which the rig owns. With NULL it has no session.
pp_rig_client *pp_rig_join(pp_rig *rig, const pp_session_def *def);

/// Loses the link and all that is on it, and tells the core so.
void pp_rig_cut(pp_rig_client *client);

/// Gives a client whose link was cut a new one, and restarts its session there.
void pp_rig_reconnect(pp_rig_client *client);

/// Runs for this many ticks' time, in four turns each.
void pp_rig_run(pp_rig *rig, int32_t ticks);

/// Runs until each session that is not frozen has ended, or plays and sees a unit of its own.
void pp_rig_settle(pp_rig *rig);

/// The world of the client's match, and the body at a place of its squad; NULL if there is none.
const pp_world *pp_rig_world(const pp_rig_client *client);
const pp_body *pp_rig_unit(const pp_rig_client *client, int32_t place);

/// Sends a control message from the client, beside whatever its session sends.
void pp_rig_say(pp_rig_client *client, const pp_message *message);
