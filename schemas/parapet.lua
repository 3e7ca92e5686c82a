---@meta
-- What a Parapet referee script is given, for the Lua language server. It is never run.
-- Lengths are in tiles, times in seconds and angles in degrees. Teams and players count from 0.

---A copy of a body as it was when it was read.
---@class Unit
---@field id integer Never used for another body.
---@field type string A unit type of the rules.
---@field team? integer
---@field player? integer The id of the player who commands it.
---@field place? integer Its place in that player's squad, from 0.
---@field hp integer 0 when it is dead.
---@field at number[] Its feet: {x, y, z}.
---@field push number[] {x, y}, in tiles a second.
---@field aim number From 0 to 360.
---@field weapons string[]
---@field move_points? number What is left, in turn-based play.
---@field action_points? integer What is left, in turn-based play.

---@class Player
---@field id integer Given to a newcomer once this player has left.
---@field name string
---@field team integer
---@field bot boolean
---@field kills integer In this round.
---@field deaths integer In this round.

---@class Region
---@field name string
---@field team? integer
---@field at number[] Its middle: {x, y} or, if it has a `bottom`, {x, y, z}.

---@class Tile
---@field at number[] Its middle: {x, y, z}.
---@field cost number In move points.

---{x, y}, {x, y, z}, a table with such an `at`, or a region's name.
---@alias Place number[]|{ at: number[] }|string

---@class UnitFilter
---@field team? integer
---@field player? Player|integer
---@field type? string
---@field region? string

---@class SpawnOptions
---@field team? integer
---@field aim? number
---@field push? number[]

---@class Order
---@field go_to? Place Finds its way to that tile.
---@field move? number[] {x, y}, until told otherwise. A length of 1 is full speed.
---@field aim? number
---@field pitch? number
---@field target? Unit|integer In place of `aim` and `pitch`.
---@field fire? string A weapon.
---@field jump? boolean
---@field use? boolean Works the nearest door.
---@field overwatch? string A weapon, in turn-based play.

---The one table that survives a resume. It may hold booleans, numbers, strings and plain tables.
---@type table
state = {}

---Define any of these. Between rounds only `finish`, `join`, `leave` and `message` are called.
---@class Callbacks
---A round has begun. Its props and squads are down.
---@field start? fun(round: integer)
---The round has ended, whoever ended it. `winner` is nil for a draw.
---@field finish? fun(winner?: integer)
---Runs last in each tick of play, with the tick's length.
---@field tick? fun(seconds: number)
---A turn has begun, in turn-based play. `unit` is given under initiative.
---@field turn? fun(team?: integer, number: integer, unit?: Unit)
---It is the turn of a unit from `game.spawn`. Give it an order, or none when it is done.
---@field act? fun(unit: Unit)
---A player's unit is due. Return its type and a place, nil for the usual, or false to keep it out.
---@field deploy? fun(player: Player, place: integer): string|false|nil, Place?
---Its units appear in the next tick.
---@field join? fun(player: Player)
---Its units are gone already.
---@field leave? fun(player: Player)
---A body has appeared: a player's unit, a prop, or one from `game.spawn`.
---@field spawn? fun(unit: Unit)
---A weapon has hit a body. `attacker` is nil if it has been removed.
---@field hit? fun(unit: Unit, attacker?: Unit, weapon: string, damage: integer)
---A body has died.
---@field death? fun(unit: Unit, killer?: Unit, weapon?: string)
---A living body has come into a region.
---@field enter? fun(unit: Unit, region: string)
---A body has left a region, died in it or been removed from it.
---@field exit? fun(unit: Unit, region: string)
---A client has sent a custom message. Check `value`: it can be anything.
---@field message? fun(player: Player, name: string, value: any)

---@type Callbacks
on = {}

---Reads the world, and issues commands that take effect in the coming tick.
game = {}

---Seconds since the round began or, between rounds, since it ended.
---@return number
function game.time() end

---False between rounds and in a lobby.
---@return boolean
function game.playing() end

---{0, 1, ...}
---@return integer[]
function game.teams() end

---With what this tick's commands have added.
---@param team integer
---@return integer
function game.score(team) end

---Nil if it has left.
---@param player Player|integer
---@return Player?
function game.player(player) end

---@param team? integer
---@return Player[]
function game.players(team) end

---A fresh copy, living or dead; nil if it has been removed.
---@param unit Unit|integer
---@return Unit?
function game.unit(unit) end

---The living bodies.
---@param filter? UnitFilter
---@return Unit[]
function game.units(filter) end

---@param region string
---@return Region
function game.region(region) end

---@return Region[]
function game.regions() end

---Whether a door is open, or broken.
---@param door string The wall's id.
---@return boolean
function game.is_open(door) end

---@param viewer Unit|integer
---@param target Unit|integer
---@return boolean
function game.sees(viewer, target) end

---On the plan, whatever the heights.
---@param from Place
---@param to Place
---@return number
function game.distance(from, to) end

---The tiles that it can walk to now, cheapest first. Empty in real time.
---@param unit Unit|integer
---@return Tile[]
function game.reach(unit) end

---Puts down a body that no player commands, at the place or as near as it has room.
---@param type string
---@param place? Place A spawn of its team if nil.
---@param options? SpawnOptions
---@return integer? id Nil if there is no room.
---@return string? reason
function game.spawn(type, place, options) end

---A player's unit is replaced in the next tick.
---@param unit Unit|integer
function game.remove(unit) end

---Puts a body at the place, or as near as it has room.
---@param unit Unit|integer
---@param place Place
---@return boolean? moved Nil if there is no room.
---@return string? reason
function game.move(unit, place) end

---@param unit Unit|integer
---@param push number[] {x, y}, in tiles a second, whatever its mass.
function game.push(unit, push) end

---@param unit Unit|integer
---@param points integer
---@param attacker? Unit|integer Gets the kill.
function game.damage(unit, points, attacker) end

---@param unit Unit|integer
---@param points? integer In full if nil.
function game.heal(unit, points) end

---Gives a weapon until the unit dies.
---@param unit Unit|integer
---@param weapon string
function game.give(unit, weapon) end

---@param unit Unit|integer
---@param weapon string
function game.take(unit, weapon) end

---A door does not shut on a body.
---@param door string The wall's id.
---@param open boolean
function game.set_door(door, open) end

---@param team integer
---@param points? integer 1 if nil. It may be negative.
function game.add_score(team, points) end

---Sets what clients are told under a key.
---@param key string
---@param value any Up to 1,000 bytes as JSON. Nil removes it.
---@param team? integer Everyone if nil.
function game.publish(key, value, team) end

---For a unit that no player commands.
---@param unit Unit|integer
---@param order Order
function game.order(unit, order) end

---Its units are taken away, and new ones enter as a newcomer's do.
---@param player Player|integer
---@param team integer
function game.set_team(player, team) end

---The next starts after the rules' `intermission`.
---@param winner? integer A draw if nil.
---@param reason? string Published in `result`.
function game.end_round(winner, reason) end

---Ends the round, unless it has ended, and lets no other follow.
---@param winner? integer A draw if nil.
---@param reason? string Published in `result`.
function game.end_match(winner, reason) end
