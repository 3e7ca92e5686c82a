#include "tests/unit/server/core/fixture.h"

#include <malloc.h>

TestSuite(memory, .timeout = 60, .fini = destroy_rig);

static struct {
    int64_t calls, live_bytes;
    /// This call fails. Counted from 1.
    int64_t failing_call;
} heap;

void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size), *__wrap_realloc(void *old, size_t size);
void __real_free(void *old), __wrap_free(void *old);

static bool fails(void)
{
    return ++heap.calls == heap.failing_call;
}

static void *counted(void *block)
{
    if (block) heap.live_bytes += (int64_t)malloc_usable_size(block);
    return block;
}

void *__wrap_malloc(size_t size)
{
    return fails() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *old, size_t size)
{
    if (fails()) return NULL;
    if (old) heap.live_bytes -= (int64_t)malloc_usable_size(old);
    return counted(__real_realloc(old, size));
}

void __wrap_free(void *old)
{
    if (old) heap.live_bytes -= (int64_t)malloc_usable_size(old);
    __real_free(old);
}

/// Everyone paces and fires, in a cycle of one second.
static void skirmish(int32_t seconds)
{
    for (int32_t tick = 0; tick < seconds * 60; tick++) {
        pp_unit_order order = walk(0, tick / 30 % 2 ? -1 : 1);
        order.parts |= tick % 30 == 0 ? PP_ORDER_AIM | PP_ORDER_FIRE : 0;
        order.weapon = RIFLE;
        order.aim = PP_QUARTER_TURN / 2;
        for (pp_rig_client *client = rig->clients; client; client = client->next)
            if (client->connection && !client->frozen) send_by_hand(client, order, 0, 0);
        pp_rig_run(rig, 1);
    }
}

static int64_t chunks;

static void count_chunk(void *context, const pp_chunk *chunk)
{
    (void)context;
    (void)chunk;
    chunks++;
}

static pp_chunk_sink open_counter(void *context, pp_replay_header *header, const pp_log *log)
{
    (void)header;
    (void)log;
    return (pp_chunk_sink){count_chunk, context};
}

Test(memory, a_recorded_match_in_full_swing_allocates_nothing)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    rig->def.store.open = open_counter;
    rig->def.spectator_delay_ms = 1000;
    for (int32_t n = 0; n < 10; n++) join_by_hand(n % 2);
    pp_rig_say(pp_rig_join(rig, NULL), &(pp_message){.type = PP_MESSAGE_HELLO,
                                                     .hello = {.spectate = true, .team = PP_NONE}});
    pp_rig_run(rig, 3);
    skirmish(60);
    const int64_t calls = heap.calls;
    skirmish(20);
    cr_assert_eq(heap.calls, calls);
    cr_assert_gt(chunks, 80);
}

Test(memory, a_client_that_stops_acknowledging_costs_a_bounded_amount)
{
    rig = pp_rig_create(FIELD(""), RULES(", \"time_limit\": 0"));
    rig->def.silence_ms = INT32_MAX;
    for (int32_t n = 0; n < 5; n++) join_by_hand(n % 2);
    pp_rig_client *deaf = join_team(0);
    pp_rig_settle(rig);
    deaf->frozen = true;
    skirmish(300);
    const int64_t bytes = heap.live_bytes;
    skirmish(100);
    cr_assert_not_null(deaf->connection);
    cr_assert_leq(heap.live_bytes, bytes);
    cr_assert_lt(deaf->largest_backlog, 100 * 1024);
}

/// Returns whether the failing call was reached.
static bool play_with_failure(int64_t failing_call)
{
    rig = pp_rig_create(FIELD(""), RULES(""));
    rig->def.spectator_delay_ms = 50;
    pp_rig_client *clients[2];
    for (int n = 0; n < 2; n++) clients[n] = pp_rig_join(rig, NULL);
    heap.failing_call = heap.calls + failing_call;
    for (int n = 0; n < 2; n++) {
        pp_packet hello;
        pp_message_encode(&(pp_message){.type = PP_MESSAGE_HELLO, .hello = {.spectate = n == 1}},
                          &hello);
        pp_core_receive(clients[n]->connection, 0, hello.data, hello.size);
    }
    skirmish(1);
    const bool reached = heap.calls >= heap.failing_call;
    heap.failing_call = 0;
    for (int n = 0; n < 2; n++)
        if (!clients[n]->connection) assert_dismissed(clients[n], "full", "out of memory");
    destroy_rig();
    return reached;
}

Test(memory, running_out_at_any_point_gives_a_reason_and_leaks_nothing)
{
    const int64_t bytes = heap.live_bytes;
    int64_t call = 1;
    while (play_with_failure(call)) call++;
    cr_assert_gt(call, 20);
    cr_assert_eq(heap.live_bytes, bytes);
}
