#include "tools/editor/editor.h"

#include "common/base/text.h"
#include "tools/editor/backdrop.h"
#include "tools/editor/fields.h"
#include "tools/editor/map_file.h"
#include "tools/editor/previews.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { OK = 200, BAD_REQUEST = 400, NOT_FOUND = 404, CONFLICT = 409, FAILED = 500 };

static pp_json begin_answer(void)
{
    pp_json json = {0};
    pp_json_begin_object(&json, NULL);
    return json;
}

static void conclude(pp_exchange *exchange, bool ok, pp_json *json, const pp_error *error)
{
    if (ok) {
        pp_exchange_answer_json(exchange, OK, json);
        return;
    }
    pp_json_free(json);
    pp_exchange_fail(exchange, FAILED, "%s", error->message);
}

static const char *body_of(const pp_exchange *exchange)
{
    const char *body = pp_exchange_request(exchange)->body;
    return body ? body : "";
}

static size_t size_of(const pp_exchange *exchange)
{
    return pp_exchange_request(exchange)->body_size;
}

static void tell_about(void *context, pp_exchange *exchange)
{
    const pp_editor *editor = context;
    pp_json json = begin_answer();
    pp_json_text(&json, "path", editor->path);
    pp_json_text(&json, "stem", editor->stem);
    pp_json_int(&json, "format", PP_FORMAT_VERSION);
    pp_describe_map_fields(&json);
    pp_describe_rules(&json, &editor->draft.opened.rules);
    pp_exchange_answer_json(exchange, OK, &json);
}

static void send_map(void *context, pp_exchange *exchange)
{
    const pp_editor *editor = context;
    pp_text_buffer text;
    pp_file_version version = {""};
    pp_error error;
    const bool ok = pp_map_file_read(editor->path, &text, &version, &error);
    pp_json json = begin_answer();
    pp_json_text(&json, "version", version.text);
    pp_json_text(&json, "text", text.bytes ? text.bytes : "");
    free(text.bytes);
    conclude(exchange, ok, &json, &error);
}

static void send_version(void *context, pp_exchange *exchange)
{
    const pp_editor *editor = context;
    pp_file_version version = {""};
    pp_error error;
    const bool ok = pp_map_file_version(editor->path, &version, &error);
    pp_json json = begin_answer();
    pp_json_text(&json, "version", version.text);
    conclude(exchange, ok, &json, &error);
}

/// A map with faults is saved, since it is work in progress. What could not be opened again is not.
static void save_map(void *context, pp_exchange *exchange)
{
    const pp_editor *editor = context;
    pp_error error;
    if (!pp_map_text_is_editable(editor->path, body_of(exchange), size_of(exchange), &error)) {
        pp_exchange_fail(exchange, BAD_REQUEST, "%s", error.message);
        return;
    }
    const char *expected = pp_exchange_query(exchange, "version");
    pp_file_version version;
    snprintf(version.text, sizeof version.text, "%s", expected ? expected : "");
    const pp_save_result result =
        pp_map_file_save(editor->path, body_of(exchange), size_of(exchange), &version, &error);
    pp_json json = begin_answer();
    pp_json_bool(&json, "saved", result == PP_SAVED);
    pp_json_text(&json, "version", version.text);
    conclude(exchange, result != PP_SAVE_FAILED, &json, &error);
}

static void take_draft(void *context, pp_exchange *exchange)
{
    pp_editor *editor = context;
    pp_json json = begin_answer();
    pp_draft_replace(&editor->draft, body_of(exchange), size_of(exchange), &json);
    pp_json_int(&json, "draft", editor->draft.number);
    pp_exchange_answer_json(exchange, OK, &json);
}

static pp_fixed fixed_in(const json_t *value, pp_fixed otherwise)
{
    if (!json_is_number(value)) return otherwise;
    const double number = fmax(-PP_MAX_LENGTH, fmin(json_number_value(value), PP_MAX_LENGTH));
    return (pp_fixed)lround(number * PP_ONE);
}

static pp_vec2 point_in(const json_t *value)
{
    return (pp_vec2){fixed_in(json_array_get(value, 0), 0), fixed_in(json_array_get(value, 1), 0)};
}

