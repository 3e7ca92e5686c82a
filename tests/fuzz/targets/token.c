// Tokens: any text as one, and any header and payload under a true signature.
#include "common/base/text.h"
#include "server/host/tokens/doorman.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/fuzz.h"

#include <sodium.h>
#include <string.h>

static const pp_signing_key key = {PP_MIN_SIGNING_KEY, "a key that signs nothing of worth"};

static bool is_admitted(pp_bytes token)
{
    pp_hello hello = {.team = PP_NONE};
    if (token.size > PP_MAX_TOKEN) return false;
    if (token.size > 0) memcpy(hello.token, token.data, token.size);
    const pp_doorman doorman = pp_doorman_with(&key);
    pp_identity identity;
    pp_error error = {0};
    if (!pp_accepted(doorman.admit(doorman.context, &hello, &identity, &error), &error))
        return false;
    PP_REQUIRE(hello.match[0] && pp_utf8_is_valid(hello.match, strlen(hello.match)));
    PP_REQUIRE(hello.name[0] && pp_utf8_is_valid(hello.name, strlen(hello.name)));
    PP_REQUIRE(hello.team >= PP_NONE && hello.team < PP_MAX_TEAMS);
    return true;
}

static void add_part(pp_buffer *token, pp_bytes part)
{
    char text[2 * PP_MAX_TOKEN];
    sodium_bin2base64(text, sizeof text, part.data,
                      part.size < PP_MAX_TOKEN ? part.size : PP_MAX_TOKEN,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
    if (token->size > 0) pp_buffer_add(token, ".", 1);
    pp_buffer_add(token, text, strlen(text));
}

static bool run_token(pp_bytes input)
{
    PP_REQUIRE(!is_admitted(input));
    pp_buffer token = {0};
    for (pp_fuzz_pieces pieces = {.rest = input}; pp_fuzz_next_piece(&pieces);)
        add_part(&token, pieces.piece);
    if (token.size == 0) {
        pp_buffer_free(&token);
        return false;
    }
    uint8_t signature[PP_SIGNATURE_BYTES];
    pp_signing_key_sign(&key, (const char *)token.data, token.size, signature);
    add_part(&token, (pp_bytes){signature, sizeof signature});
    const bool admitted = is_admitted(pp_buffer_bytes(&token));
    token.data[input.size % token.size] ^= 1;
    PP_REQUIRE(!is_admitted(pp_buffer_bytes(&token)));
    pp_buffer_free(&token);
    return admitted;
}

const pp_fuzz_target pp_fuzz_token = {"token", run_token, .is_text = true};
