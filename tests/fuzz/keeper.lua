-- Publishes custom messages, and keeps values of every kind that a script's state can hold.
state.kept = {1, -2.5, "three", true, {deep = {}}, [100] = 1 << 40}
state.kept.again = state.kept

function on.message(player, name, value)
    state.last = {name = name, value = value}
    state.count = (state.count or 0) + 1
    pcall(game.publish, name, value)
    pcall(game.publish, "count", state.count, player.team)
    for _, unit in ipairs(game.units()) do
        game.give(unit, "sword")
    end
end
