#include "tests/bench/hosting/throng.h"

#include "protocol/link/system.h"
#include "server/host/shard.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

/// Not a multiple of the server's own stagger, so that the two do not fall into step.
enum { SLICES = 13, SLICE_RATE = SLICES * PP_THRONG_TICK_RATE };

struct pp_throng {
    pp_throng_def def;
    pthread_t thread;
    atomic_bool stopping;
    pthread_mutex_t lock;
    pp_throng_tally tally;
    void *clients[];
};

void pp_sleep_until(int64_t time_us)
{
    const struct timespec when = {time_us / PP_MICROSECONDS, time_us % PP_MICROSECONDS * 1000};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &when, NULL);
}

static void *run(void *context)
{
    pp_throng *throng = context;
    pp_throng_tally tally = {0};
    for (int64_t slice = 0; !throng->stopping; slice++) {
        // A throng that has fallen behind skips whole ticks.
        const int64_t behind = pp_steady_clock_us() * SLICE_RATE / PP_MICROSECONDS - slice;
        if (behind > SLICES) slice += behind / SLICES * SLICES;
        pp_sleep_until(slice * PP_MICROSECONDS / SLICE_RATE);
        for (int64_t n = slice % SLICES; n < throng->def.count; n += SLICES)
            throng->def.take_turn(throng->clients[n], &tally);
        pthread_mutex_lock(&throng->lock);
        throng->tally = tally;
        pthread_mutex_unlock(&throng->lock);
    }
    return NULL;
}

static void destroy(pp_throng *throng)
{
    for (int32_t n = 0; n < throng->def.count && throng->clients[n]; n++)
        throng->def.destroy(throng->clients[n]);
    free(throng);
}

pp_throng *pp_throng_start(const pp_throng_def *def)
{
    pp_throng *throng = calloc(1, sizeof *throng + (size_t)def->count * sizeof(void *));
    if (!throng) return NULL;
    throng->def = *def;
    pthread_mutex_init(&throng->lock, NULL);
    int32_t made = 0;
    while (made < def->count && (throng->clients[made] = def->create(def->context, made))) made++;
    if (made == def->count && pthread_create(&throng->thread, NULL, run, throng) == 0)
        return throng;
    destroy(throng);
    return NULL;
}

pp_throng_tally pp_throng_count(pp_throng *throng)
{
    pthread_mutex_lock(&throng->lock);
    const pp_throng_tally tally = throng->tally;
    pthread_mutex_unlock(&throng->lock);
    return tally;
}

bool pp_throng_stop(pp_throng *throng)
{
    if (!throng) return false;
    throng->stopping = true;
    pthread_join(throng->thread, NULL);
    const bool sound = throng->tally.faults == 0;
    destroy(throng);
    return sound;
}
