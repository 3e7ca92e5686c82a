-- Capture the flag. Bring the enemy's flag to your own, while that is at home.
local NAMES = { [0] = "Blue", [1] = "Red" }
local STANDS = { [0] = "blue_stand", [1] = "red_stand" }
local REACH = 1 -- tiles
local RETURN_TIME = 15 -- seconds that a dropped flag lies

-- state.flags[team] is {} at home, { carrier = unit } when taken, and { at, since } when dropped.
local function is_home(flag)
    return not flag.carrier and not flag.at
end

local function set_flag(team, flag, news)
    state.flags[team] = flag
    state.news_until, state.next_report = game.time() + 4, 0
    game.publish("status", news:format(NAMES[team]))
end

function on.start()
    state = { flags = { [0] = {}, [1] = {} }, news_until = 4, next_report = 0 }
    game.publish("status", "Bring the enemy's flag to your own")
end

local function tend_home(team)
    local theirs = state.flags[1 - team]
    for _, unit in ipairs(game.units({ region = STANDS[team] })) do
        if unit.team == 1 - team then
            return set_flag(team, { carrier = unit }, "%s's flag is taken")
        elseif theirs.carrier and theirs.carrier.id == unit.id then
            game.add_score(team)
            game.heal(unit)
            return set_flag(1 - team, {}, "%s's flag is captured!")
        end
    end
end

local function tend_carried(team, flag)
    local unit = game.unit(flag.carrier)
    flag.carrier = unit or flag.carrier
    if not unit or unit.hp == 0 then
        set_flag(team, { at = flag.carrier.at, since = game.time() }, "%s's flag is dropped")
    end
end

local function tend_dropped(team, flag)
    for _, unit in ipairs(game.units()) do
        if unit.team and game.distance(unit, flag) <= REACH then
            if unit.team == team then return set_flag(team, {}, "%s's flag is saved") end
            return set_flag(team, { carrier = unit }, "%s's flag is picked up")
        end
    end
    if game.time() - flag.since >= RETURN_TIME then set_flag(team, {}, "%s's flag is back") end
end

-- Adds where a team's flag is. A carrier is placed only to the tile, which is enough to give chase.
local function at_flag(team, entry)
    local at = (state.flags[team].carrier or state.flags[team]).at
    entry.at = at and { at[1] // 1 + 0.5, at[2] // 1 + 0.5 }
    entry.region = not at and STANDS[team] or nil
    return entry
end

local function marker(team)
    local flag, entry = state.flags[team], { label = NAMES[team] .. " flag", team = team }
    if not flag.carrier then return at_flag(team, entry) end
    entry.player = flag.carrier.player
    return entry
end

-- What bots are to do: a carrier runs home, and the rest share out the other goals.
local function goals(team)
    local carrier = state.flags[1 - team].carrier
    local attack = at_flag(1 - team, { ["do"] = carrier and "guard" or "reach" })
    local defend = at_flag(team, { ["do"] = is_home(state.flags[team]) and "guard" or "reach" })
    if not carrier then return { attack, attack, defend } end
    return { { ["do"] = "reach", region = STANDS[team], ["for"] = carrier.player }, defend, attack }
end

function on.tick()
    for team = 0, 1 do
        local flag = state.flags[team]
        if flag.carrier then
            tend_carried(team, flag)
        elseif flag.at then
            tend_dropped(team, flag)
        else
            tend_home(team)
        end
    end
    if game.time() < state.next_report then return end
    state.next_report = game.time() + 0.25
    if game.time() >= state.news_until then game.publish("status", nil) end
    game.publish("markers", { marker(0), marker(1) })
    game.publish("goals", goals(0), 0)
    game.publish("goals", goals(1), 1)
end

function on.finish()
    game.publish("status", nil)
end
