#include "tools/impairment/delay_queue.h"

#include <stdlib.h>
#include <string.h>

void pp_delay_queue_free(pp_delay_queue *queue)
{
    for (size_t n = 0; n < queue->count; n++) free(queue->heap[n]);
    free(queue->heap);
    *queue = (pp_delay_queue){.most_bytes = queue->most_bytes};
}

static bool is_before(const pp_parcel *a, const pp_parcel *b)
{
    return a->due_us != b->due_us ? a->due_us < b->due_us : a->number < b->number;
}

static bool make_room(pp_delay_queue *queue)
{
    if (queue->count < queue->capacity) return true;
    const size_t capacity = queue->capacity * 2 + 64;
    pp_parcel **heap = realloc(queue->heap, capacity * sizeof(pp_parcel *));
    if (!heap) return false;
    queue->heap = heap;
    queue->capacity = capacity;
    return true;
}

bool pp_delay_queue_add(pp_delay_queue *queue, int64_t due_us, void *to, const void *bytes,
                        size_t size)
{
    const size_t whole = sizeof(pp_parcel) + size;
    if (whole > queue->most_bytes - queue->bytes || !make_room(queue)) return false;
    pp_parcel *parcel = malloc(whole);
    if (!parcel) return false;
    *parcel = (pp_parcel){due_us, queue->added++, to, size};
    if (size > 0) memcpy(parcel->bytes, bytes, size);
    queue->bytes += whole;

    size_t place = queue->count++;
    for (; place > 0 && is_before(parcel, queue->heap[(place - 1) / 2]); place = (place - 1) / 2)
        queue->heap[place] = queue->heap[(place - 1) / 2];
    queue->heap[place] = parcel;
    return true;
}

int64_t pp_delay_queue_next_us(const pp_delay_queue *queue)
{
    return queue->count > 0 ? queue->heap[0]->due_us : INT64_MAX;
}

pp_parcel *pp_delay_queue_take(pp_delay_queue *queue, int64_t now_us)
{
    if (queue->count == 0 || queue->heap[0]->due_us > now_us) return NULL;
    pp_parcel **heap = queue->heap;
    pp_parcel *first = heap[0], *last = heap[--queue->count];
    size_t place = 0;
    for (size_t child; (child = 2 * place + 1) < queue->count; place = child) {
        if (child + 1 < queue->count && is_before(heap[child + 1], heap[child])) child++;
        if (!is_before(heap[child], last)) break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    queue->bytes -= sizeof(pp_parcel) + first->size;
    return first;
}
