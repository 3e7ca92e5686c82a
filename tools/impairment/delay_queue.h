// Datagrams on their way, held until they are due, in bounded memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct pp_parcel {
    int64_t due_us;
    /// Of those due together, the lowest goes first.
    uint64_t number;
    /// Where it is going, for the caller.
    void *to;
    size_t size;
    uint8_t bytes[];
} pp_parcel;

/// Start with `most_bytes` set and the rest zero.
typedef struct pp_delay_queue {
    /// Counts each parcel's header too, so that empty datagrams are bounded as well.
    size_t most_bytes, bytes;
    pp_parcel **heap;
    size_t count, capacity;
    uint64_t added;
} pp_delay_queue;

void pp_delay_queue_free(pp_delay_queue *queue);

/// Copies the bytes. False when they do not fit the bound, or memory has run out.
bool pp_delay_queue_add(pp_delay_queue *queue, int64_t due_us, void *to, const void *bytes,
                        size_t size);

/// INT64_MAX when it is empty.
int64_t pp_delay_queue_next_us(const pp_delay_queue *queue);

/// The first parcel that is due, which the caller frees, or NULL.
pp_parcel *pp_delay_queue_take(pp_delay_queue *queue, int64_t now_us);
