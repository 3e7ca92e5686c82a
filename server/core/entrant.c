#include "server/core/entrant.h"

#include "server/core/match.h"
#include "server/core/seat.h"

#include <sodium.h>
#include <string.h>

/// With the seed in it, a key is of no use in a later match of the same name.
static void derive_key(const pp_identity *identity, const pp_match *match,
                       char key[PP_MAX_RESUME_KEY + 1])
{
    pp_resume_key_derive(identity->bytes, match->world->def.seed, key);
}

static bool find_own_place(pp_entrant *entrant, const pp_match *match, pp_error *why)
{
    char *given = entrant->hello.resume_key;
    char own[PP_MAX_RESUME_KEY + 1];
    derive_key(&entrant->identity, match, own);
    const size_t size = strlen(own) + 1;
    if (given[0] && sodium_memcmp(given, own, size) != 0)
        return pp_fail(why, PP_INVALID,
                       "the resume key is not that of the token's player; join again without it");
    if (pp_seat_find(match, own)) memcpy(given, own, size);
    return true;
}

bool pp_entrant_check(const pp_connection *connection, const pp_hello *hello, pp_entrant *entrant,
                      pp_error *why)
{
    const pp_doorman *doorman = &connection->core->def.doorman;
    *entrant = (pp_entrant){.hello = *hello};
    if (!doorman->admit || connection->transport->in_house) return true;
    if (!doorman->admit(doorman->context, &entrant->hello, &entrant->identity, why)) return false;
    entrant->identified = !entrant->hello.spectate;
    const pp_match *match = pp_match_find(connection->core, entrant->hello.match);
    return !entrant->identified || !match || find_own_place(entrant, match, why);
}

void pp_entrant_bind(const pp_entrant *entrant, pp_match *match, pp_welcome *welcome)
{
    if (!entrant->identified) return;
    derive_key(&entrant->identity, match, welcome->resume_key);
    pp_seat_set_key(&match->seats[welcome->player], welcome->resume_key);
}
