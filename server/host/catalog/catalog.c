#include "server/host/catalog/catalog.h"

#include "server/host/catalog/shelf.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WATCH_MS = 1000 };

typedef struct offer {
    /// The versions that were last tried.
    pp_document *map, *rules;
    /// The last that could be built, or NULL with the fault.
    const pp_game *game;
    pp_error fault;
} offer;

typedef struct offers {
    /// The first is the default game.
    offer *items;
    int32_t count;
} offers;

struct pp_catalog {
    pp_catalog_def def;
    /// Only the one refresh that is under way touches these.
    pp_shelf maps, rules;
    /// Held only to look an offer up, and to put new ones in place.
    pthread_mutex_t lock;
    offers current;

    uv_timer_t timer;
    uv_work_t work;
    bool watching, refreshing;
};

static const offer *find_offer(offers all, const char *map, const char *rules)
{
    for (int32_t n = 0; n < all.count; n++)
        if (strcmp(all.items[n].map->name, map) == 0 &&
            strcmp(all.items[n].rules->name, rules) == 0)
            return &all.items[n];
    return NULL;
}

static void free_offers(offers all)
{
    for (int32_t n = 0; n < all.count; n++) {
        pp_document_release(all.items[n].map);
        pp_document_release(all.items[n].rules);
        pp_edition_release(all.items[n].game);
    }
    free(all.items);
}

static offer make_offer(const pp_catalog *catalog, pp_document *map, pp_document *rules)
{
    const offer *old = find_offer(catalog->current, map->name, rules->name);
    offer made = {.map = pp_document_share(map), .rules = pp_document_share(rules)};
    if (old && old->map == map && old->rules == rules) {
        made.fault = old->fault;
    } else {
        made.game = pp_edition_build(map, rules, catalog->def.json, &made.fault);
        if (!made.game && catalog->def.folder) {
            pp_error fault = made.fault;
            pp_fail_within(&fault, "with the rules \"%s\"", rules->name);
            pp_log_content_fault(&catalog->def.log, fault.message);
        }
    }
    if (!made.game && old) made.game = pp_edition_share(old->game);
    return made;
}

static bool publish(pp_catalog *catalog)
{
    offers fresh = {
        calloc((size_t)catalog->maps.count * (size_t)catalog->rules.count, sizeof(offer)), 0};
    if (!fresh.items) return false;
    for (int32_t m = 0; m < catalog->maps.count; m++) {
        for (int32_t r = 0; r < catalog->rules.count; r++) {
            pp_document *map = pp_shelf_document(&catalog->maps, m),
                        *rules = pp_shelf_document(&catalog->rules, r);
            if (map && rules) fresh.items[fresh.count++] = make_offer(catalog, map, rules);
        }
    }
    pthread_mutex_lock(&catalog->lock);
    const offers old = catalog->current;
    catalog->current = fresh;
    pthread_mutex_unlock(&catalog->lock);
    free_offers(old);
    return true;
}

static bool read_folder(pp_catalog *catalog)
{
    const bool maps = pp_shelf_refresh(&catalog->maps, catalog->def.folder, &catalog->def.log);
    const bool rules = pp_shelf_refresh(&catalog->rules, catalog->def.folder, &catalog->def.log);
    return maps || rules;
}

static void log_offers(const pp_catalog *catalog, const char *event)
{
    int32_t games = 0;
    for (int32_t n = 0; n < catalog->current.count; n++)
        games += catalog->current.items[n].game != NULL;
    pp_log_write(&catalog->def.log, PP_LOG_INFO, event,
                 PP_LOG_FIELDS(PP_LOG_NUMBER("games", games)),
                 "read %s; pairs of a map and rules on offer: %d", catalog->def.folder, games);
}

static bool fill(pp_catalog *catalog, pp_error *error)
{
    const pp_catalog_def *def = &catalog->def;
    if (!pp_shelf_open(&catalog->maps, PP_DOCUMENT_MAP, def->map, error) ||
        !pp_shelf_open(&catalog->rules, PP_DOCUMENT_RULES, def->rules, error))
        return false;
    if (def->folder) {
        char inside[PATH_MAX];
        snprintf(inside, sizeof inside, "%s/.", def->folder);
        if (access(inside, R_OK) != 0)
            return pp_fail(error, PP_SYSTEM, "cannot read the folder %s: %s", def->folder,
                           strerror(errno));
        read_folder(catalog);
    }
    if (!publish(catalog)) return pp_fail_memory(error);
    if (def->folder) log_offers(catalog, "content_load");
    *error = catalog->current.items[0].fault;
    return catalog->current.items[0].game != NULL;
}

