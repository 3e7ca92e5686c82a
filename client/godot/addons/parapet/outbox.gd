## Merges the orders of a tick, and repeats them until the server confirms them.
## Its ticks count from the welcome, so they do not wrap.

const PARTS: Array = [
	"move", "aim", "pitch", "jump", "fire", "use", "goto", "goto_height", "hold_fire", "hold_jump",
	"overwatch", "end_turn",
]
const HOLDING: Array = ["move", "aim", "pitch", "hold_fire", "hold_jump"]
const CANCELS: Dictionary = {"move": ["goto", "goto_height"], "goto": ["move", "goto_height"]}
const ROOM_BYTES: int = 1100

## In turns nothing holds, and each order counts, in the order given.
var in_turns: bool = false
var _held: Dictionary = {}
var _waiting: Array = []
var _unconfirmed: Array = []


func give(place: int, part: String, values: Array) -> void:
	var held: Dictionary = _held.get(place, {})
	_held[place] = held
	if held.has(part) and held[part] == values:
		return
	var order: Dictionary = _order_for(place, part)
	for cancelled in CANCELS.get(part, []):
		held.erase(cancelled)
		order.erase(cancelled)
	order[part] = values
	if part in HOLDING and not in_turns:
		held[part] = values


## Gives waiting orders a tick that has not been sent, as far as it has room for them.
func stamp(tick: int) -> void:
	var room: int = ROOM_BYTES
	var places: Array = []
	for sent in _unconfirmed:
		room -= _most_bytes(sent["items"])
	while _waiting.size() > 0:
		var items: Array = _items_of(_waiting[0])
		room -= _most_bytes(items)
		if room < 0 or items[0] in places:
			return
		places.append(items[0])
		_unconfirmed.append({"tick": tick, "items": items})
		_waiting.pop_front()


func orders(tick: int) -> Array:
	var all: Array = []
	for sent in _unconfirmed:
		all.append([tick - sent["tick"]] + sent["items"])
	return all


func confirm(tick: int) -> void:
	while _unconfirmed.size() > 0 and _unconfirmed[0]["tick"] <= tick:
		_unconfirmed.pop_front()


## For a new connection. Unconfirmed taps are dropped, since they may have run.
func start_again() -> void:
	_unconfirmed = []
	for place in _held:
		for part in _held[place]:
			var order: Dictionary = _order_for(place, part)
			order[part] = _held[place][part]


func _order_for(place: int, part: String) -> Dictionary:
	var last: int = _waiting.size() - 1
	while last >= 0 and _waiting[last]["place"] != place:
		last -= 1
	if last >= 0 and (not in_turns or part == "goto_height"):
		return _waiting[last]
	var keeps_sequence: bool = part in HOLDING or last == _waiting.size() - 1
	if last >= 0 and _only_holds(_waiting[last]) and keeps_sequence:
		return _waiting[last]
	_waiting.append({"place": place})
	return _waiting.back()


func _only_holds(order: Dictionary) -> bool:
	for part in order:
		if part != "place" and not (part in HOLDING):
			return false
	return true


func _items_of(order: Dictionary) -> Array:
	var parts: int = 0
	var values: Array = []
	for bit in range(PARTS.size()):
		if order.has(PARTS[bit]):
			parts += 1 << bit
			values = values + order[PARTS[bit]]
	return [order["place"], parts] + values


func _most_bytes(items: Array) -> int:
	return 6 + 3 * items.size()
