"""Starts the real executables for end-to-end tests, on loopback and on free ports."""

import json
import os
import signal
import subprocess
import threading
from pathlib import Path

BIN = Path(os.environ.get("PARAPET_BIN", "build/bin")).resolve()
PARAPET = str(BIN / "parapet")
SERVER = str(BIN / "parapet-server")
PATIENCE_SECONDS = 60


def environment(**variables):
    """The caller's environment without its own PARAPET_ options."""
    kept = {name: value for name, value in os.environ.items()
            if not name.startswith(("PARAPET_", "AGONES_"))}
    return {**kept, **variables}


def run(*command, **variables):
    """Runs a command to its end and captures its output."""
    return subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL,
                          env=environment(**variables), timeout=PATIENCE_SECONDS)


class Server:
    """`with Server("--bots", "2") as server:` gives `server.address` and its log.

    Leaving the block stops it, and fails unless it exits with 0.
    """

    def __init__(self, *arguments, log="json", **variables):
        self.start([SERVER, "--port", "0", "--log", log, *map(str, arguments)], **variables)

    def start(self, command, **variables):
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE,
                                        env=environment(**variables))
        self.lines = []
        self._ended = False
        self._changed = threading.Condition()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        try:
            self.address = self.wait_for_line("listening on ").split("listening on ")[1].split()[0]
        except AssertionError:
            self.stop(signal.SIGKILL)
            raise
        self.port = int(self.address.rpartition(":")[2])

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        status = self.stop()
        if kind is None and status != 0:
            raise AssertionError(f"the server exited with {status}:\n" + "".join(self.lines))

    def _read(self):
        with self.process.stderr as log:
            for line in log:
                with self._changed:
                    self.lines.append(line.decode())
                    self._changed.notify_all()
        with self._changed:
            self._ended = True
            self._changed.notify_all()

    def _wait(self, find, what):
        with self._changed:
            self._changed.wait_for(lambda: find() or self._ended, PATIENCE_SECONDS)
            if not find():
                raise AssertionError(f"the log never had {what}:\n" + "".join(self.lines))
            return find()[0]

    def wait_for_line(self, text):
        """The first line of the log that holds `text`."""
        return self._wait(lambda: [line for line in self.lines if text in line], repr(text))

    def entries(self, event, **fields):
        """The JSON log's entries so far of one event, with these fields."""
        wanted = {"event": event, **fields}.items()
        return [entry for entry in map(json.loads, list(self.lines)) if wanted <= entry.items()]

    def wait_for(self, event, **fields):
        """The first such entry."""
        return self._wait(lambda: self.entries(event, **fields), f"{event} {fields}")

    def stop(self, number=signal.SIGTERM):
        """Returns the exit status."""
        self.process.send_signal(number)
        try:
            self.process.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        self._reader.join()
        return self.process.returncode
