--- Runs a game's main.lua with no window. D and the mouse's button are down, and the mouse is at
--- the right. It prints `drawn` once the game has drawn a circle.
return function(path, ...)
    local circles = 0
    local function is_d(key) return key == "d" end
    local modules = {
        keyboard = { isDown = is_d, isScancodeDown = is_d },
        mouse = { isDown = function() return true end, getPosition = function() return 790, 9 end },
        graphics = setmetatable({ circle = function() circles = circles + 1 end },
            { __index = function() return function() return 800 end end }),
    }
    for name, module in pairs(modules) do
        rawset(love, name, module)
    end
    dofile(path)
    love.load({ ... })
    while true do
        local before = circles
        love.update(1 / 60)
        love.draw()
        if before == 0 and circles > 0 then print("drawn") end
        love.timer.sleep(1 / 60)
    end
end
