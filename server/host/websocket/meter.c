// Apart from the rest, because the kernel's header clashes with the one that libuv includes.
#include "server/host/websocket/meter.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/ioctl.h>

int64_t pp_socket_bytes_read(int fd)
{
    struct tcp_info info = {0};
    socklen_t size = sizeof info;
    int unread = 0;
    // In this order, what arrives between the two calls is not held against the client.
    if (getsockopt(fd, IPPROTO_TCP, TCP_INFO, &info, &size) != 0 ||
        ioctl(fd, FIONREAD, &unread) != 0)
        return -1;
    return (int64_t)info.tcpi_bytes_received - unread;
}
