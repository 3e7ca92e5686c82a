// Each script here tries to get round a limit, on its second line.
#include "server/script/sandbox/sandbox.h"
#include "server/script/script.h"

#include <criterion/criterion.h>
#include <string.h>

// NOLINTBEGIN(bugprone-suspicious-missing-comma): some scripts are longer than a line of C.

static const char preamble[] =
    "local function spin() while true do end end local function closer(f) "
    "return setmetatable({}, {__close = f}) end local endless = "
    "setmetatable({}, {__len = function() return 1 << 30 end});\n";

static pp_error fault_of(const char *line, int32_t instructions)
{
    char text[1024];
    snprintf(text, sizeof text, "%s%s", preamble, line);
    pp_rules rules = pp_default_rules();
    rules.script_memory = 2;
    rules.script_instructions = instructions;
    pp_error error = {PP_OK, "it ran to its end"};
    pp_script_check((pp_script_source){"mode.lua", {(uint8_t *)text, strlen(text)}}, &rules,
                    &error);
    return error;
}

static void expect_each(const char *const *lines, int32_t instructions, const char *said)
{
    for (; *lines; lines++) {
        const pp_error error = fault_of(*lines, instructions);
        const char *message = error.message;
        cr_expect(strstr(message, said), "%s\n  gave: %s", *lines, message);
        cr_expect(strncmp(message, "mode.lua:", 9) == 0 && strchr("12", message[9]),
                  "%s\n  has no line: %s", *lines, message);
    }
}

#define LINES(...) ((const char *const[]){__VA_ARGS__, NULL})

Test(limits, an_endless_loop_cannot_be_caught_or_hidden)
{
    expect_each(LINES("spin()", "::again:: goto again", "local function f() return f() end f()",
                      "while true do pcall(spin) end", "while true do xpcall(spin, spin) end",
                      "xpcall(error, spin)", "pcall(spin) error('it got past')",
                      "while true do coroutine.resume(coroutine.create(spin)) end",
                      "coroutine.wrap(function() local c <close> = closer(spin) spin() end)()",
                      "local c <close> = closer(spin) spin()",
                      "local c <close> = closer(spin) error('x')",
                      "local co = coroutine.create(function() local c <close> = closer(spin) "
                      "coroutine.yield() end) coroutine.resume(co) coroutine.close(co)",

                      "while true do pcall(coroutine.wrap(function() end)) end",
                      "tostring(setmetatable({}, {__tostring = spin}))", "table.sort({1, 2}, spin)",
                      "('a'):gsub('a', spin)", "pairs(setmetatable({}, {__pairs = spin}))"),
                100000, "over 100000 instructions");
}

Test(limits, work_in_c_is_counted)
{
    expect_each(LINES("('a'):rep(60):find(('a*'):rep(30) .. 'b')",
                      "('a'):rep(60):match(('a-'):rep(30) .. 'b')",
                      "('a'):rep(40):gsub(('a?'):rep(40) .. 'b', '')",
                      "for _ in ('a'):rep(9000):gmatch('.-b') do end",
                      "('('):rep(9000):find('%b()')",
                      "('a'):rep(90000):find(('a'):rep(40000) .. 'b', 1, true)",
                      "('a'):rep(900):find('[' .. ('b'):rep(9000) .. ']')",
                      "('a'):rep(900):gsub('', ('%0'):rep(9000))", "(''):rep(1 << 62)",
                      "table.move({}, 1, 1 << 62, 2)", "table.insert(endless, 1, 0)",
                      "table.remove(endless, 1)", "table.sort(endless)",
                      "table.concat(setmetatable({}, {__index = type}), '', 1, 1 << 62)",
                      "for _ = 1, 20 do table.unpack({}, 1, 20000) end",
                      "local s = ('a'):rep(20000) for _ = 1, 30 do s:byte(1, -1) end",
                      "local s = ('a'):rep(90000) for _ = 1, 30 do utf8.len(s) end",
                      "local s = (' '):rep(90000) for _ = 1, 30 do tonumber(s) end",
                      "local s = ('a'):rep(90000) for _ = 1, 90 do s:upper() end",
                      "local t = {} for n = 1, 3000 do t[-n] = n end "
                      "for _ = 1, 90 do next(t) end",
                      "local t = {} for n = 1, 3000 do t[-n] = n end for _ = 1, 9 do pairs(t) end"),
                100000, "over 100000 instructions");
}

Test(limits, slow_instructions_meet_the_clock)
{
    expect_each(LINES("local a = ('\\0'):rep(20000) local b = a .. 'b' while a < b do end"),
                1000000, "took over 250 ms");
}

Test(limits, the_compiler_meets_the_clock)
{
    pp_buffer text = {0};
    pp_buffer_add(&text, "return a", 8);
    while (text.size < PP_MAX_SCRIPT_BYTES) pp_buffer_add(&text, " or a", 5);
    const pp_rules rules = pp_default_rules();
    pp_error error;
    cr_assert_not(
        pp_script_check((pp_script_source){"mode.lua", pp_buffer_bytes(&text)}, &rules, &error));
    cr_assert(strstr(error.message, "took over 250 ms"), "%s", error.message);
    pp_buffer_free(&text);
}

