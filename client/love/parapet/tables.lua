--- The protocol's tables of fields, in the order of their bits.
local tables = { VERSION = 1 }

local function words(text)
    local list = {}
    for word in text:gmatch("%S+") do
        list[#list + 1] = word
    end
    return list
end

--- A field is `name:coding`, or only its name if its coding is `change`.
local function fields(text)
    local list = words(text)
    for n, word in ipairs(list) do
        list[n] = { name = word:match("[^:]+"), coding = word:match(":(.+)") or "change" }
    end
    return list
end

tables.FIELDS = {
    own = fields([[ago:ago dx dy x y z rise airborne:value
        cooldown0 cooldown1 cooldown2 cooldown3 cooldown4 cooldown5 cooldown6 cooldown7
        cooldown8 cooldown9 cooldown10 cooldown11 cooldown12 cooldown13 cooldown14 cooldown15
        routed:value push_x push_y eased_ticks stride_node stride_jump:value player:index
        place:value]]),
    bodies = fields([[aim:turn ago:ago dx dy x y z rise airborne:value hp pitch:turn type:value
        team:index player:index place:value]]),
    events = fields([[shot:shot unit:body weapon:index phase:value rewind:value heading:value
        wall:index speed x y z target:body damage climb stopped:value heard:value killer:body
        player:index team:index open:value zone:index distance reason:value steps points round]]),
    shots = fields("x y z flight heading:value speed climb weapon:index unit pitch:value"),
    walls = fields("open:value strength"),
    players = fields("kills deaths team:index bot:value name:text"),
    teams = fields("score"),
    round = fields("number over:value winner:index age_ticks"),
    turn = fields("phase:value number team:index unit ticks_left"),
    points = fields("move action active:value overwatch:index"),
    lobby = fields("ready:value"),
}

tables.SECTIONS = words("own bodies events shots walls players teams round turn points lobby")
tables.CHECKED = words("bodies shots walls players teams round own")

-- In these three, the protocol's number n is at n + 1.
tables.KINDS = words([[fire cover ricochet impact expire hit destroyed door jump land death arrive
    refused spawn join leave score round_end round_start teleport damage heal give take turn
    overwatch reaction]])
tables.REASONS = words([[cooldown no_path blocked no_weapon dead airborne no_door door_blocked
    too_many_shots too_many_bodies round_over not_started not_your_turn no_move_points
    no_action_points too_many_orders real_time_only turns_only]])
tables.PHASES = words("lobby waiting playing_out nobody")

tables.USUAL_MASKS = { fire = 54, cover = 73, ricochet = 233, impact = 73, expire = 9, hit = 6153,
    jump = 1026, land = 2 }

local BLANKS = { index = -1, text = "" }

function tables.blank(name)
    local row = {}
    for _, field in ipairs(tables.FIELDS[name]) do
        row[field.name] = BLANKS[field.coding] or 0
    end
    row.ago = nil
    return row
end

function tables.copy(row)
    local copy = {}
    for key, value in pairs(row) do
        copy[key] = value
    end
    return copy
end

function tables.sorted_ids(rows)
    local ids = {}
    for id in pairs(rows) do
        ids[#ids + 1] = id
    end
    table.sort(ids)
    return ids
end

return tables
