"""What is pinned of each simulation version, and how it is made."""

import hashlib
import json
import os
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BIN = Path(os.environ.get("PARAPET_BIN", ROOT / "build/bin")).resolve()
PARAPET = BIN / "parapet"
SCENES = BIN.parent / "tests/bin/compat-scenes"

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


def pin(replace):
    version, lines = busy_results()
    folder = HERE / f"simulation-{version}"
    if folder.exists() and not replace:
        raise SystemExit(f"version {version} is pinned already. Raise PP_SIMULATION_VERSION in "
                         "server/sim/version.h or, if it was never released, add --replace.")
    folder.mkdir(exist_ok=True)
    for path in sorted((ROOT / "tests/scenarios").glob("*/*.json")):
        lines.append(scenario_result(f"{path.parent.name}/{path.name}"))
    (folder / "results.txt").write_text("".join(f"{line}\n" for line in lines))
    (folder / "busy.ppr").write_bytes(output(SCENES, "replay"))
    output(PARAPET, "sim", ROOT / "examples/deathmatch/duel.json", "--record", folder / "duel.ppr")
    for replay in folder.glob("*.ppr"):
        for suffix in READINGS:
            replay.with_suffix(f".{suffix}").write_bytes(read(replay, suffix))
    print(f"pinned {folder.relative_to(ROOT)}")
