## What a client works out for itself, so that the server need not send it.

const Exact = preload("arithmetic.gd")
const Tables = preload("tables.gd")


## A copy of `baseline` as it would be `age` ticks on. `{"tick": n}` is an empty baseline.
static func view(baseline: Dictionary, age: int, rules: Dictionary) -> Dictionary:
	var aged: Dictionary = {"tick": (baseline["tick"] + age) % Exact.TICKS}
	for table in Tables.FIELDS:
		aged[table] = {}
		for id in baseline.get(table, {}):
			aged[table][id] = baseline[table][id].duplicate()
			_age_row(table, aged[table][id], age, rules)
	return aged


static func _age_row(table: String, row: Dictionary, age: int, rules: Dictionary) -> void:
	if table == "bodies":
		_move(row, age, 512, rules)
	elif table == "own":
		_move(row, age, Exact.FIXED_ONE, rules)
		for slot in range(16):
			_count_down(row, "cooldown%d" % slot, age)
	elif table == "shots":
		row["flight"] = int(min(row["flight"] + 16 * age, Exact.LONGEST))
	elif table == "round":
		row["age_ticks"] = int(min(row["age_ticks"] + age, Exact.LONGEST))
	elif table == "turn":
		_count_down(row, "ticks_left", age)


static func _count_down(row: Dictionary, field: String, age: int) -> void:
	if row[field] > 0:
		row[field] = Exact.within(row[field] - age, 0, row[field])


static func _move(row: Dictionary, age: int, unit: int, rules: Dictionary) -> void:
	row["x"] = Exact.bound(row["x"] + row["dx"] * age, unit)
	row["y"] = Exact.bound(row["y"] + row["dy"] * age, unit)
	if row["airborne"] == 0 and row["rise"] == 0:
		return
	var rate: int = rules["tick_rate"]
	var pull: int = row["airborne"] * Exact.nearest(rules["gravity"], rate * Exact.FIXED_ONE / unit)
	for _tick in range(age):
		row["z"] += Exact.nearest(2 * row["rise"] - pull, 2 * rate)
		row["rise"] -= pull
	row["z"] = Exact.bound(row["z"], unit)
	row["rise"] = Exact.bound(row["rise"], unit)


## The rules' entry for a weapon, which is empty for -1.
static func weapon(index: int, rules: Dictionary) -> Dictionary:
	return rules["weapons"][index] if index >= 0 and index < rules["weapons"].size() else {}


static func flies(index: int, rules: Dictionary) -> bool:
	return weapon(index, rules).get("kind", "bullet") in ["bullet", "hitscan"]


## The 16ths of a tick from an event to the view that it came with.
static func since(event: Dictionary, now: Dictionary) -> int:
	var back: int = Exact.ticks_between(event["tick"], now["tick"])
	return (back + 1 + event["rewind"]) * 16 - event["phase"]


static func attacker(event: Dictionary, shot: Dictionary) -> void:
	event["unit"] = shot["unit"]
	event["weapon"] = shot["weapon"]
	if event["kind"] == "ricochet":
		event["speed"] = shot["speed"]
		event["climb"] = shot["climb"]


## `shot` is empty if the event has none.
static func place(event: Dictionary, shot: Dictionary, now: Dictionary, rules: Dictionary) -> void:
	var gun: Dictionary = {}
	if event["kind"] == "fire" and flies(event["weapon"], rules):
		gun = weapon(event["weapon"], rules)
	if gun.size() > 0:
		event["speed"] = Exact.bound(Exact.nearest(gun["speed"], 4096), 16)
	if shot.size() > 0:
		_place_on_course(event, shot, shot["flight"] - since(event, now), 8 * rules["tick_rate"])
	elif now["bodies"].has(event["unit"]) and event["kind"] != "refused":
		_place_at_body(event, now, gun)
	for axis in ["x", "y", "z"]:
		event[axis] = Exact.bound(event[axis], 32)


static func _place_on_course(event: Dictionary, shot: Dictionary, flight: int, per: int) -> void:
	event["x"] = shot["x"]
	event["y"] = shot["y"]
	event["z"] = shot["z"] + Exact.bound(Exact.nearest(shot["climb"] * flight, per), 32)
	_step(event, Exact.bound(Exact.nearest(shot["speed"] * flight, per), 32), shot["heading"])


static func _place_at_body(event: Dictionary, now: Dictionary, gun: Dictionary) -> void:
	var body: Dictionary = now["bodies"][event["unit"]]
	var back: int = Exact.ticks_between(event["tick"], now["tick"])
	event["x"] = Exact.nearest(body["x"] - body["dx"] * back, 16)
	event["y"] = Exact.nearest(body["y"] - body["dy"] * back, 16)
	event["z"] = Exact.nearest(body["z"], 16)
	if gun.size() > 0:
		event["z"] += Exact.nearest(gun["muzzle"][2], 2048)
		_step(event, Exact.nearest(gun["muzzle"][0], 2048), event["heading"])
		_step(event, Exact.nearest(gun["muzzle"][1], 2048), event["heading"] + 256)


static func _step(event: Dictionary, length: int, heading: int) -> void:
	event["x"] += Exact.sine(length, heading + 256)
	event["y"] += Exact.sine(length, heading)
