"""Bots and console clients that account for themselves when they go."""

import re
import signal


class Guest:
    """Leaving its `with` block kills it, if it still runs."""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.running.stop(signal.SIGKILL)

    def complaint(self):
        return f"{self.running.process.args}:\n" + "".join(self.running.out[-3:] + self.running.err)

    def kill(self):
        assert self.running.stop(signal.SIGKILL) == -signal.SIGKILL, self.complaint()


class Bots(Guest):
    def __init__(self, venue, match, game, count, encoding, seed, port=None):
        self.venue, self.count, self.encoding = venue, count, encoding
        self.running = venue.join("bots", match, game, "--count", count, "--encoding", encoding,
                                  "--seed", seed, "--json", port=port)

    def wait_until_playing(self):
        self.running.says(f"{self.count} of {self.count} bots are playing")

    def leave(self):
        """Returns their summary."""
        assert self.running.stop() == 0, self.complaint()
        summary = self._account()
        assert summary["clients"] == self.count, self.complaint()
        return summary

    def wait_for_the_end(self):
        """Of their match, which they take for a failure."""
        assert self.running.finish() == 1, self.complaint()
        codes = re.findall(r"\((\w+)\)$", "".join(self.running.err), re.MULTILINE)
        assert set(codes) == {"ended"}, self.complaint()
        self._account()

    def _account(self):
        summary = self.running.summary()
        assert summary["mismatches"] == 0, self.complaint()
        self.venue.count(**{f"{self.encoding}_deltas": summary["deltas"]},
                         mismatches=summary["mismatches"])
        return summary


class Console(Guest):
    def __init__(self, venue, match, game, encoding, *arguments, port=None):
        self.running = venue.join("client", match, game, "--encoding", encoding, *arguments,
                                  port=port)

    def wait_until_playing(self):
        """Returns its welcome."""
        self.running.prints("view")
        return self.running.prints("welcome")

    def leave(self):
        """The exit status is 1 if any view was wrong."""
        assert self.running.stop() == 0, self.complaint()
