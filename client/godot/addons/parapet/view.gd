## Views and events as a game wants them: in tiles, seconds, radians and names.

const Exact = preload("arithmetic.gd")
const Forecast = preload("forecast.gd")
const Tables = preload("tables.gd")

const FIXED_ONE: float = 65536.0
## A body that moves more tiles than this between two views was put there.
const FURTHEST_STEP: float = 4.0

var _rules: Dictionary
var _rate: float


func _init(rules: Dictionary) -> void:
	_rules = rules
	_rate = float(rules["tick_rate"])


## Things are as they are `ticks` on from `wire`, which is `share` of the way to `after`.
func between(wire: Dictionary, after: Dictionary, ticks: float, share: float) -> Dictionary:
	var seen: Dictionary = {"tick": wire["tick"], "bodies": {}, "shots": {}, "walls": {}}
	for id in wire["bodies"]:
		var row: Dictionary = wire["bodies"][id]
		seen["bodies"][id] = _body(id, row, after["bodies"].get(id, row), share)
	for id in wire["shots"]:
		seen["shots"][id] = _shot(id, wire["shots"][id], ticks)
	for id in wire["walls"]:
		seen["walls"][id] = _with_flags(wire["walls"][id], ["open"])
	_add_standings(seen, wire)
	_add_turns(seen, wire)
	return seen


func event(row: Dictionary) -> Dictionary:
	var told: Dictionary = _with_flags(row, ["stopped", "heard", "open"])
	told["position"] = Vector2(row["x"], row["y"]) / 32
	told.erase("x")
	told.erase("y")
	told["z"] = row["z"] / 32.0
	told["distance"] = row["distance"] / 32.0
	told["speed"] = row["speed"] / 16.0
	told["climb"] = row["climb"] / 16.0
	told["heading"] = row["heading"] * TAU / 1024
	told["weapon"] = _weapon_name(row["weapon"])
	var refused: bool = row["kind"] == "refused"
	told["reason"] = Tables.name_in(Tables.REASONS, row["reason"]) if refused else ""
	return told


func _weapon_name(index: int) -> String:
	return Forecast.weapon(index, _rules).get("name", "")


func _with_flags(row: Dictionary, flags: Array) -> Dictionary:
	var copy: Dictionary = row.duplicate()
	for flag in flags:
		copy[flag] = row[flag] == 1
	return copy


func _half_turn(aim: int) -> int:
	return Exact.modulo(aim + 128, 256) - 128


func _body(id: int, row: Dictionary, next: Dictionary, share: float) -> Dictionary:
	var type: Dictionary = _rules["units"][row["type"]]
	var step: Vector2 = Vector2(next["x"] - row["x"], next["y"] - row["y"]) / 512
	var part: float = 0.0 if step.length() > FURTHEST_STEP else share
	return {
		"id": id, "type": type["name"], "radius": type["radius"] / FIXED_ONE,
		"team": row["team"], "player": row["player"], "place": row["place"],
		"hp": row["hp"], "max_hp": type["hp"], "airborne": row["airborne"] == 1,
		"position": Vector2(row["x"], row["y"]) / 512 + step * part,
		"z": (row["z"] + (next["z"] - row["z"]) * part) / 512,
		"velocity": Vector2(row["dx"], row["dy"]) * _rate / 512,
		"aim": fposmod(row["aim"] + _half_turn(next["aim"] - row["aim"]) * part, 256.0) * TAU / 256,
		"pitch": _half_turn(row["pitch"]) * TAU / 256,
	}


func _shot(id: int, row: Dictionary, ticks: float) -> Dictionary:
	var age: float = (row["flight"] / 16.0 + ticks) / _rate
	var flies: bool = Forecast.flies(row["weapon"], _rules)
	var flown: float = age if flies else 0.0
	var heading: float = row["heading"] * TAU / 1024
	var speed: float = row["speed"] / 16.0
	var gravity: float = Forecast.weapon(row["weapon"], _rules).get("gravity", 0) / FIXED_ONE
	return {
		"id": id, "unit": row["unit"], "weapon": _weapon_name(row["weapon"]), "flies": flies,
		"heading": heading, "speed": speed, "age": age,
		"position": Vector2(row["x"], row["y"]) / 32 + Vector2(speed * flown, 0).rotated(heading),
		"z": row["z"] / 32.0 + (row["climb"] / 16.0 - gravity * flown / 2) * flown,
	}


func _add_standings(seen: Dictionary, wire: Dictionary) -> void:
	seen["players"] = {}
	seen["scores"] = {}
	for id in wire["players"]:
		seen["players"][id] = _with_flags(wire["players"][id], ["bot"])
	for id in wire["teams"]:
		seen["scores"][id] = wire["teams"][id]["score"]
	var row: Dictionary = wire["round"].get(0, Tables.blank("round"))
	seen["round"] = {
		"number": row["number"], "over": row["over"] == 1, "winner": row["winner"],
		"age": row["age_ticks"] / _rate,
	}


func _add_turns(seen: Dictionary, wire: Dictionary) -> void:
	seen["turn"] = {}
	seen["points"] = {}
	seen["ready"] = {}
	for row in wire["turn"].values():
		seen["turn"] = {
			"phase": Tables.name_in(Tables.PHASES, row["phase"]), "number": row["number"],
			"team": row["team"], "unit": row["unit"],
			"seconds_left": INF if row["ticks_left"] < 0 else row["ticks_left"] / _rate,
		}
	for id in wire["points"]:
		var points: Dictionary = _with_flags(wire["points"][id], ["active"])
		points["move"] = -1.0 if points["move"] < 0 else points["move"] / FIXED_ONE
		points["overwatch"] = _weapon_name(points["overwatch"])
		seen["points"][id] = points
	for id in wire["lobby"]:
		seen["ready"][id] = wire["lobby"][id]["ready"] == 1
