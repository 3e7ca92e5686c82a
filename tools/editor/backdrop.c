#include "tools/editor/backdrop.h"

#include "common/base/text.h"
#include "common/content/content.h"
#include "tools/image_file.h"

#include <stdlib.h>
#include <sys/stat.h>

static bool fail_as_no_image(pp_error *error)
{
    return pp_fail(error, PP_INVALID, "this is no PNG, JPEG or WebP image; choose one of those");
}

const char *pp_backdrop_store(const char *map_path, const void *bytes, size_t size, pp_arena *arena,
                              pp_error *error)
{
    pp_image_file image = {bytes, size, pp_image_suffix(bytes, size), NULL};
    const bool ok =
        image.suffix ? pp_save_image(&image, map_path, arena, error) : fail_as_no_image(error);
    return ok ? image.name : NULL;
}

static bool read_image(const char *path, pp_text_buffer *image, pp_error *error)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) return fail_as_no_image(error);
    if (!pp_file_read(path, image, error)) return false;
    if (pp_image_suffix(image->bytes, image->size)) return true;
    free(image->bytes);
    return fail_as_no_image(error);
}

bool pp_backdrop_read(const char *map_path, const char *name, pp_text_buffer *image,
                      pp_error *error)
{
    pp_arena scratch = {0};
    const char *path = pp_path_beside(&scratch, map_path, name);
    const bool ok = path ? read_image(path, image, error) : pp_fail_memory(error);
    pp_arena_free(&scratch);
    return ok || pp_fail_within(error, "%s", pp_safe(name).text);
}
