// What the server says when it is ready.
#pragma once

#include "server/host/shard.h"

/// Logs where it listens and how to join, whatever the log's level, and any warnings.
void pp_banner_write(const pp_shard_def *def, const pp_link *link);
