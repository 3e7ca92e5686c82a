// Log entries, for a sink to print as it likes.
#pragma once

#include <stdint.h>

typedef enum pp_log_level { PP_LOG_DETAIL, PP_LOG_INFO, PP_LOG_WARNING, PP_LOG_ERROR } pp_log_level;

/// A number, unless it has `text`.
typedef struct pp_log_field {
    const char *key, *text;
    int64_t number;
} pp_log_field;

#define PP_LOG_TEXT(key, text) ((pp_log_field){key, text, 0})
#define PP_LOG_NUMBER(key, number) ((pp_log_field){key, NULL, number})
#define PP_LOG_FIELDS(...) ((const pp_log_field[]){__VA_ARGS__, {0}})
#define PP_LOG_NO_FIELDS (&(pp_log_field){0})

/// Borrowed for the call. The message and the fields hold users' text as it came: the sink escapes.
typedef struct pp_log_entry {
    pp_log_level level;
    /// For programs, such as "join".
    const char *event;
    const char *message;
    /// Ends with a NULL key.
    const pp_log_field *fields;
} pp_log_entry;

/// Discards everything when zeroed.
typedef struct pp_log {
    void (*write)(void *context, const pp_log_entry *entry);
    void *context;
    pp_log_level least_level;
} pp_log;

__attribute__((format(printf, 5, 6))) void pp_log_write(const pp_log *log, pp_log_level level,
                                                        const char *event,
                                                        const pp_log_field *fields,
                                                        const char *format, ...);
