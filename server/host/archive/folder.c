#include "server/host/archive/folder.h"

#include "common/base/text.h"
#include "server/record/replay.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/// A replay holds its match's seed, which is a secret while the match runs.
enum { FILE_MODE = 0640, FOLDER_MODE = 0777 };

/// Time for a server to come back and resume what it saved, or lost in a crash.
enum { RESUMABLE_SECONDS = 15 * 60 };

static bool make_folders(const char *path)
{
    char part[PATH_MAX];
    for (size_t n = 0; path[n] && n + 1 < sizeof part; n++) {
        part[n] = path[n];
        part[n + 1] = '\0';
        const bool whole = path[n + 1] == '/' || path[n + 1] == '\0';
        if (whole && access(part, F_OK) != 0 && mkdir(part, FOLDER_MODE) != 0 && errno != EEXIST)
            return false;
    }
    return true;
}

static bool can_write(int folder_fd)
{
    int64_t now;
    const pp_replay_name probe = pp_replay_name_new(&now);
    const int fd = pp_folder_claim(folder_fd, &probe, O_WRONLY | O_CREAT | O_EXCL);
    // A full disk may clear, and is no reason not to play.
    if (fd < 0) return errno == ENOSPC || errno == EDQUOT;
    unlinkat(folder_fd, probe.text, 0);
    close(fd);
    return true;
}

int pp_folder_open(const char *path, pp_error *error)
{
    const int fd = make_folders(path) ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (fd >= 0 && can_write(fd)) return fd;
    const char *reason = strerror(errno);
    pp_fail(error, PP_SYSTEM,
            "user id %u cannot write to the folder %s: %s; give it to that user, or choose another",
            (unsigned)geteuid(), pp_safe(path).text, reason);
    if (fd >= 0) close(fd);
    return -1;
}

pp_replay_name pp_replay_name_new(int64_t *now)
{
    struct timespec time;
    struct tm parts;
    uint8_t random[6];
    char hex[2 * sizeof random + 1];
    pp_replay_name name;
    clock_gettime(CLOCK_REALTIME, &time);
    randombytes_buf(random, sizeof random);
    sodium_bin2hex(hex, sizeof hex, random, sizeof random);
    const size_t length =
        strftime(name.text, sizeof name.text, "%Y%m%d-%H%M%S", gmtime_r(&time.tv_sec, &parts));
    snprintf(name.text + length, sizeof name.text - length, ".%03u-%s.ppr",
             (unsigned)(time.tv_nsec / 1000000) % 1000, hex);
    *now = time.tv_sec;
    return name;
}

bool pp_is_replay_name(const char *name)
{
    static const char pattern[] = "########-######.###-############.ppr";
    for (size_t n = 0; n < sizeof pattern; n++)
        if (pattern[n] == '#' ? !isxdigit((unsigned char)name[n]) : name[n] != pattern[n])
            return false;
    return true;
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const pp_folder_entry *)a)->name.text, ((const pp_folder_entry *)b)->name.text);
}

static void add_entry(int folder_fd, const char *name, pp_buffer *memory)
{
    struct stat status;
    if (!pp_is_replay_name(name) || fstatat(folder_fd, name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
        !S_ISREG(status.st_mode))
        return;
    pp_folder_entry entry = {.size = status.st_size, .modified = status.st_mtime};
    memcpy(entry.name.text, name, sizeof entry.name.text);
    pp_buffer_add(memory, &entry, sizeof entry);
}

const pp_folder_entry *pp_folder_list(int folder_fd, pp_buffer *memory, size_t *count)
{
    struct dirent **names;
    const int name_count = scandirat(folder_fd, ".", &names, NULL, NULL);
    for (int n = 0; n < name_count; n++) {
        add_entry(folder_fd, names[n]->d_name, memory);
        free(names[n]);
    }
    if (name_count >= 0) free((void *)names);
    *count = memory->size / sizeof(pp_folder_entry);
    if (*count > 0) qsort(memory->data, *count, sizeof(pp_folder_entry), compare_entries);
    return (const void *)memory->data;
}

int pp_folder_claim(int folder_fd, const pp_replay_name *name, int flags)
{
    const int fd = openat(folder_fd, name->text, flags | O_CLOEXEC | O_NOFOLLOW, FILE_MODE);
    // On a file system without locks, it goes unlocked.
    if (fd < 0 || flock(fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return fd;
    close(fd);
    errno = EWOULDBLOCK;
    return -1;
}

static bool is_finished(int fd)
{
    pp_replay_source source;
    pp_error error;
    return pp_replay_in_file(fd, &source, &error) && pp_replay_seems_finished(&source);
}

static bool delete_if_idle(int folder_fd, const pp_folder_entry *entry, int64_t now)
{
    const int fd = pp_folder_claim(folder_fd, &entry->name, O_RDONLY);
    if (fd < 0) return false;
    const bool awaited = now - entry->modified < RESUMABLE_SECONDS && !is_finished(fd);
    const bool deleted = !awaited && unlinkat(folder_fd, entry->name.text, 0) == 0;
    close(fd);
    return deleted;
}

int64_t pp_folder_prune(int folder_fd, int64_t max_bytes, int64_t max_age_seconds)
{
    pp_buffer memory = {0};
    size_t count;
    const pp_folder_entry *entries = pp_folder_list(folder_fd, &memory, &count);
    int64_t total = 0, deleted = 0;
    for (size_t n = 0; n < count; n++) total += entries[n].size;
    const int64_t now = time(NULL);
    for (size_t n = 0; n < count; n++) {
        const bool over = (max_bytes > 0 && total > max_bytes) ||
                          (max_age_seconds > 0 && now - entries[n].modified > max_age_seconds);
        if (!over || !delete_if_idle(folder_fd, &entries[n], now)) continue;
        total -= entries[n].size;
        deleted++;
    }
    pp_buffer_free(&memory);
    return deleted;
}
