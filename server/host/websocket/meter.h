// Measures a TCP socket from outside, since the library answers pings without a word to us.
#pragma once

#include <stdint.h>

/// All that has been read from `fd`. Negative where the kernel does not say.
int64_t pp_socket_bytes_read(int fd);
