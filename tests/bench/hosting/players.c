#include "tests/bench/hosting/players.h"

#include "protocol/receiver.h"
#include "tests/scenes/standard.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WITNESS_EVERY = 11, LEAD_TICKS = 3, LAG_TICKS = 5, MOST_UNCONFIRMED = 16 };

typedef struct player {
    const pp_players_def *def;
    int32_t number;
    pp_link *link;
    pp_link_traffic traffic;
    bool welcomed, playing;
    /// Only a witness uses more of it than the ack.
    pp_receiver receiver;
    pp_random random;
    pp_angle aim;
    uint32_t tick;
    int32_t order_count;
    pp_timed_order orders[MOST_UNCONFIRMED];
} player;

static bool is_witness(const player *self)
{
    return self->number % WITNESS_EVERY == 0;
}

static void tell(player *self, const pp_message *message)
{
    pp_packet packet;
    pp_message_encode(message, &packet);
    pp_link_send(self->link, 0, true, packet.data, packet.size);
}

static bool say_hello(player *self)
{
    pp_message message = {.type = PP_MESSAGE_HELLO,
                          .hello = {.team = PP_NONE, .encoding = PP_ENCODING_PACKED}};
    pp_hello *hello = &message.hello;
    snprintf(hello->match, sizeof hello->match, "match-%d", self->number / PP_THRONG_MATCH_SIZE);
    snprintf(hello->name, sizeof hello->name, "player-%d", self->number);
    memcpy(hello->content_hash, self->def->game->content_hash, sizeof hello->content_hash);
    tell(self, &message);
    return true;
}

static bool take_control(player *self, pp_bytes bytes)
{
    pp_message message;
    pp_error error;
    if (!pp_message_decode(bytes.data, bytes.size, &message, &error)) return false;
    if (message.type == PP_MESSAGE_WELCOME) {
        self->welcomed = true;
        self->tick = message.welcome.tick;
    }
    if (message.type != PP_MESSAGE_EVENTS) return message.type != PP_MESSAGE_GOODBYE;
    if (is_witness(self)) return pp_receiver_take_batch(&self->receiver, &message.events, &error);
    pp_ack *ack = &self->receiver.ack;
    if (message.events.more) return true;
    if (!ack->has_heard || pp_ticks_after(message.events.through, ack->heard_tick) > 0)
        ack->heard_tick = message.events.through;
    ack->has_heard = true;
    return true;
}

static bool skim_delta(pp_ack *ack, pp_bytes bytes, int32_t *lead)
{
    pp_delta_header header;
    pp_error error;
    if (pp_delta_open(bytes.data, bytes.size, &header, &error).in.failed) return false;
    const uint32_t ahead = (header.tick - ack->view_tick) % PP_BASELINE_TICKS;
    ack->view_tick = header.age_ticks ? ack->view_tick + ahead : header.tick;
    ack->has_view = true;
    if (header.has_events && ack->has_heard) ack->heard_tick = ack->view_tick;
    *lead = header.lead;
    return true;
}

static bool decode_delta(pp_receiver *receiver, pp_bytes bytes, int32_t *lead)
{
    pp_error error;
    const pp_delta_outcome outcome = pp_receiver_take_delta(receiver, bytes, lead, &error);
    for (pp_view_event event; pp_receiver_next_event(receiver, &event);) continue;
    return (outcome == PP_DELTA_APPLIED || outcome == PP_DELTA_STALE) && receiver->event_gaps == 0;
}

static void forget_orders(player *self, int32_t count)
{
    self->order_count -= count;
    memmove(self->orders, self->orders + count, (size_t)self->order_count * sizeof *self->orders);
}

static bool take_delta(player *self, pp_bytes bytes, pp_throng_tally *tally)
{
    int32_t lead = PP_NO_LEAD;
    const bool sound = is_witness(self) ? decode_delta(&self->receiver, bytes, &lead)
                                        : skim_delta(&self->receiver.ack, bytes, &lead);
    const uint32_t confirmed = self->receiver.ack.view_tick + (uint32_t)lead;
    while (self->order_count > 0 && pp_ticks_after(self->orders[0].tick, confirmed) <= 0)
        forget_orders(self, 1);
    tally->playing += !self->playing;
    tally->updates++;
    self->playing = true;
    return sound;
}

