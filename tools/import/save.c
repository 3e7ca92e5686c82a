#include "tools/import/save.h"

#include "common/base/text.h"
#include "common/content/content.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

static bool replace_file(const char *path, const void *bytes, size_t size)
{
    char target[PATH_MAX], draft[PATH_MAX + 32];
    if (realpath(path, target)) path = target;
    snprintf(draft, sizeof draft, "%s.%ld.tmp", path, (long)getpid());
    FILE *stream = fopen(draft, "wbx");
    if (!stream) return false;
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

static bool holds_image(const char *path, const pp_import *import)
{
    pp_text_buffer file;
    pp_error ignored;
    if (is_special(path) || !pp_file_read(path, &file, &ignored)) return false;
    const bool same =
        file.size == import->image_size && memcmp(file.bytes, import->image, file.size) == 0;
    free(file.bytes);
    return same;
}

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool save_image(pp_import *import, const char *map_path, int stem_size, pp_error *error)
{
    const size_t capacity = (size_t)stem_size + 32;
    char *path = pp_arena_alloc(import->arena, capacity, 1);
    if (!path) return pp_fail_memory(error);
    snprintf(path, capacity, "%.*s.%s", stem_size, map_path, import->image_suffix);
    for (int n = 2; !strcmp(path, map_path) || (!access(path, F_OK) && !holds_image(path, import));
         n++)
        snprintf(path, capacity, "%.*s-%d.%s", stem_size, map_path, n, import->image_suffix);
    import->map.image.file = base_name(path);
    return pp_save_file(path, import->image, import->image_size, error);
}

bool pp_import_save(pp_import *import, const char *path, pp_error *error)
{
    const char *name = base_name(path), *dot = strrchr(name, '.');
    const char *stem_end = dot && dot > name ? dot : name + strlen(name);
    if (!*import->map.name)
        import->map.name = pp_arena_text(import->arena, name, (size_t)(stem_end - name));
    if (!import->map.name) return pp_fail_memory(error);
    if (import->image_suffix && is_special(path))
        import->image_note = "skipped: the map is not written to a file";
    else if (import->image_suffix && !save_image(import, path, (int)(stem_end - path), error))
        return false;
    pp_json json = {0};
    pp_map_write(&json, &import->map);
    const bool ok =
        json.failed ? pp_fail_memory(error) : pp_save_file(path, json.text, json.size, error);
    pp_json_free(&json);
    return ok;
}
