#include "tools/image_file.h"

#include "common/content/json_text.h"
#include "tools/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *pp_image_suffix(const void *bytes, size_t size)
{
    if (size < 12) return NULL;
    if (memcmp(bytes, "\x89PNG", 4) == 0) return "png";
    if (memcmp(bytes, "\xff\xd8\xff", 3) == 0) return "jpg";
    return memcmp(bytes, "RIFF", 4) == 0 && memcmp((const char *)bytes + 8, "WEBP", 4) == 0 ? "webp"
                                                                                            : NULL;
}

static bool holds_image(const char *path, const pp_image_file *image)
{
    pp_text_buffer file;
    pp_error ignored;
    if (pp_is_special_file(path) || !pp_file_read(path, &file, &ignored)) return false;
    const bool same = file.size == image->size && memcmp(file.bytes, image->bytes, file.size) == 0;
    free(file.bytes);
    return same;
}

bool pp_save_image(pp_image_file *image, const char *map_path, pp_arena *arena, pp_error *error)
{
    const int stem_size = (int)(pp_file_suffix(map_path) - map_path);
    const size_t capacity = (size_t)stem_size + 32;
    char *path = pp_arena_alloc(arena, capacity, 1);
    if (!path) return pp_fail_memory(error);
    snprintf(path, capacity, "%.*s.%s", stem_size, map_path, image->suffix);
    for (int n = 2; !strcmp(path, map_path) || (!access(path, F_OK) && !holds_image(path, image));
         n++)
        snprintf(path, capacity, "%.*s-%d.%s", stem_size, map_path, n, image->suffix);
    image->name = pp_file_name(path);
    return !access(path, F_OK) || pp_save_file(path, image->bytes, image->size, error);
}
