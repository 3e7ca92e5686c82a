#include "tools/console/words.h"

#include "common/base/text.h"
#include "common/content/json_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r"

static const struct {
    const char *name, *usage, *help, *wants;
} words[PP_WORD_COUNT] = {
    {"unit", "N", "command this unit from now on, by place from 0 or by name", "a place or a name"},
    {"move", "X Y", "walk until told otherwise; 1 is full speed", "two numbers, as in: move 1 0"},
    {"stop", "", "stand still", "nothing"},
    {"goto", "I J [Z]", "walk a path to a tile, on the storey nearest height Z",
     "a tile's two whole numbers and perhaps a height, as in: goto 7 3"},
    {"aim", "DEGREES", "face this heading: 0 is +x, 90 is +y", "degrees, as in: aim 45"},
    {"pitch", "DEGREES", "aim up, or down if negative", "degrees from -90 to 90"},
    {"fire", "[WEAPON]", "attack once, by default with the first weapon", "a weapon's name"},
    {"hold", "[WEAPON]", "attack whenever the weapon is ready", "a weapon's name"},
    {"release", "", "let go of what is held", "nothing"},
    {"jump", "", "jump", "nothing"},
    {"use", "", "open or shut the nearest door", "nothing"},
    {"overwatch", "[WEAPON]", "in turns, keep watch until the next turn", "a weapon's name"},
    {"end_turn", "", "in turns, end yours", "nothing"},
    {"ready", "", "be ready to leave the lobby", "nothing"},
    {"unready", "", "take that back", "nothing"},
    {"turn", "", "wait until an action of yours would start at once", "nothing"},
    {"chance", "[UNIT [W]]",
     "in turns, print the chance to hit a unit, by default the nearest enemy",
     "a unit's name and perhaps a weapon's, as in: chance bob.1 rifle"},
    {"shoot", "[UNIT [W]]", "the same, and fire with the aim that it is for",
     "a unit's name and perhaps a weapon's, as in: shoot bob.1 rifle"},
    {"reach", "[COST]", "print the tiles that the unit can reach for this cost, or with its points",
     "a cost above 0 and up to 10000, as in: reach 5; only turns need none"},
    {"send", "NAME [V]", "send the game mode a message, with a JSON value",
     "a name and perhaps a JSON value, as in: send vote \"yard\""},
    {"view", "", "print the latest view", "nothing"},
    {"wait", "SECONDS", "pause before the next line", "seconds up to 86400, as in: wait 0.5"},
    {"help", "", "print this list", "nothing"},
    {"quit", "", "leave the match", "nothing"},
    {"time", NULL, NULL, "seconds from 0 to 86400"},
    {"repeat", NULL, NULL, "a whole number from 1 to 1000000"},
    {"every", NULL, NULL, "seconds from 0 to 86400"},
    {"value", NULL, NULL, "any JSON, beside \"send\""},
};

void pp_words_print_help(FILE *stream)
{
    for (pp_word word = 0; word < PP_WORD_TIME; word++)
        fprintf(stream, "  %-10s%-11s%s\n", words[word].name, words[word].usage, words[word].help);
    fputs("A line may also be a JSON object, as in a scenario's script:\n"
          "  {\"time\": 1, \"aim\": 45, \"fire\": \"rifle\", \"repeat\": 5, \"every\": 0.25}\n",
          stream);
}

bool pp_word_fail(pp_word word, pp_error *error)
{
    return pp_fail(error, PP_INVALID, "%s takes %s", words[word].name, words[word].wants);
}

static bool find_word(const char *name, pp_word end, pp_word *found, pp_error *error)
{
    pp_suggestion suggestion = {.typed = name};
    for (*found = 0; *found < end; ++*found) {
        if (pp_text_equal_folded(name, words[*found].name)) return true;
        pp_suggestion_offer(&suggestion, words[*found].name);
    }
    if (suggestion.best)
        return pp_fail(error, PP_INVALID, "unknown command \"%s\"; did you mean \"%s\"?",
                       pp_safe(name).text, suggestion.best);
    return pp_fail(error, PP_INVALID, "unknown command \"%s\"; \"help\" lists them",
                   pp_safe(name).text);
}

static bool parse_object(const char *line, size_t length, pp_phrase *phrase, pp_error *error)
{
    // A line that was copied from a script ends in a comma.
    phrase->object = pp_json_parse(line, length - (line[length - 1] == ','), error);
    if (!phrase->object) return false;
    const char *key;
    json_t *value;
    json_object_foreach(phrase->object, key, value)
    {
        pp_word word;
        if (!find_word(key, PP_WORD_COUNT, &word, error)) return false;
        phrase->values[word] = value;
    }
    return true;
}

static json_t *value_of(const char *token)
{
    char *end;
    const double number = strtod(token, &end);
    return *end == '\0' && isfinite(number) ? json_real(number) : json_string(token);
}

static json_t *parse_arguments(pp_word word, char *rest)
{
    if (*rest == '\0') return json_true();
    // Names may hold blanks, or look like numbers.
    if (word == PP_WORD_FIRE || word == PP_WORD_HOLD || word == PP_WORD_SEND ||
        word == PP_WORD_OVERWATCH || word == PP_WORD_CHANCE || word == PP_WORD_SHOOT)
        return json_string(rest);
    if (word != PP_WORD_MOVE && word != PP_WORD_GOTO) return value_of(rest);
    json_t *list = json_array();
    for (char *token, *state; (token = strtok_r(rest, BLANKS, &state)); rest = NULL)
        json_array_append_new(list, value_of(token));
    return list;
}

bool pp_phrase_parse(char *line, pp_phrase *phrase, pp_error *error)
{
    *phrase = (pp_phrase){0};
    line += strspn(line, BLANKS);
    size_t length = strlen(line);
    while (length > 0 && strchr(BLANKS, line[length - 1])) line[--length] = '\0';
    if (length == 0 || line[0] == '#' || strncmp(line, "//", 2) == 0) return true;
    if (line[0] == '{') return parse_object(line, length, phrase, error);

    char *name_end = line + strcspn(line, BLANKS), *rest = name_end + strspn(name_end, BLANKS);
    *name_end = '\0';
    pp_word word;
    if (!find_word(line, PP_WORD_TIME, &word, error)) return false;
    phrase->values[word] = phrase->object = parse_arguments(word, rest);
    return phrase->object || pp_fail_memory(error);
}
