## The protocol's integer arithmetic.

const TICKS: int = 1 << 32
const HALF_TICKS: int = 1 << 31
const LONGEST: int = 1 << 30
const FIXED_ONE: int = 65536


## Unlike `%`, it is never negative.
static func modulo(dividend: int, divisor: int) -> int:
	return (dividend % divisor + divisor) % divisor


## Negative if `later` is in fact the earlier. Ticks wrap, so never compare them directly.
static func ticks_between(earlier: int, later: int) -> int:
	return modulo(later - earlier + HALF_TICKS, TICKS) - HALF_TICKS


static func signed(number: int) -> int:
	return (number >> 1) if number % 2 == 0 else -((number + 1) >> 1)


static func nearest(dividend: int, divisor: int) -> int:
	var top: int = 2 * dividend + divisor
	return (top - modulo(top, 2 * divisor)) / (2 * divisor)


static func within(value: int, least: int, most: int) -> int:
	return least if value < least else (most if value > most else value)


static func bound(value: int, unit: int) -> int:
	return within(value, -16000 * unit, 16000 * unit)


static func sine(length: int, heading: int) -> int:
	var product: int = heading % 512 * (512 - heading % 512)
	var side: int = -1 if heading % 1024 >= 512 else 1
	return nearest(16 * product * length * side, 1310720 - 4 * product)
