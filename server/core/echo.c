#include "server/core/echo.h"

#include "server/core/event_room.h"
#include "server/sim/state.h"

#include <stdlib.h>
#include <string.h>

/// Its rulings and then its orders follow it.
typedef struct queued_input {
    int32_t ruling_count, order_count;
} queued_input;

_Static_assert(_Alignof(pp_ruling) == _Alignof(queued_input) &&
                   _Alignof(pp_order) == _Alignof(queued_input),
               "the queue has no padding");

static bool copy_world(pp_world *to, const pp_world *from)
{
    const size_t size = pp_world_save(from, NULL, 0);
    uint8_t *bytes = malloc(size);
    if (!bytes) return false;
    pp_world_save(from, bytes, size);
    pp_error error;
    const bool loaded = pp_world_load(to, bytes, size, &error);
    free(bytes);
    return loaded;
}

pp_echo *pp_echo_create(const pp_world *world, int32_t delay_ticks)
{
    pp_echo *echo = malloc(sizeof *echo);
    if (!echo) return NULL;
    *echo = (pp_echo){.events = pp_growing_events(), .wait_ticks = delay_ticks};
    echo->world = pp_world_create(&world->def, &echo->arena);
    if (echo->world && copy_world(echo->world, world)) return echo;
    pp_echo_destroy(echo);
    return NULL;
}

void pp_echo_destroy(pp_echo *echo)
{
    if (!echo) return;
    pp_arena_free(&echo->arena);
    free(echo->events.items);
    free(echo->bytes);
    free(echo);
}

/// Leaves a third of the buffer free, so that moving the queue down is rare.
static bool make_room(pp_echo *echo, size_t size)
{
    if (echo->tail + size <= echo->capacity) return true;
    if (echo->head > 0) memmove(echo->bytes, echo->bytes + echo->head, echo->tail - echo->head);
    echo->tail -= echo->head;
    echo->head = 0;
    if ((echo->tail + size) * 3 / 2 <= echo->capacity) return true;
    const size_t capacity = 2 * (echo->tail + size);
    uint8_t *bytes = realloc(echo->bytes, capacity);
    if (!bytes) return false;
    echo->bytes = bytes;
    echo->capacity = capacity;
    return true;
}

static bool append(pp_echo *echo, const void *data, size_t size)
{
    if (size == 0) return true;
    if (!make_room(echo, size)) return false;
    memcpy(echo->bytes + echo->tail, data, size);
    echo->tail += size;
    return true;
}

static const void *take(pp_echo *echo, size_t size)
{
    echo->head += size;
    return echo->bytes + echo->head - size;
}

static void run_oldest(pp_echo *echo)
{
    const queued_input *counts = take(echo, sizeof *counts);
    pp_input input = {.ruling_count = counts->ruling_count, .order_count = counts->order_count};
    input.rulings = take(echo, (size_t)input.ruling_count * sizeof(pp_ruling));
    input.orders = take(echo, (size_t)input.order_count * sizeof(pp_order));
    pp_world_step(echo->world, &input, &echo->events);
}

bool pp_echo_follow(pp_echo *echo, const pp_input *input)
{
    const queued_input counts = {input->ruling_count, input->order_count};
    if (!append(echo, &counts, sizeof counts) ||
        !append(echo, input->rulings, (size_t)input->ruling_count * sizeof(pp_ruling)) ||
        !append(echo, input->orders, (size_t)input->order_count * sizeof(pp_order)))
        return false;
    if (echo->wait_ticks >= 0) echo->wait_ticks--;
    if (echo->wait_ticks < 0) run_oldest(echo);
    return true;
}
