extends Node2D
## A playable sample: the whole map from above. PARAPET_HOST and PARAPET_PORT pick the server.

const HELP: String = "WASD walks, the mouse aims and fires, space jumps, E for doors"
const MARGIN: Vector2 = Vector2(30, 30)
## The map comes as the protocol has it, with lengths in 65,536ths of a tile.
const FIXED_ONE: float = 65536.0
const TEAM_COLORS: Dictionary = {0: Color(0.35, 0.65, 1), 1: Color(1, 0.4, 0.35)}

var _pixels: float = 1.0


func _ready() -> void:
	var host: String = OS.get_environment("PARAPET_HOST")
	var port: int = OS.get_environment("PARAPET_PORT").to_int()
	$Client.join(host if host != "" else "127.0.0.1", port if port > 0 else 7777, {"name": "Godot"})


func _process(_delta: float) -> void:
	var view: Dictionary = $Client.view()
	if $Client.goodbye.size() > 0:
		$Status.text = $Client.goodbye["reason"]
	elif view.size() > 0:
		$Status.text = "%d : %d    %s" % [view["scores"].get(0, 0), view["scores"].get(1, 0), HELP]
		_give_orders($Client.unit())
		queue_redraw()


func _unhandled_key_input(event: InputEvent) -> void:
	if event.is_pressed() and not event.is_echo():
		if event.physical_keycode == KEY_SPACE:
			$Client.unit().jump()
		elif event.physical_keycode == KEY_E:
			$Client.unit().use()


func _axis(less, more) -> int:
	return int(Input.is_physical_key_pressed(more)) - int(Input.is_physical_key_pressed(less))


func _give_orders(unit) -> void:
	unit.move(Vector2(_axis(KEY_A, KEY_D), _axis(KEY_W, KEY_S)))
	unit.aim_at((get_local_mouse_position() - MARGIN) / _pixels)
	unit.hold_fire(Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT))


func _draw() -> void:
	var view: Dictionary = $Client.drawn()
	if view.size() == 0:
		return
	var map: Dictionary = $Client.map
	var room: Vector2 = get_viewport_rect().size - 2 * MARGIN
	_pixels = min(room.x / map["size"][0], room.y / map["size"][1])
	_draw_patch({"at": [0, 0], "size": map["size"]})
	for patch in map.get("tiles", []) + map.get("platforms", []):
		_draw_patch(patch)
	var walls: Array = map.get("walls", [])
	for index in range(walls.size()):
		_draw_wall(walls[index], view["walls"].get(index, {}))
	for body in view["bodies"].values():
		_draw_body(body)
	for shot in view["shots"].values():
		var tip: Vector2 = shot["position"] + Vector2(0.5, 0).rotated(shot["heading"])
		draw_line(_on_screen(shot["position"]), _on_screen(tip), Color(1, 0.95, 0.6), 2.0)


func _on_screen(point: Vector2) -> Vector2:
	return MARGIN + point * _pixels


func _draw_patch(patch: Dictionary) -> void:
	var light: float = 0.2 + 0.06 * patch.get("height", patch.get("top", 0)) / FIXED_ONE
	light = {"blocked": 0.55, "void": 0.0}.get(patch.get("kind", "floor"), light)
	var tiles: Array = patch.get("size", [1, 1])
	var corner: Vector2 = _on_screen(Vector2(patch["at"][0], patch["at"][1]))
	draw_rect(Rect2(corner, Vector2(tiles[0], tiles[1]) * _pixels), Color(light, light, light))


func _draw_wall(wall: Dictionary, change: Dictionary) -> void:
	var gone: bool = change.get("open", false) or change.get("strength", -1) == 0
	var color: Color = Color(0.8, 0.8, 0.75, 0.2 if gone else 1.0)
	var numbers: Array = wall.get("circle", wall.get("points", []))
	var points: Array = []
	for at in range(0, numbers.size() - 1, 2):
		points.append(_on_screen(Vector2(numbers[at], numbers[at + 1]) / FIXED_ONE))
	if wall.has("circle"):
		draw_arc(points[0], numbers[2] / FIXED_ONE * _pixels, 0, TAU, 32, color, 2.0)
	for n in range(0 if wall.get("closed", false) else 1, points.size()):
		draw_line(points[n - 1], points[n], color, 2.0)


func _draw_body(body: Dictionary) -> void:
	var color: Color = TEAM_COLORS.get(body["team"], Color(0.9, 0.85, 0.5))
	color.a = 1.0 if body["hp"] > 0 else 0.25
	var middle: Vector2 = _on_screen(body["position"])
	if body["player"] == $Client.player:
		draw_circle(middle, body["radius"] * _pixels + 2, Color(1, 1, 1, color.a))
	draw_circle(middle, body["radius"] * _pixels, color)
	if body["team"] != -1:
		draw_line(middle, middle + Vector2(0.7 * _pixels, 0).rotated(body["aim"]), color, 2.0)
