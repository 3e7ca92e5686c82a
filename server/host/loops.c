#include "server/host/loops.h"

#include <signal.h>

bool pp_loop_open(uv_loop_t *loop, pp_error *error)
{
    const int fault = uv_loop_init(loop);
    return fault == 0 || pp_fail(error, PP_SYSTEM, "cannot make a loop: %s", uv_strerror(fault));
}

int pp_thread_start(uv_thread_t *thread, uv_thread_cb run, void *context)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const int fault = uv_thread_create(thread, run, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return fault;
}
