"""Runs `parapet replay serve`, and real clients that watch it."""

import contextlib
import json
import subprocess
import threading

from hosting import PARAPET, PATIENCE_SECONDS, environment


def start(closer, *arguments, **pipes):
    """A `parapet` that is killed when `closer` closes, or when patience runs out."""
    process = closer.enter_context(subprocess.Popen(
        [PARAPET, *map(str, arguments)], text=True, env=environment(), **pipes))
    watchdog = threading.Timer(PATIENCE_SECONDS, process.kill)
    watchdog.start()
    closer.callback(watchdog.cancel)
    closer.callback(process.kill)
    return process


class Viewer:
    def __init__(self, closer, address, *options):
        self.process = start(closer, "client", "--connect", address, *options,
                             stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                             stderr=subprocess.DEVNULL)

    def until(self, wanted):
        """The next line that is wanted."""
        for line in map(json.loads, self.process.stdout):
            if wanted(line):
                return line
        raise AssertionError("the client ended first")

    def until_end(self):
        return [json.loads(line) for line in self.process.stdout]


class Playback(contextlib.ExitStack):
    def __init__(self, replay, *options):
        super().__init__()
        self.process = start(self, "replay", "serve", replay, "--port", 0, *options,
                             stdin=subprocess.PIPE, stderr=subprocess.PIPE)
        self.address = self.wait_for("listening on ").split("listening on ")[1].split()[0]

    def wait_for(self, text):
        """The next line of its log that holds `text`."""
        for line in self.process.stderr:
            if text in line:
                return line
        self.close()
        raise AssertionError(f"the log never had {text!r}")

    def say(self, command, answer=" at tick "):
        print(command, file=self.process.stdin, flush=True)
        return self.wait_for(answer)

    def watch(self, *options):
        return Viewer(self, self.address, *options)
