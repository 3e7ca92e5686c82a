--- Applies a plain delta to a baseline. A view is `tick`, and each table's rows by id.
local here = (...):match("(.*)%.")
local arithmetic = require(here .. ".arithmetic")
local forecast = require(here .. ".forecast")
local tables = require(here .. ".tables")

local signed, FIELDS = arithmetic.signed, tables.FIELDS
local MODULUS = 65521
local LEAVE, REMOVE, ADD = -1, -2, -3

local delta = {}

local function take(section)
    section.at = section.at + 1
    return assert(section.items[section.at], "a section ends in the middle of a record")
end

--- A record that gives no mask starts with a number from 0 up.
local function take_mask(section)
    if section.items[section.at + 1] < 0 then return -4 - take(section) end
end

local function skip_unknown_fields(section, mask)
    while mask > 0 do
        if mask % 2 == 1 then take(section) end
        mask = math.floor(mask / 2)
    end
end

local function decoded(coding, number, expected)
    if coding == "change" then return expected + signed(number) end
    if coding == "turn" then return (expected + signed(number)) % 256 end
    return coding == "index" and number - 1 or number
end

local function apply_record(section, name, row)
    local mask, ago = take_mask(section) or 1, 0
    for _, field in ipairs(FIELDS[name]) do
        if mask % 2 == 1 and field.coding == "ago" then
            ago = take(section) + 1
        elseif mask % 2 == 1 then
            local number = take(section)
            row[field.name] = decoded(field.coding, number, row[field.name])
            if field.name == "dx" then row.x = row.x + signed(number) * ago end
            if field.name == "dy" then row.y = row.y + signed(number) * ago end
        end
        mask = math.floor(mask / 2)
        if mask == 0 then return end
    end
    skip_unknown_fields(section, mask)
end

local function apply_section(items, name, rows)
    local section, ids, cursor, last = { items = items, at = 0 }, tables.sorted_ids(rows), 0, -1
    local function advance(count)
        cursor = cursor + count
        return assert(ids[cursor], "a delta goes past the last row of a table")
    end
    while section.at < #items do
        local item = take(section)
        if item == LEAVE then
            last = advance(take(section) + 1)
        elseif item == REMOVE then
            rows[advance(1)] = nil
        elseif item == ADD then
            last = last + take(section) + 1
            rows[last] = tables.blank(name)
            apply_record(section, name, rows[last])
        else
            section.at, last = section.at - 1, advance(1)
            apply_record(section, name, rows[last])
        end
    end
end

local function id_in(rows, number)
    local ids = tables.sorted_ids(rows)
    return ids[number + 1] or number - #ids
end

local function read_fields(section, event, mask, back, view, rules)
    local shot
    if event.kind == "fire" then
        event.shot = (table.remove(tables.sorted_ids(view.shots)) or 0) % 2147483647 + 1
    end
    for _, field in ipairs(FIELDS.events) do
        if field.name == "unit" and event.kind ~= "fire" then
            shot = view.shots[event.shot]
            if shot then forecast.attacker(event, shot) end
        elseif field.name == "wall" then
            forecast.place(event, shot, back, view, rules)
        end
        if mask % 2 == 1 then
            local rows = field.coding == "body" and view.bodies
                or field.coding == "shot" and view.shots
            event[field.name] = rows and id_in(rows, take(section))
                or decoded(field.coding, take(section), event[field.name])
        end
        mask = math.floor(mask / 2)
    end
    skip_unknown_fields(section, mask)
end

local function follow_shot(event, back, shots, rules)
    if event.shot == 0 or not forecast.flies(event.weapon, rules) then return end
    if event.kind == "fire" or event.kind == "ricochet" then
        shots[event.shot] = { unit = event.unit, weapon = event.weapon, x = event.x, y = event.y,
            z = event.z, heading = event.heading, speed = event.speed, climb = event.climb,
            pitch = 0, flight = math.min(arithmetic.LONGEST, forecast.since(event, back)) }
    elseif event.kind == "impact" or event.kind == "expire" or event.kind == "hit" then
        shots[event.shot] = nil
    end
end

--- Adds a section's events to `events`, and changes the shots of `view` as it goes.
function delta.read_events(items, view, after, rules, events)
    local section, tick = { items = items, at = 0 }, after + 1
    while section.at < #items do
        local mask, event = take_mask(section), tables.blank("events")
        local head = take(section)
        tick = (tick + math.floor(head / 32)) % arithmetic.TICKS
        event.kind, event.tick = tables.KINDS[head % 32 + 1], tick
        local back = arithmetic.ticks_between(tick, view.tick)
        read_fields(section, event, mask or tables.USUAL_MASKS[event.kind] or 0, back, view, rules)
        follow_shot(event, back, view.shots, rules)
        if event.kind then events[#events + 1] = event end
    end
end

--- Returns the new view and the delta's events.
function delta.apply(message, baseline, age, rules)
    local view, events = forecast.view(baseline, age, rules), {}
    for n, name in ipairs(tables.SECTIONS) do
        local items = message[n + 3] or {}
        if name == "events" then
            delta.read_events(items, view, baseline.tick, rules, events)
        elseif #items > 0 then
            apply_section(items, name, view[name])
        end
    end
    return view, events
end

function delta.check(view)
    local check = view.tick % MODULUS
    for _, name in ipairs(tables.CHECKED) do
        local ids = tables.sorted_ids(view[name])
        for _, id in ipairs(ids) do
            local row, total, weight = view[name][id], id, 1
            for _, field in ipairs(FIELDS[name]) do
                weight = weight * 75 % MODULUS
                if field.coding ~= "text" then total = total + (row[field.name] or 0) * weight end
            end
            check = (1021 * check + total) % MODULUS
        end
        check = (1021 * check + #ids) % MODULUS
    end
    return check
end

return delta
