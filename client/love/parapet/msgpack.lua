--- As much of MessagePack as the protocol needs. Text and `bin` are both strings.
local msgpack = {}

local function unsigned(bytes, at, size)
    local value = 0
    for n = at, at + size - 1 do
        value = value * 256 + assert(bytes:byte(n), "a message is cut short")
    end
    return value, at + size
end

--- Extends the sign from the first byte, so that a small negative number never needs 64 bits.
local function signed(bytes, at, size)
    local first = unsigned(bytes, at, 1)
    local value = first < 128 and first or first - 256
    for n = at + 1, at + size - 1 do
        value = value * 256 + unsigned(bytes, n, 1)
    end
    return value, at + size
end

local function float(bytes, at, size)
    local head = unsigned(bytes, at, 2)
    local spare, bias = size == 4 and 7 or 4, size == 4 and 127 or 1023
    local exponent = math.floor(head % 32768 / 2 ^ spare)
    local fraction = (head % 2 ^ spare + unsigned(bytes, at + 2, size - 2) / 256 ^ (size - 2))
        / 2 ^ spare
    local value = exponent == 0 and 0 or (1 + fraction) * 2 ^ (exponent - bias)
    return head < 32768 and value or -value, at + size
end

local function text(bytes, size, at)
    assert(at + size - 1 <= #bytes, "a message is cut short")
    return bytes:sub(at, at + size - 1), at + size
end

local read

local function array(bytes, count, at)
    local items = {}
    for n = 1, count do
        items[n], at = read(bytes, at)
    end
    return items, at
end

local function map(bytes, count, at)
    local items, key = {}
    for _ = 1, count do
        key, at = read(bytes, at)
        items[key], at = read(bytes, at)
    end
    return items, at
end

--- Runs of tags whose sizes double: the first, the last, the first size, and what follows it.
local SIZED = { { 0xc4, 0xc6, 1, text }, { 0xd9, 0xdb, 1, text }, { 0xdc, 0xdd, 2, array },
    { 0xde, 0xdf, 2, map } }

function read(bytes, start)
    local tag, at = unsigned(bytes, start, 1)
    if tag < 0x80 then return tag, at end
    if tag >= 0xe0 then return tag - 256, at end
    if tag < 0x90 then return map(bytes, tag - 0x80, at) end
    if tag < 0xa0 then return array(bytes, tag - 0x90, at) end
    if tag < 0xc0 then return text(bytes, tag - 0xa0, at) end
    if tag == 0xc0 then return nil, at end
    if tag == 0xc2 or tag == 0xc3 then return tag == 0xc3, at end
    if tag == 0xca or tag == 0xcb then return float(bytes, at, tag == 0xca and 4 or 8) end
    if tag >= 0xcc and tag <= 0xcf then return unsigned(bytes, at, 2 ^ (tag - 0xcc)) end
    if tag >= 0xd0 and tag <= 0xd3 then return signed(bytes, at, 2 ^ (tag - 0xd0)) end
    for _, run in ipairs(SIZED) do
        if tag >= run[1] and tag <= run[2] then
            return run[4](bytes, unsigned(bytes, at, run[3] * 2 ^ (tag - run[1])))
        end
    end
    error(("a message has the unknown tag %d"):format(tag), 0)
end

--- Raises an error for bytes that are not MessagePack.
function msgpack.decode(bytes)
    return (read(bytes, 1))
end

local function tagged(tag, value, size)
    local bytes = { tag }
    for n = 1, size do
        bytes[n + 1] = math.floor(value / 256 ^ (size - n)) % 256
    end
    return string.char(unpack(bytes))
end

local function integer(value)
    assert(value % 1 == 0, "the protocol has only whole numbers")
    if value >= -32 and value < 128 then return string.char(value % 256) end
    if value < 0 then
        return value >= -32768 and tagged(0xd1, value, 2) or tagged(0xd2, value, 4)
    end
    return value < 65536 and tagged(0xcd, value, 2) or tagged(0xce, value, 4)
end

local function head(small_tag, small_limit, tag, count)
    return count < small_limit and string.char(small_tag + count) or tagged(tag, count, 2)
end

--- An empty table is an array.
function msgpack.encode(value)
    if type(value) == "number" then return integer(value) end
    if type(value) == "boolean" then return value and "\195" or "\194" end
    if type(value) == "string" then return head(0xa0, 32, 0xda, #value) .. value end
    local parts = {}
    if value[1] ~= nil or next(value) == nil then
        for n, item in ipairs(value) do
            parts[n] = msgpack.encode(item)
        end
        return head(0x90, 16, 0xdc, #parts) .. table.concat(parts)
    end
    for key, item in pairs(value) do
        parts[#parts + 1] = msgpack.encode(key) .. msgpack.encode(item)
    end
    return head(0x80, 16, 0xde, #parts) .. table.concat(parts)
end

return msgpack
