#include "server/host/tokens/claims.h"

#include <string.h>

#define AUDIENCE "parapet"

/// Issuers in many languages write null for what they leave out.
static const json_t *claim_of(const json_t *payload, const char *name)
{
    const json_t *value = json_object_get(payload, name);
    return json_is_null(value) ? NULL : value;
}

static bool is_text(const json_t *value, const char *text)
{
    return json_is_string(value) && strcmp(json_string_value(value), text) == 0;
}

static bool require(const json_t *payload, const char *name, pp_error *error)
{
    const json_t *value = claim_of(payload, name);
    return (value && !is_text(value, "")) ||
           pp_fail(error, PP_INVALID, "the token has no \"%s\"", name);
}

static bool read_text(const json_t *payload, const char *name, size_t max_bytes, const char **text,
                      pp_error *error)
{
    const json_t *value = claim_of(payload, name);
    *text = json_string_value(value);
    if (value && !*text) return pp_fail(error, PP_INVALID, "the token's \"%s\" must be text", name);
    return json_string_length(value) <= max_bytes ||
           pp_fail(error, PP_OVER_LIMIT, "the token's \"%s\" is over its limit of %zu bytes", name,
                   max_bytes);
}

static bool read_time(const json_t *payload, const char *name, double *seconds, pp_error *error)
{
    const json_t *value = claim_of(payload, name);
    *seconds = json_number_value(value);
    return !value || json_is_number(value) ||
           pp_fail(error, PP_INVALID, "the token's \"%s\" must be a number of seconds since 1970",
                   name);
}

static bool read_team(const json_t *payload, int32_t *team, pp_error *error)
{
    const json_t *value = claim_of(payload, "team");
    *team = PP_NONE;
    if (!value) return true;
    const double number = json_is_number(value) ? json_number_value(value) : -1;
    if (number < 0 || number >= PP_MAX_TEAMS || number != (int32_t)number)
        return pp_fail(error, PP_INVALID,
                       "the token's \"team\" must be a whole number from 0 to %d",
                       PP_MAX_TEAMS - 1);
    *team = (int32_t)number;
    return true;
}

static bool read_role(const json_t *payload, bool *spectator, pp_error *error)
{
    const json_t *value = claim_of(payload, "role");
    *spectator = is_text(value, "spectator");
    return !value || *spectator || is_text(value, "player") ||
           pp_fail(error, PP_INVALID, "the token's \"role\" must be \"player\" or \"spectator\"");
}

static bool check_audience(const json_t *payload, pp_error *error)
{
    const json_t *value = claim_of(payload, "aud");
    bool ours = !value || is_text(value, AUDIENCE);
    for (size_t n = 0; n < json_array_size(value); n++)
        ours = ours || is_text(json_array_get(value, n), AUDIENCE);
    return ours || pp_fail(error, PP_INVALID,
                           "the token is for another service: its \"aud\" lacks \"" AUDIENCE "\"");
}

bool pp_claims_read(const json_t *payload, pp_claims *claims, pp_error *error)
{
    return check_audience(payload, error) && require(payload, "match", error) &&
           require(payload, "sub", error) && require(payload, "exp", error) &&
           read_text(payload, "match", PP_MAX_MATCH_NAME, &claims->match, error) &&
           read_text(payload, "sub", PP_MAX_TOKEN, &claims->subject, error) &&
           read_text(payload, "name", PP_MAX_TOKEN, &claims->name, error) &&
           read_text(payload, "map", PP_MAX_CONTENT_NAME, &claims->map, error) &&
           read_text(payload, "rules", PP_MAX_CONTENT_NAME, &claims->rules, error) &&
           read_team(payload, &claims->team, error) &&
           read_role(payload, &claims->spectator, error) &&
           read_time(payload, "nbf", &claims->not_before, error) &&
           read_time(payload, "exp", &claims->expires, error);
}

static bool put_text(json_t *payload, const char *name, const char *text, pp_error *error)
{
    return !text || json_object_set_new(payload, name, json_string(text)) == 0 ||
           pp_fail(error, PP_INVALID, "the token's \"%s\" is not UTF-8", name);
}

static bool put_number(json_t *payload, const char *name, double number, pp_error *error)
{
    return json_object_set_new(payload, name, json_integer((json_int_t)number)) == 0 ||
           pp_fail_memory(error);
}

static bool put_claims(json_t *payload, const pp_claims *claims, pp_error *error)
{
    return put_text(payload, "match", claims->match, error) &&
           put_text(payload, "sub", claims->subject, error) &&
           put_text(payload, "name", claims->name, error) &&
           put_text(payload, "role", claims->spectator ? "spectator" : NULL, error) &&
           (claims->team == PP_NONE || put_number(payload, "team", claims->team, error)) &&
           put_text(payload, "map", claims->map, error) &&
           put_text(payload, "rules", claims->rules, error) &&
           (claims->not_before <= 0 || put_number(payload, "nbf", claims->not_before, error)) &&
           put_number(payload, "exp", claims->expires, error);
}

bool pp_claims_sign(const pp_claims *claims, const pp_signing_key *key, pp_jwt *token,
                    pp_error *error)
{
    json_t *payload = json_object();
    if (!payload) return pp_fail_memory(error);
    pp_claims read_back;
    const bool made = put_claims(payload, claims, error) &&
                      pp_claims_read(payload, &read_back, error) &&
                      pp_jwt_sign(key, payload, token, error);
    json_decref(payload);
    return made;
}
