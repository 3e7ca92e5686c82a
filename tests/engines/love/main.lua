--- `love THIS-FOLDER JOB ARGUMENTS...` runs JOB.lua with no window, and fails if that does.
local client_folder = love.filesystem.getSource() .. "/../../../client/love"
package.path = ("%s/?.lua;%s/?/init.lua;/usr/share/lua/5.1/?.lua"):format(client_folder,
    client_folder)
io.stdout:setvbuf("line")

function love.run()
    local arguments = { unpack(arg, 2) }
    local done, fault = xpcall(function() require(arguments[1])(unpack(arguments, 2)) end,
        debug.traceback)
    if not done then io.stderr:write(fault, "\n") end
    return function() return done and 0 or 1 end
end
