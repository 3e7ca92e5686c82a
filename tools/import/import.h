// Reads another tool's map into the model.
#pragma once

#include "common/cli/cli.h"
#include "common/content/json_text.h"
#include "tools/import/mesh/mesh.h"
#include "tools/import/outlines.h"

typedef enum pp_portal_use { PP_PORTAL_OPEN, PP_PORTAL_CLOSED, PP_PORTAL_WINDOW } pp_portal_use;

typedef struct pp_import_options {
    /// What a portal that is not closed becomes.
    pp_portal_use open_portals;
    bool no_objects;
    double weld;
    /// Tiled: a project file or NULL, and the layers and classes to leave out.
    const char *project;
    pp_text_list skip;
    pp_mesh_options mesh;
} pp_import_options;

/// The caller sets `options` and `arena`, in which the rest lives.
typedef struct pp_import {
    pp_import_options options;
    pp_arena *arena;

    const char *format;
    /// Prints what was made and left out, as indented lines, once the map is saved.
    void (*print_summary)(const struct pp_import *import);
    /// Whatever the importer keeps for that.
    void *details;
    pp_map map;
    /// Without a suffix, such as "png", there is no image and the note says why.
    const unsigned char *image;
    size_t image_size;
    const char *image_suffix, *image_note;
    pp_outline_tally tally;
    int32_t skipped_objects, skipped_lights;
} pp_import;

typedef struct pp_import_input {
    /// Other files that it names are relative to this.
    const char *path;
    pp_text_buffer file;
    /// NULL unless the file is JSON.
    json_t *json;
} pp_import_input;

/// Picks the format by the file's content. An error leaves the file's name to the caller.
bool pp_import_file(pp_import *import, const char *path, pp_error *error);

bool pp_is_uvtt(const pp_import_input *input);
bool pp_import_uvtt(pp_import *import, const pp_import_input *input, pp_error *error);

bool pp_is_mesh(const pp_import_input *input);
bool pp_import_mesh(pp_import *import, const pp_import_input *input, pp_error *error);

bool pp_is_tiled(const pp_import_input *input);
bool pp_import_tiled(pp_import *import, const pp_import_input *input, pp_error *error);

bool pp_is_moving_ai(const pp_import_input *input);
bool pp_import_moving_ai(pp_import *import, const pp_import_input *input, pp_error *error);

typedef struct pp_import_head {
    char text[4096];
} pp_import_head;

/// The ASCII near the file's start, in whatever encoding, from its first visible character.
pp_import_head pp_import_head_of(const pp_import_input *input);
