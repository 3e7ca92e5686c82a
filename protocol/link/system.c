// Has stdlib.h declare `rand_s` on Windows.
#define _CRT_RAND_S

#include "protocol/link/system.h"

enum { MICROSECONDS = 1000000 };

#ifdef _WIN32

#include <stdlib.h>
#include <winsock2.h>

int64_t pp_steady_clock_us(void)
{
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return now.QuadPart / rate.QuadPart * MICROSECONDS +
           now.QuadPart % rate.QuadPart * MICROSECONDS / rate.QuadPart;
}

bool pp_draw_secret(uint16_t *secret)
{
    unsigned drawn = 0;
    const bool drew = rand_s(&drawn) == 0;
    *secret = (uint16_t)drawn;
    return drew;
}

void pp_socket_status_clear(void)
{
    WSASetLastError(0);
}

pp_socket_status pp_socket_status_read(void)
{
    const int code = WSAGetLastError();
    return code == 0 ? PP_SOCKET_FINE : code == WSAEWOULDBLOCK ? PP_SOCKET_DRY : PP_SOCKET_FAULT;
}

#else

#include <errno.h>
#include <time.h>
#include <unistd.h>

int64_t pp_steady_clock_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * MICROSECONDS + now.tv_nsec / 1000;
}

bool pp_draw_secret(uint16_t *secret)
{
    return getentropy(secret, sizeof *secret) == 0;
}

void pp_socket_status_clear(void)
{
    errno = 0;
}

pp_socket_status pp_socket_status_read(void)
{
    return errno == 0 ? PP_SOCKET_FINE : errno == EAGAIN ? PP_SOCKET_DRY : PP_SOCKET_FAULT;
}

#endif
