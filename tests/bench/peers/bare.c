#include "tests/bench/peers/bare.h"

#include "protocol/link/system.h"
#include "server/host/shard.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_CLIENTS = 1024, BATCH = 256 };

/// An input starts with its client's number.
typedef union datagram {
    uint16_t number;
    uint8_t bytes[PP_LINK_MAX_DATAGRAM];
} datagram;

typedef struct server {
    int fd;
    struct sockaddr_in address;
    int32_t clients;
    size_t update_bytes, input_bytes;
    atomic_bool stopping;
    struct sockaddr_in senders[BATCH], known[MOST_CLIENTS];
    struct mmsghdr in[BATCH], out[MOST_CLIENTS];
    struct iovec in_parts[BATCH], out_part;
    datagram inputs[BATCH], update;
    unsigned known_count;
} server;

typedef struct client {
    const server *server;
    int fd;
    uint16_t number;
    bool playing;
} client;

static struct mmsghdr message_of(struct sockaddr_in *address, struct iovec *part)
{
    return (struct mmsghdr){
        .msg_hdr = {
            .msg_name = address, .msg_namelen = sizeof *address, .msg_iov = part, .msg_iovlen = 1}};
}

static void receive_all(server *self)
{
    for (int count = BATCH; count == BATCH;) {
        count = recvmmsg(self->fd, self->in, BATCH, MSG_DONTWAIT, NULL);
        for (int n = 0; n < count; n++) {
            struct sockaddr_in *known = &self->known[self->inputs[n].number % MOST_CLIENTS];
            if (!known->sin_port)
                self->out[self->known_count++] = message_of(known, &self->out_part);
            *known = self->senders[n];
        }
    }
}

static void *serve(void *context)
{
    server *self = context;
    self->out_part = (struct iovec){&self->update, self->update_bytes};
    for (int n = 0; n < BATCH; n++) {
        self->in_parts[n] = (struct iovec){&self->inputs[n], sizeof(datagram)};
        self->in[n] = message_of(&self->senders[n], &self->in_parts[n]);
    }
    for (int64_t time_us = pp_steady_clock_us(); !self->stopping;) {
        pp_sleep_until(time_us += PP_MICROSECONDS / PP_THRONG_TICK_RATE);
        receive_all(self);
        sendmmsg(self->fd, self->out, self->known_count, 0);
    }
    return NULL;
}

static void *create_client(const void *context, int32_t number)
{
    client *self = malloc(sizeof *self);
    if (!self) return NULL;
    *self =
        (client){context, socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0), (uint16_t)number, false};
    if (self->fd >= 0) return self;
    free(self);
    return NULL;
}

static void take_turn(void *context, pp_throng_tally *tally)
{
    client *self = context;
    const server *to = self->server;
    datagram data = {.bytes = {0}};
    for (ssize_t size; (size = recv(self->fd, &data, sizeof data, MSG_DONTWAIT)) > 0;) {
        tally->playing += !self->playing;
        tally->updates++;
        tally->bytes_in += size;
        self->playing = true;
    }
    data.number = self->number;
    tally->inputs++;
    tally->bytes_out += sendto(self->fd, &data, to->input_bytes, 0,
                               (const struct sockaddr *)&to->address, sizeof to->address);
}

static void destroy_client(void *context)
{
    close(((client *)context)->fd);
    free(context);
}

static bool listen_on_loopback(server *self)
{
    const int bytes = PP_LINK_SOCKET_BYTES;
    socklen_t size = sizeof self->address;
    self->address = (struct sockaddr_in){AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    setsockopt(self->fd, SOL_SOCKET, SO_RCVBUF, &bytes, sizeof bytes);
    setsockopt(self->fd, SOL_SOCKET, SO_SNDBUF, &bytes, sizeof bytes);
    return bind(self->fd, (struct sockaddr *)&self->address, size) == 0 &&
           getsockname(self->fd, (struct sockaddr *)&self->address, &size) == 0;
}

static bool load(pp_costs *costs, server *self)
{
    pthread_t thread;
    if (!listen_on_loopback(self) || pthread_create(&thread, NULL, serve, self) != 0) return false;
    pp_throng *throng = pp_throng_start(
        &(pp_throng_def){self->clients, create_client, take_turn, destroy_client, self});
    clockid_t clock;
    const bool sampled = pthread_getcpuclockid(thread, &clock) == 0 &&
                         pp_costs_sample(costs, throng, self->clients, clock);
    self->stopping = true;
    pthread_join(thread, NULL);
    return pp_throng_stop(throng) && sampled;
}

bool pp_bare_measure(pp_costs *costs, int32_t clients, const pp_costs *like)
{
    server *self = calloc(1, sizeof *self);
    if (!self) return false;
    self->fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    self->clients = clients;
    self->update_bytes = (size_t)like->update_bytes;
    self->input_bytes = (size_t)like->input_bytes;
    const bool loaded = load(costs, self);
    close(self->fd);
    free(self);
    return loaded;
}
