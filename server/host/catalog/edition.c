#include "server/host/catalog/edition.h"

#include "common/content/content.h"
#include "protocol/content_pack.h"

#include <stdlib.h>
#include <string.h>

typedef struct edition {
    /// First, so that a game leads back to its edition.
    pp_game game;
    atomic_int users;
    pp_arena arena;
    pp_document *map, *rules;
} edition;

static pp_document *new_document(const char *name)
{
    pp_document *document = calloc(1, sizeof *document);
    if (!document) return NULL;
    document->users = 1;
    snprintf(document->name, sizeof document->name, "%s", name);
    document->path = document->name;
    return document;
}

static bool read_document(pp_document *document, pp_document_kind kind, const char *path,
                          pp_error *error)
{
    const pp_source source = kind == PP_DOCUMENT_MAP ? pp_map_source(path) : pp_rules_source(path);
    const size_t size = strlen(source.path) + 1;
    char *copy = PP_ARENA_NEW(&document->arena, char, size);
    if (!copy) return pp_fail_memory(error);
    document->path = memcpy(copy, source.path, size);
    if (kind == PP_DOCUMENT_MAP)
        return pp_map_load(source, &document->arena, &document->map, error);
    if (!pp_rules_load(source, &document->arena, &document->rules, error)) return false;
    document->script.path = document->rules.script_path;
    return pp_game_check_rules(&document->rules, error) || pp_fail_within(error, "%s", source.path);
}

pp_document *pp_document_load(pp_document_kind kind, const char *name, const char *path,
                              pp_error *error)
{
    pp_document *document = new_document(name);
    if (document ? read_document(document, kind, path, error) : pp_fail_memory(error))
        return document;
    pp_document_release(document);
    return NULL;
}

bool pp_document_load_script(pp_document *document, pp_error *error)
{
    pp_script_source *script = &document->script;
    if (!script->path) return true;
    script->text.data =
        (const uint8_t *)pp_script_read(script->path, &document->arena, &script->text.size, error);
    return script->text.data && pp_script_check(*script, &document->rules, error);
}

pp_document *pp_document_share(pp_document *document)
{
    document->users++;
    return document;
}

void pp_document_release(pp_document *document)
{
    if (!document || --document->users > 0) return;
    pp_arena_free(&document->arena);
    free(document);
}

const pp_game *pp_edition_build(pp_document *map, pp_document *rules, bool json, pp_error *error)
{
    edition *made = calloc(1, sizeof *made);
    if (!made) {
        pp_fail_memory(error);
        return NULL;
    }
    made->users = 1;
    made->map = pp_document_share(map);
    made->rules = pp_document_share(rules);
    if (!pp_game_build(&made->game, &map->map, &rules->rules, &made->arena, error) ||
        (json && !pp_game_offer_json(&made->game, &made->arena, error))) {
        pp_fail_within(error, "%s", map->path);
        pp_edition_release(&made->game);
        return NULL;
    }
    made->game.script = rules->script;
    memcpy(made->game.map_name, map->name, sizeof map->name);
    memcpy(made->game.rules_name, rules->name, sizeof rules->name);
    return &made->game;
}

const pp_game *pp_edition_unpack(pp_bytes content, bool json, pp_error *error)
{
    pp_document *map = new_document("(recorded)"), *rules = new_document("(recorded)");
    const pp_game *game = NULL;
    if (!map || !rules) pp_fail_memory(error);
    // The rules live in the map's arena, and only this edition has either.
    else if (pp_content_unpack(content, &map->arena, &map->map, &rules->rules, error) &&
             pp_game_check_rules(&rules->rules, error))
        game = pp_edition_build(map, rules, json, error);
    pp_document_release(map);
    pp_document_release(rules);
    return game;
}

const pp_game *pp_edition_share(const pp_game *game)
{
    if (game) ((edition *)game)->users++;
    return game;
}

void pp_edition_release(const pp_game *game)
{
    edition *self = (edition *)game;
    if (!self || --self->users > 0) return;
    pp_arena_free(&self->arena);
    pp_document_release(self->map);
    pp_document_release(self->rules);
    free(self);
}
