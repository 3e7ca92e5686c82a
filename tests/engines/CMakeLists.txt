# What `./dev engines` builds beside the two executables.
add_custom_target(engine-players)
