-- Publishes a custom message back to its sender's team, over another value for everyone.
function on.message(player, name, value)
    game.publish(name, "shadowed")
    game.publish(name, value, player.team)
    for _, unit in ipairs(game.units()) do
        game.give(unit, "épée")
    end
end
