// One client, from its hello to its goodbye.
#pragma once

#include "server/core/state.h"

/// Sends it reliably.
void pp_connection_tell(pp_connection *connection, const pp_message *message);

/// Sends a client that has not joined elsewhere, hangs up and frees the connection.
void pp_connection_redirect(pp_connection *connection, const pp_redirect *redirect);

/// Welcomes the client into its match, redirects it or dismisses it.
void pp_connection_greet(pp_connection *connection, const pp_hello *hello);

/// Takes an acknowledgement and orders. It may dismiss the client.
void pp_connection_take_input(pp_connection *connection, const pp_client_input *input);

/// The most that the rules and the measured latency allow, in ticks.
int32_t pp_connection_max_rewind(const pp_connection *connection);

/// Sends each of a match's clients what is due to it, and dismisses the silent.
void pp_match_deliver(pp_match *match);

/// Whether its link has room for more on the reliable channel.
bool pp_connection_has_window(const pp_connection *connection);

/// Closes it with no goodbye, so that its client comes back as after a lost link. Frees it.
void pp_connection_cut(pp_connection *connection, const char *why);