Test(limits, memory_is_bounded)
{
    expect_each(
        LINES("local t = {} while true do t[#t + 1] = {} end",
              "local t = {} for n = 1, 1 << 40 do t[n] = n end",
              "local s = 'a' while true do s = s .. s end", "pcall(string.rep, 'a', 1 << 30)",
              "local t = {} while true do pcall(function() t[#t + 1] = ('a'):rep(9999) end) end",
              "local t = {} while true do t[#t + 1] = coroutine.create(spin) end",
              "local function f() return 1 + f() end pcall(f)",
              "local s = ('a'):rep(99999) table.concat({s, s, s, s, s, s, s, s}, s):gsub('.', s)"),
        100000000, "over its 2 MiB of memory");
}

Test(limits, garbage_is_not_held_against_a_script)
{
    const pp_error error =
        fault_of("local kept = ('a'):rep(600000) kept = kept .. kept "
                 "for n = 1, 3000 do local _ = ('b'):rep(9999) .. n end "
                 "kept = ('a'):rep(400000) for n = 1, 300 do local _ = kept .. n end",
                 100000000);
    cr_assert_eq(error.code, PP_OK, "%s", error.message);
}

Test(limits, nesting_does_not_overflow_the_stack)
{
    expect_each(LINES("local function f() ('a'):gsub('a', f) end f()",
                      "local function f() coroutine.wrap(f)() end f()"),
                1000000, "stack overflow");
    pp_rules rules = pp_default_rules();
    rules.script_memory = 64;
    rules.script_instructions = 100000000;
    const char *chain =
        "local last = coroutine.create(print) for _ = 1, 30000 do local next = last "
        "last = coroutine.create(function() local c <close> = setmetatable({}, "
        "{__close = function() assert(coroutine.close(next)) end}) coroutine.yield() end) "
        "coroutine.resume(last) end assert(coroutine.close(last))";
    pp_error error;
    cr_assert_not(pp_script_check(
        (pp_script_source){"mode.lua", {(const uint8_t *)chain, strlen(chain)}}, &rules, &error));
    cr_assert(strstr(error.message, "nested too deeply") || strstr(error.message, "stack overflow"),
              "%s", error.message);
}

Test(limits, the_collector_and_addresses_are_out_of_sight)
{
    expect_each(LINES("setmetatable({}, {__gc = spin})", "setmetatable({}, {__gc = false})",
                      "setmetatable({}, {__mode = 'k'})", "pcall(setmetatable, {}, {__gc = spin})",
                      "local meta = {} state[1] = setmetatable({}, meta) meta.__mode = 'k' while "
                      "true do state[1][{}] = {} end"),
                100000, "metatables cannot have");
    expect_each(LINES("('%d %10p'):format(1, {})"), 100000, "no addresses");
    const pp_error error =
        fault_of("setmetatable(setmetatable({}, {}), nil) local meta = {} setmetatable({}, meta) "
                 "meta.__gc = spin for _ = 1, 50000 do local _ = {} end "
                 "for _, value in ipairs{{}, spin, print, coroutine.create(spin), pairs({})} do "
                 "assert(tostring(value):match('^%a+: %d%d?%d?%d?%d?$')) "
                 "assert(('%s'):format(value) == tostring(value)) end",
                 1000000);
    cr_assert_eq(error.code, PP_OK, "%s", error.message);
}

Test(limits, there_are_no_other_globals)
{
    const pp_error error =
        fault_of("local names = {} for name in pairs(_G) do names[#names + 1] = name "
                 "end error(table.concat(names, ' ') .. tostring(('').dump), 0)",
                 100000);
    cr_assert_str_eq(
        error.message,
        "mode.lua:2: _G _VERSION assert coroutine error game getmetatable ipairs math next on "
        "pairs pcall print rawequal rawget rawlen rawset select setmetatable state "
        "string table tonumber tostring type utf8 xpcallnil");
}

static int keep_bytes(lua_State *lua, const void *bytes, size_t size, void *buffer)
{
    (void)lua;
    pp_buffer_add(buffer, bytes, size);
    return 0;
}

Test(limits, bytecode_is_refused)
{
    lua_State *lua = luaL_newstate();
    pp_buffer code = {0};
    cr_assert_eq(luaL_loadstring(lua, "return"), LUA_OK);
    lua_dump(lua, keep_bytes, &code, false);
    lua_close(lua);
    const pp_rules rules = pp_default_rules();
    pp_error error;
    cr_assert_not(
        pp_script_check((pp_script_source){"mode.lua", pp_buffer_bytes(&code)}, &rules, &error));
    cr_assert_str_eq(error.message, "mode.lua: this is compiled Lua; give its source");
    pp_buffer_free(&code);
}

Test(limits, every_error_has_its_line_and_is_one_line)
{
    expect_each(LINES("error({})", "error()", "error(setmetatable({}, {__tostring = spin}))"),
                100000, "give it a string");
    expect_each(LINES("error('a\\nb\\27\\255', 0)"), 100000, ":2: a b ?");
    expect_each(LINES("x = = 1"), 100000, ":2: unexpected symbol");
    expect_each(LINES("game.time()"), 100000, "move this into a callback");
    cr_expect_str_eq(fault_of("local function f() error('no') end\n\nf()", 100000).message,
                     "mode.lua:2: no (by way of line 4)");
}

// NOLINTEND(bugprone-suspicious-missing-comma)
