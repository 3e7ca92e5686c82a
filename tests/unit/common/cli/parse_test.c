#include "common/cli/cli.h"

#include <criterion/criterion.h>
#include <stdlib.h>

typedef struct settings {
    int32_t port, offset;
    bool quiet;
    uint64_t seed;
    int log;
    pp_text_list maps;
} settings;

static const char *const logs[] = {"text", "json", NULL};

static const pp_option options[] = {
    {PP_OPTION("OFFSET", INT, settings, offset), .positional = true, .min = -9, .max = 9},
    {PP_OPTION("game-port", INT, settings, port), .max = 65535, .fallback = "7777", .letter = 'p'},
    {PP_OPTION("quiet", FLAG, settings, quiet)},
    {PP_OPTION("seed", UINT64, settings, seed)},
    {PP_OPTION("log", CHOICE, settings, log), .choices = logs},
    {PP_OPTION("map", LIST, settings, maps)},
};

static const pp_cli_command command = {"test", PP_OPTIONS(options, settings), .environment = true};

static pp_arena arena;
static pp_cli_call call;
static pp_error error;

static const settings *parse(char *const *words)
{
    int count = 0;
    while (words[count]) count++;
    return pp_cli_parse(&command, count, words, &arena, &call, &error) ? call.settings : NULL;
}

#define PARSE(...) parse((char *[]){__VA_ARGS__, NULL})

static void release(void)
{
    pp_arena_free(&arena);
}

TestSuite(cli, .fini = release, .timeout = 60);

Test(cli, every_form_of_option_is_read)
{
    const settings *got = PARSE("-3", "--quiet", "--seed=18446744073709551615", "--log", "JSON",
                                "--map", "a", "--map=b", "--map", "c");
    cr_assert_not_null(got, "%s", error.message);
    cr_assert(got->offset == -3 && got->quiet && got->seed == UINT64_MAX && got->log == 1);
    cr_assert(got->port == 7777 && !pp_cli_given(&call, "game-port"));
    cr_assert_eq(got->maps.count, 3);
    cr_assert_str_eq(got->maps.items[1], "b");
}

Test(cli, an_argument_beats_the_environment)
{
    setenv("PARAPET_GAME_PORT", "80", 1);
    setenv("PARAPET_MAP", "a,b", 1);
    cr_assert_eq(PARSE("1")->port, 80);
    cr_assert_eq(PARSE("1")->maps.count, 2);
    cr_assert_eq(PARSE("-p", "81")->port, 81);
}

Test(cli, wrong_usage_is_explained)
{
    static char *const cases[][2] = {
        {"--sede=1", "unknown option \"--sede\"; did you mean \"--seed\"?"},
        {"--seed", "--seed needs a value"},
        {"--seed=-1", "--seed: \"-1\" will not do; give a whole number from 0 to 2^64 - 1"},
        {"10", "OFFSET: \"10\" is out of range; give a whole number from -9 to 9"},
        {"1.5", "OFFSET: \"1.5\" will not do; give a whole number from -9 to 9"},
        {"--log=\n", "--log: \"\\x0a\" is not a choice; give text or json"},
    };
    for (size_t n = 0; n < PP_COUNT_OF(cases); n++) {
        cr_assert_null(PARSE(cases[n][0]));
        cr_assert_str_eq(error.message, cases[n][1]);
    }
}
