# The Godot client's drills; see ../test_scripts.py.
extends "job.gd"

var client = ParapetClient.new()
var unit = client.unit()
var events = []


func _initialize():
	root.add_child(client)
	client.connect("happened", self, "on_event")
	client.join("127.0.0.1", int(arguments()[1]))
	yield(client, "joined")
	while unit.body().empty():
		yield(self, "idle_frame")
	print(to_json(yield(call(arguments()[0]), "completed")))
	quit()


func on_event(event):
	events.append(event)


func fields_of(field, kinds):
	var values = []
	for event in events:
		if event.kind in kinds:
			values.append(event[field])
	return values


func find(rows, field, value):
	for row in rows:
		if row[field] == value:
			return row


func mode():
	while not client.pacer.lead in range(0, 8):
		yield(self, "idle_frame")
	for shot in range(8):
		unit.aim(deg2rad(45 * shot))
		unit.fire()
		var tick = client.view().tick
		while client.view().tick <= tick + 20:
			yield(self, "idle_frame")
	client.send("echo", {"text": 'Zoë "😀"\n', "list": [1, 2.5, true]})
	while not (client.published("echo") is Dictionary and find(events, "kind", "give")):
		yield(self, "idle_frame")
	while unit.weapons().size() < 2:
		yield(self, "idle_frame")
	var headings = []
	for heading in fields_of("heading", ["fire"]):
		headings.append(round(rad2deg(heading)))
	if client.to_level(Vector2(1, 2), 3) != Vector3(-1, 6, 11.5):
		printerr("to_level gives ", client.to_level(Vector2(1, 2), 3))
	return {"headings": headings, "echo": client.published("echo"), "weapons": unit.weapons()}


func turns():
	var lobby = [client.view().turn.phase, client.view().ready[client.player]]
	client.set_ready()
	while unit.body().empty() or client.view().turn.phase != "waiting":
		yield(self, "idle_frame")
	var points = client.view().points[unit.body().id]
	var reach = unit.ask_reach()
	var nobody = unit.ask_chance(999)
	while not (reach.done and nobody.done):
		yield(self, "idle_frame")
	var tile = find(reach.tiles, "position", Vector2(12, 4))
	var crate = find(client.view().bodies.values(), "type", "crate")
	var chance = unit.ask_chance(crate.id, "rifle", tile)
	while not chance.done:
		yield(self, "idle_frame")
	events = []
	unit.go_to(tile.position)
	unit.aim(chance.aim)
	unit.pitch(chance.pitch)
	unit.fire()
	unit.fire()
	unit.overwatch()
	while fields_of("kind", ["turn"]).size() < 1:
		yield(self, "idle_frame")
	unit.end_turn()
	while fields_of("kind", ["turn"]).size() < 2:
		yield(self, "idle_frame")
	return {
		"lobby": lobby, "points": [points.move, points.action], "tiles": reach.tiles.size(),
		"cost": tile.cost, "before": reach.tiles[tile.before].position.x, "nobody": nobody.reason,
		"chance": [chance.chance, chance.damage],
		"kinds": fields_of("kind", ["arrive", "hit", "overwatch", "refused", "turn"]),
	}


func parting():
	yield(self, "idle_frame")
	client.send("resign", true)
	client.unit(5).jump()
	client.join("127.0.0.1", int(arguments()[1]), {"spectator": true})
	return {"mistake": client.goodbye.reason}
