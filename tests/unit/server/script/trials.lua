-- Random calls of the functions that the sandbox replaces. Returns a function from a seed to a
-- transcript, which must be the same in the sandbox and in stock Lua.
local seed

local function draw(count)
    seed = seed * 6364136223846793005 + 1442695040888963407
    return (seed >> 33) % count + 1
end

local function pick(choices)
    return choices[draw(#choices)]
end

local function string_of(pieces, most)
    local text = ""
    for _ = 2, draw(most + 1) do text = text .. pick(pieces) end
    return text
end

local LETTERS = { "a", "a", "a", "b", "b", "1", " ", "(", ")", "A", "\0", "-", "]", "%", "\200" }
local ITEMS = {
    "a", "a", "b", ".", ".", "*", "+", "-", "?", "(", ")", "()", "(.)", "(a*)", "(%w+)", "%1", "%2",
    "^", "$", "%a", "%A", "%d", "%s", "%u", "%p", "%W", "%x", "%c", "%g", "%l", "%(", "%%", "%",
    "[", "]", "[ab]", "[^a]", "[a-z]", "[]]", "[^]]", "[%d-]", "[a%]]", "%b()", "%baa", "%b",
    "%f[%a]", "%f[^a]", "%f", "%0", "\0",
}

local function show(ok, ...)
    if not ok then return "error" end
    local text = ""
    for n = 1, select("#", ...) do text = text .. ("%q,"):format((select(n, ...))) end
    return text
end

local function all_matches(...)
    local text = ""
    for first, second in string.gmatch(...) do text = text .. show(true, first, second) end
    return text
end

local function try_patterns()
    local text, pattern, start = string_of(LETTERS, 10), string_of(ITEMS, 5), draw(26) - 13
    local template = string_of({ "x", "%0", "%1", "%2", "%%", "y", "%" }, 2)
    return show(true, text, pattern, start, template)
        .. show(pcall(string.find, text, pattern))
        .. show(pcall(string.find, text, pattern, start, draw(2) == 1))
        .. show(pcall(string.match, text, pattern, start))
        .. show(pcall(all_matches, text, pattern, start))
        .. show(pcall(string.gsub, text, pattern, template))
        .. show(pcall(string.gsub, text, pattern, { a = 1, b = false, [1] = {} }, draw(4) - 1))
        .. show(pcall(string.gsub, text, pattern, function(_, second) return second end))
end

local function try_tables()
    local list = {}
    for n = 2, draw(12) do list[n - 1] = draw(9) end
    return show(pcall(table.insert, list, draw(14) - 2, 5))
        .. show(pcall(table.remove, list, draw(14) - 2))
        .. show(pcall(table.remove, list))
        .. show(pcall(table.insert, list, 7))
        .. show(pcall(table.concat, list, "-", draw(4) - 1, draw(9)))
        .. show(pcall(table.sort, list, draw(2) == 1 and function(a, b) return a > b end or nil))
        .. show(pcall(table.concat, list, " "))
end

return function(first)
    seed = first
    return try_patterns() .. try_tables()
end
