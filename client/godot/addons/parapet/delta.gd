## Applies one plain delta. A view is `tick`, and each table's rows by id.

const Exact = preload("arithmetic.gd")
const Forecast = preload("forecast.gd")
const Tables = preload("tables.gd")

const MODULUS: int = 65521
const LEAVE: int = -1
const REMOVE: int = -2
const ADD: int = -3
const COURSE: Array = ["unit", "weapon", "x", "y", "z", "heading", "speed", "climb"]

var view: Dictionary
var events: Array = []
## A section does not follow the protocol.
var failed: bool = false
var _rules: Dictionary
var _items: Array = []
var _at: int = 0


func _init(baseline: Dictionary, age: int, rules: Dictionary) -> void:
	view = Forecast.view(baseline, age, rules)
	_rules = rules


func apply(message: Array, baseline_tick: int) -> void:
	var index: int = 3
	for table in Tables.FIELDS:
		if index < message.size() and table == "events":
			read_events(message[index], baseline_tick)
		elif index < message.size():
			_apply_section(message[index], table)
		index += 1


func check() -> int:
	var mixed: int = view["tick"] % MODULUS
	for table in Tables.CHECKED:
		for id in Tables.sorted_ids(view[table]):
			mixed = Exact.modulo(1021 * mixed + id + _weigh(table, view[table][id]), MODULUS)
		mixed = (1021 * mixed + view[table].size()) % MODULUS
	return mixed


## Adds to `events`, and changes the view's shots as it goes.
func read_events(items, after: int) -> void:
	_open(items)
	var tick: int = after + 1
	while _has_more():
		var mask: int = _take_mask()
		var head: int = _take()
		tick = (tick + (head >> 5)) % Exact.TICKS
		var event: Dictionary = Tables.blank("events")
		event["kind"] = Tables.name_in(Tables.KINDS, head & 31)
		event["tick"] = tick
		_read_fields(event, mask if mask >= 0 else Tables.USUAL_MASKS.get(event["kind"], 0))
		_follow_shot(event)
		if (head & 31) < Tables.KINDS.size():
			events.append(event)


func _weigh(table: String, row: Dictionary) -> int:
	var total: int = 0
	var weight: int = 1
	for field in Tables.FIELDS[table]:
		weight = weight * 75 % MODULUS
		if field != "ago" and field != "name":
			total += row[field] * weight
	return total


func _open(items) -> void:
	failed = failed or not (items is Array)
	_items = [] if failed else items
	_at = 0


func _has_more() -> bool:
	return _at < _items.size() and not failed


func _take_any():
	failed = not _has_more()
	_at += 1
	return 0 if failed else _items[_at - 1]


func _take() -> int:
	var item = _take_any()
	failed = failed or not (item is int)
	return 0 if failed else item


## -1 for a record that gives none, and so starts with a number from 0 up.
func _take_mask() -> int:
	var item: int = _take()
	if item < 0:
		return -4 - item
	_at -= 1
	return -1


func _skip_unknown_fields(mask: int) -> void:
	while mask > 0:
		if (mask & 1) == 1:
			_take_any()
		mask >>= 1


func _apply_section(items, table: String) -> void:
	_open(items)
	var rows: Dictionary = view[table]
	var ids: Array = Tables.sorted_ids(rows)
	var cursor: int = -1
	var last: int = -1
	while _has_more():
		var item: int = _take()
		if item == ADD:
			last += _take() + 1
			rows[last] = Tables.blank(table)
			_apply_record(table, rows[last])
			continue
		cursor += _take() + 1 if item == LEAVE else 1
		if cursor < 0 or cursor >= ids.size() or not rows.has(ids[cursor]):
			failed = true
		elif item == REMOVE:
			rows.erase(ids[cursor])
		else:
			last = ids[cursor]
			if item != LEAVE:
				_at -= 1
				_apply_record(table, rows[last])


func _apply_record(table: String, row: Dictionary) -> void:
	var mask: int = _take_mask()
	mask = 1 if mask < 0 else mask
	var ago: int = 0
	for field in Tables.FIELDS[table]:
		if (mask & 1) == 1 and field == "ago":
			ago = _take() + 1
		elif (mask & 1) == 1:
			var before = row[field]
			row[field] = _take_value(Tables.CODINGS[table].get(field, "change"), before)
			if field == "dx" or field == "dy":
				row[field[1]] += (row[field] - before) * ago
		mask >>= 1
	_skip_unknown_fields(mask)


func _take_value(coding: String, expected):
	if coding == "text":
		return str(_take_any())
	var number: int = _take()
	if coding == "change":
		return expected + Exact.signed(number)
	if coding == "turn":
		return Exact.modulo(expected + Exact.signed(number), 256)
	if coding == "body" or coding == "shot":
		var ids: Array = Tables.sorted_ids(view["bodies" if coding == "body" else "shots"])
		return ids[number] if number >= 0 and number < ids.size() else number - ids.size()
	return number - 1 if coding == "index" else number


func _read_fields(event: Dictionary, mask: int) -> void:
	var shot: Dictionary = {}
	if event["kind"] == "fire":
		event["shot"] = ([0] + Tables.sorted_ids(view["shots"])).back() % 2147483647 + 1
	for field in Tables.FIELDS["events"]:
		if field == "unit" and event["kind"] != "fire" and view["shots"].has(event["shot"]):
			shot = view["shots"][event["shot"]]
			Forecast.attacker(event, shot)
		elif field == "wall":
			Forecast.place(event, shot, view, _rules)
		if (mask & 1) == 1:
			event[field] = _take_value(Tables.CODINGS["events"].get(field, "change"), event[field])
		mask >>= 1
	_skip_unknown_fields(mask)


func _follow_shot(event: Dictionary) -> void:
	if event["shot"] == 0 or not Forecast.flies(event["weapon"], _rules):
		return
	if event["kind"] in ["fire", "ricochet"]:
		var row: Dictionary = {"pitch": 0}
		row["flight"] = int(min(Forecast.since(event, view), Exact.LONGEST))
		for field in COURSE:
			row[field] = event[field]
		view["shots"][event["shot"]] = row
	elif event["kind"] in ["impact", "expire", "hit"]:
		view["shots"].erase(event["shot"])
