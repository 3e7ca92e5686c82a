--- Views and events as a game wants them: in tiles, seconds, radians and names.
local here = (...):match("(.*)%.")
local FIXED_ONE = require(here .. ".arithmetic").FIXED_ONE
local flies = require(here .. ".forecast").flies
local tables = require(here .. ".tables")

local TURN = 2 * math.pi
--- A body that moves further than this, in 512ths of a tile, between two views was put there.
local FURTHEST_STEP = 4 * 512

local view = {}

local function weapon_name(weapon, rules)
    return weapon ~= -1 and rules.weapons[weapon + 1].name or nil
end

local function half_turn(aim)
    return (aim + 128) % 256 - 128
end

local function body_of(row, rules, next_row, share)
    local to = next_row or row
    if math.abs(to.x - row.x) + math.abs(to.y - row.y) > FURTHEST_STEP then to = row end
    local function blend(axis) return (row[axis] + (to[axis] - row[axis]) * share) / 512 end
    local type = rules.units[row.type + 1]
    return { type = type.name, radius = type.radius / FIXED_ONE, team = row.team,
        player = row.player, place = row.place, hp = row.hp, max_hp = type.hp,
        x = blend("x"), y = blend("y"), z = blend("z"),
        vx = row.dx * rules.tick_rate / 512, vy = row.dy * rules.tick_rate / 512,
        aim = (row.aim + half_turn(to.aim - row.aim) * share) % 256 * TURN / 256,
        pitch = half_turn(row.pitch) * TURN / 256, airborne = row.airborne == 1 }
end

local function shot_of(row, rules, ticks)
    local age, heading = (row.flight / 16 + ticks) / rules.tick_rate, row.heading * TURN / 1024
    local flown, speed = flies(row.weapon, rules) and age or 0, row.speed / 16
    local gravity = ((rules.weapons[row.weapon + 1] or {}).gravity or 0) / FIXED_ONE
    return { unit = row.unit, weapon = weapon_name(row.weapon, rules), heading = heading,
        speed = speed, age = age, flies = flies(row.weapon, rules),
        x = row.x / 32 + math.cos(heading) * speed * flown,
        y = row.y / 32 + math.sin(heading) * speed * flown,
        z = row.z / 32 + (row.climb / 16 - gravity * flown / 2) * flown }
end

local function each(rows, convert)
    local converted = {}
    for id, row in pairs(rows) do
        converted[id] = convert(row, id)
        if type(converted[id]) == "table" then converted[id].id = id end
    end
    return converted
end

local function add_standings(seen, wire, rate)
    seen.players = each(wire.players, function(row)
        return { name = row.name, team = row.team, kills = row.kills, deaths = row.deaths,
            bot = row.bot == 1 }
    end)
    seen.scores = each(wire.teams, function(row) return row.score end)
    local round = wire.round[0] or tables.blank("round")
    seen.round = { number = round.number, over = round.over == 1, winner = round.winner,
        age = round.age_ticks / rate }
end

local function add_turns(seen, wire, rules)
    local turn = wire.turn[0]
    seen.turn = turn and { phase = tables.PHASES[turn.phase + 1], number = turn.number,
        team = turn.team, unit = turn.unit,
        seconds_left = turn.ticks_left >= 0 and turn.ticks_left / rules.tick_rate or nil }
    seen.points = each(wire.points, function(row)
        return { move = row.move < 0 and -1 or row.move / FIXED_ONE, action = row.action,
            active = row.active == 1, overwatch = weapon_name(row.overwatch, rules) }
    end)
    seen.ready = each(wire.lobby, function(row) return row.ready == 1 end)
end

--- With `after`, things are as they are `ticks` on from `wire`, which is `share` of the way there.
function view.of(wire, rules, after, ticks, share)
    local seen = { tick = wire.tick }
    seen.bodies = each(wire.bodies, function(row, id)
        return body_of(row, rules, after and after.bodies[id], share or 0)
    end)
    seen.shots = each(wire.shots, function(row) return shot_of(row, rules, ticks or 0) end)
    seen.walls = each(wire.walls, function(row)
        return { open = row.open == 1, strength = row.strength }
    end)
    add_standings(seen, wire, rules.tick_rate)
    add_turns(seen, wire, rules)
    return seen
end

function view.event_of(row, rules)
    local event = tables.copy(row)
    event.x, event.y, event.z = row.x / 32, row.y / 32, row.z / 32
    event.distance, event.speed, event.climb = row.distance / 32, row.speed / 16, row.climb / 16
    event.heading, event.weapon = row.heading * TURN / 1024, weapon_name(row.weapon, rules)
    event.stopped, event.heard, event.open = row.stopped == 1, row.heard == 1, row.open == 1
    event.reason = row.kind == "refused"
        and (tables.REASONS[row.reason + 1] or tostring(row.reason)) or nil
    return event
end

return view
