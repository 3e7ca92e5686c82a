--- The control messages of play: published state, given weapons, custom messages and questions.
local here = (...):match("(.*)%.")
local FIXED_ONE = require(here .. ".arithmetic").FIXED_ONE
local json = require(here .. ".json")

local MOST_NAME_BYTES, MOST_VALUE_BYTES = 31, 1000

local Mailbox = {}
Mailbox.__index = Mailbox

function Mailbox.new()
    return setmetatable({ published = {}, weapons = {}, unsent = {}, open = {}, asked = 0 },
        Mailbox)
end

function Mailbox:send(message)
    self.unsent[#self.unsent + 1] = message
end

function Mailbox:send_custom(name, value)
    local text = json.encode(value)
    if #name > MOST_NAME_BYTES or not name:find("^[%w_.-]+$") then
        error(("%q cannot name a message; give 1 to 31 letters, digits, dots, - and _")
            :format(name), 3)
    elseif #text > MOST_VALUE_BYTES then
        error(("the message %q is over %d bytes of JSON"):format(name, MOST_VALUE_BYTES), 3)
    end
    self:send({ type = "custom", name = name, value = text })
end

function Mailbox:send_ready(ready)
    self.ready = ready
    self:send({ type = "ready", ready = ready })
end

--- Returns a table that is filled in when the answer comes.
function Mailbox:ask(question)
    self.asked = self.asked + 1
    question.id = self.asked
    self.open[question.id] = { question = question, answer = { done = false }, numbers = {} }
    self:send(question)
    return self.open[question.id].answer
end

local function tiles_of(numbers)
    local tiles = {}
    for at = 1, #numbers, 5 do
        local i, j, z, cost, before = unpack(numbers, at, at + 4)
        tiles[#tiles + 1] = { i = i, j = j, z = z / FIXED_ONE, cost = cost / FIXED_ONE,
            before = tiles[before + 1] }
    end
    return tiles
end

function Mailbox:take_answer(message, open)
    for _, number in ipairs(message.tiles or {}) do
        open.numbers[#open.numbers + 1] = number
    end
    if message.more then return end
    local answer = open.answer
    answer.done, answer.reason = true, message.reason ~= "" and message.reason or nil
    if message.type == "reach" then
        answer.tiles = tiles_of(open.numbers)
    else
        answer.chance, answer.damage = (message.chance or 0) / 10000, (message.damage or 0) / 100
        answer.aim = (message.aim or 0) * 2 * math.pi / 65536
        answer.pitch = (message.pitch or 0) * 2 * math.pi / 65536
    end
    self.open[message.id] = nil
end

function Mailbox:take(message)
    if message.type == "state" then
        local text = message.value or ""
        self.published[(message.team or -1) .. " " .. message.key] =
            text ~= "" and { value = json.decode(text) } or nil
    elseif message.type == "weapons" then
        self.weapons[message.place or 0] = message.weapons or {}
    elseif (message.type == "reach" or message.type == "chance") and self.open[message.id] then
        self:take_answer(message, self.open[message.id])
    end
end

function Mailbox:look_up(key, team)
    local entry = self.published[team .. " " .. key] or self.published["-1 " .. key] or {}
    return entry.value
end

--- A new connection is told the state afresh, and knows of no question.
function Mailbox:start_again()
    self.published, self.weapons = {}, {}
    if self.ready then self:send_ready(true) end
    local queued = {}
    for _, message in ipairs(self.unsent) do
        queued[message] = true
    end
    for _, open in pairs(self.open) do
        open.numbers = {}
        if not queued[open.question] then self:send(open.question) end
    end
end

return Mailbox
