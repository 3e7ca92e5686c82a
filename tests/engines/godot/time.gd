# Stands in for Godot 4's Time.


static func get_ticks_msec():
	return OS.get_ticks_msec()


static func get_ticks_usec():
	return OS.get_ticks_usec()
