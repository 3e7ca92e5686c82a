"""Plays waves of visitors at a real server on a bad network, and kills it half way."""

import argparse
import contextlib
import itertools
import os
import shutil
import signal
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple

import footprint
from evidence import Evidence
from guests import Bots
from residents import Residents
from venue import Venue
from visits import BRIEF_WAVE, FULL_WAVE, Visit

DEFAULT_MINUTES = 15
DEFAULT_SEED = int(os.environ.get("PP_SEED", 1))


class Plan(NamedTuple):
    #: The same work on any machine, so that a leak adds as much to each wave.
    lanes: tuple
    grace_seconds: float
    #: Whether each wave is followed by a wait for its visitors to go, and by a measurement.
    measured: bool


FULL = Plan(FULL_WAVE, grace_seconds=12, measured=True)
#: Nothing in it depends on the machine's speed.
BRIEF = Plan(BRIEF_WAVE, grace_seconds=600, measured=False)


class Soak:
    def __init__(self, plan, venue):
        self.plan, self.venue = plan, venue
        self.residents = Residents(venue)
        self.evidence = Evidence(venue)
        self.waves = 0

    def run_lane(self, lane_number, lane):
        for number, act in enumerate(lane):
            name = f"visit-{self.waves}-{lane_number}-{number}"
            encoding = ("plain", "packed")[(self.waves + lane_number + number // 2) % 2]
            act(Visit(self.venue, name, Random(f"{self.venue.seed} {name}"), encoding))

    def run_wave(self):
        self.waves += 1
        with ThreadPoolExecutor(len(self.plan.lanes)) as pool:
            for lane in [pool.submit(self.run_lane, *each) for each in enumerate(self.plan.lanes)]:
                lane.result()

    def measure(self):
        self.residents.wait_to_be_alone()
        server = footprint.measure(self.venue.server.process.pid)
        self.evidence.footprints[f"server, life {len(self.venue.lives)}"].append(server)
        swarms = [footprint.measure(swarm.running.process.pid) for swarm in self.residents.swarms]
        self.evidence.footprints["resident bots"].append(
            footprint.Footprint(*map(sum, zip(*swarms))))
        print(f"soak: after wave {self.waves} the server holds {server.kib} KiB and "
              f"{server.descriptors} descriptors", file=sys.stderr)

    def live_until(self, deadline, least_waves):
        for waves in itertools.count(1):
            self.run_wave()
            if self.plan.measured:
                self.measure()
            if waves >= least_waves and time.monotonic() >= deadline:
                return

    def kill_and_resume(self):
        """Beside the residents, it catches a young match, and one whose players die with it."""
        venue = self.venue
        with Bots(venue, "young", "flag", 2, "plain", venue.seed) as young, \
                Bots(venue, "orphaned", "deathmatch", 2, "packed", venue.seed) as doomed:
            for bots in young, doomed:
                bots.wait_until_playing()
            self.evidence.wait_until_recorded("young", "orphaned")
            self.evidence.read_metrics()
            doomed.kill()
            assert venue.server.stop(signal.SIGKILL) == -signal.SIGKILL, "it had died already"
            venue.start_server("--resume")
            self.residents.wait_to_be_seated_again()
            venue.server.wait_for("match_resume", match="orphaned")
            for entry in venue.lives[0].entries("join", match="young"):
                venue.server.wait_for("resume", match="young", player=entry["player"])
            young.leave()

    def run(self, seconds):
        start = time.monotonic()
        # A whole soak judges memory, however slow the machine.
        least_waves = footprint.LEAST_WAVES if seconds >= DEFAULT_MINUTES * 60 else 1
        self.live_until(start + seconds / 2, least_waves)
        self.kill_and_resume()
        self.live_until(start + seconds, least_waves)
        self.residents.leave()
        self.evidence.read_metrics()
        assert self.venue.server.stop(signal.SIGINT) == 0, self.venue.server.lines[-30:]
        for proxy in self.venue.proxies:
            self.venue.stop_proxy(proxy)
        elapsed, times = time.monotonic() - start, os.times()
        print(f"{elapsed:.0f} s, seed {self.venue.seed}, {self.waves} waves, "
              f"{sum(times[:4]) / elapsed:.2f} of a core")
        return self.evidence.judge(self.plan.measured)


def soak(plan, seconds, seed):
    """Returns what was wrong. The logs and the replays are then kept."""
    folder = Path(tempfile.mkdtemp(prefix="parapet-soak-"))
    print(f"soak: the logs and the replays are in {folder} until it has passed", file=sys.stderr)
    with contextlib.ExitStack() as closer:
        faults = Soak(plan, Venue(folder, seed, plan.grace_seconds, closer)).run(seconds)
    if not faults:
        shutil.rmtree(folder)
    return faults


def main():
    parser = argparse.ArgumentParser(prog="./dev soak server", description=__doc__)
    parser.add_argument("--minutes", type=float, default=DEFAULT_MINUTES,
                        help="how long to play [%(default)s]")
    parser.add_argument("--seed", type=int, default=DEFAULT_SEED,
                        help="decides the visits, the losses and the rolls [PP_SEED, or 1]")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if faults := soak(FULL, options.minutes * 60, options.seed):
        sys.exit("\n".join(f"soak: {fault}" for fault in faults))


if __name__ == "__main__":
    main()
