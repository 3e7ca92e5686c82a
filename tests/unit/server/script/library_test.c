#include "server/script/sandbox/sandbox.h"
#include "tests/support/random.h"

#include <criterion/criterion.h>
#include <lualib.h>
#include <string.h>

enum { TRIALS = 8000, INSTRUCTIONS = 10000000 };

static pp_sandbox box;
static char printed[4096];

static void keep_line(void *context, const char *line)
{
    (void)context;
    const size_t size = strlen(printed);
    snprintf(printed + size, sizeof printed - size, "%s\n", line);
}

static int run_text(lua_State *lua)
{
    if (luaL_loadstring(lua, lua_touserdata(lua, 1)) != LUA_OK) return lua_error(lua);
    lua_call(lua, 0, 0);
    return 0;
}

static void open_box(uint64_t seed)
{
    cr_assert(pp_sandbox_open(&box, &(pp_sandbox_def){"test", 16 << 20, seed, .print = keep_line}));
}

static const char *output_of(const char *text, uint64_t seed)
{
    printed[0] = '\0';
    open_box(seed);
    cr_assert(pp_sandbox_run(&box, run_text, (void *)text, INSTRUCTIONS), "%s", box.fault.message);
    pp_sandbox_close(&box);
    return printed;
}

static void push_trial(lua_State *lua, uint64_t seed)
{
    if (lua_getglobal(lua, "trial") == LUA_TNIL) {
        cr_assert_not(luaL_dofile(lua, "tests/unit/server/script/trials.lua"));
        lua_pushvalue(lua, -1);
        lua_setglobal(lua, "trial");
    }
    lua_pushinteger(lua, (lua_Integer)seed);
    lua_call(lua, 1, 1);
}

static uint64_t trial_seed;

static int compare_trial(lua_State *lua)
{
    lua_State *stock = lua_touserdata(lua, 1);
    push_trial(lua, trial_seed);
    push_trial(stock, trial_seed);
    if (strcmp(lua_tostring(lua, -1), lua_tostring(stock, -1)) != 0)
        cr_assert_fail("PP_SEED=%" PRIu64 "\n%s\n%s", trial_seed, lua_tostring(lua, -1),
                       lua_tostring(stock, -1));
    lua_settop(stock, 0);
    return 0;
}

Test(library, patterns_and_lists_behave_as_in_stock_lua)
{
    lua_State *stock = luaL_newstate();
    luaL_openlibs(stock);
    open_box(1);
    bool ran = true;
    for (trial_seed = pp_test_seed(); ran && trial_seed < pp_test_seed() + TRIALS; trial_seed++)
        ran = pp_sandbox_run(&box, compare_trial, stock, INSTRUCTIONS);
    cr_assert(ran, "%s", box.fault.message);
    pp_sandbox_close(&box);
    lua_close(stock);
}

Test(library, a_zero_byte_does_not_make_a_pattern_of_plain_text)
{
    cr_assert_str_eq(output_of("print(('a\\0)'):find('\\0)'))", 1), "2 3\n");
}

Test(library, pairs_and_next_go_in_order_of_key)
{
    const char *text =
        "local old, young = {}, {}"
        "local t = {[young] = 'k', [true] = 'i', b = 'g', [2] = 'd', ab = 'f', [old] = 'j', a = "
        "'e', "
        "[false] = 'h', [-1] = 'a', [1.5] = 'c', [1] = 'b', gone = '!'}"
        "local order = '' for _, v in pairs(t) do order = order .. v t.gone = nil end print(order)"
        "order = '' for k, v in next, t do order = order .. v t[k] = nil end print(order, next(t))";
    cr_assert_str_eq(output_of(text, 1), "abcdefghijk\nabcdefghijk nil\n");
}

Test(library, sorting_keeps_equal_items_in_order)
{
    const char *text = "local t = {} for n = 1, 999 do t[n] = n end "
                       "table.sort(t, function(a, b) return a % 3 < b % 3 end) print(t[1], t[2], "
                       "t[333], t[334], t[999])";
    cr_assert_str_eq(output_of(text, 1), "3 6 999 1 998\n");
}

Test(library, random_numbers_follow_the_seed_and_are_even)
{
    const char *text = "print(math.random(), math.random(1 << 40), math.random(math.mininteger, "
                       "math.maxinteger), {})";
    char first[sizeof printed];
    snprintf(first, sizeof first, "%s", output_of(text, 7));
    cr_assert_str_eq(output_of(text, 7), first);
    cr_assert_str_neq(output_of(text, 8), first);
    cr_assert_str_eq(
        output_of("local seen, sum = {}, 0 for _ = 1, 30000 do local n = math.random(-1, 1) "
                  "seen[n] = (seen[n] or 0) + 1 sum = sum + math.random() end "
                  "for n, count in pairs(seen) do print(n, math.abs(count - 10000) < 400) end "
                  "print(math.abs(sum - 15000) < 250)",
                  1),
        "-1 true\n0 true\n1 true\ntrue\n");
}

Test(library, printing_is_bounded_and_cannot_forge_a_line)
{
    const char *lines = output_of("print(('x'):rep(99999)) print('a\\nb\\27') "
                                  "for _ = 1, 999 do print() end",
                                  1);
    int count = 0;
    for (const char *at = lines; (at = strchr(at, '\n')); at++) count++;
    cr_assert_eq(count, PP_PRINT_BURST + 1);
    cr_assert_lt(strcspn(lines, "\n"), 200);
    cr_assert_null(strchr(lines, 27));
    cr_assert(strstr(lines, "\n(it prints too much"));
}
