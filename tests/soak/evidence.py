"""The figures of a soak, and its verdict. A soak in which something never happened has failed."""

import collections
import json

import footprint
from administering import eventually
from hosting import PARAPET, run
from venue import SHARDS

#: Entries of the log that a sound server never writes here.
ALARMS = ("failure", "script_fault", "content_fault", "replay_fault", "resume_refusal",
          "log_overflow")
TOTALS = ("redirects_total", "junk_datagrams_total", "ticks_total")


def replay_info(file):
    return json.loads(run(PARAPET, "replay", "info", file, "--json").stdout or "{}")


class Evidence:
    def __init__(self, venue):
        self.venue = venue
        self.footprints = collections.defaultdict(list)
        self.totals = collections.Counter()
        self.matches_by_shard = collections.Counter()

    def wait_until_recorded(self, *matches):
        """With all their players, whom a kill could otherwise cost their seats."""
        server = self.venue.server
        for match in matches:
            file = self.venue.replays / server.wait_for("replay_start", match=match)["file"]
            joined = len(server.entries("join", match=match))
            eventually(lambda: len(replay_info(file).get("players", ())) == joined,
                       f"{match} was on the disk")

    def read_metrics(self):
        """At the end of each life."""
        server = self.venue.server
        self.totals.update(server.census(TOTALS))
        for shard in range(SHARDS):
            self.matches_by_shard[shard] += int(
                server.metric("matches_started_total", f'shard="{shard}"'))

    def entries(self, event, **fields):
        return [entry for life in self.venue.lives for entry in life.entries(event, **fields)]

    def happenings(self, with_timeouts):
        def logged(event, **fields):
            return len(self.entries(event, **fields))

        tally = self.venue.tally
        return {
            **{f"Matches on shard {n}": count for n, count in self.matches_by_shard.items()},
            "Matches played out": tally["played_out"],
            "Matches deleted": tally["deleted"],
            "Rounds ended": logged("round_end"),
            "Ticks": self.totals["ticks_total"],
            "Joins": logged("join"),
            "Redirects": self.totals["redirects_total"],
            "Leaves with a goodbye": logged("leave", reason="the player left"),
            "Spectators": logged("spectator_join"),
            "WebSocket clients": tally["websockets"],
            "Returns by resume key": logged("resume"),
            "Killed clients that came back": tally["crashes_survived"],
            "Short outages": tally["short_outages"],
            **({"Outages until the server noticed": tally["long_outages"],
                "Killed clients that it gave up": tally["crashes_forgotten"]}
               if with_timeouts else {}),
            **{f"Datagrams {fate}": tally[fate] for fate in ("lost", "duplicated", "reordered")},
            "Datagrams damaged on a live link": tally["mangled"],
            "Datagrams dropped as junk": self.totals["junk_datagrams_total"],
            "Scrapes and downloads": tally["scrapes"],
            "Matches resumed after the kill": logged("match_resume"),
            "Residents' seats regained": tally["seats_regained"],
            **{f"Views checked, {encoding}": tally[f"{encoding}_deltas"]
               for encoding in ("plain", "packed")},
        }

    def check_replays(self):
        """One for each match, whole and true. Returns how many are, and the faults."""
        files = sorted(self.venue.replays.iterdir())
        faults = []
        for file in files:
            verified = run(PARAPET, "replay", "verify", file)
            if verified.returncode != 0 or not replay_info(file)["complete"]:
                faults.append(f"{file}: {verified.stdout}{verified.stderr}".strip())
        sound = len(files) - len(faults)
        # A match that is resumed starts again, in its old file.
        started = len(self.entries("match_start")) - len(self.entries("match_resume"))
        if len(files) != started:
            faults.append(f"{started} matches left {len(files)} replays")
        return sound, faults

    def check_footprints(self):
        faults = []
        for holder, footprints in self.footprints.items():
            print(f"{holder.capitalize()}: {footprint.describe(footprints)}")
            faults += [f"{holder}: {leak}" for leak in footprint.leaks(footprints)]
        return faults

    def judge(self, with_timeouts):
        """Prints the figures, and returns the faults."""
        verified, faults = self.check_replays()
        figures = {**self.happenings(with_timeouts), "Replays verified": verified}
        faults += [f"there were none of: {what}" for what, count in figures.items() if not count]
        faults += [entry["message"] for alarm in ALARMS for entry in self.entries(alarm)]
        for what, count in {**figures, "Wrong views": self.venue.tally["mismatches"]}.items():
            print(f"{what:34}{count:>10,}")
        return faults + self.check_footprints()
