"""What a process holds, and whether that stays flat."""

import os
import re
import statistics
import time
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

#: Buffers that are reused keep the most room that they ever needed, and so does the heap. Both grow
#: quickly during these waves, and ever more slowly after them.
WARM_UP_WAVES = 8
LEAST_WAVES = WARM_UP_WAVES + 8
MOST_KIB_A_WAVE = 120


class Footprint(NamedTuple):
    #: Resident or swapped out, without the pages of files, which the system takes and gives back.
    kib: int
    descriptors: int


def measure(pid):
    """The least of a few looks, since a file may be open for a moment."""
    looks = []
    for _ in range(5):
        status = Path(f"/proc/{pid}/status").read_text()
        kib = sum(map(int, re.findall(r"^(?:RssAnon|VmSwap):\s*(\d+)", status, re.MULTILINE)))
        looks.append((kib, len(os.listdir(f"/proc/{pid}/fd"))))
        time.sleep(0.05)
    return Footprint(*map(min, zip(*looks)))


def kib_a_wave(footprints):
    """The median slope over all pairs, which one odd wave does not move."""
    return statistics.median((later.kib - earlier.kib) / (j - i) for (i, earlier), (j, later)
                             in combinations(enumerate(footprints[WARM_UP_WAVES:]), 2))


def describe(footprints):
    first, last = footprints[0], footprints[-1]
    memory = f"{len(footprints)} waves are too few to judge memory, which takes {LEAST_WAVES}"
    if len(footprints) >= LEAST_WAVES:
        memory = (f"{footprints[WARM_UP_WAVES].kib:,} to {last.kib:,} KiB once warm, "
                  f"{kib_a_wave(footprints):+.0f} a wave")
    return f"{first.descriptors} to {last.descriptors} descriptors; {memory}"


def leaks(footprints):
    """In words. There is a footprint for each wave, taken when its visitors had gone."""
    found = []
    if len(footprints) >= LEAST_WAVES and (slope := kib_a_wave(footprints)) > MOST_KIB_A_WAVE:
        found.append(f"memory grows by {slope:.0f} KiB a wave: {[f.kib for f in footprints]}")
    descriptors = [footprint.descriptors for footprint in footprints]
    if min(descriptors[-3:]) > min(descriptors):
        found.append(f"descriptors grow: {descriptors}")
    return found
