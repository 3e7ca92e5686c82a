#include "tools/proxy/relay.h"

#include "tools/impairment/delay_queue.h"
#include "tools/online/loop.h"

#include <stdlib.h>
#include <string.h>

enum { BUCKETS = 1024, LARGEST_DATAGRAM = 65536 };

/// One direction of a flow.
typedef struct lane {
    struct flow *flow;
    pp_relay_way way;
    pp_impairment impairment;
} lane;

/// One client. It has a socket of its own, so that the server can tell it from the others.
typedef struct flow {
    uv_udp_t upstream;
    struct sockaddr_in client;
    lane lanes[PP_RELAY_WAYS];
    int64_t active_us;
    struct flow *next;
} flow;

struct pp_relay {
    pp_relay_def def;
    uv_udp_t listener;
    uv_timer_t timer;
    int open_handles;
    flow *buckets[BUCKETS];
    int32_t flow_count;
    pp_delay_queue queue;
    pp_relay_stats stats;
    char buffer[LARGEST_DATAGRAM];
};

static struct sockaddr_in socket_address(pp_address address)
{
    struct sockaddr_in out = {.sin_family = AF_INET, .sin_port = htons(address.port)};
    memcpy(&out.sin_addr, address.host, sizeof address.host);
    return out;
}

static void deliver(pp_relay *relay, pp_parcel *parcel)
{
    const lane *by = parcel->to;
    const uv_buf_t buffer = uv_buf_init((char *)parcel->bytes, (unsigned)parcel->size);
    const int sent = by->way == PP_TO_SERVER
                         ? uv_udp_try_send(&by->flow->upstream, &buffer, 1, NULL)
                         : uv_udp_try_send(&relay->listener, &buffer, 1,
                                           (const struct sockaddr *)&by->flow->client);
    pp_relay_traffic *traffic = &relay->stats.ways[by->way];
    *(sent >= 0 ? &traffic->delivered : &traffic->overflowed) += 1;
}

static void deliver_due(uv_timer_t *timer)
{
    pp_relay *relay = timer->data;
    const int64_t now_us = pp_now_us();
    for (pp_parcel *parcel; (parcel = pp_delay_queue_take(&relay->queue, now_us)); free(parcel))
        deliver(relay, parcel);
    if (relay->queue.count == 0) return;
    const int64_t wait_us = pp_delay_queue_next_us(&relay->queue) - now_us;
    uv_timer_start(timer, deliver_due, (uint64_t)(wait_us + 999) / 1000, 0);
}

static void carry(pp_relay *relay, lane *by, size_t size)
{
    pp_relay_traffic *traffic = &relay->stats.ways[by->way];
    by->flow->active_us = pp_now_us();
    const pp_fate fate = pp_impair(&by->impairment, &relay->def.network, by->flow->active_us);
    traffic->received++;
    traffic->bytes += (int64_t)size;
    traffic->lost += fate.copies == 0;
    traffic->duplicated += fate.copies == 2;
    traffic->reordered += fate.held_back;
    for (int32_t n = 0; n < fate.copies; n++)
        traffic->overflowed +=
            !pp_delay_queue_add(&relay->queue, fate.arrival_us[n], by, relay->buffer, size);
    deliver_due(&relay->timer);
}

static void lend_buffer(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    pp_relay *relay = handle->data;
    *buffer = uv_buf_init(relay->buffer, sizeof relay->buffer);
}

static void on_server_datagram(uv_udp_t *socket, ssize_t size, const uv_buf_t *buffer,
                               const struct sockaddr *from, unsigned flags)
{
    (void)buffer, (void)flags;
    if (size >= 0 && from)
        carry(socket->data, &((flow *)socket)->lanes[PP_TO_CLIENTS], (size_t)size);
}

static void free_flow(uv_handle_t *upstream)
{
    free(upstream);
}

static flow *open_flow(pp_relay *relay, const struct sockaddr_in *client)
{
    flow *made = relay->flow_count < relay->def.max_clients ? calloc(1, sizeof *made) : NULL;
    if (!made) return NULL;
    const struct sockaddr_in server = socket_address(relay->def.server);
    uv_udp_init(relay->listener.loop, &made->upstream);
    made->upstream.data = relay;
    if (uv_udp_connect(&made->upstream, (const struct sockaddr *)&server) != 0 ||
        uv_udp_recv_start(&made->upstream, lend_buffer, on_server_datagram) != 0) {
        uv_close((uv_handle_t *)&made->upstream, free_flow);
        return NULL;
    }
    made->client = *client;
    for (pp_relay_way way = 0; way < PP_RELAY_WAYS; way++) {
        const uint32_t number = (uint32_t)relay->stats.clients * PP_RELAY_WAYS + way;
        made->lanes[way] = (lane){made, way, {.seed = relay->def.seed, .lane = number}};
    }
    relay->flow_count++;
    relay->stats.clients++;
    return made;
}

