// Options that the commands which talk to a server have in common.
#pragma once

#include "client/client.h"
#include "common/cli/cli.h"
#include "protocol/link/link.h"

#define PP_CONNECT_OPTION(settings) \
    PP_OPTION("connect", TEXT, settings, connect), \
        .placeholder = "HOST:PORT", .fallback = "127.0.0.1:7777", .help = "the server"

#define PP_SECONDS_OPTION(settings) \
    PP_OPTION("seconds", REAL, settings, seconds), .placeholder = "S", .max = 1e9

#define PP_TIMEOUT_OPTION(settings) \
    PP_OPTION("timeout", REAL, settings, timeout), .placeholder = "S", .min = 0.1, .max = 3600, \
                                                   .fallback = "5", \
                                                   .help = "how long to try to reach the server"

#define PP_MAP_NAME_OPTION(settings) \
    PP_OPTION("map", TEXT, settings, map), \
        .placeholder = "NAME", \
        .help = "the server's name for the map to play, if the match is new"

#define PP_RULES_NAME_OPTION(settings) \
    PP_OPTION("rules", TEXT, settings, rules), \
        .placeholder = "NAME", .help = "the server's name for the rules, if the match is new"

#define PP_ENCODING_OPTION(settings) \
    PP_OPTION("encoding", CHOICE, settings, encoding), \
        .choices = pp_encoding_choices, .fallback = "packed", .help = "how views are sent"

/// In the order of `pp_encoding`.
extern const char *const pp_encoding_choices[];

/// Reads `--connect`. Returns an exit status, having said what is wrong.
int pp_read_server_address(const pp_cli_call *call, const char *text, pp_address *address);

/// A client of the server at `address`. It borrows `host`, which this fills.
pp_client_def pp_client_def_for(pp_address address, double timeout_seconds, pp_address_text *host);
