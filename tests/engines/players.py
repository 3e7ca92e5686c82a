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

from hosting import BIN

HERE = Path(__file__).resolve().parent
BUILD = BIN.parent
CSHARP = ["env", f"LD_LIBRARY_PATH={BUILD / 'lib'}", "mono", "--debug", BUILD / "csharp/Tests.exe"]

PLAYERS = {
    "c": [BUILD / "tests/bin/c-player"],
    "csharp": [*CSHARP, "play"],
    "python": [sys.executable, "-B", HERE / "python/player.py"],
}
