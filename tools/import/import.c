#include "tools/import/import.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct importer {
    const char *format;
    bool (*recognises)(const pp_import_input *input);
    /// NULL for a format that is known only by name.
    bool (*run)(pp_import *import, const pp_import_input *input, pp_error *error);
} importer;

static bool starts_with(const pp_import_input *input, const char *magic)
{
    return input->file.size >= strlen(magic) &&
           memcmp(input->file.bytes, magic, strlen(magic)) == 0;
}

static bool has_near_start(const pp_import_input *input, const char *text)
{
    const size_t size = input->file.size < 4096 ? input->file.size : 4096;
    return !input->json && memmem(input->file.bytes, size, text, strlen(text));
}

pp_import_head pp_import_head_of(const pp_import_input *input)
{
    pp_import_head head = {{0}};
    for (size_t n = 0, size = 0; n < input->file.size && n + 1 < sizeof head.text; n++) {
        const unsigned char byte = (unsigned char)input->file.bytes[n];
        if (byte < 128 && byte > (size ? 0 : ' ')) head.text[size++] = (char)byte;
    }
    return head;
}

static bool is_parapet(const pp_import_input *input)
{
    return json_object_get(input->json, "parapet") != NULL;
}

static bool is_picture(const pp_import_input *input)
{
    return starts_with(input, "\x89PNG") || starts_with(input, "\xff\xd8\xff");
}

static const importer importers[] = {
    {"Universal VTT", pp_is_uvtt, pp_import_uvtt},
    {"a Parapet file, which needs no import", is_parapet, NULL},
    {"a Tiled map", pp_is_tiled, pp_import_tiled},
    {"a Moving AI grid", pp_is_moving_ai, pp_import_moving_ai},
    {"a 3D mesh", pp_is_mesh, pp_import_mesh},
    {"a picture", is_picture, NULL},
};

/// `error` comes with the reason that the file is no JSON, if it is not.
static bool run_importer(pp_import *import, const pp_import_input *input, pp_error *error)
{
    const char *format = "no format that is known";
    for (size_t n = 0; n < PP_COUNT_OF(importers); n++) {
        if (!importers[n].recognises(input)) continue;
        format = import->format = importers[n].format;
        if (importers[n].run) return importers[n].run(import, input, error);
        break;
    }
    if (!import->format && (has_near_start(input, "{") || input->file.size == 0)) return false;
    return pp_fail(error, PP_INVALID,
                   "this is %s; this version imports Universal VTT, Tiled, Moving AI, and OBJ, "
                   "glTF and FBX meshes",
                   format);
}

bool pp_import_file(pp_import *import, const char *path, pp_error *error)
{
    pp_import_input input = {.path = path};
    struct stat status;
    if (stat(path, &status) == 0 && (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode)))
        return pp_fail(error, PP_INVALID, "this is a device; give a file");
    if (!pp_file_read(path, &input.file, error)) return false;
    input.json = pp_json_parse(input.file.bytes, input.file.size, error);
    import->image_note = "none";
    const bool ok = run_importer(import, &input, error);
    json_decref(input.json);
    free(input.file.bytes);
    return ok;
}
