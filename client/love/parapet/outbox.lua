--- Merges the orders of a tick, and repeats them until the server confirms them.
--- Its ticks count from the welcome, so they do not wrap.
local PARTS = { "move", "aim", "pitch", "jump", "fire", "use", "goto", "goto_height", "hold_fire",
    "hold_jump", "overwatch", "end_turn" }
local HOLDING = { move = true, aim = true, pitch = true, hold_fire = true, hold_jump = true }
local CANCELS = { move = { "goto", "goto_height" }, ["goto"] = { "move", "goto_height" } }
local ROOM_BYTES = 1100

local Outbox = {}
Outbox.__index = Outbox

function Outbox.new()
    return setmetatable({ held = {}, waiting = {}, unconfirmed = {} }, Outbox)
end

local function has_taps(order)
    for _, part in ipairs(PARTS) do
        if order[part] and not HOLDING[part] then return true end
    end
    return false
end

--- In turns nothing holds, and each order counts, in the order given.
function Outbox:order_for(place, part)
    local waiting, last = self.waiting
    for _, order in ipairs(waiting) do
        if order.place == place then last = order end
    end
    if last and (not self.in_turns or part == "goto_height") then return last end
    if last and not has_taps(last) and (HOLDING[part] or last == waiting[#waiting]) then
        return last
    end
    waiting[#waiting + 1] = { place = place }
    return waiting[#waiting]
end

function Outbox:give(place, part, ...)
    self.held[place] = self.held[place] or {}
    local held, values = self.held[place], { ... }
    if held[part] and held[part][1] == values[1] and held[part][2] == values[2] then return end
    local order = self:order_for(place, part)
    for _, cancelled in ipairs(CANCELS[part] or {}) do
        held[cancelled], order[cancelled] = nil, nil
    end
    order[part] = values
    if HOLDING[part] and not self.in_turns then held[part] = values end
end

local function items_of(order)
    local items = { order.place, 0 }
    for bit, part in ipairs(PARTS) do
        if order[part] then
            items[2] = items[2] + 2 ^ (bit - 1)
            for _, value in ipairs(order[part]) do
                items[#items + 1] = value
            end
        end
    end
    return items
end

local function most_bytes(items)
    return 6 + 3 * #items
end

--- Gives waiting orders a tick that has not been sent, as far as it has room for them.
function Outbox:stamp(tick)
    local room, places = ROOM_BYTES, {}
    for _, sent in ipairs(self.unconfirmed) do
        room = room - most_bytes(sent.items)
    end
    while self.waiting[1] do
        local items = items_of(self.waiting[1])
        room = room - most_bytes(items)
        if room < 0 or places[items[1]] then return end
        places[items[1]] = true
        self.unconfirmed[#self.unconfirmed + 1] = { tick = tick, items = items }
        table.remove(self.waiting, 1)
    end
end

function Outbox:orders(tick)
    local orders = {}
    for n, sent in ipairs(self.unconfirmed) do
        orders[n] = { tick - sent.tick, unpack(sent.items) }
    end
    return orders
end

function Outbox:confirm(tick)
    while self.unconfirmed[1] and self.unconfirmed[1].tick <= tick do
        table.remove(self.unconfirmed, 1)
    end
end

--- For a new connection. Unconfirmed taps are dropped, since they may have run.
function Outbox:start_again()
    self.unconfirmed = {}
    for place, held in pairs(self.held) do
        for part, values in pairs(held) do
            self:order_for(place, part)[part] = values
        end
    end
end

return Outbox
