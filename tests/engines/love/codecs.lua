--- Prints what each line of a file decodes to, as JSON: `m HEX` is MessagePack, and `j TEXT` JSON.
--- A line that cannot be read gives `"refused"`.
local bytes_of = require("hex")
local json = require("parapet.json")
local msgpack = require("parapet.msgpack")

local function decoded(form, text)
    if form == "j" then return json.decode(text) end
    return msgpack.decode(bytes_of(text))
end

return function(path)
    for line in io.lines(path) do
        local read, value = pcall(decoded, line:match("(.) (.*)"))
        if not read then value = "refused" end
        print(json.encode(value))
    end
end
