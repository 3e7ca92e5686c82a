--- The LÖVE client as a player; see ../players.py.
local parapet = require("parapet")

local said, first_seen = {}, {}

local function say(line)
    if not said[line] then print(line) end
    said[line] = true
end

local function report(view, events)
    local names = {}
    for id, body in pairs(view.bodies) do
        names[id], first_seen[id] = (view.players[body.player] or {}).name, first_seen[id] or body
        local x, y = body.x - first_seen[id].x, body.y - first_seen[id].y
        if names[id] and x * x + y * y >= 1 then say("moved " .. names[id]) end
    end
    for _, event in ipairs(events) do
        if event.kind == "fire" and names[event.unit] then say("fired " .. names[event.unit]) end
    end
end

return function(host, port, name, token)
    local client = parapet.connect({ host = host, port = tonumber(port), name = name,
        token = token })
    while client:update() do
        if client:view() then
            say("joined")
            client:unit():move(love.timer.getTime() % 2 < 1 and 1 or -1, 0)
            client:unit():hold_fire(true, 0)
            report(client:drawn(), client:events())
        end
        love.timer.sleep(1 / 60)
    end
    say(("goodbye %s %s"):format(client.goodbye.code, client.goodbye.reason))
end
