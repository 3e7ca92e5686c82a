## A clock, in ticks, that follows the server's without jumping at every late packet.

const SAMPLES: int = 32
const SLEW: float = 0.1
const FAR_SECONDS: float = 0.25

var _rate: int
var _side: int
var _offset: float
var _target: float
var _read_at: float
var _samples: Array = []


## It keeps ahead of what it observes if `side` is 1, and behind if it is -1.
func _init(rate: int, side: int, tick: float, now: float) -> void:
	_rate = rate
	_side = side
	_offset = tick - now * rate
	_target = _offset
	_read_at = now


## At the time `moment`, it should have read `tick`.
func observe(tick: float, moment: float) -> void:
	_samples.append(_side * (tick - moment * _rate))
	if _samples.size() > SAMPLES:
		_samples.pop_front()
	var sorted: Array = _samples.duplicate()
	sorted.sort()
	# The worst tenth is left out, so that one stall does not delay everything after it.
	_target = _side * sorted[int(sorted.size() * 0.9)]


func read(now: float) -> float:
	var off: float = _target - _offset
	var most: float = SLEW * _rate * (now - _read_at)
	_offset += off if abs(off) > FAR_SECONDS * _rate else clamp(off, -most, most)
	_read_at = now
	return now * _rate + _offset
