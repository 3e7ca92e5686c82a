#include "server/core/log.h"

#include <stdarg.h>
#include <stdio.h>

void pp_log_write(const pp_log *log, pp_log_level level, const char *event,
                  const pp_log_field *fields, const char *format, ...)
{
    if (!log->write || level < log->least_level) return;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    log->write(log->context, &(pp_log_entry){level, event, message, fields});
}
