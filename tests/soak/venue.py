"""The server under test, its games, and the bad network in front of it."""

import collections
import json
import random
import re
import shutil
import signal
import socket
import threading
from pathlib import Path

from running import Running
from sockets import WebServer

SHARDS = 2
HOUSE_BOTS = 2
NETWORK = ("--loss", 5, "--delay", 30, "--jitter", 10, "--duplicate", 2, "--reorder", 2)
#: Each game's example, and what is changed in its rules so that rounds come and go.
GAMES = {
    "deathmatch": ("deathmatch", {"time_limit": 20}),
    "flag": ("flag", {"time_limit": 25, "max_players": 64}),
    "tactics": ("tactics", {"time_limit": 30}),
    "brief": ("flag", {"time_limit": 2, "intermission": 0.5, "rounds": 1}),
}


def free_ports(count):
    """In a row, and below those that the system hands out: none is taken during a restart."""
    lowest_automatic = int(Path("/proc/sys/net/ipv4/ip_local_port_range").read_text().split()[0])
    while True:
        first = random.SystemRandom().randrange(lowest_automatic // 2, lowest_automatic - count)
        try:
            for port in range(first, first + count):
                with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
                    probe.bind(("127.0.0.1", port))
        except OSError:
            continue
        return list(range(first, first + count))


def write_games(folder):
    for kind in "maps", "rules":
        (folder / kind).mkdir(parents=True)
    for name, (example, changes) in GAMES.items():
        source = Path("examples", example)
        shutil.copy(source / "map.json", folder / f"maps/{name}.json")
        for script in source.glob("*.lua"):
            shutil.copy(script, folder / "rules")
        rules = json.loads((source / "rules.json").read_text())
        (folder / f"rules/{name}.json").write_text(json.dumps({**rules, **changes}))


class Life(WebServer):
    """One run of the server."""

    def __init__(self, *arguments):
        self._by_event = collections.defaultdict(list)
        self._indexed = 0
        self._indexing = threading.Lock()
        super().__init__(*arguments)

    def entries(self, event, **fields):
        """Parses each line once, since the log is long and is asked often."""
        with self._indexing:
            for entry in map(json.loads, self.lines[self._indexed:]):
                self._by_event[entry["event"]].append(entry)
                self._indexed += 1
            return [entry for entry in self._by_event[event] if fields.items() <= entry.items()]

    def census(self, names):
        """These metrics, each summed over its labels, from one scrape."""
        sums = dict.fromkeys(names, 0)
        for name, value in re.findall(r"^parapet_(\w+)\S* (\S+)$", self.get("/metrics").decode(),
                                      re.MULTILINE):
            if name in sums:
                sums[name] += int(value)
        return sums


class Venue:
    """`server` is the present one of `lives`. Each shard is behind a proxy of its own."""

    def __init__(self, folder, seed, grace_seconds, closer):
        self.folder, self.seed, self.grace_seconds = folder, seed, grace_seconds
        self.closer = closer
        self.replays = folder / "replays"
        *ports, self.spare_port = free_ports(2 * SHARDS + 1)
        self.shard_ports, self.proxy_ports = ports[:SHARDS], ports[SHARDS:]
        self.lives = []
        #: What the clients and the proxies reported, and what was done to them.
        self.tally = collections.Counter()
        self._counting = threading.Lock()
        write_games(folder / "games")
        self.start_server()
        self.proxies = [closer.enter_context(self.proxy(*pair))
                        for pair in zip(self.proxy_ports, self.shard_ports)]

    def start_server(self, *more):
        # Overload is switched off, so that a busy machine does not turn the visitors away.
        self.server = Life(
            "--port", self.shard_ports[0], "--shards", SHARDS, "--seed", self.seed,
            "--advertise-ports", ",".join(map(str, self.proxy_ports)),
            "--content-dir", self.folder / "games", "--replay-dir", self.replays,
            "--bots", HOUSE_BOTS, "--grace", self.grace_seconds, "--spectator-delay", 1,
            "--overload-ms", 0, "--log-level", "info", *more)
        self.lives.append(self.server)
        self.closer.callback(self._bury, self.server, len(self.lives))

    def _bury(self, life, number):
        life.stop(signal.SIGKILL)
        (self.folder / f"server-{number}.log").write_text("".join(life.lines))

    def count(self, **amounts):
        with self._counting:
            self.tally.update(amounts)

    def proxy(self, port, shard_port):
        proxy = Running("proxy", "--connect", f"127.0.0.1:{shard_port}", "--port", port,
                        "--seed", self.seed, "--json", *NETWORK)
        proxy.says("listening on ")
        return proxy

    def stop_proxy(self, proxy):
        assert proxy.stop() == 0, proxy.err
        for way in "to_server", "to_clients":
            traffic = proxy.summary()[way]
            self.count(**{fate: traffic[fate] for fate in ("lost", "duplicated", "reordered")})

    def create_match(self, match, game):
        """Returns its shard's own port."""
        status, made = self.server.call("POST", "/v1/matches",
                                        {"name": match, "map": game, "rules": game})
        assert status == 201, made
        return self.shard_ports[made["shard"]]

    def join(self, command, match, game, *arguments, port=None):
        """`parapet bots` or `parapet client`. It knocks at the first shard, whatever its match."""
        return Running(command, "--connect", f"127.0.0.1:{port or self.proxy_ports[0]}",
                       "--match", match, "--map", game, "--rules", game, "--timeout", 60,
                       *arguments)
