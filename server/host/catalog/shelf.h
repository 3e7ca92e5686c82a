// The last good version of each file in one folder. Private to this folder.
#pragma once

#include "server/core/log.h"
#include "server/host/catalog/edition.h"

/// With the default. Every map is built with all rules, so there are fewer of those.
enum { PP_MAX_SHELVED_MAPS = 256, PP_MAX_SHELVED_RULES = 16 };

/// Changes whenever a file is written or replaced.
typedef struct pp_file_stamp {
    int64_t inode, size, changed_ns;
} pp_file_stamp;

typedef struct pp_shelved {
    char name[PP_MAX_CONTENT_NAME + 1];
    pp_file_stamp stamp;
    /// The script that the last rules to parse named, whether or not it was sound. Owned, or NULL.
    char *script_path;
    pp_file_stamp script_stamp;
    /// NULL if no version has loaded yet.
    pp_document *document;
    bool seen;
} pp_shelved;

typedef struct pp_shelf {
    pp_document_kind kind;
    int32_t capacity, count;
    /// The default while the folder has none, or always if it is pinned.
    pp_document *fallback;
    bool pinned;
    /// Of what was last logged about files that are left out, so that it is said once.
    uint64_t complaint_hash;
    /// The first is the default.
    pp_shelved files[PP_MAX_SHELVED_MAPS];
} pp_shelf;

/// With a `path`, that file is the default for good.
bool pp_shelf_open(pp_shelf *shelf, pp_document_kind kind, const char *path, pp_error *error);
void pp_shelf_close(pp_shelf *shelf);

/// Reads what is new in its part of `folder`, and logs it. Returns whether any document changed.
bool pp_shelf_refresh(pp_shelf *shelf, const char *folder, const pp_log *log);

/// NULL for a file that has never loaded.
pp_document *pp_shelf_document(const pp_shelf *shelf, int32_t index);

void pp_log_content_fault(const pp_log *log, const char *fault);
