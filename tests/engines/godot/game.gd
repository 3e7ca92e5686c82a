# Runs a Node2D's script, with the children of the sample's scene. D, the right arrow and the
# mouse's button are down. It prints `drawn` once the node has drawn itself with a view.
extends "job.gd"

var game
var draws = 0


func _initialize():
	game = load(arguments()[0]).new()
	for child in [["Client", ParapetClient.new()], ["Status", Label.new()]]:
		child[1].name = child[0]
		game.add_child(child[1])
	game.connect("draw", self, "on_draw")
	root.add_child(game)
	var button = InputEventMouseButton.new()
	button.button_index = BUTTON_LEFT
	press(button)
	for code in [KEY_D, KEY_RIGHT]:
		var key = InputEventKey.new()
		key.scancode = code
		press(key)


func press(event):
	event.pressed = true
	Input.parse_input_event(event)


func on_draw():
	draws += 1
	if draws == 20:
		print("drawn")
