return function(hex)
    return (hex:gsub("..", function(pair) return string.char(tonumber(pair, 16)) end))
end
