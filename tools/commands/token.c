#include "server/host/tokens/claims.h"
#include "tools/commands/commands.h"

#include <time.h>

typedef struct settings {
    const char *key_file;
    pp_claims claims;
    int32_t seconds;
} settings;

static const pp_option options[] = {
    {PP_OPTION("token-key-file", PATH, settings, key_file), .required = true,
     .help = "the key that the server was given"},
    {PP_OPTION("player", TEXT, settings, claims.subject), .placeholder = "ID", .required = true,
     .help = "whom it is for; each has one place in a match"},
    {PP_OPTION("name", TEXT, settings, claims.name), .placeholder = "NAME",
     .help = "what others see; without it, the player's ID"},
    {PP_OPTION("match", TEXT, settings, claims.match), .placeholder = "NAME", .fallback = "default",
     .help = "the match that it opens"},
    {PP_OPTION("team", INT, settings, claims.team), .max = PP_MAX_TEAMS - 1,
     .help = "the team to join or to watch, from 0"},
    {PP_OPTION("spectate", FLAG, settings, claims.spectator),
     .help = "watch one team with --team, or else everything"},
    {PP_OPTION("map", TEXT, settings, claims.map), .placeholder = "NAME",
     .help = "the server's map to use, if this token starts the match"},
    {PP_OPTION("rules", TEXT, settings, claims.rules), .placeholder = "NAME",
     .help = "likewise its rules"},
    {PP_OPTION("seconds", INT, settings, seconds), .placeholder = "S", .min = 1, .max = 1e9,
     .fallback = "300", .help = "how long it can be used to join"},
};

static int run(const pp_cli_call *call)
{
    const settings *given = call->settings;
    pp_claims claims = given->claims;
    if (!pp_cli_given(call, "team")) claims.team = PP_NONE;
    claims.expires = (double)time(NULL) + given->seconds;
    pp_signing_key key;
    pp_jwt token;
    pp_error error;
    if (!pp_signing_key_load(given->key_file, &key, &error) ||
        !pp_claims_sign(&claims, &key, &token, &error))
        return pp_cli_fail(&error);
    puts(token.text);
    return PP_EXIT_SUCCESS;
}

const pp_cli_command pp_token_command = {
    .name = "token",
    .summary = "issue a token for joining a match",
    .details = "It prints a JSON Web Token, signed with HS256, for a server that was started with "
               "--token-key-file. Any JWT library can issue the same.",
    .example = "parapet token --token-key-file token.key --match final --player ann --team 0",
    PP_OPTIONS(options, settings),
    .run = run,
};
