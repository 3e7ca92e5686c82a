"""A `parapet` command that runs beside the test, with its output read as it comes."""

import json
import signal
import subprocess
import threading

from hosting import PARAPET, PATIENCE_SECONDS, environment


class Running:
    """`with Running("proxy", ...) as proxy:`; leaving the block kills it if it still runs."""

    def __init__(self, *arguments, stdin=subprocess.PIPE, program=PARAPET, **variables):
        self.process = subprocess.Popen(
            [program, *map(str, arguments)], stdin=stdin, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE, env=environment(**variables))
        self.out, self.err = [], []
        self._open_streams = 2
        self._changed = threading.Condition()
        self._readers = [threading.Thread(target=self._read, args=pair, daemon=True) for pair in
                         ((self.process.stdout, self.out), (self.process.stderr, self.err))]
        for reader in self._readers:
            reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop(signal.SIGKILL)

    def _read(self, stream, lines):
        with stream:
            for line in stream:
                with self._changed:
                    lines.append(line.decode())
                    self._changed.notify_all()
        with self._changed:
            self._open_streams -= 1
            self._changed.notify_all()

    def _first(self, find, what):
        with self._changed:
            self._changed.wait_for(lambda: find() or not self._open_streams, PATIENCE_SECONDS)
            assert find(), f"it never printed {what}:\n" + "".join(self.out[-20:] + self.err)
            return find()[0]

    def says(self, text):
        """The first line of standard error that holds `text`."""
        return self._first(lambda: [line for line in self.err if text in line], repr(text))

    def shows(self, text):
        """The first line of standard output that starts with `text`."""
        return self._first(lambda: [line for line in self.out if line.startswith(text)], repr(text))

    def events(self, event, **fields):
        """The JSON lines so far of one event, with these fields."""
        wanted = {"event": event, **fields}.items()
        return [line for line in map(json.loads, list(self.out)) if wanted <= line.items()]

    def prints(self, event, **fields):
        """The first such line."""
        return self._first(lambda: self.events(event, **fields), f"{event} {fields}")

    def type(self, text):
        self.process.stdin.write(text if isinstance(text, bytes) else text.encode())
        self.process.stdin.flush()

    def finish(self):
        """Ends its input and returns its exit status."""
        if self.process.stdin:
            self.process.stdin.close()
        self.process.wait(PATIENCE_SECONDS)
        for reader in self._readers:
            reader.join()
        return self.process.returncode

    def stop(self, number=signal.SIGINT):
        self.process.send_signal(number)
        return self.finish()

    def summary(self):
        return json.loads("".join(self.out))
