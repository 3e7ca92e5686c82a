#include "server/host/logger.h"

#include "common/base/text.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MAX_UNREAD_BYTES = 1024 * 1024, CLOSING_PATIENCE_MS = 500 };

const char *const pp_log_level_names[] = {"detail", "info", "warning", "error", NULL};

typedef struct timestamp {
    char text[48];
} timestamp;

static timestamp time_now(void)
{
    struct timespec now;
    struct tm utc;
    clock_gettime(CLOCK_REALTIME, &now);
    gmtime_r(&now.tv_sec, &utc);
    timestamp out;
    const size_t size = strftime(out.text, sizeof out.text, "%Y-%m-%dT%H:%M:%S", &utc);
    snprintf(out.text + size, sizeof out.text - size, ".%03dZ", (int)(now.tv_nsec / 1000000));
    return out;
}

static void add_json(pp_json *lines, const pp_log_entry *entry)
{
    pp_json_begin_object(lines, NULL);
    pp_json_text(lines, "time", time_now().text);
    pp_json_text(lines, "level", pp_log_level_names[entry->level]);
    pp_json_text(lines, "event", entry->event);
    pp_json_text(lines, "message", entry->message);
    for (const pp_log_field *field = entry->fields; field->key; field++) {
        if (field->text)
            pp_json_text(lines, field->key, field->text);
        else
            pp_json_int(lines, field->key, field->number);
    }
    pp_json_end_line(lines);
}

/// The JSON writer's buffer serves for plain text too.
static void add_bytes(pp_json *lines, const char *bytes, size_t size)
{
    lines->after_value = false;
    pp_json_raw(lines, NULL, bytes, size);
}

static void add_words(pp_json *lines, const char *words)
{
    add_bytes(lines, words, strlen(words));
}

/// Character by character, since `pp_safe` would shorten a whole message.
static void add_escaped(pp_json *lines, const char *text)
{
    for (size_t left = strlen(text), size; left > 0; left -= size, text += size) {
        uint32_t character;
        size = pp_utf8_decode(text, left, &character);
        if (size > 0 && !pp_is_control(character)) {
            add_bytes(lines, text, size);
            continue;
        }
        if (size == 0) size = 1;
        add_words(lines, pp_safe_bytes(text, size).text);
    }
}

static void add_text(pp_json *lines, const pp_log_entry *entry)
{
    add_words(lines, time_now().text);
    add_words(lines, " ");
    if (entry->level >= PP_LOG_WARNING) {
        add_words(lines, pp_log_level_names[entry->level]);
        add_words(lines, ": ");
    }
    add_escaped(lines, entry->message);
    add_words(lines, "\n");
}

static void write_entry(void *context, const pp_log_entry *entry)
{
    pp_logger *logger = context;
    pthread_mutex_lock(&logger->lock);
    if (logger->lines.size > MAX_UNREAD_BYTES)
        logger->dropped++;
    else if (logger->format == PP_LOG_AS_JSON)
        add_json(&logger->lines, entry);
    else
        add_text(&logger->lines, entry);
    pthread_mutex_unlock(&logger->lock);
}

pp_log pp_logger_log(pp_logger *logger, pp_log_level least_level)
{
    return (pp_log){write_entry, logger, least_level};
}

static void take_waiting_lines(pp_logger *logger)
{
    pthread_mutex_lock(&logger->lock);
    const pp_json empty = logger->outgoing;
    const int64_t dropped = logger->dropped;
    logger->outgoing = logger->lines;
    logger->lines = empty;
    logger->dropped = 0;
    pthread_mutex_unlock(&logger->lock);
    if (dropped == 0) return;
    const pp_log log = pp_logger_log(logger, PP_LOG_WARNING);
    pp_log_write(&log, PP_LOG_WARNING, "log_overflow",
                 PP_LOG_FIELDS(PP_LOG_NUMBER("dropped", dropped)),
                 "%lld entries were dropped, because nothing read the log", (long long)dropped);
}

/// A pipe that is ready takes PIPE_BUF bytes without blocking. Returns whether all has gone.
static bool write_outgoing(pp_logger *logger, int patience_ms)
{
    pp_json *lines = &logger->outgoing;
    struct pollfd reader = {.fd = logger->fd, .events = POLLOUT};
    size_t done = 0;
    while (done < lines->size && poll(&reader, 1, patience_ms) > 0) {
        const size_t left = lines->size - done;
        const ssize_t size =
            write(logger->fd, lines->text + done, left < PIPE_BUF ? left : PIPE_BUF);
        if (size < 0 && (errno == EAGAIN || errno == EINTR)) break;
        done += size < 0 ? left : (size_t)size;
    }
    lines->size -= done;
    if (done > 0) memmove(lines->text, lines->text + done, lines->size);
    return lines->size == 0;
}

void pp_logger_flush(pp_logger *logger, int patience_ms)
{
    // What was left over, what has waited, and the count of what was dropped.
    for (int batch = 0; batch < 3 && write_outgoing(logger, patience_ms); batch++)
        take_waiting_lines(logger);
}

void pp_logger_close(pp_logger *logger)
{
    pp_logger_flush(logger, CLOSING_PATIENCE_MS);
    pp_json_free(&logger->lines);
    pp_json_free(&logger->outgoing);
}
