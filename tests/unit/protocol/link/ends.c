#include "tests/unit/protocol/link/ends.h"

#include "common/base/hash.h"
#include "protocol/link/express/express.h"

#include <criterion/criterion.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>

struct machine machine;

int gettimeofday(struct timeval *restrict tv, void *restrict tz)
{
    (void)tz;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    *tv = (struct timeval){now.tv_sec + machine.clock_step_s, now.tv_nsec / 1000};
    return 0;
}

ssize_t sendmsg(int fd, const struct msghdr *message, int flags)
{
    const struct sockaddr_in *to = message->msg_name;
    if (to && to->sin_family == AF_INET) {
        size_t size = 0;
        for (size_t n = 0; n < message->msg_iovlen; size += message->msg_iov[n++].iov_len)
            memcpy(machine.last + size, message->msg_iov[n].iov_base, message->msg_iov[n].iov_len);
        machine.last_fd = fd;
        machine.last_size = size;
        if (size > machine.largest_datagram) machine.largest_datagram = size;
        if (ntohs(to->sin_port) == machine.refused_port) return errno = ENETUNREACH, -1;
        if (pp_random_chance(&machine.random, machine.loss_percent)) return (ssize_t)size;
    }
    return syscall(SYS_sendmsg, fd, message, flags);
}

int sendmmsg(int fd, struct mmsghdr *vmessages, unsigned vlen, int flags)
{
    int sent = 0;
    while (sent < (int)vlen && sendmsg(fd, &vmessages[sent].msg_hdr, flags) >= 0) sent++;
    machine.batched += sent;
    return sent > 0 ? sent : -1;
}

const uint8_t payload[PP_LINK_MAX_PACKET + 1];

void hasty_turn(end *at)
{
    pp_link_service(at->link);
    for (pp_link_event event; pp_link_next(at->link, &event);) {
        at->peer = event.peer;
        at->connects += event.kind == PP_LINK_CONNECTED;
        at->packets += event.kind == PP_LINK_PACKET;
        at->disconnects += event.kind == PP_LINK_DISCONNECTED;
        if (event.kind == PP_LINK_PACKET) at->last_size = event.size;
        for (size_t n = 0; n < event.size; n++)
            at->hash = pp_hash_add(at->hash, (uint64_t)event.reliable << 8 | event.bytes[n]);
        at->why = event.end;
    }
    pp_link_flush(at->link);
}

void turn(end *at)
{
    hasty_turn(at);
    pp_link_wait(at->link, 1);
}

end open_end_with(pp_link_def def, bool express)
{
    pp_error error;
    const end out = {.link = pp_link_open(&def, &error)};
    cr_assert_not_null(out.link, "%s", error.message);
    if (express) cr_assert(pp_link_go_express(out.link));
    return out;
}

end open_end(pp_link_def def)
{
    return open_end_with(def, def.listen && getenv("PP_EXPRESS"));
}

pp_link_def listener(int32_t max_peers)
{
    pp_link_def def = pp_default_link_def();
    def.listen = true;
    def.address = (pp_address){{127, 0, 0, 1}, 0};
    def.max_peers = max_peers;
    return def;
}

end dial(end *server)
{
    end client = open_end(pp_default_link_def());
    const int32_t before = server->connects;
    cr_assert_eq(pp_link_connect(client.link, pp_link_address(server->link)), 0);
    TURN_UNTIL(server, &client, client.connects == 1 && server->connects > before);
    return client;
}

void close_both(end *a, end *b)
{
    pp_link_close(a->link);
    pp_link_close(b->link);
}

ENetAddress enet_address_of(const end *server)
{
    return (ENetAddress){htonl(INADDR_LOOPBACK), pp_link_address(server->link).port};
}
