#include "tools/files.h"

#include "common/base/text.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

bool pp_is_special_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

static bool write_and_close(FILE *stream, const void *bytes, size_t size, bool sync)
{
    if (!stream) return false;
    const bool written = fwrite(bytes, 1, size, stream) == size && fflush(stream) == 0 &&
                         (!sync || fsync(fileno(stream)) == 0);
    return fclose(stream) == 0 && written;
}

const char *pp_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/// Unlike `realpath`, it also follows a link to a file that is yet to be made.
static bool follow_links(const char *path, char target[PATH_MAX])
{
    size_t folder = 0;
    char link[PATH_MAX];
    for (int hops = 0; hops < MOST_LINKS; hops++) {
        errno = ENAMETOOLONG;
        if (folder + strlen(path) >= PATH_MAX) return false;
        memcpy(target + folder, path, strlen(path) + 1);
        const ssize_t size = readlink(target, link, sizeof link - 1);
        if (size < 0) return true;
        link[size] = '\0';
        folder = link[0] == '/' ? 0 : (size_t)(pp_file_name(target) - target);
        path = link;
    }
    errno = ELOOP;
    return false;
}

/// As far as this user may, and the file system can.
static void inherit_permissions(FILE *stream, const char *path)
{
    struct stat old;
    if (stat(path, &old) != 0) return;
    const bool same_group = fchown(fileno(stream), old.st_uid, old.st_gid) == 0 ||
                            fchown(fileno(stream), (uid_t)-1, old.st_gid) == 0;
    fchmod(fileno(stream), old.st_mode & (same_group ? 0777U : 0707U));
}

static bool replace_file(const char *link, const void *bytes, size_t size)
{
    char path[PATH_MAX], draft[PATH_MAX + 32];
    if (!follow_links(link, path)) return false;
    // Renaming would replace a read-only file as readily as any other.
    if (access(path, W_OK) != 0 && errno != ENOENT) return false;
    snprintf(draft, sizeof draft, "%s.%ld.tmp", path, (long)getpid());
    FILE *stream = fopen(draft, "wbx");
    if (!stream) return false;
    inherit_permissions(stream, path);
    if (write_and_close(stream, bytes, size, true) && rename(draft, path) == 0) return true;
    const int cause = errno;
    remove(draft);
    errno = cause;
    return false;
}

bool pp_save_file(const char *path, const void *bytes, size_t size, pp_error *error)
{
    const bool saved = pp_is_special_file(path)
                           ? write_and_close(fopen(path, "wb"), bytes, size, false)
                           : replace_file(path, bytes, size);
    return saved ||
           pp_fail(error, PP_SYSTEM, "%s: cannot write: %s", pp_safe(path).text, strerror(errno));
}

const char *pp_file_suffix(const char *path)
{
    const char *name = pp_file_name(path), *dot = strrchr(name, '.');
    return dot && dot > name ? dot : name + strlen(name);
}

const char *pp_file_stem(const char *path, pp_arena *arena)
{
    return pp_arena_text(arena, pp_file_name(path),
                         (size_t)(pp_file_suffix(path) - pp_file_name(path)));
}

bool pp_is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool pp_is_standard_output(const char *path)
{
    return path && strcmp(path, "-") == 0;
}
