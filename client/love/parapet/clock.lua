--- A clock, in ticks, that follows the server's without jumping at every late packet.
local here = (...):match("(.*)%.")
local clamp = require(here .. ".arithmetic").clamp

local SAMPLES, SLEW, FAR_SECONDS = 32, 0.1, 0.25

local Clock = {}
Clock.__index = Clock

--- It keeps ahead of what it observes if `side` is 1, and behind if it is -1.
function Clock.new(rate, side, tick, now)
    return setmetatable({ rate = rate, side = side, offset = tick - now * rate, samples = {},
        read_at = now }, Clock)
end

--- At the time `when`, it should have read `tick`.
function Clock:observe(tick, when)
    self.samples[#self.samples + 1] = self.side * (tick - when * self.rate)
    if #self.samples > SAMPLES then table.remove(self.samples, 1) end
    local sorted = { unpack(self.samples) }
    table.sort(sorted)
    -- The worst tenth is left out, so that one stall does not delay everything after it.
    self.target = self.side * sorted[math.floor(#sorted * 0.9) + 1]
end

function Clock:read(now)
    local off = (self.target or self.offset) - self.offset
    local far = math.abs(off) > FAR_SECONDS * self.rate
    self.offset = self.offset + (far and off or clamp(off, SLEW * self.rate * (now - self.read_at)))
    self.read_at = now
    return now * self.rate + self.offset
end

return Clock