static pp_preview preview_in(const json_t *asked, const pp_scene *scene)
{
    return (pp_preview){
        .scene = scene,
        .unit = json_string_value(json_object_get(asked, "unit")),
        .weapon = json_string_value(json_object_get(asked, "weapon")),
        .from = point_in(json_object_get(asked, "from")),
        .to = point_in(json_object_get(asked, "to")),
        .from_z = fixed_in(json_object_get(asked, "from_z"), PP_NO_BOTTOM),
        .to_z = fixed_in(json_object_get(asked, "to_z"), PP_NO_BOTTOM),
        .pitch = pp_clamp(fixed_in(json_object_get(asked, "pitch"), 0), -90 * PP_ONE, 90 * PP_ONE),
        .seed = (uint64_t)json_integer_value(json_object_get(asked, "seed"))};
}

typedef bool previewer(const pp_preview *, pp_json *, pp_arena *, pp_error *);

/// That there is no path, or nowhere to stand, is an answer like any other.
static void answer_preview(const pp_draft *draft, const json_t *asked, previewer *work,
                           pp_exchange *exchange)
{
    const pp_preview preview = preview_in(asked, &draft->opened.scene);
    pp_json json = begin_answer();
    pp_arena scratch = {0};
    pp_error error;
    if (!draft->loaded)
        pp_json_text(&json, "refusal", "the map has faults; mend them to see a preview");
    else if (!work(&preview, &json, &scratch, &error))
        pp_json_text(&json, "refusal", error.message);
    pp_arena_free(&scratch);
    pp_exchange_answer_json(exchange, OK, &json);
}

static void preview(const pp_editor *editor, previewer *work, pp_exchange *exchange)
{
    pp_error error;
    json_t *asked = pp_json_parse(body_of(exchange), size_of(exchange), &error);
    if (!asked)
        pp_exchange_fail(exchange, BAD_REQUEST, "%s", error.message);
    else if (json_integer_value(json_object_get(asked, "draft")) != editor->draft.number)
        pp_exchange_fail(exchange, CONFLICT, "another tab has sent a draft since; send this again");
    else
        answer_preview(&editor->draft, asked, work, exchange);
    json_decref(asked);
}

static void preview_shot(void *context, pp_exchange *exchange)
{
    preview(context, pp_preview_shot, exchange);
}

static void preview_sight(void *context, pp_exchange *exchange)
{
    preview(context, pp_preview_sight, exchange);
}

static void preview_path(void *context, pp_exchange *exchange)
{
    preview(context, pp_preview_path, exchange);
}

static void store_image(void *context, pp_exchange *exchange)
{
    const pp_editor *editor = context;
    pp_arena scratch = {0};
    pp_error error;
    const char *name =
        pp_backdrop_store(editor->path, body_of(exchange), size_of(exchange), &scratch, &error);
    pp_json json = begin_answer();
    pp_json_text(&json, "file", name);
    pp_arena_free(&scratch);
    conclude(exchange, name != NULL, &json, &error);
}

/// The name is the body, since it may be longer than a query can be.
static void send_image(void *context, pp_exchange *exchange)
{
    const pp_editor *editor = context;
    pp_text_buffer image;
    pp_error error;
    if (pp_backdrop_read(editor->path, body_of(exchange), &image, &error))
        pp_exchange_answer(exchange, OK, "application/octet-stream", image.bytes, image.size);
    else
        pp_exchange_fail(exchange, NOT_FOUND, "%s", error.message);
}

static const pp_page_route routes[] = {
    {"GET", "about", tell_about},         {"GET", "map", send_map},
    {"GET", "version", send_version},     {"POST", "save", save_map},
    {"POST", "draft", take_draft},        {"POST", "shot", preview_shot},
    {"POST", "sight", preview_sight},     {"POST", "path", preview_path},
    {"POST", "store-image", store_image}, {"POST", "read-image", send_image},
};

bool pp_editor_serve(pp_editor *editor, pp_page_options options, pp_error *error)
{
    const pp_page_def def = {"editor", routes, PP_COUNT_OF(routes), editor, options};
    const bool ok = pp_page_serve(&def, error);
    pp_draft_free(&editor->draft);
    return ok;
}
