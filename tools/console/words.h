// The console's vocabulary. A typed command is the JSON object with that one field.
#pragma once

#include "common/base/error.h"

#include <jansson.h>
#include <stdio.h>

typedef enum pp_word {
    PP_WORD_UNIT,
    PP_WORD_MOVE,
    PP_WORD_STOP,
    PP_WORD_GOTO,
    PP_WORD_AIM,
    PP_WORD_PITCH,
    PP_WORD_FIRE,
    PP_WORD_HOLD,
    PP_WORD_RELEASE,
    PP_WORD_JUMP,
    PP_WORD_USE,
    PP_WORD_OVERWATCH,
    PP_WORD_END_TURN,
    PP_WORD_READY,
    PP_WORD_UNREADY,
    PP_WORD_TURN,
    PP_WORD_CHANCE,
    PP_WORD_SHOOT,
    PP_WORD_REACH,
    PP_WORD_SEND,
    PP_WORD_VIEW,
    PP_WORD_WAIT,
    PP_WORD_HELP,
    PP_WORD_QUIT,
    /// The rest are fields of JSON lines only.
    PP_WORD_TIME,
    PP_WORD_REPEAT,
    PP_WORD_EVERY,
    PP_WORD_VALUE,
    PP_WORD_COUNT,
} pp_word;

/// The values of a line by word, NULL where it has none. They belong to `object`, which the caller
/// releases, after a failure too.
typedef struct pp_phrase {
    json_t *object;
    const json_t *values[PP_WORD_COUNT];
} pp_phrase;

bool pp_phrase_parse(char *line, pp_phrase *phrase, pp_error *error);

/// Says that a word's value is not what it takes, and returns false.
bool pp_word_fail(pp_word word, pp_error *error);

void pp_words_print_help(FILE *stream);
