--- Keeps the recent views of a session, and passes events on once and in order.
local here = (...):match("(.*)%.")
local between = require(here .. ".arithmetic").ticks_between
local delta = require(here .. ".delta")
local forecast = require(here .. ".forecast")

local MOST_UNREAD_EVENTS = 65536

local Receiver = {}
Receiver.__index = Receiver

function Receiver.new(rules)
    return setmetatable({ rules = rules, views = {}, events = {}, held = {}, ack = -1, heard = -1,
        mismatches = 0, event_gaps = 0 }, Receiver)
end

--- For a new connection. Events go on from `heard`, if the match is the one that it was.
function Receiver:start_again(welcome_tick, same_player)
    self.views, self.newest, self.held, self.ack = {}, nil, {}, -1
    if not same_player or between(self.heard, welcome_tick) < 0 then self.heard = -1 end
end

function Receiver:baseline(stamp)
    if stamp < 0 then return { tick = -1 - stamp }, 0 end
    for n = #self.views, 1, -1 do
        if self.views[n].tick % 1024 == stamp % 1024 then
            return self.views[n], math.floor(stamp / 2048)
        end
    end
end

function Receiver:keep(view)
    self.views[#self.views + 1], self.newest = view, view
    while between(self.views[1].tick, view.tick) > 2 * self.rules.tick_rate do
        table.remove(self.views, 1)
    end
end

function Receiver:pass_on(events, through)
    if #self.events > MOST_UNREAD_EVENTS then self.events = {} end
    for _, event in ipairs(events) do
        if between(self.heard, event.tick) > 0 then self.events[#self.events + 1] = event end
    end
    if between(self.heard, through) > 0 then self.heard = through end
end

--- Returns its lead if it gave a new view.
function Receiver:take_delta(message)
    local lead, stamp, check = message[1], message[2], message[3]
    local baseline, age = self:baseline(stamp)
    if not baseline or self.newest and between(self.newest.tick, baseline.tick + age) <= 0 then
        return nil
    end
    local view, events = delta.apply(message, baseline, age, self.rules)
    if delta.check(view) ~= check then
        self.mismatches, self.ack = self.mismatches + 1, -1
        return nil
    end
    self:keep(view)
    if stamp < 0 or self.ack ~= -1 then self.ack = view.tick end
    local has_events = stamp >= 0 and stamp % 2048 >= 1024
    if has_events and self.heard ~= -1 and between(self.heard, baseline.tick) <= 0 then
        self:pass_on(events, view.tick)
    end
    return lead
end

function Receiver:take_events(message)
    local after, through = message.after or 0, message.through or 0
    if self.held.after ~= after or self.held.through ~= through then
        self.held = { after = after, through = through }
    end
    local empty = forecast.view({ tick = through }, 0, self.rules)
    delta.read_events(message.events or {}, empty, after, self.rules, self.held)
    if message.more then return end
    if self.heard == -1 then
        self.heard = after
    elseif between(self.heard, after) > 0 then
        self.event_gaps = self.event_gaps + 1
    end
    self:pass_on(self.held, through)
    self.held = {}
end

return Receiver
