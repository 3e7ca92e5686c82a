// ENet takes datagrams only from its own call of `recvmsg`, and a definition in the executable
// takes the place of the C library's. ENet's `enet_socket_receive` cannot be replaced where its
// library binds its own functions, as Ubuntu's do.
//
// A service scans the slots, reads until the socket is dry, and scans again. So whoever does the
// reading can also hide the slots from either scan, by setting their count to 0.
#include "protocol/link/express/state.h"

#include <errno.h>
#include <string.h>
#include <sys/syscall.h>

_Static_assert((int)PP_BATCH_ROOM <= (int)ENET_PROTOCOL_MAXIMUM_MTU, "ENet's buffer holds any");

typedef struct handover {
    ENetHost *host;
    size_t slots;
    const struct mmsghdr *datagram;
    bool asked;
} handover;

/// NULL except during `serve`.
static _Thread_local handover *current;

__attribute__((visibility("default"))) ssize_t recvmsg(int fd, struct msghdr *message, int flags)
{
    handover *job = current;
    if (!job) return syscall(SYS_recvmsg, fd, message, flags);
    const struct mmsghdr *datagram = job->datagram;
    job->asked = true;
    job->datagram = NULL;
    job->host->peerCount = datagram ? job->slots : 0;
    if (!datagram) {
        errno = EWOULDBLOCK;
        return -1;
    }
    memcpy(message->msg_name, datagram->msg_hdr.msg_name, sizeof(struct sockaddr_in));
    memcpy(message->msg_iov->iov_base, datagram->msg_hdr.msg_iov->iov_base, datagram->msg_len);
    message->msg_flags = 0;
    return datagram->msg_len;
}

static int serve(handover *job, size_t slots_at_first, ENetEvent *event)
{
    current = job;
    job->host->peerCount = slots_at_first;
    const int result = enet_host_service(job->host, event, 0);
    job->host->peerCount = job->slots;
    current = NULL;
    return result;
}

int pp_express_hand_over(ENetHost *host, const struct mmsghdr *datagram, ENetEvent *event)
{
    // Bandwidth is shared out once a second, which must wait for a call that sees the slots.
    const uint32_t epoch_ms = host->bandwidthThrottleEpoch;
    host->bandwidthThrottleEpoch = host->serviceTime;
    const int result = serve(&(handover){host, host->peerCount, datagram, false}, 0, event);
    host->bandwidthThrottleEpoch = epoch_ms;
    return result;
}

int pp_express_scan(ENetHost *host, ENetEvent *event)
{
    return serve(&(handover){.host = host, .slots = host->peerCount}, host->peerCount, event);
}

bool pp_express_has_hold(ENetHost *host)
{
    handover job = {.host = host, .slots = host->peerCount};
    serve(&job, job.slots, NULL);
    return job.asked;
}
