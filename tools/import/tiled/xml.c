#include "tools/import/tiled/xml.h"

#include "common/base/fixed.h"
#include "common/base/limits.h"
#include "common/base/text.h"

#include <expat.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// Each takes a few hundred bytes. Tiles in a layer's data are not counted.
enum { MOST_ELEMENTS = 1000000 };

typedef enum placing {
    /// A new object, at the end of the parent's list `key`, or as its member `key`.
    APPEND,
    MEMBER,
    /// Its attributes and children become the parent's own.
    MERGE,
    /// Its attribute `from` becomes the parent's `key`; its other attributes are dropped.
    ATTRIBUTE,
    /// Its `gid` is added to the text of the data that it is in.
    CELL,
} placing;

typedef struct rule {
    /// NULL is any.
    const char *parent, *name;
    placing how;
    const char *key, *from;
    /// For APPEND: the `type` that it gets.
    const char *type;
} rule;

/// The first that fits. An element that none fits is skipped, with all that it holds.
static const rule rules[] = {
    {"template", "tileset", MEMBER, .key = "tileset"},
    {"template", "object", MEMBER, .key = "object"},
    {"map", "tileset", APPEND, .key = "tilesets"},
    {"tileset", "tile", APPEND, .key = "tiles"},
    {"tileset", "tileoffset", MEMBER, .key = "tileoffset"},
    {"tileset", "grid", MEMBER, .key = "grid"},
    {"tile", "image", MEMBER, .key = "image"},
    {"tile", "objectgroup", MEMBER, .key = "objectgroup"},
    {NULL, "layer", APPEND, "layers", .type = "tilelayer"},
    {NULL, "objectgroup", APPEND, "layers", .type = "objectgroup"},
    {NULL, "imagelayer", APPEND, "layers", .type = "imagelayer"},
    {NULL, "group", APPEND, "layers", .type = "group"},
    {"layer", "data", .how = MERGE},
    {"data", "chunk", APPEND, .key = "chunks"},
    {"data", "tile", .how = CELL},
    {"chunk", "tile", .how = CELL},
    {"objectgroup", "object", APPEND, .key = "objects"},
    {"object", "polygon", ATTRIBUTE, "polygon", .from = "points"},
    {"object", "polyline", ATTRIBUTE, "polyline", .from = "points"},
    {"object", "ellipse", MEMBER, .key = "ellipse"},
    {"object", "capsule", MEMBER, .key = "capsule"},
    {"object", "point", MEMBER, .key = "point"},
    {"object", "text", MEMBER, .key = "text"},
    {NULL, "properties", .how = MERGE},
    {"properties", "property", APPEND, .key = "properties"},
};

typedef struct level {
    /// Borrowed from the tree; NULL inside an element that is skipped.
    json_t *object;
    const char *name;
} level;

typedef struct builder {
    XML_Parser parser;
    json_t *root;
    level open[PP_MAX_JSON_DEPTH + 1];
    int depth, elements;
    /// The text of the innermost data, chunk or property.
    char *text;
    size_t size, capacity;
    pp_error *error;
    bool failed;
} builder;

static void stop(builder *to, pp_code code, const char *cause)
{
    if (to->failed) return;
    to->failed = true;
    pp_fail(to->error, code, "line %lu: %s", (unsigned long)XML_GetCurrentLineNumber(to->parser),
            cause);
    XML_StopParser(to->parser, XML_FALSE);
}

static void check_memory(builder *to, int status)
{
    if (status != 0) stop(to, PP_NO_MEMORY, "out of memory");
}

static void add_text(builder *to, const char *text, size_t size)
{
    if (to->size + size >= to->capacity) {
        char *larger = realloc(to->text, 2 * (to->size + size) + 1);
        check_memory(to, !larger);
        if (!larger) return;
        to->text = larger;
        to->capacity = 2 * (to->size + size) + 1;
    }
    memcpy(to->text + to->size, text, size);
    to->size += size;
}

static const char *attribute(const char **attributes, const char *name, const char *fallback)
{
    for (; *attributes; attributes += 2)
        if (strcmp(*attributes, name) == 0) return attributes[1];
    return fallback;
}

static void set_text(builder *to, json_t *object, const char *key, const char *text)
{
    check_memory(to, json_object_set_new(object, key, json_string(text)));
}

static json_t *add_child(builder *to, json_t *parent, const rule *fit)
{
    json_t *child = json_object();
    if (fit->how == APPEND && !json_is_array(json_object_get(parent, fit->key)))
        json_object_set_new(parent, fit->key, json_array());
    check_memory(to, fit->how == APPEND
                         ? json_array_append_new(json_object_get(parent, fit->key), child)
                         : json_object_set_new(parent, fit->key, child));
    return to->failed ? NULL : child;
}

