#include "tools/online/loop.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>

static void on_signal(uv_signal_t *handle, int number)
{
    (void)number;
    uv_stop(handle->loop);
}

/// A socket that took the number of a closed standard stream would be read or written as one.
static void fill_standard_streams(void)
{
    for (int stream = 0; stream <= 2; stream++)
        if (fcntl(stream, F_GETFD) < 0 && errno == EBADF) open("/dev/null", O_RDONLY);
}

bool pp_loop_open(pp_loop *loop, pp_error *error)
{
    static const int numbers[] = {SIGINT, SIGTERM};
    fill_standard_streams();
    const int status = uv_loop_init(&loop->uv);
    if (status != 0)
        return pp_fail(error, PP_SYSTEM, "cannot start an event loop: %s", uv_strerror(status));
    signal(SIGPIPE, SIG_IGN);
    for (size_t n = 0; n < 2; n++) {
        uv_signal_init(&loop->uv, &loop->signals[n]);
        uv_signal_start(&loop->signals[n], on_signal, numbers[n]);
    }
    uv_timer_init(&loop->uv, &loop->timer);
    loop->timer.data = loop;
    return true;
}

static void on_timer(uv_timer_t *timer)
{
    pp_loop *loop = timer->data;
    if (loop->turn(loop->context, pp_now_us())) return;
    uv_timer_stop(timer);
    uv_stop(&loop->uv);
}

void pp_loop_run(pp_loop *loop, uint64_t interval_ms, bool (*turn)(void *context, int64_t now_us),
                 void *context)
{
    loop->turn = turn;
    loop->context = context;
    uv_timer_start(&loop->timer, on_timer, 0, interval_ms);
    uv_run(&loop->uv, UV_RUN_DEFAULT);
    uv_timer_stop(&loop->timer);
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle)) uv_close(handle, NULL);
}

void pp_loop_close(pp_loop *loop)
{
    uv_walk(&loop->uv, close_handle, NULL);
    uv_run(&loop->uv, UV_RUN_DEFAULT);
    uv_loop_close(&loop->uv);
}

void pp_allow_sockets(int32_t count)
{
    const rlim_t wanted = (rlim_t)count + 64;
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= wanted) return;
    limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}
