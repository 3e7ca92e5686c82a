## One connection's two clocks: when inputs are due, and which moment to draw.

const ParapetClock = preload("clock.gd")
const Exact = preload("arithmetic.gd")
const ParapetOutbox = preload("outbox.gd")
const ParapetReceiver = preload("receiver.gd")

const NO_LEAD: int = -128
const QUIET_SECONDS: float = 0.05

## How many ticks early the newest input reached the server.
var lead: int = NO_LEAD
var _origin: int
var _rate: int
var _plays: bool
var _delay: float
var _input_clock: ParapetClock
var _draw_clock: ParapetClock
var _tick: int = 0
var _seen: int = 0
var _fresh: bool = false
var _drawn: float = 0.0
var _input_at: float = -INF
var _sent_at: Dictionary = {}


func _init(welcome: Dictionary, rate: int, now: float) -> void:
	_origin = welcome.get("tick", 0)
	_rate = rate
	_plays = welcome.get("player", -1) != -1
	_delay = welcome.get("send_every", 1) + 0.5
	_input_clock = ParapetClock.new(rate, 1, 1.0, now)
	_draw_clock = ParapetClock.new(rate, -1, 0.0, now)


func note_view(view: Dictionary, its_lead: int, outbox: ParapetOutbox, now: float) -> void:
	_seen = _since_welcome(view)
	_fresh = true
	if its_lead == NO_LEAD:
		_sent_at.clear()
		if _plays:
			# Its inputs are too late for a lead to say by how much.
			_input_clock.observe(_seen + _rate / 2.0, now)
		return
	outbox.confirm(_seen + its_lead)
	if _sent_at.has(_seen + its_lead):
		lead = its_lead
		_input_clock.observe(_seen + 1.0, _sent_at[_seen + its_lead])
	for sent in _sent_at.keys():
		if sent <= _seen + its_lead:
			_sent_at.erase(sent)


## The input to send now, which is empty unless one is due.
func next_input(receiver: ParapetReceiver, outbox: ParapetOutbox, now: float) -> Array:
	_move_drawing(now)
	var tick: int = int(max(_input_clock.read(now), _seen + 1))
	if tick > _tick:
		_tick = tick
		_sent_at[tick] = now
		if _plays and receiver.views.size() > 0:
			outbox.stamp(tick)
	elif now - _input_at < QUIET_SECONDS:
		return []
	_input_at = now
	var lag: int = Exact.within(int(_tick - _drawn + 0.5), 0, 65535)
	var wire_tick: int = (_origin + _tick) % Exact.TICKS
	return [wire_tick, receiver.ack, receiver.heard, lag, outbox.orders(_tick)]


## The views around the moment to draw, and how far on it is: in ticks, and as a share.
func around(views: Array) -> Array:
	for n in range(views.size() - 1, 0, -1):
		var start: int = _since_welcome(views[n - 1])
		var end: int = _since_welcome(views[n])
		if _drawn >= end:
			return [views[n], views[n], 0.0, 0.0]
		if _drawn >= start:
			return [views[n - 1], views[n], _drawn - start, (_drawn - start) / (end - start)]
	return [views[0], views[0], 0.0, 0.0]


func _since_welcome(view: Dictionary) -> int:
	return Exact.ticks_between(_origin, view["tick"])


## Only the newest view of a frame counts, since the others waited for the game.
func _move_drawing(now: float) -> void:
	if _fresh:
		_draw_clock.observe(_seen - _delay, now)
	_fresh = false
	_drawn = min(_draw_clock.read(now), float(_seen))
