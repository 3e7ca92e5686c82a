// /v1/replays. An unfinished replay is never sent: it holds the seed and all that the fog hides.
#include "server/host/admin/state.h"
#include "server/host/archive/folder.h"
#include "server/record/replay.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PAGE_SIZE_IN_FILES = 100 };

/// Reading headers takes the disk's time, so it is done off the loop.
typedef struct listing {
    uv_work_t work;
    pp_exchange *exchange;
    int folder_fd;
    /// The query's, or NULL.
    const char *before;
    pp_json json;
} listing;

/// -1, with the request answered, on failure.
static int open_folder(const pp_admin_call *call)
{
    const char *path = call->admin->def.replay_folder;
    const int fd = path ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (!path)
        pp_exchange_fail(call->exchange, 404, "nothing is recorded without --replay-dir");
    else if (fd < 0)
        pp_exchange_fail(call->exchange, 503, "--replay-dir: %s", strerror(errno));
    return fd;
}

/// -1 unless it is a regular file.
static int open_replay(int folder_fd, const char *name, pp_replay_source *source)
{
    pp_error error;
    const int fd = openat(folder_fd, name, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (fd < 0 || pp_replay_in_file(fd, source, &error)) return fd;
    close(fd);
    return -1;
}

static void describe(pp_json *json, int folder_fd, const char *name)
{
    pp_replay_source source;
    const int fd = open_replay(folder_fd, name, &source);
    if (fd < 0) return;
    pp_replay replay;
    pp_error error;
    const bool readable = pp_replay_open(&replay, source, &error);
    pp_json_begin_object(json, NULL);
    pp_json_text(json, "file", name);
    pp_json_text(json, "match", readable ? replay.header.match : NULL);
    pp_json_int(json, "bytes", (int64_t)source.size);
    pp_json_bool(json, "finished", pp_replay_seems_finished(&source));
    pp_json_end_object(json);
    pp_replay_close(&replay);
    close(fd);
}

static void write_listing(uv_work_t *work)
{
    listing *self = work->data;
    pp_buffer memory = {0};
    size_t left;
    const pp_folder_entry *entries = pp_folder_list(self->folder_fd, &memory, &left);
    while (self->before && left > 0 && strcmp(entries[left - 1].name.text, self->before) >= 0)
        left--;
    pp_json_begin_object(&self->json, NULL);
    pp_json_begin_array(&self->json, "replays");
    for (int n = 0; n < PAGE_SIZE_IN_FILES && left > 0; n++)
        describe(&self->json, self->folder_fd, entries[--left].name.text);
    pp_json_end_array(&self->json);
    pp_json_text(&self->json, "next", left > 0 ? entries[left].name.text : NULL);
    self->json.failed |= memory.failed;
    pp_buffer_free(&memory);
}

static void send_listing(uv_work_t *work, int status)
{
    (void)status;
    listing *self = work->data;
    pp_exchange_answer_json(self->exchange, 200, &self->json);
    close(self->folder_fd);
    free(self);
}

void pp_admin_list_replays(const pp_admin_call *call)
{
    const int folder_fd = open_folder(call);
    if (folder_fd < 0) return;
    listing *self = malloc(sizeof *self);
    if (!self) {
        close(folder_fd);
        pp_exchange_fail(call->exchange, 503, "out of memory");
        return;
    }
    *self = (listing){.work.data = self,
                      .exchange = call->exchange,
                      .folder_fd = folder_fd,
                      .before = pp_exchange_query(call->exchange, "before")};
    uv_queue_work(call->admin->service.web.loop, &self->work, write_listing, send_listing);
}

void pp_admin_download_replay(const pp_admin_call *call)
{
    const int folder_fd = open_folder(call);
    if (folder_fd < 0) return;
    pp_replay_source source;
    const int fd = pp_is_replay_name(call->name) ? open_replay(folder_fd, call->name, &source) : -1;
    close(folder_fd);
    if (fd < 0) {
        pp_exchange_fail(call->exchange, 404, "there is no replay \"%s\"", call->name);
    } else if (pp_replay_seems_finished(&source)) {
        pp_exchange_answer_file(call->exchange, fd, (size_t)source.size);
    } else {
        close(fd);
        pp_exchange_fail(call->exchange, 409, "that replay's match has not finished");
    }
}
