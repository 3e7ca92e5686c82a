// The little that a link needs of the operating system beside ENet, on POSIX and on Windows.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// From any origin, and never going back. On POSIX it is CLOCK_MONOTONIC, which timers can be set
/// by.
int64_t pp_steady_clock_us(void);

/// False if the system has no secure random numbers.
bool pp_draw_secret(uint16_t *secret);

/// ENet does not say why a call came back, so this is read around it.
typedef enum pp_socket_status { PP_SOCKET_FINE, PP_SOCKET_DRY, PP_SOCKET_FAULT } pp_socket_status;

void pp_socket_status_clear(void);
pp_socket_status pp_socket_status_read(void);
