#include "server/host/banner.h"

#include "protocol/link/express/express.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

typedef struct path {
    char text[PATH_MAX + sizeof "/parapet"];
} path;

/// The `parapet` beside this program, as it would be typed in the current folder.
static path toolbox_path(void)
{
    char own[PATH_MAX], here[PATH_MAX];
    size_t size = sizeof own;
    path out = {"parapet"};
    if (uv_exepath(own, &size) != 0 || !getcwd(here, sizeof here)) return out;
    char *name = strrchr(own, '/');
    if (!name) return out;
    *name = '\0';
    const size_t length = strlen(here);
    const char *folder = own;
    if (strcmp(own, here) == 0) folder = ".";
    if (strncmp(own, here, length) == 0 && own[length] == '/') folder = own + length + 1;
    snprintf(out.text, sizeof out.text, "%s/parapet", folder);
    return access(out.text, X_OK) == 0 ? out : (path){"parapet"};
}

static void write_hints(const pp_log *log, pp_address address)
{
    static const struct {
        const char *purpose, *command, *options;
    } hints[] = {
        {"to play:     ", "client", ""},
        {"to watch:    ", "client", " --spectate"},
        {"to add bots: ", "bots", " --count 4"},
    };
    address = pp_address_to_call(address);
    const path toolbox = toolbox_path();
    const char *quote = strchr(toolbox.text, ' ') ? "'" : "";
    for (size_t n = 0; n < PP_COUNT_OF(hints); n++)
        pp_log_write(log, PP_LOG_INFO, "hint", PP_LOG_NO_FIELDS, "  %s%s%s%s %s --connect %s%s",
                     hints[n].purpose, quote, toolbox.text, quote, hints[n].command,
                     pp_address_format(address).text, hints[n].options);
    pp_log_write(log, PP_LOG_INFO, "hint", PP_LOG_NO_FIELDS, "  to stop:     Ctrl-C");
}

static void warn_of_exposure(const pp_log *log, const pp_link *link, bool needs_tokens)
{
    if (pp_address_is_loopback(pp_link_address(link))) return;
    if (!needs_tokens)
        pp_log_write(log, PP_LOG_WARNING, "exposed", PP_LOG_NO_FIELDS,
                     "anyone who can reach this port can join, and the traffic is not encrypted; "
                     "--token-key-file limits who may");
    const int32_t granted = pp_link_receive_buffer_bytes(link);
    if (granted >= PP_LINK_SOCKET_BYTES) return;
    pp_log_write(log, PP_LOG_WARNING, "small_buffer",
                 PP_LOG_FIELDS(PP_LOG_NUMBER("bytes", granted)),
                 "the socket's buffer is only %d bytes, so hundreds of clients will lose inputs; "
                 "raise net.core.rmem_max and net.core.wmem_max to %d",
                 granted, PP_LINK_SOCKET_BYTES);
}

static void list_shards(const pp_log *log, const pp_shards *shards)
{
    for (int32_t shard = 0; shard < pp_shards_count(shards); shard++) {
        const uint16_t port = pp_link_address(pp_shards_link(shards, shard)).port;
        pp_log_write(log, PP_LOG_INFO, "shard",
                     PP_LOG_FIELDS(PP_LOG_NUMBER("shard", shard), PP_LOG_NUMBER("port", port)),
                     "shard %d has the port %d", shard, port);
    }
}

void pp_banner_write(const pp_server_settings *settings, pp_logger *logger, const pp_game *game,
                     const pp_shards *shards)
{
    const pp_log always = pp_logger_log(logger, PP_LOG_INFO),
                 log = pp_logger_log(logger, settings->log_level);
    const pp_level *level = &game->level;
    const pp_link *link = pp_shards_link(shards, 0);
    if (pp_shards_count(shards) > 1) list_shards(&always, shards);
    const pp_address address = pp_link_address(link);
    const pp_address_text text = pp_address_format(address);
    pp_log_write(&always, PP_LOG_INFO, "listening",
                 PP_LOG_FIELDS(PP_LOG_TEXT("address", text.text),
                               PP_LOG_NUMBER("port", address.port),
                               PP_LOG_TEXT("map", level->map->name),
                               PP_LOG_NUMBER("tick_rate", level->rules->tick_rate),
                               PP_LOG_NUMBER("bots", settings->bots)),
                 "listening on %s (UDP) with the map \"%s\" at %d ticks a second", text.text,
                 level->map->name[0] ? level->map->name : "unnamed", level->rules->tick_rate);
    write_hints(&log, address);
    warn_of_exposure(&log, link, settings->token_key_file != NULL);
    if (!pp_link_is_express(link))
        pp_log_write(&log, PP_LOG_WARNING, "slow_link", PP_LOG_NO_FIELDS,
                     "this ENet does not let the server batch its socket calls, so each client "
                     "costs more CPU");
}
