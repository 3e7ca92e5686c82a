--- What a client works out for itself, so that the server need not send it.
local here = (...):match("(.*)%.")
local arithmetic = require(here .. ".arithmetic")
local tables = require(here .. ".tables")

local bound, nearest, sine = arithmetic.bound, arithmetic.nearest, arithmetic.sine
local FIXED_ONE, LONGEST = arithmetic.FIXED_ONE, arithmetic.LONGEST

local forecast = {}

local function move(row, age, unit, rules)
    row.x, row.y = bound(row.x + row.dx * age, unit), bound(row.y + row.dy * age, unit)
    if row.airborne == 0 and row.rise == 0 then return end
    local rate, z, rise = rules.tick_rate, row.z, row.rise
    local pull = row.airborne == 1 and nearest(rules.gravity, rate * FIXED_ONE / unit) or 0
    for _ = 1, age do
        z, rise = z + nearest(2 * rise - pull, 2 * rate), rise - pull
    end
    row.z, row.rise = bound(z, unit), bound(rise, unit)
end

local AGEING = {
    bodies = function(row, age, rules) move(row, age, 512, rules) end,
    own = function(row, age, rules)
        move(row, age, FIXED_ONE, rules)
        for slot = 0, 15 do
            row["cooldown" .. slot] = math.max(0, row["cooldown" .. slot] - age)
        end
    end,
    shots = function(row, age) row.flight = math.min(LONGEST, row.flight + 16 * age) end,
    round = function(row, age) row.age_ticks = math.min(LONGEST, row.age_ticks + age) end,
    turn = function(row, age)
        if row.ticks_left > 0 then row.ticks_left = math.max(0, row.ticks_left - age) end
    end,
}

--- A copy of `baseline` as it would be `age` ticks on. `{ tick = n }` is an empty baseline.
function forecast.view(baseline, age, rules)
    local view = { tick = (baseline.tick + age) % arithmetic.TICKS }
    for _, name in ipairs(tables.SECTIONS) do
        view[name] = {}
        for id, row in pairs(baseline[name] or {}) do
            view[name][id] = tables.copy(row)
            if AGEING[name] then AGEING[name](view[name][id], age, rules) end
        end
    end
    return view
end

function forecast.flies(weapon, rules)
    local kind = weapon == -1 and "bullet" or rules.weapons[weapon + 1].kind
    return kind == "bullet" or kind == "hitscan"
end

--- The 16ths of a tick from an event to a view that is `back` ticks after it.
function forecast.since(event, back)
    return (back + 1 + event.rewind) * 16 - event.phase
end

function forecast.attacker(event, shot)
    event.unit, event.weapon = shot.unit, shot.weapon
    if event.kind == "ricochet" then event.speed, event.climb = shot.speed, shot.climb end
end

local function step(event, length, heading)
    event.x, event.y = event.x + sine(length, heading + 256), event.y + sine(length, heading)
end

local function place_on_course(event, shot, flight, rate)
    local function flown(speed) return bound(nearest(speed * flight, 8 * rate), 32) end
    event.x, event.y, event.z = shot.x, shot.y, shot.z + flown(shot.climb)
    step(event, flown(shot.speed), shot.heading)
end

local function place_at_body(event, body, back, gun)
    event.x, event.y = nearest(body.x - body.dx * back, 16), nearest(body.y - body.dy * back, 16)
    event.z = nearest(body.z, 16)
    if not gun then return end
    event.z = event.z + nearest(gun.muzzle[3], 2048)
    step(event, nearest(gun.muzzle[1], 2048), event.heading)
    step(event, nearest(gun.muzzle[2], 2048), event.heading + 256)
end

function forecast.place(event, shot, back, view, rules)
    local gun = event.kind == "fire" and forecast.flies(event.weapon, rules)
        and rules.weapons[event.weapon + 1]
    if gun then event.speed = bound(nearest(gun.speed, 4096), 16) end
    if shot then
        place_on_course(event, shot, shot.flight - forecast.since(event, back), rules.tick_rate)
    elseif view.bodies[event.unit] and event.kind ~= "refused" then
        place_at_body(event, view.bodies[event.unit], back, gun)
    end
    event.x, event.y, event.z = bound(event.x, 32), bound(event.y, 32), bound(event.z, 32)
end

return forecast
