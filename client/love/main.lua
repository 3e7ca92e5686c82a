--- A playable sample: love client/love [HOST [PORT [NAME [TOKEN]]]]
local parapet = require("parapet")
local picture = require("picture")

local HELP = "WASD walks, the mouse aims and fires, 1 to 9 pick a weapon, space jumps, E for doors"

local client, unit
local slot = 1

local function axis(less, more)
    return (love.keyboard.isScancodeDown(more) and 1 or 0)
        - (love.keyboard.isScancodeDown(less) and 1 or 0)
end

function love.load(arguments)
    client = parapet.connect({ host = arguments[1], port = tonumber(arguments[2]),
        name = arguments[3] or "LÖVE", token = arguments[4] })
    unit = client:unit()
end

function love.update(seconds)
    if client:view() then
        unit:move(axis("a", "d"), axis("w", "s"))
        unit:aim_at(picture.to_tiles(client.map, love.mouse.getPosition()))
        unit:hold_fire(love.mouse.isDown(1), unit:weapons()[slot])
    end
    client:update()
    picture.age_sparks(seconds)
    for _, event in ipairs(client:events()) do
        picture.add_spark(event)
    end
end

function love.keypressed(_, key)
    if key == "space" then unit:jump() end
    if key == "e" then unit:use() end
    if key == "escape" then love.event.quit() end
    if unit:weapons()[tonumber(key)] then slot = tonumber(key) end
end

local function status(view)
    if client.goodbye then return client.goodbye.reason end
    if not view then return "Joining..." end
    return ("%s    %d : %d    %s"):format(unit:weapons()[slot] or "", view.scores[0] or 0,
        view.scores[1] or 0, tostring(client:published("status") or HELP))
end

function love.draw()
    local view = client:drawn()
    if view then picture.draw(client.map, view, unit:body(view)) end
    love.graphics.setColor(1, 1, 1)
    love.graphics.print(status(view), 10, 8)
end

function love.quit()
    client:close()
end
