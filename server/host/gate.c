#include "server/host/gate.h"

#include "protocol/link/express/express.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    GOODBYE_MS = 1000,
    /// Beyond the clients' slots: for handshakes, and to tell those who find the server full.
    SPARE_SLOTS = 64,
};

typedef struct gate_peer {
    pp_gate *gate;
    /// NULL while the slot is free.
    pp_connection *connection;
    pp_guest guest;
} gate_peer;

struct pp_gate {
    pp_link *link;
    pp_link_def def;
    LIST_HEAD(, pp_guest) guests;
    int32_t clients, max_clients;
    int64_t backlogged, next_sample_us;
    pp_histogram round_trip;
    double loss;
    gate_peer peers[];
};

static int32_t number_of(const gate_peer *peer)
{
    return (int32_t)(peer - peer->gate->peers);
}

static void send_to(void *context, bool reliable, const void *bytes, size_t size)
{
    const gate_peer *peer = context;
    pp_link_send(peer->gate->link, number_of(peer), reliable, bytes, size);
}

static void release(gate_peer *peer)
{
    peer->connection = NULL;
    pp_gate_leave(peer->gate, &peer->guest);
}

static void hang_up(void *context)
{
    gate_peer *peer = context;
    pp_link_disconnect(peer->gate->link, number_of(peer));
    release(peer);
}

static size_t backlog_of(void *context)
{
    const gate_peer *peer = context;
    return pp_link_backlog(peer->gate->link, number_of(peer));
}

static void prefetch(void *context)
{
    const gate_peer *peer = context;
    pp_link_prefetch(peer->gate->link, number_of(peer));
}

static const pp_transport udp = {
    .prefetch = prefetch, .send = send_to, .close = hang_up, .backlog = backlog_of};

pp_gate *pp_gate_open_link(pp_link_def def, int32_t max_clients, pp_error *error)
{
    def.listen = true;
    def.max_peers = pp_min(max_clients + SPARE_SLOTS, PP_LINK_MAX_PEERS);
    pp_gate *gate = calloc(1, sizeof *gate + (size_t)def.max_peers * sizeof(gate_peer));
    if (!gate) {
        pp_fail_memory(error);
        return NULL;
    }
    gate->def = def;
    gate->max_clients = max_clients;
    for (int32_t n = 0; n < def.max_peers; n++) gate->peers[n].gate = gate;
    gate->link = pp_link_open(&def, error);
    if (!gate->link) {
        free(gate);
        return NULL;
    }
    pp_link_go_express(gate->link);
    return gate;
}

pp_gate *pp_gate_open(pp_address address, int32_t max_clients, pp_error *error)
{
    pp_link_def def = pp_default_link_def();
    def.address = address;
    return pp_gate_open_link(def, max_clients, error);
}

void pp_gate_close(pp_gate *gate)
{
    if (!gate) return;
    pp_link_linger(gate->link, GOODBYE_MS);
    pp_link_close(gate->link);
    free(gate);
}

void pp_gate_enter(pp_gate *gate, pp_guest *guest, const char *host)
{
    snprintf(guest->host, sizeof guest->host, "%.*s", (int)sizeof guest->host - 1, host);
    LIST_INSERT_HEAD(&gate->guests, guest, in_gate);
    gate->clients++;
}

void pp_gate_leave(pp_gate *gate, pp_guest *guest)
{
    LIST_REMOVE(guest, in_gate);
    gate->clients--;
}

static bool is_crowded(const pp_gate *gate, const char *host)
{
    if (strncmp(host, "127.", 4) == 0 && !gate->def.limit_loopback) return false;
    int32_t count = 0;
    const pp_guest *guest;
    LIST_FOREACH(guest, &gate->guests, in_gate) count += strcmp(guest->host, host) == 0;
    return count > gate->def.max_per_address;
}

void pp_gate_hold_to_limits(const pp_gate *gate, const pp_guest *guest, pp_connection *connection)
{
    if (gate->clients > gate->max_clients)
        pp_connection_refuse(connection, PP_REBUFF_MAX_CLIENTS,
                             "the server is at its limit of %d clients", gate->max_clients);
    else if (is_crowded(gate, guest->host))
        pp_connection_refuse(connection, PP_REBUFF_MAX_PER_ADDRESS,
                             "the server takes %d connections from one address",
                             gate->def.max_per_address);
}

static void admit(gate_peer *peer, pp_core *core, int64_t now_us)
{
    pp_gate *gate = peer->gate;
    pp_address_text address = pp_address_format(pp_link_peer_address(gate->link, number_of(peer)));
    peer->connection = pp_core_connect(core, now_us, &udp, peer, address.text);
    address.text[strcspn(address.text, ":")] = '\0';
    pp_gate_enter(gate, &peer->guest, address.text);
    if (peer->connection)
        pp_gate_hold_to_limits(gate, &peer->guest, peer->connection);
    else
        hang_up(peer);
}

void pp_gate_note_round_trip(pp_gate *gate, pp_connection *connection, int32_t round_trip_ms)
{
    pp_histogram_add(&gate->round_trip, round_trip_ms * INT64_C(1000));
    pp_connection_note_round_trip(connection, round_trip_ms);
}

static void sample_clients(pp_gate *gate)
{
    double loss = 0;
    int32_t count = 0;
    for (const gate_peer *peer = gate->peers; peer < gate->peers + gate->def.max_peers; peer++) {
        if (!peer->connection) continue;
        pp_gate_note_round_trip(gate, peer->connection,
                                pp_link_round_trip_ms(gate->link, number_of(peer)));
        loss += pp_link_loss(gate->link, number_of(peer));
        count++;
    }
    gate->loss = count > 0 ? loss / count : 0;
}

void pp_gate_drain(pp_gate *gate, pp_core *core, int64_t now_us)
{
    pp_link_service(gate->link);
    for (pp_link_event event; pp_link_next(gate->link, &event);) {
        gate_peer *peer = &gate->peers[event.peer];
        if (event.kind == PP_LINK_CONNECTED) {
            admit(peer, core, now_us);
        } else if (event.kind == PP_LINK_PACKET) {
            pp_core_receive(peer->connection, now_us, event.bytes, event.size);
        } else {
            gate->backlogged += event.end == PP_LINK_BACKLOGGED;
            pp_core_disconnect(peer->connection, now_us, pp_link_end_text(event.end));
            release(peer);
        }
    }
    if (now_us < gate->next_sample_us) return;
    gate->next_sample_us = now_us + PP_MICROSECONDS;
    sample_clients(gate);
}

void pp_gate_report(pp_gate *gate, pp_shard_status *status)
{
    status->address = pp_link_address(gate->link);
    status->traffic = pp_link_count_traffic(gate->link);
    status->clients = gate->clients;
    status->round_trip = gate->round_trip;
    status->loss = gate->loss;
    int64_t *refusals = status->census.refusals;
    refusals[PP_REBUFF_MAX_QUEUED_BYTES] += gate->backlogged;
    refusals[PP_REBUFF_MAX_HALF_OPEN] +=
        status->traffic.evicted_handshakes + status->traffic.ignored_knocks;
}

pp_link *pp_gate_link(const pp_gate *gate)
{
    return gate->link;
}
