#include "common/base/roll.h"

static uint64_t rotate(uint64_t word, int bits)
{
    return word << bits | word >> (64 - bits);
}

static void mix(uint64_t v[4], int rounds)
{
    for (; rounds > 0; rounds--) {
        v[0] += v[1];
        v[2] += v[3];
        v[1] = rotate(v[1], 13) ^ v[0];
        v[3] = rotate(v[3], 16) ^ v[2];
        v[0] = rotate(v[0], 32) + v[3];
        v[2] += v[1];
        v[1] = rotate(v[1], 17) ^ v[2];
        v[3] = rotate(v[3], 21) ^ v[0];
        v[2] = rotate(v[2], 32);
    }
}

uint64_t pp_roll(uint64_t seed, pp_roll_purpose purpose, uint64_t subject, uint64_t detail)
{
    const uint64_t key = (uint64_t)purpose;
    uint64_t v[4] = {seed ^ 0x736f6d6570736575, key ^ 0x646f72616e646f6d, seed ^ 0x6c7967656e657261,
                     key ^ 0x7465646279746573};
    const uint64_t length_word = (uint64_t)16 << 56;
    const uint64_t words[] = {subject, detail, length_word};
    for (int n = 0; n < 3; n++) {
        v[3] ^= words[n];
        mix(v, 2);
        v[0] ^= words[n];
    }
    v[2] ^= 0xff;
    mix(v, 4);
    return v[0] ^ v[1] ^ v[2] ^ v[3];
}
