// What a referee has published: JSON values by key, each for everyone or for one team.
#pragma once

#include "common/base/error.h"
#include "common/base/limits.h"
#include "common/model/id.h"

/// The entries lie packed in order of key and then of team: two bytes for the team plus one, high
/// first; the key; a zero; the value; a zero. Empty when zeroed.
typedef struct pp_published {
    /// Its owner's. To be changed, it needs room for PP_MAX_PUBLISHED_BYTES.
    char *bytes;
    int32_t size;
    /// Moves on with each change, so that a reader can tell that there was none. It is not saved.
    uint32_t revision;
} pp_published;

/// Borrowed until the next change.
typedef struct pp_entry {
    const char *key;
    /// PP_NONE is everyone.
    int32_t team;
    /// JSON. An empty one stands for a removal.
    const char *value;
} pp_entry;

/// Whether an entry, or a player's custom message, may have this key and value. The error says why
/// not.
bool pp_entry_check(const char *key, const char *value, pp_error *error);

/// False, changing nothing, if the entry fails its check or there is no room.
bool pp_published_set(pp_published *published, pp_entry entry);

/// The value for exactly this team, or NULL.
const char *pp_published_find(const pp_published *published, const char *key, int32_t team);

/// The value that a team is to go by: its own, or else everyone's, or else NULL.
const char *pp_published_get(const pp_published *published, const char *key, int32_t team);

/// Start with `*cursor` 0. False after the last.
bool pp_published_next(const pp_published *published, int32_t *cursor, pp_entry *entry);

/// Whether bytes from outside are laid out as they must be.
bool pp_published_is_sound(const pp_published *published);

/// Replaces the entries with sound ones.
void pp_published_copy(pp_published *to, const pp_published *from);

/// Where a comparison has got to. Start with zeros.
typedef struct pp_changes {
    int32_t before, after;
} pp_changes;

/// The next of the settings that turn `before` into `after`. False after the last.
bool pp_published_next_change(const pp_published *before, const pp_published *after,
                              pp_changes *changes, pp_entry *change);
