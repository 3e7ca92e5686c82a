## Keeps the recent views of a session, and passes events on once and in order.

const ParapetDelta = preload("delta.gd")
const Exact = preload("arithmetic.gd")

var views: Array = []
var events: Array = []
var ack: int = -1
var heard: int = -1
var mismatches: int = 0
var event_gaps: int = 0
## A message does not follow the protocol.
var failed: bool = false
var _rules: Dictionary
var _held: Array = []
var _held_ticks: Array = []


func _init(rules: Dictionary) -> void:
	_rules = rules


## For a new connection. Events go on from `heard`, if the match is the one that it was.
func start_again(welcome_tick: int, same_player: bool) -> void:
	views = []
	_held = []
	ack = -1
	if not same_player or Exact.ticks_between(heard, welcome_tick) < 0:
		heard = -1


## True if it gave a new view.
func take_delta(message: Array) -> bool:
	var stamp: int = message[1]
	var age: int = 0 if stamp < 0 else stamp >> 11
	var baseline: Dictionary = _baseline(stamp)
	if baseline.size() == 0 or not _is_new(baseline["tick"] + age):
		return false
	var delta: ParapetDelta = ParapetDelta.new(baseline, age, _rules)
	delta.apply(message, baseline["tick"])
	failed = failed or delta.failed
	if failed or delta.check() != message[2]:
		mismatches += 1
		ack = -1
		return false
	_keep(delta.view)
	if stamp < 0 or ack != -1:
		ack = delta.view["tick"]
	var has_events: bool = stamp >= 0 and (stamp & 1024) != 0
	if has_events and heard != -1 and Exact.ticks_between(heard, baseline["tick"]) <= 0:
		_pass_on(delta.events, delta.view["tick"])
	return true


func take_events(message: Dictionary) -> void:
	var after: int = message.get("after", 0)
	var through: int = message.get("through", 0)
	var delta: ParapetDelta = ParapetDelta.new({"tick": through}, 0, _rules)
	delta.read_events(message.get("events", []), after)
	failed = failed or delta.failed
	_held = _held + delta.events if _held_ticks == [after, through] else delta.events
	_held_ticks = [after, through]
	if failed or message.get("more", false):
		return
	if heard == -1:
		heard = after
	elif Exact.ticks_between(heard, after) > 0:
		event_gaps += 1
	_pass_on(_held, through)
	_held = []


## Empty if it is not held.
func _baseline(stamp: int) -> Dictionary:
	if stamp < 0:
		return {"tick": -1 - stamp}
	for n in range(views.size() - 1, -1, -1):
		if views[n]["tick"] % 1024 == stamp % 1024:
			return views[n]
	return {}


func _is_new(tick: int) -> bool:
	return views.size() == 0 or Exact.ticks_between(views.back()["tick"], tick) > 0


func _keep(view: Dictionary) -> void:
	views.append(view)
	while Exact.ticks_between(views[0]["tick"], view["tick"]) > 2 * _rules["tick_rate"]:
		views.pop_front()


func _pass_on(arrived: Array, through: int) -> void:
	for event in arrived:
		if Exact.ticks_between(heard, event["tick"]) > 0:
			events.append(event)
	if Exact.ticks_between(heard, through) > 0:
		heard = through
