--- Orders for one place in the player's squad. They go out at the next update.
local here = (...):match("(.*)%.")
local arithmetic = require(here .. ".arithmetic")

local clamp, FIXED_ONE = arithmetic.clamp, arithmetic.FIXED_ONE
local ANGLE_STEPS = 65536 / (2 * math.pi)

local Unit = {}
Unit.__index = Unit

function Unit.new(session, place)
    assert(place >= 0 and place < 32, "a place in a squad is from 0 to 31")
    return setmetatable({ session = session, place = place }, Unit)
end

local function round(number)
    assert(number - number == 0, "an order has a number that is not finite")
    return math.floor(number + 0.5)
end

local function give(unit, part, ...)
    local rules = unit.session.rules
    if rules and unit.place >= #rules.squad then
        error(("the squad has no place %d; it has %d, from 0"):format(unit.place, #rules.squad), 3)
    end
    unit.session.outbox:give(unit.place, part, ...)
end

--- Its body in a view, by default the newest; nil while it has none.
function Unit:body(view)
    view = view or self.session:view()
    if not view or self.session.player == -1 then return nil end
    local found
    for _, body in pairs(view.bodies) do
        local mine = body.player == self.session.player and body.place == self.place
        if mine and (not found or body.hp > found.hp) then found = body end
    end
    return found
end

local function carried(unit)
    local rules, given = unit.session.rules, unit.session.mailbox.weapons[unit.place]
    if given or not rules then return given or {} end
    local body = unit:body()
    for index, type in ipairs(rules.units) do
        if body and body.type == type.name or not body and rules.squad[unit.place + 1] == index - 1
        then
            return type.weapons
        end
    end
    return {}
end

--- A weapon is a name, the protocol's index from 0, or nil for the unit's first.
local function weapon_index(unit, weapon)
    local names = {}
    if weapon == nil then return carried(unit)[1] or -1 end
    if not unit.session.rules then return -1 end
    for index, each in ipairs(unit.session.rules.weapons) do
        if weapon == each.name or weapon == index - 1 then return index - 1 end
        names[index] = each.name
    end
    error(("there is no weapon %q; the rules have %s"):format(weapon, table.concat(names, ", ")), 3)
end

--- The names of those that it carries.
function Unit:weapons()
    local names = {}
    for n, index in ipairs(carried(self)) do
        names[n] = self.session.rules.weapons[index + 1].name
    end
    return names
end

--- Walks until told otherwise. A length of 1 is full speed.
function Unit:move(x, y)
    local scale = 128 / math.max(1, math.sqrt(x * x + y * y))
    give(self, "move", round(x * scale), round(y * scale))
end

--- Walks a path to a tile, on the storey nearest to `z` if that is given.
function Unit:go_to(i, j, z)
    give(self, "goto", clamp(math.floor(i), 32767), clamp(math.floor(j), 32767))
    if z then give(self, "goto_height", round(clamp(z, 10000) * FIXED_ONE)) end
end

--- Faces a heading: 0 is +x, and a quarter turn is +y.
function Unit:aim(radians)
    give(self, "aim", round(radians * ANGLE_STEPS) % 65536)
end

--- Faces a point. It does nothing while the unit has no body.
function Unit:aim_at(x, y)
    local body = self:body()
    if body then self:aim(math.atan2(y - body.y, x - body.x)) end
end

--- Aims up, or down if negative.
function Unit:pitch(radians)
    give(self, "pitch", clamp(round(radians * ANGLE_STEPS), 16384))
end

--- Attacks once.
function Unit:fire(weapon)
    give(self, "fire", weapon_index(self, weapon))
end

--- While `held`, the unit attacks whenever the weapon is ready.
function Unit:hold_fire(held, weapon)
    give(self, "hold_fire", held and weapon_index(self, weapon) or -1)
end

function Unit:jump()
    give(self, "jump")
end

function Unit:hold_jump(held)
    give(self, "hold_jump", held and 1 or 0)
end

--- Opens or shuts the nearest door.
function Unit:use()
    give(self, "use")
end

--- Ends its turn, and has it fire at an enemy who moves into view.
function Unit:overwatch(weapon)
    give(self, "overwatch", weapon_index(self, weapon))
end

--- Ends the turn of all the player's units.
function Unit:end_turn()
    give(self, "end_turn")
end

--- Asks where it can walk in this turn.
function Unit:ask_reach()
    return self.session.mailbox:ask({ type = "ask_reach", place = self.place })
end

--- Asks how an attack on a body would fare, from here or from a tile in its reach.
function Unit:ask_chance(target, weapon, tile)
    return self.session.mailbox:ask({ type = "ask_chance", place = self.place, target = target,
        weapon = weapon_index(self, weapon), moved = tile ~= nil, i = tile and tile.i,
        j = tile and tile.j, z = tile and round(tile.z * FIXED_ONE) })
end

return Unit
