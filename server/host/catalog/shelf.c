#include "server/host/catalog/shelf.h"

#include "common/base/hash.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char suffix[] = ".json";
static const char name_letters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";

typedef struct visit {
    pp_shelf *shelf;
    const pp_log *log;
    char folder[PATH_MAX];
    bool changed;
    /// The last reason why something was left out.
    pp_error complaint;
} visit;

bool pp_shelf_open(pp_shelf *shelf, pp_document_kind kind, const char *path, pp_error *error)
{
    *shelf =
        (pp_shelf){.kind = kind,
                   .capacity = kind == PP_DOCUMENT_MAP ? PP_MAX_SHELVED_MAPS : PP_MAX_SHELVED_RULES,
                   .count = 1,
                   .pinned = path != NULL,
                   .files[0].name = PP_DEFAULT_CONTENT};
    shelf->fallback = pp_document_load(kind, PP_DEFAULT_CONTENT, path, error);
    return shelf->fallback && pp_document_load_script(shelf->fallback, error);
}

static void release(pp_shelved *file)
{
    pp_document_release(file->document);
    free(file->script_path);
}

void pp_shelf_close(pp_shelf *shelf)
{
    for (int32_t n = 0; n < shelf->count; n++) release(&shelf->files[n]);
    pp_document_release(shelf->fallback);
}

pp_document *pp_shelf_document(const pp_shelf *shelf, int32_t index)
{
    pp_document *document = shelf->files[index].document;
    return document || index > 0 ? document : shelf->fallback;
}

void pp_log_content_fault(const pp_log *log, const char *fault)
{
    pp_log_write(log, PP_LOG_WARNING, "content_fault", PP_LOG_FIELDS(PP_LOG_TEXT("reason", fault)),
                 "%s; this is ignored, and any earlier version stays on offer", fault);
}

static pp_shelved *place_for(visit *self, const char *path, const char *name, size_t length)
{
    pp_shelf *shelf = self->shelf;
    if (length > PP_MAX_CONTENT_NAME || strspn(name, name_letters) < length) {
        pp_fail(&self->complaint, PP_INVALID,
                "%s: a name has up to %d letters, digits, dots, - and _", path,
                PP_MAX_CONTENT_NAME);
        return NULL;
    }
    pp_shelved wanted = {0};
    memcpy(wanted.name, name, length);
    for (pp_shelved *file = shelf->files; file < shelf->files + shelf->count; file++)
        if (strcmp(file->name, wanted.name) == 0) return file;
    if (shelf->count == shelf->capacity) {
        pp_fail(&self->complaint, PP_OVER_LIMIT,
                "%s: the folder may hold %d files beside default.json", path, shelf->capacity - 1);
        return NULL;
    }
    shelf->files[shelf->count] = wanted;
    return &shelf->files[shelf->count++];
}

/// Zero for what is no file.
static pp_file_stamp stamp_of(const char *path)
{
    struct stat status;
    if (!path || stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return (pp_file_stamp){0};
    return (pp_file_stamp){(int64_t)status.st_ino, status.st_size,
                           (int64_t)status.st_ctim.tv_sec * 1000000000 + status.st_ctim.tv_nsec};
}

static bool is_same(pp_file_stamp a, pp_file_stamp b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

/// Before the script is read, so that no edit is missed.
static void watch_script(pp_shelved *file, const char *path)
{
    free(file->script_path);
    file->script_path = path ? strdup(path) : NULL;
    file->script_stamp = stamp_of(file->script_path);
}

static void reload(visit *self, pp_shelved *file, const char *path)
{
    pp_error error;
    pp_document *document = pp_document_load(self->shelf->kind, file->name, path, &error);
    watch_script(file, document ? document->script.path : NULL);
    if (!document || !pp_document_load_script(document, &error)) {
        pp_document_release(document);
        pp_log_content_fault(self->log, error.message);
        return;
    }
    pp_document_release(file->document);
    file->document = document;
    self->changed = true;
}

static void look_at(visit *self, const char *entry)
{
    const size_t size = strlen(entry), length = size - strlen(suffix);
    if (entry[0] == '.' || size <= strlen(suffix) || strcmp(entry + length, suffix) != 0) return;
    char path[PATH_MAX + NAME_MAX + 1];
    snprintf(path, sizeof path, "%s/%s", self->folder, entry);
    const pp_file_stamp stamp = stamp_of(path);
    if (is_same(stamp, (pp_file_stamp){0})) return;
    pp_shelved *file = place_for(self, path, entry, length);
    if (!file || (file == self->shelf->files && self->shelf->pinned)) return;
    file->seen = true;
    if (is_same(stamp, file->stamp) && is_same(stamp_of(file->script_path), file->script_stamp))
        return;
    file->stamp = stamp;
    reload(self, file, path);
}

static void forget_the_unseen(visit *self)
{
    pp_shelf *shelf = self->shelf;
    for (int32_t n = shelf->count - 1; n >= 0; n--) {
        pp_shelved *file = &shelf->files[n];
        if (!file->seen) {
            self->changed |= file->document != NULL;
            release(file);
            *file = n > 0 ? shelf->files[--shelf->count] : (pp_shelved){.name = PP_DEFAULT_CONTENT};
        }
        file->seen = false;
    }
}

static void complain_once(const visit *self)
{
    const char *complaint = self->complaint.message;
    const uint64_t hash = pp_hash_text(complaint);
    if (complaint[0] && hash != self->shelf->complaint_hash)
        pp_log_content_fault(self->log, complaint);
    self->shelf->complaint_hash = hash;
}

bool pp_shelf_refresh(pp_shelf *shelf, const char *folder, const pp_log *log)
{
    visit self = {.shelf = shelf, .log = log};
    snprintf(self.folder, sizeof self.folder, "%s/%s", folder,
             shelf->kind == PP_DOCUMENT_MAP ? "maps" : "rules");
    DIR *listing = opendir(self.folder);
    if (listing) {
        for (const struct dirent *entry; (entry = readdir(listing));) look_at(&self, entry->d_name);
        closedir(listing);
        forget_the_unseen(&self);
    } else if (errno != ENOENT || shelf->count > 1) {
        pp_fail(&self.complaint, PP_SYSTEM, "%s: %s", self.folder, strerror(errno));
    }
    complain_once(&self);
    return self.changed;
}
