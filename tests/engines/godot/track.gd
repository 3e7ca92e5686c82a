# As ../love/track.lua.
extends "job.gd"


func _initialize():
	var session = preload("addons/parapet/session.gd").new()
	var now = 0.0
	for text in lines_of(arguments()[0]):
		var line = parse_json(text)
		while now < line.get("time_us", 0) / 1e6:
			session.take_packets(now)
			var body = session.drawn().get("bodies", {}).get(1)
			if body:
				print(to_json([body.position.x, body.position.y]))
			now += 1.0 / 120
		if line.get("from") == "server":
			session.receive(int(line.channel), bytes_of(line.hex), now)
	session.free()
	quit()
