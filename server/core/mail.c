#include "server/core/connection.h"
#include "server/core/seat.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// A second's worth may come at once.
static bool keeps_to_the_rate(const pp_core *core, pp_seat *seat)
{
    return pp_core_may_spend(core, &seat->mailed_until_us, PP_MICROSECONDS / PP_MAX_CUSTOM_RATE,
                             PP_MICROSECONDS);
}

static bool add(pp_mail *mail, int32_t player, const pp_custom *custom)
{
    if (mail->count == mail->capacity) {
        const int32_t capacity = 2 * mail->capacity + 1;
        pp_custom_message *items = realloc(mail->items, (size_t)capacity * sizeof *items);
        if (!items) return false;
        *mail = (pp_mail){items, mail->count, capacity};
    }
    pp_custom_message *message = &mail->items[mail->count++];
    message->player = player;
    memcpy(message->name, custom->name, sizeof message->name);
    snprintf(message->value, sizeof message->value, "%s",
             custom->value[0] ? custom->value : "null");
    return true;
}

/// Once a second at most.
static void explain_drop(pp_connection *connection, const char *name, const char *why)
{
    if (connection->core->now_us < connection->next_drop_notice_us) return;
    connection->next_drop_notice_us = connection->core->now_us + PP_MICROSECONDS;
    pp_message message = {.type = PP_MESSAGE_NOTICE, .notice = {.code = "dropped"}};
    snprintf(message.notice.text, sizeof message.notice.text, "the message \"%s\" was dropped: %s",
             name, why);
    pp_connection_tell(connection, &message);
}

_Static_assert(PP_MAX_CUSTOM_RATE == 20, "a notice below says so");

void pp_connection_post(pp_connection *connection, const pp_custom *custom)
{
    pp_match *match = connection->match;
    pp_seat *seat = connection->seat;
    if (!seat || seat->stage != PP_SEAT_PLAYING)
        explain_drop(connection, custom->name, "only a player who has had a view may send one");
    else if (!keeps_to_the_rate(connection->core, seat))
        explain_drop(connection, custom->name, "the limit is 20 a second");
    else if (!add(&match->mail, pp_seat_player(match, seat), custom))
        explain_drop(connection, custom->name, "the server is out of memory");
}
