// Who may call the admin API.
#include "common/base/text.h"
#include "server/host/admin/state.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

enum { MIN_TOKEN = 16, MAX_TOKEN = 512 };

/// Hashes are compared, so that the time taken tells nothing of the token, not even its length.
static void hash_token(const char *token, size_t size, uint8_t *hash)
{
    crypto_generichash(hash, crypto_generichash_BYTES, (const uint8_t *)token, size, NULL, 0);
}

static bool take_token(pp_admin *admin, const char *text, size_t size)
{
    if (size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) text += 3, size -= 3;
    while (size > 0 && isspace((unsigned char)text[0])) text++, size--;
    while (size > 0 && isspace((unsigned char)text[size - 1])) size--;
    for (size_t n = 0; n < size; n++)
        if (!isgraph((unsigned char)text[n])) return false;
    hash_token(text, size, admin->token_hash);
    admin->has_token = size >= MIN_TOKEN && size <= MAX_TOKEN;
    return admin->has_token;
}

bool pp_admin_load_token(pp_admin *admin, const char *path, pp_error *error)
{
    char text[2 * MAX_TOKEN];
    FILE *file = fopen(path, "rbe");
    const size_t size = file ? fread(text, 1, sizeof text, file) : 0;
    const int fault = !file || ferror(file) ? errno : 0;
    if (file) (void)fclose(file);
    if (fault) return pp_fail(error, PP_SYSTEM, "%s: %s", pp_safe(path).text, strerror(fault));
    return take_token(admin, text, size) ||
           pp_fail(error, PP_INVALID,
                   "%s: a token is %d to %d ASCII characters without spaces; make one with "
                   "`openssl rand -hex 32`",
                   pp_safe(path).text, MIN_TOKEN, MAX_TOKEN);
}

static bool bears_token(const pp_admin *admin, const char *authorization)
{
    static const char scheme[] = "Bearer ";
    if (strncasecmp(authorization, scheme, sizeof scheme - 1) != 0) return false;
    const char *token = authorization + sizeof scheme - 1;
    token += strspn(token, " ");
    uint8_t hash[sizeof admin->token_hash];
    hash_token(token, strlen(token), hash);
    return sodium_memcmp(hash, admin->token_hash, sizeof hash) == 0;
}

static bool deny(pp_admin *admin, pp_exchange *exchange, int status, const char *reason)
{
    admin->denials++;
    if (status == 401) pp_exchange_set_header(exchange, "www-authenticate:", "Bearer");
    pp_exchange_fail(exchange, status, "%s", reason);
    return false;
}

bool pp_admin_admits(pp_admin *admin, pp_exchange *exchange, bool open)
{
    const pp_http_request *request = pp_exchange_request(exchange);
    if (request->from_page) return deny(admin, exchange, 403, "web pages may not call this API");
    if (open) return true;
    if (admin->has_token)
        return bears_token(admin, request->authorization) ||
               deny(admin, exchange, 401, "send the admin token as Authorization: Bearer TOKEN");
    if (!admin->on_loopback)
        return deny(admin, exchange, 403, "off loopback, the server needs --admin-token-file");
    return pp_http_request_names_loopback(request) ||
           deny(admin, exchange, 403, "without a token, the Host must be localhost or 127.0.0.1");
}
