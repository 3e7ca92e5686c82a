// What the server says when it is ready.
#pragma once

#include "server/host/serve.h"
#include "server/host/threads/life.h"

/// Logs where it listens and how to join, whatever the log's level, and any warnings.
void pp_banner_write(const pp_server_settings *settings, pp_logger *logger, const pp_game *game,
                     const pp_shards *shards);
