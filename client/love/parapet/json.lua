--- The JSON of custom messages and published state. `null` is nil, and an empty table is `[]`.
local json = {}

local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local WORDS = { ["true"] = true, ["false"] = false }

local function utf8_of(code)
    if code < 0x80 then return string.char(code) end
    local tail, room = "", 0x40
    repeat
        tail, code, room = string.char(0x80 + code % 64) .. tail, math.floor(code / 64), room / 2
    until code < room
    return string.char(256 - 2 * room + code) .. tail
end

local function escape_at(text, at)
    local high, low = text:match("^u([dD][89abAB]%x%x)\\u([dD][c-fC-F]%x%x)", at)
    if high then
        return utf8_of(0x10000 + tonumber(high, 16) % 1024 * 1024 + tonumber(low, 16) % 1024),
            at + 11
    end
    local letter = text:sub(at, at)
    if letter == "u" then return utf8_of(tonumber(text:sub(at + 1, at + 4), 16)), at + 5 end
    return ESCAPES[letter] or letter, at + 1
end

local function read_text(text, at)
    local parts = {}
    while true do
        local plain, mark, after = text:match('^([^"\\]*)(.)()', at)
        parts[#parts + 1] = assert(plain, "JSON text does not end")
        if mark == '"' then return table.concat(parts), after end
        parts[#parts + 1], at = escape_at(text, after)
    end
end

local function read(text, start)
    local first, at = text:match("^[%s,:]*(.)()", start)
    if first == '"' then return read_text(text, at) end
    if first ~= "[" and first ~= "{" then
        local word, after = text:match("^([%w.+-]+)()", assert(at, "JSON is cut short") - 1)
        return tonumber((assert(word, "this is not JSON"))) or WORDS[word], after
    end
    local items, key = {}, 0
    while not text:match("^%s*[]}]", at) do
        if first == "{" then key, at = read(text, at) else key = key + 1 end
        items[key], at = read(text, at)
    end
    return items, text:match("^%s*.()", at)
end

--- For text that the server has checked: it does not find every fault.
function json.decode(text)
    return (read(text, 1))
end

local function quoted(text)
    return '"' .. text:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
end

function json.encode(value)
    if value == nil then return "null" end
    if type(value) == "boolean" then return tostring(value) end
    if type(value) == "string" then return quoted(value) end
    if type(value) == "number" and value - value == 0 then
        local short = ("%.15g"):format(value)
        return tonumber(short) == value and short or ("%.17g"):format(value)
    end
    assert(type(value) == "table", "JSON cannot hold " .. tostring(value))
    local parts, count = {}, 0
    for _ in pairs(value) do
        count = count + 1
    end
    if count == #value then
        for n = 1, count do
            parts[n] = json.encode(value[n])
        end
        return "[" .. table.concat(parts, ",") .. "]"
    end
    for key, item in pairs(value) do
        parts[#parts + 1] = quoted(tostring(key)) .. ":" .. json.encode(item)
    end
    return "{" .. table.concat(parts, ",") .. "}"
end

return json
