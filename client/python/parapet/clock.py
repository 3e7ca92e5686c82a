"""A clock, in ticks, that follows the server's without jumping at every late packet."""

from collections import deque

SAMPLES = 32
SLEW = 0.1
FAR_SECONDS = 0.25


class Clock:
    def __init__(self, rate: int, tick: float, now: float) -> None:
        self._rate = rate
        self._offset = tick - now * rate
        self._samples: deque[float] = deque(maxlen=SAMPLES)
        self._read_at = now

    def observe(self, tick: float, then: float) -> None:
        """At the time `then`, it should have read `tick` or more."""
        self._samples.append(tick - then * self._rate)

    def read(self, now: float) -> float:
        if self._samples:
            # The worst tenth is left out, so that one stall does not delay every order after it.
            error = sorted(self._samples)[len(self._samples) * 9 // 10] - self._offset
            most = SLEW * self._rate * (now - self._read_at)
            far = abs(error) > FAR_SECONDS * self._rate
            self._offset += error if far else max(-most, min(most, error))
        self._read_at = now
        return now * self._rate + self._offset
