#include "server/host/web/site.h"

#include "common/base/fixed.h"

#include <string.h>

static const char *type_of(const char *path)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".svg", "image/svg+xml"},
                                           {".png", "image/png"}};
    const char *extension = strrchr(path, '.');
    for (size_t n = 0; extension && n < PP_COUNT_OF(types); n++)
        if (strcmp(extension, types[n][0]) == 0) return types[n][1];
    return "application/octet-stream";
}

const pp_site_file *pp_site_find(const pp_site_file *site, const char *path)
{
    for (; site->path; site++)
        if (strcmp(site->path, path) == 0) return site;
    return NULL;
}

void pp_site_redirect(pp_exchange *exchange, const char *location)
{
    pp_exchange_set_header(exchange, "location:", location);
    pp_exchange_answer(exchange, 302, "text/plain", NULL, 0);
}

static const pp_site_file *find_joined(const pp_site_file *site, const char *path, const char *end)
{
    char whole[sizeof((pp_http_request *)0)->path + sizeof "/index.html"];
    snprintf(whole, sizeof whole, "%s%s", path, end);
    return pp_site_find(site, whole);
}

void pp_site_answer(const pp_site_file *site, const char *path, pp_exchange *exchange)
{
    const pp_site_file *file = pp_site_find(site, path);
    if (!file) file = find_joined(site, path, "index.html");
    if (strcmp(pp_exchange_request(exchange)->method, "GET") != 0) {
        pp_exchange_set_header(exchange, "allow:", "GET");
        pp_exchange_fail(exchange, 405, "pages take only GET");
    } else if (file) {
        pp_exchange_answer_fixed(exchange, type_of(file->path), file->bytes, file->size);
    } else if (!strchr(path, '/') && find_joined(site, path, "/index.html")) {
        // Without the slash, the page's relative links would miss.
        char folder[64];
        snprintf(folder, sizeof folder, "%s/", path);
        pp_site_redirect(exchange, folder);
    } else {
        pp_exchange_fail(exchange, 404, "there is nothing at /%s", path);
    }
}
