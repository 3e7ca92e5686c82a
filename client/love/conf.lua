function love.conf(settings)
    settings.version = "11.4"
    settings.window.title = "Parapet"
    settings.window.width, settings.window.height = 1100, 760
    settings.window.resizable = true
    settings.modules.audio, settings.modules.physics = false, false
end
