// Players' custom messages, on their way to the referee.
#pragma once

#include "protocol/message.h"
#include "server/referee/docket.h"

typedef struct pp_connection pp_connection;

/// Those for the coming tick, in order of arrival. Empty when zeroed; `items` is for `free`.
typedef struct pp_mail {
    pp_custom_message *items;
    int32_t count, capacity;
} pp_mail;

/// Passes it on, or tells the client why not.
void pp_connection_post(pp_connection *connection, const pp_custom *custom);
