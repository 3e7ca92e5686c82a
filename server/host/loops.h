// libuv's loops and threads, as the server starts them.
#pragma once

#include "common/base/error.h"

#include <uv.h>

bool pp_loop_open(uv_loop_t *loop, pp_error *error);

/// Returns as `uv_thread_create` does. The thread blocks every signal, so that they reach the main
/// thread, and so that a limit on a file's size is a failed write and not the process's end.
int pp_thread_start(uv_thread_t *thread, uv_thread_cb run, void *context);
