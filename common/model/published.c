#include "common/model/published.h"

#include "common/base/json_scan.h"
#include "common/base/text.h"

#include <string.h>

enum { TEAM_BYTES = 2 };

bool pp_entry_check(const char *key, const char *value, pp_error *error)
{
    const size_t length =
        strspn(key, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-");
    if (length == 0 || length > PP_MAX_KEY || key[length] != '\0')
        return pp_fail(error, PP_INVALID,
                       "\"%s\" is no name; give 1 to %d of the letters A to Z, digits, _, . and -",
                       pp_safe(key).text, PP_MAX_KEY);
    if (strlen(value) > PP_MAX_VALUE)
        return pp_fail(error, PP_OVER_LIMIT, "%s: the value is %zu bytes of JSON; the limit is %d",
                       key, strlen(value), PP_MAX_VALUE);
    if (value[0] == '\0' || pp_json_scan(value).at) return true;
    return pp_fail(error, PP_INVALID,
                   "%s: the value is not JSON in UTF-8, or nests more than %d deep; text needs "
                   "double quotes",
                   key, PP_MAX_SCAN_DEPTH);
}

/// The bytes that it takes; none for a removal.
static int32_t size_of(pp_entry entry)
{
    return entry.value[0] ? (int32_t)(TEAM_BYTES + strlen(entry.key) + strlen(entry.value) + 2) : 0;
}

bool pp_published_next(const pp_published *published, int32_t *cursor, pp_entry *entry)
{
    if (*cursor >= published->size) return false;
    const char *at = published->bytes + *cursor;
    entry->team = ((unsigned char)at[0] << 8 | (unsigned char)at[1]) - 1;
    entry->key = at + TEAM_BYTES;
    entry->value = entry->key + strlen(entry->key) + 1;
    *cursor = (int32_t)(entry->value + strlen(entry->value) + 1 - published->bytes);
    return true;
}

static int compare(pp_entry a, pp_entry b)
{
    const int order = strcmp(a.key, b.key);
    return order != 0 ? order : (a.team > b.team) - (a.team < b.team);
}

/// Where the entry is or would go. `*value` is its present one, or empty.
static int32_t locate(const pp_published *published, pp_entry wanted, const char **value)
{
    *value = "";
    pp_entry entry;
    for (int32_t start = 0, cursor = 0; pp_published_next(published, &cursor, &entry);
         start = cursor) {
        const int order = compare(entry, wanted);
        if (order == 0) *value = entry.value;
        if (order >= 0) return start;
    }
    return published->size;
}

static bool is_allowed(pp_entry entry)
{
    pp_error ignored;
    return entry.team >= PP_NONE && entry.team < PP_MAX_TEAMS &&
           pp_entry_check(entry.key, entry.value, &ignored);
}

bool pp_published_set(pp_published *published, pp_entry entry)
{
    if (!is_allowed(entry)) return false;
    pp_entry old = entry;
    const int32_t start = locate(published, entry, &old.value);
    if (strcmp(old.value, entry.value) == 0) return true;
    const int32_t old_size = size_of(old), size = size_of(entry);
    if (published->size - old_size + size > PP_MAX_PUBLISHED_BYTES) return false;
    char *at = published->bytes + start;
    memmove(at + size, at + old_size, (size_t)(published->size - start - old_size));
    published->size += size - old_size;
    published->revision++;
    if (size == 0) return true;
    at[0] = (char)((entry.team + 1) >> 8);
    at[1] = (char)(entry.team + 1);
    const size_t key_size = strlen(entry.key) + 1;
    memcpy(at + TEAM_BYTES, entry.key, key_size);
    memcpy(at + TEAM_BYTES + key_size, entry.value, strlen(entry.value) + 1);
    return true;
}

const char *pp_published_find(const pp_published *published, const char *key, int32_t team)
{
    const char *value;
    locate(published, (pp_entry){key, team, ""}, &value);
    return value[0] ? value : NULL;
}

const char *pp_published_get(const pp_published *published, const char *key, int32_t team)
{
    const char *own = pp_published_find(published, key, team);
    return own ? own : pp_published_find(published, key, PP_NONE);
}

static bool has_whole_entry(const pp_published *published, int32_t cursor)
{
    int zeros = 0;
    for (cursor += TEAM_BYTES; cursor < published->size && zeros < 2; cursor++)
        zeros += published->bytes[cursor] == '\0';
    return zeros == 2;
}

bool pp_published_is_sound(const pp_published *published)
{
    pp_entry last = {"", PP_NONE, ""}, entry = last;
    for (int32_t cursor = 0; cursor < published->size; last = entry) {
        if (!has_whole_entry(published, cursor)) return false;
        pp_published_next(published, &cursor, &entry);
        if (!is_allowed(entry) || entry.value[0] == '\0' || compare(last, entry) >= 0) return false;
    }
    return published->size >= 0 && published->size <= PP_MAX_PUBLISHED_BYTES;
}

void pp_published_copy(pp_published *to, const pp_published *from)
{
    const size_t size = (size_t)from->size;
    if (to->size == from->size && (size == 0 || memcmp(to->bytes, from->bytes, size) == 0)) return;
    if (size > 0) memcpy(to->bytes, from->bytes, size);
    to->size = from->size;
    to->revision++;
}

bool pp_published_next_change(const pp_published *before, const pp_published *after,
                              pp_changes *changes, pp_entry *change)
{
    for (;;) {
        pp_changes next = *changes;
        pp_entry old;
        const bool has_old = pp_published_next(before, &next.before, &old);
        const bool has_new = pp_published_next(after, &next.after, change);
        if (!has_old && !has_new) return false;
        const int order = !has_old ? 1 : !has_new ? -1 : compare(old, *change);
        if (order <= 0) changes->before = next.before;
        if (order >= 0) changes->after = next.after;
        if (order < 0) *change = (pp_entry){old.key, old.team, ""};
        if (order != 0 || strcmp(old.value, change->value) != 0) return true;
    }
}
