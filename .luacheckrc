std = "lua54"
max_line_length = 100

local referee = { read_globals = { "game" }, globals = { "on", "state" } }
files["examples"] = referee
files["tests/compat"] = referee
files["tests/unit"] = referee
files["tests/fuzz"] = referee
-- Annotations declare the globals, and name arguments that they never use.
files["schemas"] = { globals = { "game", "on", "state" }, unused_args = false }

files["client/love"] = { std = "luajit+love" }
files["tests/engines/love"] = { std = "luajit+love" }
files["tests/engines/games"] = referee
