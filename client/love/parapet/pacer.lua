--- One connection's two clocks: when inputs are due, and which moment to draw.
local here = (...):match("(.*)%.")
local arithmetic = require(here .. ".arithmetic")
local Clock = require(here .. ".clock")

local NO_LEAD = -128
local QUIET_SECONDS = 0.05

local Pacer = {}
Pacer.__index = Pacer

function Pacer.new(welcome, rate, now)
    return setmetatable({ origin = welcome.tick or 0, rate = rate, tick = 0, sent_at = {},
        input_at = -math.huge, delay = (welcome.send_every or 1) + 0.5, drawn = 0,
        plays = (welcome.player or -1) ~= -1,
        input_clock = Clock.new(rate, 1, 1, now), draw_clock = Clock.new(rate, -1, 0, now) }, Pacer)
end

function Pacer:since_welcome(tick)
    return arithmetic.ticks_between(self.origin, tick)
end

function Pacer:note_view(view, lead, outbox, now)
    local tick = self:since_welcome(view.tick)
    self.seen, self.fresh = tick, true
    if lead == NO_LEAD then
        self.sent_at = {}
        -- A player's inputs are too late for a lead to say by how much.
        if self.plays then self.input_clock:observe(tick + self.rate / 2, now) end
        return
    end
    outbox:confirm(tick + lead)
    if self.sent_at[tick + lead] then
        self.lead = lead
        self.input_clock:observe(tick + 1, self.sent_at[tick + lead])
    end
    for sent in pairs(self.sent_at) do
        if sent <= tick + lead then self.sent_at[sent] = nil end
    end
end

--- Only the newest view of an update counts, since the others waited for the game's frame.
function Pacer:move_drawing(now)
    if self.fresh then self.draw_clock:observe(self.seen - self.delay, now) end
    self.fresh, self.drawn = false, math.min(self.draw_clock:read(now), self.seen or 0)
end

--- The input to send now, if one is due.
function Pacer:input(receiver, outbox, now)
    self:move_drawing(now)
    local tick = math.max(math.floor(self.input_clock:read(now)), (self.seen or 0) + 1)
    if tick > self.tick then
        self.tick, self.sent_at[tick] = tick, now
        if self.plays and self.seen then outbox:stamp(tick) end
    elseif now - self.input_at < QUIET_SECONDS then
        return nil
    end
    self.input_at = now
    return { (self.origin + self.tick) % arithmetic.TICKS, receiver.ack, receiver.heard,
        math.min(65535, math.floor(self.tick - self.drawn + 0.5)), outbox:orders(self.tick) }
end

--- The views around the moment to draw, and how far on it is: in ticks, and as a share.
function Pacer:around(views)
    for n = #views - 1, 1, -1 do
        local from, to = self:since_welcome(views[n].tick), self:since_welcome(views[n + 1].tick)
        if self.drawn >= to then return views[n + 1] end
        if self.drawn >= from then
            return views[n], views[n + 1], self.drawn - from, (self.drawn - from) / (to - from)
        end
    end
    return views[1]
end

return Pacer
