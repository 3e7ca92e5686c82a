#include "tools/online/options.h"

#include "common/base/text.h"

#include <string.h>

enum { DEFAULT_PORT = 7777 };

const char *const pp_encoding_choices[] = {"plain", "packed", NULL};

int pp_read_server_address(const pp_cli_call *call, const char *text, pp_address *address)
{
    pp_error error;
    if (!pp_address_parse(text, DEFAULT_PORT, address, &error))
        return pp_cli_misuse(call, "--connect: %s", pp_safe(error.message).text);
    if (address->port == 0)
        return pp_cli_misuse(call, "--connect: no server is at port 0; give the port that the "
                                   "server printed when it started");
    return PP_EXIT_SUCCESS;
}

pp_client_def pp_client_def_for(pp_address address, double timeout_seconds, pp_address_text *host)
{
    *host = pp_address_format(address);
    host->text[strcspn(host->text, ":")] = '\0';
    pp_client_def def = pp_default_client_def();
    def.host = host->text;
    def.port = address.port;
    def.timeout_ms = (int32_t)(timeout_seconds * 1000);
    return def;
}
