// Loaded files and built games, each freed by its last user. Private to this folder.
#pragma once

#include "server/core/game.h"

#include <stdatomic.h>

#define PP_DEFAULT_CONTENT "default"

typedef enum pp_document_kind { PP_DOCUMENT_MAP, PP_DOCUMENT_RULES } pp_document_kind;

/// One version of one file.
typedef struct pp_document {
    atomic_int users;
    pp_arena arena;
    char name[PP_MAX_CONTENT_NAME + 1];
    const char *path;
    union {
        pp_map map;
        pp_rules rules;
    };
    /// That the rules name.
    pp_script_source script;
} pp_document;

/// From what is built in if `path` is NULL. NULL on failure.
pp_document *pp_document_load(pp_document_kind kind, const char *name, const char *path,
                              pp_error *error);
/// Reads and checks the script that loaded rules name, if they name one.
bool pp_document_load_script(pp_document *document, pp_error *error);
pp_document *pp_document_share(pp_document *document);
/// `document` may be NULL.
void pp_document_release(pp_document *document);

/// Each returns NULL on failure. With `json`, the game offers its content as JSON too.
const pp_game *pp_edition_build(pp_document *map, pp_document *rules, bool json, pp_error *error);
const pp_game *pp_edition_unpack(pp_bytes content, bool json, pp_error *error);

/// Each takes a game from above, or NULL.
const pp_game *pp_edition_share(const pp_game *game);
void pp_edition_release(const pp_game *game);
