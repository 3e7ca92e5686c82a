#include "tools/editor/map_file.h"

#include "common/base/hash.h"
#include "common/base/text.h"
#include "common/content/content.h"
#include "tools/files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/// A comment may be in any code page. Its stray bytes travel as the last of the private characters.
enum { STRAY_BYTES = 0x10ff00 };

static pp_file_version version_of(pp_text_buffer file)
{
    pp_file_version version = {""};
    if (!file.bytes) return version;
    uint64_t hash = pp_hash_add(PP_HASH_START, file.size);
    for (size_t at = 0; at < file.size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, file.bytes + at, file.size - at < sizeof word ? file.size - at : sizeof word);
        hash = pp_hash_add(hash, word);
    }
    snprintf(version.text, sizeof version.text, "%016" PRIx64, hash);
    return version;
}

static bool read_bytes(const char *path, pp_text_buffer *file, pp_error *error)
{
    *file = (pp_text_buffer){0};
    struct stat status;
    const bool found = stat(path, &status) == 0;
    if (!found && errno == ENOENT) return true;
    if (found && !S_ISREG(status.st_mode))
        pp_fail(error, PP_INVALID, "this is %s; give a map file, or a name for a new one",
                S_ISDIR(status.st_mode) ? "a folder" : "no ordinary file");
    else if (pp_file_read(path, file, error))
        return true;
    return pp_fail_within(error, "%s", pp_safe(path).text);
}

bool pp_map_file_version(const char *path, pp_file_version *version, pp_error *error)
{
    pp_text_buffer file;
    if (!read_bytes(path, &file, error)) return false;
    *version = version_of(file);
    free(file.bytes);
    return true;
}

static bool is_stand_in(uint32_t character)
{
    return character >= STRAY_BYTES + 0x80;
}

/// The bytes of a real stand-in count as stray too, so that restoring gives them back.
static size_t hide_stray_bytes(pp_text_buffer text, char *clean)
{
    size_t used = 0;
    for (size_t at = 0; at < text.size;) {
        uint32_t character = 0;
        size_t length = pp_utf8_decode(text.bytes + at, text.size - at, &character);
        if (length == 0 || is_stand_in(character)) {
            character = STRAY_BYTES + (unsigned char)text.bytes[at];
            length = 1;
        }
        char counted[4];
        used += pp_utf8_encode(character, clean ? clean + used : counted);
        at += length;
    }
    return used;
}

static size_t restore_stray_bytes(const char *text, size_t size, char *restored)
{
    size_t used = 0;
    for (size_t at = 0; at < size;) {
        uint32_t character = 0;
        const size_t length = pp_utf8_decode(text + at, size - at, &character);
        const bool stray = length > 0 && is_stand_in(character);
        restored[used++] = stray ? (char)(character & 0xff) : text[at];
        at += stray ? length : 1;
    }
    return used;
}

static bool decode(pp_text_buffer file, pp_text_buffer *text, pp_error *error)
{
    pp_text_buffer decoded;
    if (!pp_text_decode(file.bytes, file.size, &decoded, error)) return false;
    text->bytes = calloc(hide_stray_bytes(decoded, NULL) + 1, 1);
    if (text->bytes) text->size = hide_stray_bytes(decoded, text->bytes);
    free(decoded.bytes);
    return text->bytes || pp_fail_memory(error);
}

bool pp_map_file_read(const char *path, pp_text_buffer *text, pp_file_version *version,
                      pp_error *error)
{
    *text = (pp_text_buffer){0};
    pp_text_buffer file;
    if (!read_bytes(path, &file, error)) return false;
    *version = version_of(file);
    const bool ok = !file.bytes || decode(file, text, error);
    free(file.bytes);
    return ok;
}

static bool encode(pp_text_buffer old, const char *text, size_t size, pp_text_buffer *file,
                   pp_error *error)
{
    char *restored = malloc(size + 1);
    if (!restored) return pp_fail_memory(error);
    const bool ok =
        pp_text_encode_like(old, restored, restore_stray_bytes(text, size, restored), file, error);
    free(restored);
    return ok;
}

pp_save_result pp_map_file_save(const char *path, const char *text, size_t size,
                                pp_file_version *version, pp_error *error)
{
    pp_text_buffer old, file = {0};
    if (!read_bytes(path, &old, error)) return PP_SAVE_FAILED;
    const pp_file_version expected = *version;
    *version = version_of(old);
    pp_save_result result = PP_SAVE_FAILED;
    // A file that has gone holds nobody's work.
    if (old.bytes && strcmp(version->text, expected.text) != 0) {
        result = PP_SAVE_CONFLICT;
    } else if (encode(old, text, size, &file, error) &&
               pp_save_file(path, file.bytes, file.size, error)) {
        *version = version_of(file);
        result = PP_SAVED;
    }
    free(old.bytes);
    free(file.bytes);
    return result;
}

bool pp_map_text_is_editable(const char *path, const char *text, size_t size, pp_error *error)
{
    json_t *root = pp_json_parse(text, size, error);
    const bool is_map = json_number_value(json_object_get(root, "parapet")) == PP_FORMAT_VERSION &&
                        json_object_get(root, "size");
    json_decref(root);
    if (is_map) return true;
    // The loader knows best what else it might be.
    pp_arena scratch = {0};
    pp_map map;
    pp_map_load((pp_source){.path = path, .bytes = text, .size = size}, &scratch, &map, error);
    pp_arena_free(&scratch);
    return false;
}
