#include "server/host/gate.h"

#include <stdlib.h>

enum {
    GOODBYE_MS = 1000,
    /// Beyond the clients' slots: for handshakes, and to tell those who find the server full.
    SPARE_SLOTS = 16,
};

typedef struct gate_peer {
    pp_gate *gate;
    /// NULL while the slot is free.
    pp_connection *connection;
} gate_peer;

struct pp_gate {
    pp_link *link;
    int32_t clients, max_clients;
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
    peer->gate->clients--;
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

static const pp_transport udp = {send_to, hang_up, backlog_of, false};

pp_gate *pp_gate_open(pp_address address, int32_t max_clients, pp_error *error)
{
    pp_link_def def = pp_default_link_def();
    def.listen = true;
    def.address = address;
    def.max_peers = pp_min(max_clients + SPARE_SLOTS, PP_LINK_MAX_PEERS);
    pp_gate *gate = calloc(1, sizeof *gate + (size_t)def.max_peers * sizeof(gate_peer));
    if (!gate) {
        pp_fail_memory(error);
        return NULL;
    }
    gate->max_clients = max_clients;
    for (int32_t n = 0; n < def.max_peers; n++) gate->peers[n].gate = gate;
    gate->link = pp_link_open(&def, error);
    if (gate->link) return gate;
    free(gate);
    return NULL;
}

void pp_gate_close(pp_gate *gate)
{
    if (!gate) return;
    pp_link_linger(gate->link, GOODBYE_MS);
    pp_link_close(gate->link);
    free(gate);
}

static void admit(gate_peer *peer, pp_core *core, int64_t now_us)
{
    pp_gate *gate = peer->gate;
    const pp_address_text address =
        pp_address_format(pp_link_peer_address(gate->link, number_of(peer)));
    gate->clients++;
    peer->connection = pp_core_connect(core, now_us, &udp, peer, address.text);
    if (!peer->connection)
        hang_up(peer);
    else if (gate->clients > gate->max_clients)
        pp_connection_dismiss(peer->connection, "full", "the server is at its limit of %d clients",
                              gate->max_clients);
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
            pp_core_disconnect(peer->connection, now_us, pp_link_end_text(event.end));
            release(peer);
        }
    }
}

pp_link *pp_gate_link(const pp_gate *gate)
{
    return gate->link;
}
