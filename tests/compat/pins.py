"""What is pinned of each simulation version, and how it is made."""

import hashlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
os.environ.setdefault("PARAPET_BIN", str(ROOT / "build/bin"))
sys.path.append(str(ROOT / "tests/e2e"))
from hosting import BIN, PARAPET, Server  # noqa: E402

SCENES = BIN.parent / "tests/bin/compat-scenes"
#: The files of the examples, as each release had them.
STORED_SCENARIOS = sorted(path for path in HERE.glob("games-*/*/*.json")
                          if '"seconds":' in path.read_text())
HOSTED_GAME = ["--map", HERE / "games-0.1/flag/map.json",
               "--rules", HERE / "games-0.1/flag/rules.json"]

#: Beside each NAME.ppr is what these commands print, as NAME.SUFFIX.
READINGS = {
    "dump.jsonl": ["dump"],
    "trace.jsonl": ["dump", "--event", "state", "--from", "100", "--to", "101"],
    "info.json": ["info", "--json"],
    "stats.json": ["stats", "--json"],
}


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=200,
                          **options).stdout


def read(replay, suffix):
    return output(PARAPET, "replay", *READINGS[suffix], replay)


def busy_results():
    """This build's simulation version, and its lines for the busy match."""
    first, *lines = output(SCENES, "results").decode().splitlines()
    return int(first.split()[1]), lines


def scenario_result(name):
    """The line for one of tests/scenarios, or None if that is gone."""
    path = ROOT / "tests/scenarios" / name
    if not path.exists():
        return None
    text = json.dumps(json.loads(path.read_text())["scenario"], sort_keys=True).encode()
    end = json.loads(output(PARAPET, "sim", "/dev/stdin", input=text).splitlines()[-1])
    return f"scenario {name} {hashlib.sha256(text).hexdigest()[:8]} {end['hash']}"


def stored_result(scenario):
    end = json.loads(output(PARAPET, "sim", scenario).splitlines()[-1])
    return f"stored {scenario.relative_to(HERE)} {end['hash']}"


def hosted_replay():
    """A scripted match of bots, which a stop has saved for --resume."""
    with tempfile.TemporaryDirectory() as folder:
        with Server(*HOSTED_GAME, "--bots", 4, "--seed", 1, "--replay-dir", folder,
                    "--log-level", "detail") as server:
            server.wait_for("kill")
        return next(Path(folder).iterdir()).read_bytes()


def pin(replace):
    version, lines = busy_results()
    folder = HERE / f"simulation-{version}"
    if folder.exists() and not replace:
        raise SystemExit(f"version {version} is pinned already. Raise PP_SIMULATION_VERSION in "
                         "server/sim/version.h or, if it was never released, add --replace.")
    folder.mkdir(exist_ok=True)
    for path in sorted((ROOT / "tests/scenarios").glob("*/*.json")):
        lines.append(scenario_result(f"{path.parent.name}/{path.name}"))
    lines += map(stored_result, STORED_SCENARIOS)
    (folder / "results.txt").write_text("".join(f"{line}\n" for line in lines))
    (folder / "busy.ppr").write_bytes(output(SCENES, "replay"))
    (folder / "hosted.ppr").write_bytes(hosted_replay())
    output(PARAPET, "sim", ROOT / "examples/deathmatch/duel.json", "--record", folder / "duel.ppr")
    for replay in folder.glob("*.ppr"):
        for suffix in READINGS:
            replay.with_suffix(f".{suffix}").write_bytes(read(replay, suffix))
    print(f"pinned {folder.relative_to(ROOT)}")
