--- A client for Parapet servers: a session over LÖVE's ENet, which follows redirects and comes
--- back after losing its link. Copy this folder into a game, and require it.
local here = (...):gsub("%.init$", "")
local enet = require("enet")
local Session = require(here .. ".session")

local MOST_REDIRECTS = 4
local REDIAL_SECONDS, LONGEST_FRAME_SECONDS, FAREWELL_SECONDS = 3, 0.25, 0.5

local OPTIONS = "host, port, timeout, match, name, team, spectate, bot, send_rate, resume_key, "
    .. "token, map, rules"

local Client = setmetatable({}, Session)
Client.__index = Client

local function hang_up(client)
    if client.peer then client.peer:disconnect_now() end
    if client.link then client.link:destroy() end
    client.link, client.peer, client.connected = nil, nil, false
end

local function dial(client)
    hang_up(client)
    client:greet()
    client.patience, client.link = REDIAL_SECONDS, enet.host_create(nil, 1, 2)
    local dialled, peer = pcall(function()
        return client.link:connect((client.found or client.host) .. ":" .. client.port, 2)
    end)
    if dialled then
        -- An outage that makes it dial again takes the name server away too.
        client.peer, client.found = peer, tostring(peer):match("^[%d.]+")
    else
        client:leave("failed", "there is no IPv4 address for " .. client.host)
        hang_up(client)
    end
end

--- A socket that fails, as when the network is down, is only silent.
local function next_event(client, wait_ms)
    local served, event = pcall(client.link.service, client.link, wait_ms)
    return served and event or nil
end

local function receive(client, now)
    for event in function() return next_event(client, 0) end do
        if event.type == "receive" then
            client.silence, client.patience = 0, REDIAL_SECONDS
            client:receive(event.channel, event.data, now)
        else
            client.connected = event.type == "connect"
            client.patience = client.connected and REDIAL_SECONDS or LONGEST_FRAME_SECONDS
        end
    end
end

local function send(client, now)
    if not client.connected then return end
    for _, packet in ipairs(client:packets(now)) do
        local delivery = packet.channel == 0 and "reliable" or "unreliable"
        client.peer:send(packet.data, packet.channel, delivery)
    end
    client.link:flush()
end

local function follow(client, redirect)
    client.redirects = client.redirects + 1
    if client.redirects > MOST_REDIRECTS then
        return client:leave("failed", "the servers keep redirecting; check their --advertise-ports")
    end
    client.host, client.port = redirect.host or client.host, redirect.port
    if redirect.host then client.found = nil end
    dial(client)
end

local function keep_linked(client)
    if client.pacer then client.redirects = 0 end
    if client.redirect then
        follow(client, client.redirect)
    elseif client.silence > client.timeout then
        local reason = "no answer from %s:%d; is the server running, and its UDP port open?"
        client:leave("timeout", reason:format(client.host, client.port))
        hang_up(client)
    elseif client.patience < 0 then
        dial(client)
    end
end

--- Sends and receives, without blocking. Call it once a frame, after giving orders.
--- Returns false once the session has ended; `goodbye` then has its `code` and `reason`.
function Client:update()
    if not self.link then return false end
    local now = love.timer.getTime()
    -- Time that the game spent on other things says nothing of the server.
    local passed = math.min(LONGEST_FRAME_SECONDS, now - self.updated_at)
    self.updated_at = now
    self.silence, self.patience = self.silence + passed, self.patience - passed
    receive(self, now)
    if not self.goodbye then keep_linked(self) end
    send(self, now)
    if self.goodbye then hang_up(self) end
    return not self.goodbye
end

--- Leaves, which gives the player's place up. It waits up to half a second for the server.
function Client:close()
    self:leave()
    if self.connected then
        local start = love.timer.getTime()
        send(self, start)
        self.peer:disconnect_later()
        repeat
            local event = next_event(self, 10)
        until event and event.type == "disconnect"
            or love.timer.getTime() > start + FAREWELL_SECONDS
    end
    hang_up(self)
end

local parapet = { Session = Session }

--- Starts to join, and waits only to look the host up. `options` has `host`, `port`, `timeout` in
--- seconds, and keys of the protocol's `hello`, such as `name`, `match` or `token`.
function parapet.connect(options)
    -- The server ignores a key that it does not know, so a misspelt one would go unnoticed.
    for key in pairs(options or {}) do
        if not (" " .. OPTIONS .. ","):find(" " .. key .. ",", 1, true) then
            error(("there is no option %q; give %s"):format(key, OPTIONS), 2)
        end
    end
    local client = setmetatable(Session.new(options), Client)
    for key, default in pairs({ host = "127.0.0.1", port = 7777, timeout = 10 }) do
        client[key], client.hello[key] = client.hello[key] or default, nil
    end
    client.redirects, client.silence, client.updated_at = 0, 0, love.timer.getTime()
    dial(client)
    return client
end

return parapet
