#include "tools/film/export.h"

#include "server/host/web/site.h"

#include <sodium.h>
#include <string.h>
#include <zlib.h>

enum { BASE64 = sodium_base64_VARIANT_ORIGINAL };

static void put(pp_buffer *html, const char *text)
{
    pp_buffer_add(html, text, strlen(text));
}

static void put_base64(pp_buffer *html, const uint8_t *bytes, size_t size)
{
    const size_t room = sodium_base64_encoded_len(size, BASE64);
    if (!pp_buffer_reserve(html, room)) return;
    sodium_bin2base64((char *)html->data + html->size, room, bytes, size, BASE64);
    html->size += room - 1;
}

/// Deflated, which browsers can undo by themselves.
static void put_part(pp_buffer *html, const char *name, const pp_json *json)
{
    pp_buffer packed = {0};
    uLongf size = compressBound(json->size);
    html->failed |= json->failed || !pp_buffer_reserve(&packed, size) ||
                    compress2(packed.data, &size, (const Bytef *)json->text, json->size, 8) != Z_OK;
    put(html, "<script type=\"text/plain\" id=\"part-");
    put(html, name);
    put(html, "\">");
    if (!html->failed) put_base64(html, packed.data, size);
    put(html, "</script>\n");
    pp_buffer_free(&packed);
}

static void put_head(pp_buffer *html, const pp_site_file *script)
{
    uint8_t hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, (const uint8_t *)script->bytes, script->size);
    put(html,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
        "img-src data: blob:; base-uri 'none'; form-action 'none'; script-src blob: 'sha256-");
    put_base64(html, hash, sizeof hash);
    put(html, "'\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
              "<meta name=\"color-scheme\" content=\"dark\">\n<title>Parapet replay</title>\n"
              "<noscript>This replay needs JavaScript. Open it in a browser.</noscript>\n");
}

static void write_sources(pp_json *json)
{
    pp_json_begin_object(json, NULL);
    for (const pp_site_file *file = pp_toolbox_site; file->path; file++)
        if (strncmp(file->path, "shared/", 7) == 0 || strncmp(file->path, "replay/", 7) == 0)
            pp_json_text(json, file->path, file->bytes);
    pp_json_end_object(json);
}

static bool put_part_named(const pp_film *film, const char *name, pp_buffer *html, pp_error *error)
{
    pp_json json = {0};
    const bool written = pp_film_write_part(film, name, &json, error);
    if (written) put_part(html, name, &json);
    pp_json_free(&json);
    return written;
}

static bool put_tracks(const pp_film *film, pp_buffer *html, pp_error *error)
{
    const pp_rules *rules = &film->file->replay.rules;
    // Without fog, the page shows every team the same track.
    for (int32_t team = 0; rules->fog && team < rules->teams; team++) {
        char name[32];
        snprintf(name, sizeof name, "track-%d", (int)team);
        if (film->has_team[team] && !put_part_named(film, name, html, error)) return false;
    }
    return put_part_named(film, "track-all", html, error);
}

bool pp_film_export(const pp_film *film, pp_buffer *html, pp_error *error)
{
    const pp_site_file *script = pp_site_find(pp_toolbox_site, "replay/unpack.js");
    put_head(html, script);
    pp_json sources = {0};
    write_sources(&sources);
    put_part(html, "sources", &sources);
    pp_json_free(&sources);
    if (!put_part_named(film, "match", html, error) || !put_tracks(film, html, error) ||
        !put_part_named(film, "shots", html, error))
        return false;
    put(html, "<script type=\"module\">");
    put(html, script->bytes);
    put(html, "</script>\n</html>\n");
    return !html->failed || pp_fail_memory(error);
}
