// The file being edited, as text for the page and back. An error names the file.
#pragma once

#include "common/content/json_text.h"

typedef struct pp_file_version {
    /// Tells one content from another. Empty where there is no file.
    char text[17];
} pp_file_version;

bool pp_map_file_version(const char *path, pp_file_version *version, pp_error *error);

/// As UTF-8, which the caller frees. A missing file gives no text, and is no error.
bool pp_map_file_read(const char *path, pp_text_buffer *text, pp_file_version *version,
                      pp_error *error);

typedef enum pp_save_result { PP_SAVED, PP_SAVE_CONFLICT, PP_SAVE_FAILED } pp_save_result;

/// Replaces the file in its own encoding, unless it is no longer at `version`. Either way,
/// `version` becomes that of what is now on disk.
pp_save_result pp_map_file_save(const char *path, const char *text, size_t size,
                                pp_file_version *version, pp_error *error);

/// Whether it is JSON, and a map of this format's version, whatever faults its fields have.
bool pp_map_text_is_editable(const char *path, const char *text, size_t size, pp_error *error);
