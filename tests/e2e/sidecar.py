"""A stand-in for the Agones sidecar's REST interface. It is not Agones."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from hosting import PATIENCE_SECONDS

STATES = {"/ready": "Ready", "/allocate": "Allocated", "/shutdown": "Shutdown"}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def log_message(self, *_):
        pass

    def handle(self):
        try:
            super().handle()
        except ConnectionError:
            pass

    def answer(self, status, value):
        body = json.dumps(value).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self):
        if self.path == "/gameserver":
            return self.answer(200, self.server.sidecar.game_server())
        if self.path != "/watch/gameserver":
            return self.answer(404, {})
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for state in self.server.sidecar.watch():
            # States may repeat, and a chunk need not be a line.
            lines = (json.dumps({"result": state}) + "\n").encode() * 2
            for piece in (lines[:40], lines[40:]):
                self.wfile.write(b"%x\r\n%s\r\n" % (len(piece), piece))
        self.close_connection = True

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status = self.server.sidecar.take(self.command, self.path, json.loads(body or "null"))
        self.answer(status, {} if status == 200 else {"message": "refused"})

    do_PUT = do_PATCH = do_POST


class Sidecar:
    """Its port is taken at once, and refuses connections until `start`."""

    def __init__(self, ports=(), capacity=4):
        self.state, self.count, self.capacity = "Scheduled", 0, capacity
        self.ports, self.labels, self.annotations = dict(ports), {}, {"padding": "x" * 9000}
        self.calls, self.failures = [], []
        self.watchers = 0
        self._history, self._epoch = [], 0
        self._changed = threading.Condition()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self._http.sidecar = self
        self._http.server_bind()
        self._thread = threading.Thread(target=self._http.serve_forever, args=[0.02], daemon=True)
        self.port = self._http.server_address[1]

    def start(self):
        self._http.server_activate()
        self._thread.start()

    def close(self):
        self.drop_watches()
        if self._thread.is_alive():
            self._http.shutdown()
        self._http.server_close()

    def game_server(self):
        with self._changed:
            counter = {"count": str(self.count), "capacity": str(self.capacity)}
            return {
                "object_meta": {"name": "stand-in", "generation": "1", "labels": dict(self.labels),
                                "annotations": dict(self.annotations)},
                "status": {"state": self.state, "counters": {"matches": counter},
                           "ports": [{"name": k, "port": v} for k, v in self.ports.items()]}}

    def watch(self):
        with self._changed:
            epoch, seen, first = self._epoch, len(self._history), self.game_server()
            self.watchers += 1
            self._changed.notify_all()
        yield first
        while True:
            with self._changed:
                self._changed.wait_for(lambda: len(self._history) > seen or self._epoch != epoch)
                if self._epoch != epoch:
                    return
            yield self._history[seen]
            seen += 1

    def drop_watches(self):
        with self._changed:
            self._epoch += 1
            self._changed.notify_all()

    def change(self, annotations=(), **members):
        with self._changed:
            vars(self).update(members)
            self.annotations.update(annotations)
            self._history.append(self.game_server())
            self._changed.notify_all()

    def _stamp(self):
        return {"agones.dev/last-allocated": f"2026-01-01T00:00:00.{len(self._history)}Z"}

    def allocate(self, match, map="", rules="", count=1):
        with self._changed:
            self.change({**self._stamp(),
                         "parapet/match": match, "parapet/map": map, "parapet/rules": rules},
                        state="Allocated", count=self.count + count)

    def _apply(self, method, path, body):
        if path in self.failures:
            self.failures.remove(path)
            return 500
        if not isinstance(body, dict):
            return 400
        if method == "POST" and path in STATES:
            self.change(self._stamp() if path == "/allocate" else {}, state=STATES[path])
        elif (method, path) == ("PUT", "/metadata/label"):
            self.change(labels={**self.labels, "agones.dev/sdk-" + body["key"]: body["value"]})
        elif (method, path) == ("PATCH", "/v1beta1/counters/matches"):
            count = self.count + body.get("countDiff", 0)
            if set(body) != {"countDiff"} or not 0 <= count <= self.capacity:
                return 500
            self.change(count=count)
        elif (method, path) != ("POST", "/health"):
            return 404
        return 200

    def take(self, method, path, body):
        with self._changed:
            status = self._apply(method, path, body)
            self.calls.append((path, status))
            self._changed.notify_all()
            return status

    def statuses(self, path):
        return [status for called, status in self.calls if called == path]

    def wait(self, condition):
        with self._changed:
            assert self._changed.wait_for(condition, PATIENCE_SECONDS), \
                f"it stayed {self.state} with {self.count} matches, after {self.calls}"

    def wait_for(self, state, count):
        self.wait(lambda: (self.state, self.count) == (state, count))
