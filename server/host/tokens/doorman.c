#include "server/host/tokens/doorman.h"

#include "common/base/text.h"
#include "server/host/tokens/claims.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

/// An issuer whose clock is a little ahead must not lock its players out.
enum { EARLY_SECONDS = 60 };

static bool check_times(const pp_claims *claims, const pp_hello *hello, pp_error *why)
{
    const double now = (double)time(NULL);
    // A match outlasts its tokens, and the core accepts only this player's own resume key.
    const bool returns = hello->resume_key[0] && !claims->spectator;
    if (now >= claims->expires && !returns)
        return pp_fail(why, PP_INVALID, "the token expired %.6g s ago; get a new one",
                       now - claims->expires);
    return now + EARLY_SECONDS >= claims->not_before ||
           pp_fail(why, PP_INVALID, "the token is not valid for another %.6g s",
                   claims->not_before - now);
}

static bool check_wishes(const pp_claims *claims, const pp_hello *hello, pp_error *why)
{
    if (hello->match[0] && strcmp(hello->match, claims->match) != 0)
        return pp_fail(why, PP_INVALID, "the token is for another match");
    if (hello->spectate && !claims->spectator)
        return pp_fail(why, PP_INVALID, "the token is for a player, not a spectator");
    if (hello->team != PP_NONE && hello->team != claims->team)
        return pp_fail(why, PP_INVALID, "the token is not for team %d; join without a team",
                       hello->team);
    return true;
}

/// What does not fit is cut off between characters.
static void set_text(char *field, size_t capacity, const char *text)
{
    memset(field, 0, capacity);
    if (text) memcpy(field, text, pp_utf8_valid_size(text, strnlen(text, capacity - 1)));
}

static void impose(const pp_claims *claims, pp_hello *hello)
{
    const bool is_named = claims->name && claims->name[0];
    set_text(hello->match, sizeof hello->match, claims->match);
    set_text(hello->name, sizeof hello->name, is_named ? claims->name : claims->subject);
    set_text(hello->map, sizeof hello->map, claims->map);
    set_text(hello->rules, sizeof hello->rules, claims->rules);
    hello->team = claims->team;
    hello->spectate = claims->spectator;
}

/// No token starts with the prefix, so an identity is never a token's signature.
static void identify(const pp_signing_key *key, const char *subject, pp_identity *identity)
{
    _Static_assert(sizeof identity->bytes == PP_SIGNATURE_BYTES, "an identity is a signature");
    char text[PP_MAX_TOKEN + sizeof "player:"];
    snprintf(text, sizeof text, "player:%s", subject);
    pp_signing_key_sign(key, text, strlen(text), identity->bytes);
}

static bool admit(const void *key, pp_hello *hello, pp_identity *identity, pp_error *why)
{
    if (!hello->token[0]) return pp_fail(why, PP_INVALID, "this server needs a token to join");
    json_t *payload = pp_jwt_verify(key, hello->token, why);
    pp_claims claims;
    const bool admitted = payload && pp_claims_read(payload, &claims, why) &&
                          check_times(&claims, hello, why) && check_wishes(&claims, hello, why);
    if (admitted) {
        impose(&claims, hello);
        identify(key, claims.subject, identity);
    }
    json_decref(payload);
    return admitted;
}

pp_doorman pp_doorman_with(const pp_signing_key *key)
{
    return (pp_doorman){admit, key};
}
