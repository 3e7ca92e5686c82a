## Orders for one place in the player's squad. They go out in the client's next frame.
## A weapon is given by name, and "" is the unit's first.

const Exact = preload("arithmetic.gd")

const ANGLE_STEPS: float = 65536 / TAU

var place: int
var _session


func _init(session, its_place: int) -> void:
	_session = session
	place = its_place


## Its body in a view, by default the newest. It is empty while the unit has none.
func body(view: Dictionary = {}) -> Dictionary:
	var seen: Dictionary = view if view.size() > 0 else _session.view()
	var found: Dictionary = {}
	for each in seen.get("bodies", {}).values():
		var mine: bool = each["player"] == _session.player and each["place"] == place
		if mine and _session.player != -1 and each["hp"] > found.get("hp", -1):
			found = each
	return found


## The names of those that it carries.
func weapons() -> Array:
	var names: Array = []
	for index in _carried():
		names.append(_session.rules["weapons"][index]["name"])
	return names


## Walks until told otherwise. A length of 1 is full speed.
func move(direction: Vector2) -> void:
	var steps: Vector2 = (direction.normalized() if direction.length() > 1 else direction) * 128
	_give("move", [_rounded(steps.x, 128), _rounded(steps.y, 128)])


## Walks a path to the tile that holds a point, on the storey nearest to `z` if that is given.
func go_to(point: Vector2, z: float = NAN) -> void:
	_give("goto", [_rounded(floor(point.x), 32767), _rounded(floor(point.y), 32767)])
	if not is_nan(z):
		_give("goto_height", [_rounded(z * Exact.FIXED_ONE, 10000 * Exact.FIXED_ONE)])


## Faces a heading, as `Vector2.angle` gives it.
func aim(radians: float) -> void:
	_give("aim", [Exact.modulo(_rounded(radians * ANGLE_STEPS, Exact.TICKS), 65536)])


## Faces a point. It does nothing while the unit has no body.
func aim_at(point: Vector2) -> void:
	var me: Dictionary = body()
	if me.size() > 0:
		aim((point - me["position"]).angle())


## Aims up, or down if negative.
func pitch(radians: float) -> void:
	_give("pitch", [_rounded(radians * ANGLE_STEPS, 16384)])


## Attacks once.
func fire(weapon: String = "") -> void:
	_give("fire", [_index_of(weapon)])


## While `held`, the unit attacks whenever the weapon is ready.
func hold_fire(held: bool, weapon: String = "") -> void:
	_give("hold_fire", [_index_of(weapon) if held else -1])


func jump() -> void:
	_give("jump", [])


func hold_jump(held: bool) -> void:
	_give("hold_jump", [1 if held else 0])


## Opens or shuts the nearest door.
func use() -> void:
	_give("use", [])


## Ends its turn, and has it fire at an enemy who moves into view.
func overwatch(weapon: String = "") -> void:
	_give("overwatch", [_index_of(weapon)])


## Ends the turn of all the player's units.
func end_turn() -> void:
	_give("end_turn", [])


## Asks where it can walk in this turn.
func ask_reach() -> Dictionary:
	return _session.mailbox.ask({"type": "ask_reach", "place": place})


## Asks how an attack on a body would fare, from here or from a tile in its reach.
func ask_chance(target: int, weapon: String = "", tile: Dictionary = {}) -> Dictionary:
	var question: Dictionary = {"type": "ask_chance", "place": place, "target": target}
	question["weapon"] = _index_of(weapon)
	if tile.size() > 0:
		question["moved"] = true
		question["i"] = int(tile["position"].x)
		question["j"] = int(tile["position"].y)
		question["z"] = int(round(tile["z"] * Exact.FIXED_ONE))
	return _session.mailbox.ask(question)


func _give(part: String, values: Array) -> void:
	var size: int = _session.rules.get("squad", []).size()
	if place < 0 or (size > 0 and place >= size):
		push_error("the squad has no place %d; it has %d, from 0" % [place, size])
	else:
		_session.outbox.give(place, part, values)


func _rounded(number: float, most: int) -> int:
	return 0 if is_nan(number) else int(round(clamp(number, -float(most), float(most))))


func _carried() -> Array:
	if _session.mailbox.weapons.has(place):
		return _session.mailbox.weapons[place]
	var type: String = body().get("type", "")
	for each in _session.rules.get("units", []):
		if each["name"] == type:
			return each["weapons"]
	var squad: Array = _session.rules.get("squad", [])
	return _session.rules["units"][squad[place]]["weapons"] if place < squad.size() else []


func _index_of(weapon: String) -> int:
	if weapon == "":
		return (_carried() + [-1])[0]
	var names: Array = []
	for each in _session.rules.get("weapons", []):
		names.append(each["name"])
	if names.size() > 0 and not names.has(weapon):
		push_error('there is no weapon "%s"; the rules have %s' % [weapon, str(names)])
	return names.find(weapon)
