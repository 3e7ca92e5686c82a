#include "server/host/tokens/key.h"

#include "common/base/text.h"
#include "common/content/json_text.h"

#include <ctype.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#define CURE "make one with: head -c 32 /dev/urandom | base64"

static bool fail_as_no_text(pp_error *error)
{
    return pp_fail(error, PP_INVALID, "a key is one line of text; " CURE);
}

static bool take_line(const char *text, size_t size, pp_signing_key *key, pp_error *error)
{
    if (!pp_utf8_is_valid(text, size)) return fail_as_no_text(error);
    while (size > 0 && isspace((unsigned char)text[size - 1])) size--;
    for (; size > 0 && isspace((unsigned char)*text); size--) text++;
    for (size_t n = 0; n < size; n++)
        if (iscntrl((unsigned char)text[n])) return fail_as_no_text(error);
    if (size < PP_MIN_SIGNING_KEY || size > PP_MAX_SIGNING_KEY)
        return pp_fail(error, PP_INVALID, "the key has %zu bytes, and needs from %d to %d; " CURE,
                       size, PP_MIN_SIGNING_KEY, PP_MAX_SIGNING_KEY);
    key->size = size;
    memcpy(key->bytes, text, size);
    return true;
}

static void forget(pp_text_buffer *buffer)
{
    if (buffer->bytes) sodium_memzero(buffer->bytes, buffer->size);
    free(buffer->bytes);
}

bool pp_signing_key_load(const char *path, pp_signing_key *key, pp_error *error)
{
    if (sodium_init() < 0) return pp_fail(error, PP_SYSTEM, "the system gives no random numbers");
    pp_text_buffer file = {0}, text = {0};
    const bool loaded =
        pp_file_read(path, &file, error) &&
        (pp_text_decode(file.bytes, file.size, &text, error) || fail_as_no_text(error)) &&
        take_line(text.bytes, text.size, key, error);
    forget(&file);
    forget(&text);
    return loaded || pp_fail_within(error, "%s", pp_safe(path).text);
}

void pp_signing_key_sign(const pp_signing_key *key, const char *text, size_t size,
                         uint8_t signature[PP_SIGNATURE_BYTES])
{
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, key->bytes, key->size);
    crypto_auth_hmacsha256_update(&state, (const uint8_t *)text, size);
    crypto_auth_hmacsha256_final(&state, signature);
}
