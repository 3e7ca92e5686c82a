--- One player's side of the protocol, with no socket or clock: packets and time in, packets out.
local here = (...):match("(.*)%.")
local Mailbox = require(here .. ".mailbox")
local Outbox = require(here .. ".outbox")
local Pacer = require(here .. ".pacer")
local Receiver = require(here .. ".receiver")
local Unit = require(here .. ".unit")
local msgpack = require(here .. ".msgpack")
local tables = require(here .. ".tables")
local view = require(here .. ".view")

local CONTROL, PLAY = 0, 1

local Session = {}
Session.__index = Session

--- `hello` has keys of the protocol's `hello`, such as `name`, `match` or `token`.
function Session.new(hello)
    hello = tables.copy(hello or {})
    hello.type, hello.version, hello.encoding = "hello", tables.VERSION, "plain"
    return setmetatable({ hello = hello, player = -1, team = -1, outbox = Outbox.new(),
        mailbox = Mailbox.new(), unsent = {}, unread_notices = {} }, Session)
end

--- The newest view, or nil until the match has been joined.
function Session:view()
    local newest = self.receiver and self.receiver.newest
    if newest and newest ~= self.converted then
        self.converted, self.newest = newest, view.of(newest, self.rules)
    end
    return self.newest
end

--- What to draw: the match a little in the past, between two views. Or nil, as for `view`.
function Session:drawn()
    if not (self.pacer and self.receiver.newest) then return self:view() end
    local wire, after, ticks, share = self.pacer:around(self.receiver.views)
    return view.of(wire, self.rules, after, ticks, share)
end

--- One unit of the player's squad, by its place from 0.
function Session:unit(place)
    return Unit.new(self, place or 0)
end

--- A list of those that came since the last call, each once and in order.
function Session:events()
    if not self.receiver then return {} end
    local events = self.receiver.events
    self.receiver.events = {}
    for n, row in ipairs(events) do
        events[n] = view.event_of(row, self.rules)
    end
    return events
end

--- A list of those that came since the last call, each with `code` and `text`.
function Session:notices()
    local notices = self.unread_notices
    self.unread_notices = {}
    return notices
end

--- What the game mode has published under `key`, to this team or to all; or nil.
function Session:published(key, team)
    return self.mailbox:look_up(key, team or self.team)
end

--- Sends the game mode's script a custom message. `value` is anything that JSON holds.
function Session:send(name, value)
    self.mailbox:send_custom(name, value)
end

--- Says, in the lobby of a turn-based match, whether it may start.
function Session:set_ready(ready)
    self.mailbox:send_ready(ready ~= false)
end

local function say(session, message)
    session.unsent[#session.unsent + 1] = { channel = CONTROL, data = msgpack.encode(message) }
end

--- Starts a connection, which resumes the last one if there was one.
function Session:greet()
    self:view()
    self.unsent, self.pacer, self.redirect = {}, nil, nil
    say(self, self.hello)
end

local function say_mail(session)
    while session.pacer and session.receiver.newest and session.mailbox.unsent[1] do
        say(session, table.remove(session.mailbox.unsent, 1))
    end
end

function Session:leave(code, reason)
    if self.goodbye then return end
    say_mail(self)
    self.goodbye = { code = code or "left", reason = reason or "" }
    say(self, { type = "goodbye", code = self.goodbye.code, reason = self.goodbye.reason })
end

local function start_play(session, now)
    session.pacer = Pacer.new(session.welcome, session.rules.tick_rate, now)
    session.outbox.in_turns = session.rules.turns ~= nil
    session.outbox:start_again()
    session.mailbox:start_again()
end

local take = {}

function take.welcome(session, welcome, now)
    if welcome.version ~= tables.VERSION then
        local reason = "the server speaks protocol version %s and this client speaks version %d"
        return session:leave("version", reason:format(tostring(welcome.version), tables.VERSION))
    end
    local player, team = welcome.player or -1, welcome.team or -1
    local same_player = player == session.player and team == session.team
    session.player, session.team, session.match = player, team, welcome.match
    session.welcome, session.content, session.content_size = welcome, {}, 0
    session.resume_key, session.hello.resume_key = welcome.resume_key, welcome.resume_key
    if session.receiver and welcome.content_hash == session.hello.content_hash then
        session.receiver:start_again(welcome.tick or 0, same_player)
        start_play(session, now)
    end
end

function take.content(session, part, now)
    assert((part.offset or 0) == session.content_size, "a part of the content is out of order")
    session.content[#session.content + 1] = part.data
    session.content_size = session.content_size + #part.data
    if session.content_size < session.welcome.content_size then return end
    session.map, session.rules = unpack(msgpack.decode(table.concat(session.content)))
    session.hello.content_hash, session.content = session.welcome.content_hash, nil
    session.receiver = Receiver.new(session.rules)
    start_play(session, now)
end

function take.events(session, message)
    session.receiver:take_events(message)
end

function take.notice(session, notice)
    table.insert(session.unread_notices, { code = notice.code or "", text = notice.text or "" })
end

function take.redirect(session, redirect)
    session.redirect = { host = redirect.host ~= "" and redirect.host or nil, port = redirect.port }
end

function take.goodbye(session, goodbye)
    session.goodbye = { code = goodbye.code or "", reason = goodbye.reason or "" }
end

local function take_packet(session, channel, packet, now)
    local message = msgpack.decode(packet)
    if channel == CONTROL and take[message.type] then
        take[message.type](session, message, now)
    elseif channel == CONTROL then
        session.mailbox:take(message)
    elseif session.pacer then
        local lead = session.receiver:take_delta(message)
        if lead then session.pacer:note_view(session.receiver.newest, lead, session.outbox, now) end
    end
end

--- `now` is in seconds, on any steady clock.
function Session:receive(channel, packet, now)
    if self.goodbye then return end
    local taken, fault = pcall(take_packet, self, channel, packet, now)
    if not taken then
        self:leave("malformed", "the client cannot read a message of the server: " .. fault)
    end
end

--- A list of what to send now, each with `channel` and `data`. Channel 0 is reliable.
function Session:packets(now)
    if self.pacer and not self.goodbye then
        local input = self.pacer:input(self.receiver, self.outbox, now)
        self.unsent[#self.unsent + 1] = input and { channel = PLAY, data = msgpack.encode(input) }
        say_mail(self)
    end
    local packets = self.unsent
    self.unsent = {}
    return packets
end

return Session
