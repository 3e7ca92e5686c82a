// A fuzz target takes any bytes to one of our parsers, and aborts if a property does not hold.
// Targets run in the root of the source tree.
#pragma once

#include "protocol/replay/buffer.h"

/// Inputs to start from.
typedef struct pp_fuzz_seeds {
    pp_buffer *items;
    size_t count;
} pp_fuzz_seeds;

typedef struct pp_fuzz_target {
    const char *name;
    /// Returns whether the input got as deep as a sound one does.
    bool (*run)(pp_bytes input);
    /// Adds seeds that our own encoders make, so that none goes stale. May be NULL.
    void (*sow)(pp_fuzz_seeds *seeds);
    /// Before the first input and after the last. May be NULL.
    void (*open)(void), (*close)(void);
    /// Its input is mutated as text with numbers and members, and otherwise as MessagePack.
    bool is_text;
} pp_fuzz_target;

/// Ends with NULL.
extern const pp_fuzz_target *const pp_fuzz_targets[];

/// Exits, with a list of the names, if there is none.
const pp_fuzz_target *pp_fuzz_find(const char *name);

/// Opens it, and returns what it sows and then the files in its folder of the corpus.
pp_fuzz_seeds pp_fuzz_open(const pp_fuzz_target *target);
void pp_fuzz_close(const pp_fuzz_target *target, pp_fuzz_seeds *seeds);

/// A new, empty seed. It is valid until the next is added.
pp_buffer *pp_fuzz_add_seed(pp_fuzz_seeds *seeds);

/// Adds each file that the shell pattern matches.
void pp_fuzz_add_files(pp_fuzz_seeds *seeds, const char *pattern);

/// An input of several messages has a mark between them. Unlike a length, it survives insertions.
void pp_fuzz_add_piece(pp_buffer *input, const void *bytes, size_t size);

/// Ready for use when `rest` is set. Read it to its end.
typedef struct pp_fuzz_pieces {
    pp_bytes rest;
    /// In memory of exactly its size, so that the sanitizer sees a read past its end.
    pp_bytes piece;
} pp_fuzz_pieces;

bool pp_fuzz_next_piece(pp_fuzz_pieces *pieces);

/// Consumes a byte from the front, or gives 0.
uint8_t pp_fuzz_take_byte(pp_bytes *bytes);
