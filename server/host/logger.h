// Prints log entries as text or JSON Lines, and never makes a tick wait for the reader. Any thread
// may log, and one flushes.
#pragma once

#include "common/base/json_writer.h"
#include "server/core/log.h"

#include <pthread.h>

typedef enum pp_log_format { PP_LOG_AS_TEXT, PP_LOG_AS_JSON } pp_log_format;

/// By `pp_log_level`. Ends with NULL.
extern const char *const pp_log_level_names[];

/// Ready for use when `format` and `fd` are set and the rest is zero.
typedef struct pp_logger {
    pp_log_format format;
    int fd;
    /// Guards the next two, and is not held while writing.
    pthread_mutex_t lock;
    /// Lines that wait their turn. When there are too many, new ones are dropped.
    pp_json lines;
    int64_t dropped;
    /// What is being written.
    pp_json outgoing;
} pp_logger;

/// A log that writes to `logger`.
pp_log pp_logger_log(pp_logger *logger, pp_log_level least_level);

/// Writes as much as the reader takes, waiting up to `patience_ms` each time that it is not ready.
void pp_logger_flush(pp_logger *logger, int patience_ms);

/// Flushes, with a little patience, and frees its memory.
void pp_logger_close(pp_logger *logger);
