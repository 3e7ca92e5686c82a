--- The protocol's integer arithmetic. Doubles hold all of it exactly.
local arithmetic = { TICKS = 2 ^ 32, FIXED_ONE = 65536, LONGEST = 2 ^ 30 }

--- Negative if `later` is in fact the earlier. Ticks wrap, so never compare them directly.
function arithmetic.ticks_between(earlier, later)
    return (later - earlier + 2 ^ 31) % 2 ^ 32 - 2 ^ 31
end

function arithmetic.signed(number)
    return number % 2 == 0 and number / 2 or -(number + 1) / 2
end

function arithmetic.nearest(dividend, divisor)
    return math.floor((2 * dividend + divisor) / (2 * divisor))
end

function arithmetic.clamp(value, most)
    return math.max(-most, math.min(most, value))
end

function arithmetic.bound(value, unit)
    return arithmetic.clamp(value, 16000 * unit)
end

function arithmetic.sine(length, heading)
    local product = heading % 512 * (512 - heading % 512)
    if heading % 1024 >= 512 then length = -length end
    return arithmetic.nearest(16 * product * length, 1310720 - 4 * product)
end

return arithmetic