static flow *flow_of(pp_relay *relay, const struct sockaddr_in *client)
{
    flow **link = &relay->buckets[(ntohs(client->sin_port) ^ client->sin_addr.s_addr) % BUCKETS];
    while (*link && ((*link)->client.sin_port != client->sin_port ||
                     (*link)->client.sin_addr.s_addr != client->sin_addr.s_addr))
        link = &(*link)->next;
    if (!*link) *link = open_flow(relay, client);
    return *link;
}

static void on_client_datagram(uv_udp_t *socket, ssize_t size, const uv_buf_t *buffer,
                               const struct sockaddr *from, unsigned flags)
{
    (void)buffer, (void)flags;
    pp_relay *relay = socket->data;
    if (size < 0 || !from) return;
    flow *found = flow_of(relay, (const struct sockaddr_in *)from);
    if (found)
        carry(relay, &found->lanes[PP_TO_SERVER], (size_t)size);
    else
        relay->stats.turned_away++;
}

static void close_flows(pp_relay *relay, int64_t silent_since_us)
{
    for (flow **bucket = relay->buckets; bucket < relay->buckets + BUCKETS; bucket++) {
        for (flow **link = bucket, *each; (each = *link);) {
            if (each->active_us > silent_since_us) {
                link = &each->next;
                continue;
            }
            *link = each->next;
            relay->flow_count--;
            uv_close((uv_handle_t *)&each->upstream, free_flow);
        }
    }
}

void pp_relay_expire(pp_relay *relay, int64_t now_us)
{
    // After the process was suspended, an idle flow may still have parcels that point to it.
    deliver_due(&relay->timer);
    close_flows(relay, now_us - (int64_t)PP_RELAY_IDLE_SECONDS * PP_MICROSECONDS);
}

static void on_closed(uv_handle_t *handle)
{
    pp_relay *relay = handle->data;
    if (--relay->open_handles == 0) free(relay);
}

void pp_relay_close(pp_relay *relay)
{
    pp_delay_queue_free(&relay->queue);
    close_flows(relay, INT64_MAX);
    uv_close((uv_handle_t *)&relay->listener, on_closed);
    uv_close((uv_handle_t *)&relay->timer, on_closed);
}

static int listen_at(pp_relay *relay)
{
    struct sockaddr_in address = socket_address(relay->def.listen);
    int length = sizeof address, buffer_bytes = PP_LINK_SOCKET_BYTES;
    int status = uv_udp_bind(&relay->listener, (const struct sockaddr *)&address, 0);
    if (status == 0)
        status = uv_udp_getsockname(&relay->listener, (struct sockaddr *)&address, &length);
    if (status != 0) return status;
    relay->def.listen.port = ntohs(address.sin_port);
    uv_recv_buffer_size((uv_handle_t *)&relay->listener, &buffer_bytes);
    return uv_udp_recv_start(&relay->listener, lend_buffer, on_client_datagram);
}

pp_relay *pp_relay_open(uv_loop_t *loop, const pp_relay_def *def, pp_error *error)
{
    pp_relay *relay = calloc(1, sizeof *relay);
    if (!relay) {
        pp_fail_memory(error);
        return NULL;
    }
    relay->def = *def;
    relay->queue.most_bytes = def->max_held_bytes;
    uv_udp_init(loop, &relay->listener);
    uv_timer_init(loop, &relay->timer);
    relay->listener.data = relay->timer.data = relay;
    relay->open_handles = 2;
    const int status = listen_at(relay);
    if (status == 0) return relay;
    pp_fail(error, PP_SYSTEM, "cannot listen at %s: %s; choose another --bind or --port",
            pp_address_format(def->listen).text, uv_strerror(status));
    pp_relay_close(relay);
    return NULL;
}

pp_address pp_relay_address(const pp_relay *relay)
{
    return relay->def.listen;
}

pp_relay_stats pp_relay_stats_of(const pp_relay *relay)
{
    return relay->stats;
}
