--- Plays a vector at 120 frames a second, and prints where the body with id 1 is drawn in each.
local json = require("dkjson")
local parapet = require("parapet")
local bytes_of = require("hex")

return function(path)
    local session, now = parapet.Session.new(), 0
    for text in io.lines(path) do
        local line = json.decode(text)
        while now < (line.time_us or 0) / 1e6 do
            session:packets(now)
            local body = session:drawn() and session:drawn().bodies[1]
            if body then print(json.encode({ body.x, body.y })) end
            now = now + 1 / 120
        end
        if line.from == "server" then session:receive(line.channel, bytes_of(line.hex), now) end
    end
end
