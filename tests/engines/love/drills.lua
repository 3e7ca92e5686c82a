--- The LÖVE client's drills; see ../test_scripts.py.
local json = require("dkjson")
local parapet = require("parapet")

local client, unit

local function wait_for(done)
    while not done() do
        assert(client:update(), client.goodbye and client.goodbye.reason)
        love.timer.sleep(1 / 120)
    end
end

--- Adds the events of those kinds, up to one of the kind `last`.
local function collect(events, kinds, last)
    local count = #events
    wait_for(function()
        for _, event in ipairs(client:events()) do
            if kinds:find(event.kind) then events[#events + 1] = event end
        end
        return #events > count and events[#events].kind == last
    end)
    return events
end

local function find(rows, fits)
    for _, row in pairs(rows) do
        if fits(row) then return row end
    end
end

local drills = {}

function drills.mode()
    wait_for(function() return unit:body() and math.abs((client.pacer.lead or -9) - 3.5) < 4 end)
    for shot = 0, 7 do
        unit:aim(math.rad(45 * shot))
        unit:fire()
        local tick = client:view().tick
        wait_for(function() return client:view().tick > tick + 20 end)
    end
    client:send("echo", { text = 'Zoë "😀"\n', list = { 1, 2.5, true } })
    local headings = {}
    for n, event in ipairs(collect({}, "fire give", "give")) do
        headings[n] = event.kind == "fire" and math.floor(math.deg(event.heading) + 0.5) or nil
    end
    wait_for(function() return type(client:published("echo")) == "table" and unit:weapons()[2] end)
    return { headings = headings, echo = client:published("echo"), weapons = unit:weapons() }
end

function drills.turns()
    wait_for(function() return client:view().ready[client.player] ~= nil end)
    local lobby = { client:view().turn.phase, client:view().ready[client.player] }
    client:set_ready()
    wait_for(function() return unit:body() and client:view().turn.phase == "waiting" end)
    local points = client:view().points[unit:body().id]
    local crate = find(client:view().bodies, function(body) return body.type == "crate" end)
    local reach, nobody = unit:ask_reach(), unit:ask_chance(999)
    wait_for(function() return reach.done and nobody.done end)
    local tile = find(reach.tiles, function(tile) return tile.i == 12 and tile.j == 4 end)
    local chance = unit:ask_chance(crate.id, "rifle", tile)
    wait_for(function() return chance.done end)
    client:events()
    unit:go_to(tile.i, tile.j)
    unit:aim(chance.aim)
    unit:pitch(chance.pitch)
    unit:fire()
    unit:fire()
    unit:overwatch()
    local events, kinds = collect({}, "arrive hit overwatch refused turn", "turn"), {}
    unit:end_turn()
    for n, event in ipairs(collect(events, "refused turn", "turn")) do
        kinds[n] = event.kind
    end
    return { lobby = lobby, points = { points.move, points.action }, tiles = #reach.tiles,
        cost = tile.cost, before = tile.before.i, nobody = nobody.reason,
        chance = { chance.chance, chance.damage }, kinds = kinds }
end

function drills.parting()
    assert(client.found == "127.0.0.1")
    client:send("resign", true)
    io.stderr:write(select(2, pcall(unit.jump, client:unit(5))), "\n")
    local _, mistake = pcall(parapet.connect, { port = client.port, spectator = true })
    return { mistake = mistake }
end

return function(name, port)
    client = parapet.connect({ port = tonumber(port) })
    unit = client:unit()
    wait_for(function() return client:view() end)
    print(json.encode(drills[name]()))
    client:close()
end
