#include "tools/import/save.h"

#include "common/base/text.h"
#include "common/content/content.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

/// Such as a pipe, which cannot be replaced and has nothing beside it.
static bool is_special(const char *path)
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

static const char *base_name(const char *path)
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
        folder = link[0] == '/' ? 0 : (size_t)(base_name(target) - target);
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
    const bool saved = is_special(path) ? write_and_close(fopen(path, "wb"), bytes, size, false)
                                        : replace_file(path, bytes, size);
    return saved ||
           pp_fail(error, PP_SYSTEM, "%s: cannot write: %s", pp_safe(path).text, strerror(errno));
}

static bool holds_image(const char *path, const pp_image_file *image)
{
    pp_text_buffer file;
    pp_error ignored;
    if (is_special(path) || !pp_file_read(path, &file, &ignored)) return false;
    const bool same = file.size == image->size && memcmp(file.bytes, image->bytes, file.size) == 0;
    free(file.bytes);
    return same;
}

static const char *stem_end(const char *path)
{
    const char *name = base_name(path), *dot = strrchr(name, '.');
    return dot && dot > name ? dot : name + strlen(name);
}

const char *pp_file_stem(const char *path, pp_arena *arena)
{
    return pp_arena_text(arena, base_name(path), (size_t)(stem_end(path) - base_name(path)));
}

bool pp_save_image(pp_image_file *image, const char *map_path, pp_arena *arena, pp_error *error)
{
    const int stem_size = (int)(stem_end(map_path) - map_path);
    const size_t capacity = (size_t)stem_size + 32;
    char *path = pp_arena_alloc(arena, capacity, 1);
    if (!path) return pp_fail_memory(error);
    snprintf(path, capacity, "%.*s.%s", stem_size, map_path, image->suffix);
    for (int n = 2; !strcmp(path, map_path) || (!access(path, F_OK) && !holds_image(path, image));
         n++)
        snprintf(path, capacity, "%.*s-%d.%s", stem_size, map_path, n, image->suffix);
    image->name = base_name(path);
    return !access(path, F_OK) || pp_save_file(path, image->bytes, image->size, error);
}

static bool save_image(pp_import *import, const char *map_path, pp_error *error)
{
    pp_image_file image = {import->image, import->image_size, import->image_suffix, NULL};
    if (!pp_save_image(&image, map_path, import->arena, error)) return false;
    import->map.image.file = image.name;
    return true;
}

bool pp_import_save(pp_import *import, const char *path, pp_error *error)
{
    if (!*import->map.name) import->map.name = pp_file_stem(path, import->arena);
    if (!import->map.name) return pp_fail_memory(error);
    if (import->image_suffix && is_special(path))
        import->image_note = "skipped: the map is not written to a file";
    else if (import->image_suffix && !save_image(import, path, error))
        return false;
    pp_json json = {0};
    pp_map_write(&json, &import->map);
    const bool ok =
        json.failed ? pp_fail_memory(error) : pp_save_file(path, json.text, json.size, error);
    pp_json_free(&json);
    return ok;
}
