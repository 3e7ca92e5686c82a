#include "server/host/tokens/jwt.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { BASE64URL = sodium_base64_VARIANT_URLSAFE_NO_PADDING };

static const char hs256_header[] = "{\"alg\":\"HS256\",\"typ\":\"JWT\"}";

/// Without a terminator.
static size_t encoded_size(size_t size)
{
    return sodium_base64_encoded_len(size, BASE64URL) - 1;
}

static void append_part(pp_jwt *token, const void *bytes, size_t size)
{
    size_t used = strlen(token->text);
    if (used > 0) token->text[used++] = '.';
    sodium_bin2base64(token->text + used, sizeof token->text - used, bytes, size, BASE64URL);
}

static bool sign_text(const pp_signing_key *key, const char *payload, pp_jwt *token,
                      pp_error *error)
{
    const size_t size = encoded_size(strlen(hs256_header)) + 1 + encoded_size(strlen(payload)) + 1 +
                        encoded_size(PP_SIGNATURE_BYTES);
    if (size > PP_MAX_TOKEN)
        return pp_fail(error, PP_OVER_LIMIT,
                       "the token would have %zu bytes, and the limit is %d; shorten its names",
                       size, PP_MAX_TOKEN);
    token->text[0] = '\0';
    append_part(token, hs256_header, strlen(hs256_header));
    append_part(token, payload, strlen(payload));
    uint8_t signature[PP_SIGNATURE_BYTES];
    pp_signing_key_sign(key, token->text, strlen(token->text), signature);
    append_part(token, signature, sizeof signature);
    return true;
}

bool pp_jwt_sign(const pp_signing_key *key, const json_t *payload, pp_jwt *token, pp_error *error)
{
    char *text = json_dumps(payload, JSON_COMPACT);
    if (!text) return pp_fail_memory(error);
    const bool made = sign_text(key, text, token, error);
    free(text);
    return made;
}

/// `dot` is the token's last.
static bool check_signature(const pp_signing_key *key, const char *token, const char *dot,
                            pp_error *error)
{
    uint8_t wanted[PP_SIGNATURE_BYTES], given[PP_SIGNATURE_BYTES];
    size_t size = 0;
    if (sodium_base642bin(given, sizeof given, dot + 1, strlen(dot + 1), NULL, &size, NULL,
                          BASE64URL) != 0 ||
        size != sizeof given)
        return pp_fail(error, PP_INVALID, "the token has no HS256 signature");
    pp_signing_key_sign(key, token, (size_t)(dot - token), wanted);
    return sodium_memcmp(wanted, given, sizeof wanted) == 0 ||
           pp_fail(error, PP_INVALID,
                   "the token's signature is wrong: it was altered, or made with another key");
}

static json_t *parse_part(const char *start, const char *end, const char *what, pp_error *error)
{
    char bytes[PP_MAX_TOKEN];
    size_t size = 0;
    json_t *part = NULL;
    if (sodium_base642bin((uint8_t *)bytes, sizeof bytes, start, (size_t)(end - start), NULL, &size,
                          NULL, BASE64URL) == 0)
        part = json_loadb(bytes, size, JSON_REJECT_DUPLICATES, NULL);
    if (json_is_object(part)) return part;
    json_decref(part);
    pp_fail(error, PP_INVALID, "the token's %s is not a JSON object in base64url", what);
    return NULL;
}

static bool check_header(const char *start, const char *end, pp_error *error)
{
    json_t *header = parse_part(start, end, "header", error);
    if (!header) return false;
    const char *algorithm = json_string_value(json_object_get(header, "alg"));
    const bool is_hs256 = algorithm && strcmp(algorithm, "HS256") == 0;
    const bool is_extended = json_object_get(header, "crit") != NULL;
    json_decref(header);
    if (!is_hs256) return pp_fail(error, PP_INVALID, "the token's \"alg\" must be \"HS256\"");
    return !is_extended ||
           pp_fail(error, PP_INVALID, "the token has \"crit\", and no extension is supported");
}

json_t *pp_jwt_verify(const pp_signing_key *key, const char *token, pp_error *error)
{
    const char *first = strchr(token, '.'), *last = strrchr(token, '.');
    if (!first || strchr(first + 1, '.') != last) {
        pp_fail(error, PP_INVALID, "the token is not a JWT, which has three parts between dots");
        return NULL;
    }
    if (!check_signature(key, token, last, error) || !check_header(token, first, error))
        return NULL;
    return parse_part(first + 1, last, "payload", error);
}
