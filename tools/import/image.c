#include "tools/import/base64.h"
#include "tools/import/import.h"

#include <string.h>

const char *pp_image_suffix(const void *bytes, size_t size)
{
    if (size < 12) return NULL;
    if (memcmp(bytes, "\x89PNG", 4) == 0) return "png";
    if (memcmp(bytes, "\xff\xd8\xff", 3) == 0) return "jpg";
    return memcmp(bytes, "RIFF", 4) == 0 && memcmp((const char *)bytes + 8, "WEBP", 4) == 0 ? "webp"
                                                                                            : NULL;
}

bool pp_import_embedded_image(pp_import *import, const char *text, pp_error *error)
{
    if (!text || !*text) return true;
    if (strncmp(text, "data:", 5) == 0 && strchr(text, ',')) text = strchr(text, ',') + 1;
    unsigned char *bytes = pp_arena_alloc(import->arena, strlen(text), 1);
    if (!bytes) return pp_fail_memory(error);
    import->image = bytes;
    import->image_size = pp_base64_decode(text, bytes);
    import->image_suffix = pp_image_suffix(bytes, import->image_size);
    import->image_note = "skipped: it is no embedded PNG, JPEG or WebP, and paths are not followed";
    return true;
}
