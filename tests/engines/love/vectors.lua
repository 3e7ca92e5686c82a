--- Replays plain vectors, and prints how many views and events it compared.
local bytes_of = require("hex")
local json = require("dkjson")
local parapet = require("parapet")
local tables = require("parapet.tables")

local compared = 0

local function compare(where, name, got, wanted)
    local whole = tables.blank(name)
    for field, value in pairs(wanted) do
        whole[field] = field ~= "id" and value or nil
    end
    for field, value in pairs(whole) do
        assert(got[field] == value, ("%s: %s.%s is %s, not %s"):format(where, name, field,
            tostring(got[field]), value))
    end
end

local function compare_view(where, got, wanted)
    for name, rows in pairs(wanted) do
        assert(#tables.sorted_ids(got[name]) == #rows, where .. ": the rows of " .. name)
        for _, row in ipairs(rows) do
            compare(where, name, got[name][row.id], row)
        end
    end
    compared = compared + 1
end

local function feed(where, session, line)
    local before = session.receiver and session.receiver.newest
    session:receive(line.channel, bytes_of(line.hex), line.time_us / 1e6)
    assert(not session.goodbye, session.goodbye and where .. ": " .. session.goodbye.reason)
    if not session.receiver then return end
    local newest, events = session.receiver.newest, session.receiver.events
    assert((newest ~= before and newest.tick or nil) == line.tick, where .. ": the tick")
    if line.view then compare_view(where, newest, line.view) end
    assert(#events == #(line.events or {}), where .. ": the count of events")
    for n, event in ipairs(events) do
        compare(where, "events", event, line.events[n])
    end
    compared = compared + #session:events()
    session:packets(line.time_us / 1e6)
    assert(not newest or session:drawn().tick and session:view().tick == newest.tick)
end

return function(...)
    for _, path in ipairs({ ... }) do
        local session, number = parapet.Session.new(), 0
        for text in io.lines(path) do
            local line = json.decode(text)
            number = number + 1
            if line.from == "server" then feed(path .. ":" .. number, session, line) end
        end
    end
    print(compared)
end