static level place(builder *to, level parent, const rule *fit, const char **attributes)
{
    if (fit->how == CELL) {
        const char *gid = attribute(attributes, "gid", "0");
        add_text(to, gid, strlen(gid));
        add_text(to, ",", 1);
        return (level){0};
    }
    if (++to->elements > MOST_ELEMENTS)
        stop(to, PP_OVER_LIMIT, "over the limit of 1000000 elements");
    if (fit->how == ATTRIBUTE) {
        set_text(to, parent.object, fit->key, attribute(attributes, fit->from, ""));
        return (level){0};
    }
    json_t *object = fit->how == MERGE ? parent.object : add_child(to, parent.object, fit);
    for (; object && *attributes; attributes += 2)
        set_text(to, object, attributes[0], attributes[1]);
    if (object && fit->type) set_text(to, object, "type", fit->type);
    to->size = 0;
    return (level){object, fit->name};
}

static level open_root(builder *to, const char *name, const char **attributes)
{
    static const char *const names[] = {"map", "tileset", "template", NULL};
    const int known = pp_text_choose(names, name);
    to->root = json_object();
    const rule merge = {.name = known < 0 ? "" : names[known], .how = MERGE, .type = name};
    check_memory(to, !to->root);
    return place(to, (level){to->root, ""}, &merge, attributes);
}

static void on_start(void *context, const char *name, const char **attributes)
{
    builder *to = context;
    if (to->depth == PP_MAX_JSON_DEPTH) stop(to, PP_OVER_LIMIT, "over the limit of 64 levels deep");
    if (to->failed) return;
    const level parent = to->open[to->depth++];
    level *child = &to->open[to->depth];
    *child = to->depth == 1 ? open_root(to, name, attributes) : (level){0};
    for (const rule *fit = rules; parent.object && fit < rules + PP_COUNT_OF(rules); fit++) {
        if (strcmp(fit->name, name) != 0 || (fit->parent && strcmp(fit->parent, parent.name) != 0))
            continue;
        *child = place(to, parent, fit, attributes);
        break;
    }
}

/// Where an element's text goes, or NULL.
static const char *text_key(level element)
{
    if (!element.object) return NULL;
    if (strcmp(element.name, "data") == 0 || strcmp(element.name, "chunk") == 0) return "data";
    return strcmp(element.name, "property") == 0 && !json_object_get(element.object, "value")
               ? "value"
               : NULL;
}

static void on_text(void *context, const char *text, int size)
{
    builder *to = context;
    if (!to->failed && text_key(to->open[to->depth])) add_text(to, text, (size_t)size);
}

static void on_end(void *context, const char *name)
{
    builder *to = context;
    (void)name;
    if (to->failed) return;
    const level element = to->open[to->depth--];
    const char *key = text_key(element);
    if (!key) return;
    check_memory(to, json_object_set_new(element.object, key,
                                         json_stringn(to->text ? to->text : "", to->size)));
    to->size = 0;
}

/// Old files name a DTD, which expat does not fetch. Declarations in the file itself can multiply
/// it.
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int declares)
{
    (void)name, (void)system, (void)public;
    if (declares)
        stop(context, PP_INVALID,
             "the DOCTYPE declares entities or other markup, which Tiled never writes; remove it");
}

static void explain(builder *to, bool at_end)
{
    if (at_end)
        stop(to, PP_TRUNCATED, "the file is cut short");
    else
        stop(to, PP_INVALID, XML_ErrorString(XML_GetErrorCode(to->parser)));
}

json_t *pp_tiled_parse_xml(const void *bytes, size_t size, pp_error *error)
{
    pp_text_buffer text;
    if (!pp_text_decode(bytes, size, &text, error)) return NULL;
    const size_t blank = strspn(text.bytes, " \t\r\n");
    // An editor that changes the encoding leaves the declaration, so that is believed last.
    builder to = {.parser =
                      XML_ParserCreate(pp_utf8_is_valid(text.bytes, text.size) ? "UTF-8" : NULL),
                  .error = error};
    if (to.parser) {
        XML_SetUserData(to.parser, &to);
        XML_SetElementHandler(to.parser, on_start, on_end);
        XML_SetCharacterDataHandler(to.parser, on_text);
        XML_SetStartDoctypeDeclHandler(to.parser, on_doctype);
        if (!XML_Parse(to.parser, text.bytes + blank, (int)(text.size - blank), XML_FALSE))
            explain(&to, false);
        else if (!XML_Parse(to.parser, "", 0, XML_TRUE))
            explain(&to, true);
        XML_ParserFree(to.parser);
    } else {
        to.failed = !pp_fail_memory(error);
    }
    free(text.bytes);
    free(to.text);
    if (to.failed) json_decref(to.root);
    return to.failed ? NULL : to.root;
}
