#include "tests/rig/lane.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { RESEND_MARGIN_US = 30000, MOST_RESENDS = 20 };

typedef struct pp_parcel {
    struct pp_parcel *next;
    int64_t due_us;
    bool reliable;
    pp_packet packet;
} pp_parcel;

static void post(pp_lane *lane, int64_t due_us, bool reliable, const void *bytes, size_t size)
{
    pp_parcel *parcel = malloc(sizeof *parcel);
    assert(parcel && size <= PP_MAX_MESSAGE);
    pp_parcel **link = &lane->parcels;
    while (*link && (*link)->due_us <= due_us) link = &(*link)->next;
    *parcel = (pp_parcel){*link, due_us, reliable, {.size = size}};
    memcpy(parcel->packet.data, bytes, size);
    *link = parcel;
    lane->parcel_count++;
    if (reliable) lane->reliable_bytes += size;
}

static int64_t transit_us(pp_lane *lane)
{
    return lane->delay_us + pp_random_between(&lane->random, 0, lane->jitter_us);
}

void pp_lane_send(pp_lane *lane, int64_t now_us, bool reliable, const void *bytes, size_t size)
{
    if (reliable) {
        int64_t due_us = now_us + transit_us(lane);
        for (int n = 0; n < MOST_RESENDS && pp_random_chance(&lane->random, lane->loss_percent);
             n++)
            due_us += 2 * lane->delay_us + RESEND_MARGIN_US;
        if (due_us > lane->last_reliable_us) lane->last_reliable_us = due_us;
        post(lane, lane->last_reliable_us, true, bytes, size);
        return;
    }
    if (pp_random_chance(&lane->random, lane->loss_percent)) return;
    for (int copies = 1 + pp_random_chance(&lane->random, lane->duplicate_percent); copies > 0;
         copies--)
        post(lane, now_us + transit_us(lane), false, bytes, size);
}

bool pp_lane_receive(pp_lane *lane, int64_t now_us, pp_packet *packet)
{
    pp_parcel *parcel = lane->parcels;
    if (!parcel || parcel->due_us > now_us) return false;
    lane->parcels = parcel->next;
    lane->parcel_count--;
    if (parcel->reliable) lane->reliable_bytes -= parcel->packet.size;
    *packet = parcel->packet;
    free(parcel);
    return true;
}

void pp_lane_clear(pp_lane *lane)
{
    for (pp_packet packet; pp_lane_receive(lane, INT64_MAX, &packet);) continue;
    lane->last_reliable_us = 0;
}
