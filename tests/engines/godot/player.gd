# The Godot client as a player; see ../players.py.
extends "job.gd"

var client = ParapetClient.new()
var said = {}
var first_seen = {}


func _initialize():
	var given = arguments() + [""]
	root.add_child(client)
	client.connect("joined", self, "say", ["joined"])
	client.connect("happened", self, "on_event")
	client.connect("ended", self, "on_end")
	client.join(given[0], int(given[1]), {"name": given[2], "token": given[3]})


func _idle(_delta):
	var view = client.drawn()
	client.unit().move(Vector2(1 if OS.get_ticks_msec() % 2000 < 1000 else -1, 0))
	client.unit().hold_fire(true)
	for body in view.get("bodies", {}).values():
		first_seen[body.id] = first_seen.get(body.id, body.position)
		if body.position.distance_to(first_seen[body.id]) >= 1:
			say_of("moved", view, body.id)


func say(line):
	if not said.has(line):
		said[line] = true
		print(line)


func say_of(what, view, id):
	if view.bodies.has(id) and view.players.has(view.bodies[id].player):
		say(what + " " + view.players[view.bodies[id].player].name)


func on_event(event):
	if event.kind == "fire":
		say_of("fired", client.view(), event.unit)


func on_end(code, reason):
	say("goodbye %s %s" % [code, reason])
	quit()