static bool take_event(player *self, const pp_link_event *event, pp_throng_tally *tally)
{
    if (event->kind != PP_LINK_PACKET) return event->kind == PP_LINK_CONNECTED && say_hello(self);
    const pp_bytes bytes = {event->bytes, event->size};
    return event->reliable ? take_control(self, bytes) : take_delta(self, bytes, tally);
}

static bool once_in(player *self, int32_t ticks)
{
    return pp_random_between(&self->random, 1, ticks) == 1;
}

static void give_order(player *self)
{
    pp_unit_order order = {0};
    if (once_in(self, 30)) order.parts |= PP_ORDER_MOVE;
    if (once_in(self, 2)) order.parts |= PP_ORDER_AIM;
    if (once_in(self, 260)) order.parts |= PP_ORDER_JUMP;
    if (once_in(self, 25)) order.parts |= PP_ORDER_FIRE;
    if (!order.parts) return;
    order.move = pp_along2(pp_direction_of((pp_angle)pp_random_next(&self->random)), PP_ONE);
    const int32_t most = (int32_t)PP_STANDARD_TURN;
    order.aim = self->aim += (pp_angle)pp_random_between(&self->random, -most, most);
    if (self->order_count == MOST_UNCONFIRMED) forget_orders(self, 1);
    self->orders[self->order_count++] = (pp_timed_order){self->tick, order};
}

static void send_input(player *self)
{
    const pp_ack ack = self->receiver.ack;
    self->tick += (uint32_t)pp_max(pp_ticks_after(ack.view_tick + LEAD_TICKS, self->tick), 0);
    give_order(self);
    pp_client_input input;
    input.tick = self->tick;
    input.ack = ack;
    input.lag_ticks = LAG_TICKS;
    input.order_count = self->order_count;
    memcpy(input.orders, self->orders, (size_t)self->order_count * sizeof *self->orders);
    pp_packet packet;
    pp_input_encode(&input, &packet);
    pp_link_send(self->link, 0, false, packet.data, packet.size);
}

static void take_turn(void *client, pp_throng_tally *tally)
{
    player *self = client;
    pp_link_service(self->link);
    for (pp_link_event event; pp_link_next(self->link, &event);)
        tally->faults += !take_event(self, &event, tally);
    if (self->welcomed) send_input(self);
    pp_link_flush(self->link);
    const pp_link_traffic traffic = pp_link_count_traffic(self->link);
    tally->inputs += self->welcomed;
    tally->bytes_in += traffic.bytes_in - self->traffic.bytes_in;
    tally->bytes_out += traffic.bytes_out - self->traffic.bytes_out;
    self->traffic = traffic;
}

static void destroy(void *client)
{
    player *self = client;
    if (self->link) {
        tell(self, &(pp_message){.type = PP_MESSAGE_GOODBYE, .goodbye = {.code = "left"}});
        pp_link_flush(self->link);
    }
    pp_link_close(self->link);
    pp_receiver_free(&self->receiver);
    free(self);
}

static void *create(const void *context, int32_t number)
{
    const pp_players_def *def = context;
    player *self = malloc(sizeof *self);
    if (!self) return NULL;
    const pp_link_def link = pp_default_link_def();
    pp_error error;
    *self = (player){.def = def,
                     .number = number,
                     .link = pp_link_open(&link, &error),
                     .receiver = pp_receiver_of(def->game->level.map, def->game->level.rules, 0),
                     .random = {(uint64_t)number + 1}};
    if (self->link && pp_link_connect(self->link, def->server) == 0) return self;
    destroy(self);
    return NULL;
}

pp_throng *pp_players_start(const pp_players_def *def)
{
    return pp_throng_start(
        &(pp_throng_def){def->matches * PP_THRONG_MATCH_SIZE, create, take_turn, destroy, def});
}
