--- The sample's drawing: the whole map from above, fitted to the window.
local graphics = love.graphics

--- The map comes as the protocol has it, with lengths in 65,536ths of a tile.
local FIXED_ONE = 65536
local MARGIN, SPARK_SECONDS = 30, 0.3
local TEAM_COLOURS = { [0] = { 0.35, 0.65, 1 }, { 1, 0.4, 0.35 }, { 0.4, 0.85, 0.4 } }
local SPARK_COLOURS = { hit = { 1, 0.2, 0.2 }, impact = { 1, 1, 1 }, ricochet = { 1, 0.9, 0.4 } }

local picture = {}
local sparks = {}

local function pixels_per_tile(map)
    return math.min((graphics.getWidth() - 2 * MARGIN) / map.size[1],
        (graphics.getHeight() - 2 * MARGIN) / map.size[2])
end

function picture.to_tiles(map, x, y)
    return (x - MARGIN) / pixels_per_tile(map), (y - MARGIN) / pixels_per_tile(map)
end

function picture.add_spark(event)
    if SPARK_COLOURS[event.kind] then sparks[event] = SPARK_SECONDS end
end

function picture.age_sparks(seconds)
    for event, left in pairs(sparks) do
        sparks[event] = left > seconds and left - seconds or nil
    end
end

local function draw_patch(patch, height)
    local size, light = patch.size or { 1, 1 }, 0.2 + 0.06 * (height or 0) / FIXED_ONE
    if patch.kind == "blocked" then light = 0.55 elseif patch.kind == "void" then light = 0 end
    graphics.setColor(light, light + (patch.modifier and 0.08 or 0.02), light)
    graphics.rectangle("fill", patch.at[1], patch.at[2], size[1], size[2])
end

local function draw_ground(map)
    draw_patch({ at = { 0, 0 }, size = map.size }, map.ground)
    for _, patch in ipairs(map.tiles or {}) do
        draw_patch(patch, patch.height or map.ground)
    end
    for _, platform in ipairs(map.platforms or {}) do
        draw_patch(platform, platform.top)
    end
end

local function draw_wall(wall, change)
    local numbers = {}
    for n, number in ipairs(wall.circle or wall.points) do
        numbers[n] = number / FIXED_ONE
    end
    graphics.setColor(0.8, 0.8, 0.75, change and (change.open or change.strength == 0) and 0.2 or 1)
    if wall.circle then
        graphics.circle("line", numbers[1], numbers[2], numbers[3], 32)
    elseif wall.closed and #numbers > 4 then
        graphics.polygon("line", numbers)
    else
        graphics.line(numbers)
    end
end

local function draw_body(body, mine)
    local red, green, blue = unpack(TEAM_COLOURS[body.team] or { 0.9, 0.85, 0.5 })
    local radius = body.radius * (1 + body.z / 8)
    graphics.setColor(red, green, blue, body.hp > 0 and 1 or 0.25)
    graphics.circle("fill", body.x, body.y, radius, 24)
    if body.hp == 0 or body.team == -1 then return end
    graphics.line(body.x, body.y, body.x + 0.7 * math.cos(body.aim),
        body.y + 0.7 * math.sin(body.aim))
    graphics.rectangle("fill", body.x - 0.4, body.y - 0.65, 0.8 * body.hp / body.max_hp, 0.1)
    graphics.setColor(1, 1, 1)
    if mine then graphics.circle("line", body.x, body.y, radius + 0.1, 24) end
end

local function draw_shot(shot)
    graphics.setColor(1, 0.95, 0.6)
    if shot.flies then
        graphics.line(shot.x, shot.y, shot.x - 0.5 * math.cos(shot.heading),
            shot.y - 0.5 * math.sin(shot.heading))
    else
        graphics.arc("line", "open", shot.x, shot.y, 1, shot.heading - 1, shot.heading + 1, 12)
    end
end

function picture.draw(map, view, me)
    graphics.push("all")
    graphics.translate(MARGIN, MARGIN)
    graphics.scale(pixels_per_tile(map))
    graphics.setLineWidth(0.08)
    draw_ground(map)
    for index, wall in ipairs(map.walls or {}) do
        draw_wall(wall, view.walls[index - 1])
    end
    for _, body in pairs(view.bodies) do
        draw_body(body, body == me)
    end
    for _, shot in pairs(view.shots) do
        draw_shot(shot)
    end
    for event, left in pairs(sparks) do
        graphics.setColor(SPARK_COLOURS[event.kind])
        graphics.circle("line", event.x, event.y, left, 12)
    end
    graphics.pop()
end

return picture
