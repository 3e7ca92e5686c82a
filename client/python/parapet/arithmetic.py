"""The protocol's integer arithmetic."""

TICKS = 1 << 32
FIXED_ONE = 65536


def ticks_between(earlier: int, later: int) -> int:
    """Negative if `later` is in fact the earlier. Ticks wrap, so never compare them directly."""
    return (later - earlier + TICKS // 2) % TICKS - TICKS // 2


def signed(number: int) -> int:
    return -(number + 1) // 2 if number % 2 else number // 2


def nearest(dividend: int, divisor: int) -> int:
    return (2 * dividend + divisor) // (2 * divisor)


def bound(value: int, unit: int) -> int:
    return max(-16000 * unit, min(16000 * unit, value))


def sine(length: int, heading: int) -> int:
    product = heading % 512 * (512 - heading % 512)
    if heading % 1024 >= 512:
        length = -length
    return nearest(16 * product * length, 1310720 - 4 * product)