pp_catalog *pp_catalog_open(const pp_catalog_def *def, pp_error *error)
{
    pp_catalog *catalog = calloc(1, sizeof *catalog);
    if (!catalog) {
        pp_fail_memory(error);
        return NULL;
    }
    catalog->def = *def;
    pthread_mutex_init(&catalog->lock, NULL);
    if (fill(catalog, error)) return catalog;
    pp_catalog_close(catalog);
    return NULL;
}

void pp_catalog_close(pp_catalog *catalog)
{
    if (!catalog) return;
    free_offers(catalog->current);
    pp_shelf_close(&catalog->maps);
    pp_shelf_close(&catalog->rules);
    pthread_mutex_destroy(&catalog->lock);
    free(catalog);
}

/// It names no path, since clients read it.
static void explain_absence(offers all, const char *map, const char *rules, pp_error *error)
{
    if (!find_offer(all, map, PP_DEFAULT_CONTENT))
        pp_fail(error, PP_INVALID, "the server has no map called \"%s\"", map);
    else if (!find_offer(all, map, rules))
        pp_fail(error, PP_INVALID, "the server has no rules called \"%s\"", rules);
    else
        pp_fail(error, PP_INVALID,
                "the map \"%s\" cannot be played with the rules \"%s\"; the server's log says why",
                map, rules);
}

static const pp_game *find(void *context, const char *map, const char *rules, pp_error *error)
{
    pp_catalog *catalog = context;
    if (!map[0]) map = PP_DEFAULT_CONTENT;
    if (!rules[0]) rules = PP_DEFAULT_CONTENT;
    pthread_mutex_lock(&catalog->lock);
    const offer *found = find_offer(catalog->current, map, rules);
    const pp_game *game = found ? pp_edition_share(found->game) : NULL;
    if (!game) explain_absence(catalog->current, map, rules, error);
    pthread_mutex_unlock(&catalog->lock);
    return game;
}

/// A folder's files may have been edited since the match began, so then the replay's own copy
/// serves.
static const pp_game *find_recorded(void *context, pp_bytes content, pp_error *error)
{
    pp_catalog *catalog = context;
    const pp_game *game = NULL;
    pthread_mutex_lock(&catalog->lock);
    for (int32_t n = 0; n < catalog->current.count && !game; n++) {
        const pp_game *other = catalog->current.items[n].game;
        if (other && other->content.size == content.size &&
            memcmp(other->content.data, content.data, content.size) == 0)
            game = pp_edition_share(other);
    }
    pthread_mutex_unlock(&catalog->lock);
    if (game) return game;
    return catalog->def.folder ? pp_edition_unpack(content, catalog->def.json, error)
                               : find(catalog, "", "", error);
}

pp_game_source pp_catalog_source(pp_catalog *catalog)
{
    return (pp_game_source){find, find_recorded, pp_edition_release, catalog};
}

static void refresh(uv_work_t *work)
{
    pp_catalog *catalog = work->data;
    if (read_folder(catalog) && publish(catalog)) log_offers(catalog, "content_change");
}

static void after_refresh(uv_work_t *work, int status)
{
    (void)status;
    pp_catalog *catalog = work->data;
    catalog->refreshing = false;
}

static void on_timer(uv_timer_t *timer)
{
    pp_catalog *catalog = timer->data;
    if (!catalog->refreshing)
        catalog->refreshing =
            uv_queue_work(timer->loop, &catalog->work, refresh, after_refresh) == 0;
}

void pp_catalog_watch(pp_catalog *catalog, uv_loop_t *loop)
{
    catalog->watching = catalog->def.folder != NULL;
    if (!catalog->watching) return;
    uv_timer_init(loop, &catalog->timer);
    catalog->timer.data = catalog->work.data = catalog;
    uv_timer_start(&catalog->timer, on_timer, WATCH_MS, WATCH_MS);
}

void pp_catalog_stop_watching(pp_catalog *catalog)
{
    if (catalog->watching) uv_close((uv_handle_t *)&catalog->timer, NULL);
    catalog->watching = false;
}
