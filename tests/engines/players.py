"""One small program for each client, all of which behave alike.

It is run as `COMMAND HOST PORT NAME [TOKEN]`. It joins, walks to and fro along x, holds fire with
weapon 0, and prints these lines:

    joined                 at the welcome
    moved WHO              once for each player whose body it saw a tile from where it first did
    fired WHO              once for each player whose unit it saw fire
    goodbye CODE REASON    when the session ends; it then exits with 0
"""

import sys
from pathlib import Path

import godot3
from hosting import BIN
from running import Running

HERE = Path(__file__).resolve().parent
BUILD = BIN.parent
CSHARP = ["env", f"LD_LIBRARY_PATH={BUILD / 'lib'}", "mono", "--debug", BUILD / "csharp/Tests.exe"]
LOVE = ["love", HERE / "love"]

PLAYERS = {
    "c": [BUILD / "tests/bin/c-player"],
    "csharp": [*CSHARP, "play"],
    "godot": godot3.command("player"),
    "love": [*LOVE, "player"],
    "python": [sys.executable, "-B", HERE / "python/player.py"],
}


def started(program, *arguments, **variables):
    return Running(*arguments, program=program, **variables)
