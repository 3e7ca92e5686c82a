"""The files of docker/agones say what the server expects, as far as the stand-in can tell."""

import tempfile
import unittest
from pathlib import Path

import yaml

from administering import AdminServer, eventually
from hosting import SERVER, run
from sidecar import Sidecar

FOLDER = Path(__file__).resolve().parents[2] / "docker/agones"
FLEET, ALLOCATION, AUTOSCALER = (yaml.safe_load((FOLDER / f"{name}.yaml").read_text())["spec"]
                                 for name in ("fleet", "allocation", "autoscaler"))
GAME_SERVER = FLEET["template"]["spec"]
[CONTAINER] = GAME_SERVER["template"]["spec"]["containers"]
PORTS = {port["name"]: port["containerPort"] for port in GAME_SERVER["ports"]}
VARIABLES = {variable["name"]: variable["value"] for variable in CONTAINER["env"]}


class Fleet(unittest.TestCase):
    def test_the_files_agree_with_each_other_and_with_the_options(self):
        usage = run(SERVER, "--help").stdout
        for name in VARIABLES:
            self.assertIn("--" + name.removeprefix("PARAPET_").lower().replace("_", "-"), usage)
        shards = int(VARIABLES["PARAPET_SHARDS"])
        self.assertEqual(PORTS, {f"shard-{n}": 7777 + n for n in range(shards)})
        self.assertEqual([*GAME_SERVER["counters"], *ALLOCATION["counters"],
                          AUTOSCALER["policy"]["counter"]["key"]], ["matches"] * 3)
        self.assertGreater(GAME_SERVER["template"]["spec"]["terminationGracePeriodSeconds"],
                           int(VARIABLES["PARAPET_DRAIN_SECONDS"]))

    def test_the_allocation_starts_a_match_and_an_overflow_drains(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        key_file = Path(folder.name, "token.key")
        key_file.write_text("k" * 32)
        sidecar = Sidecar(PORTS)
        self.addCleanup(sidecar.close)
        sidecar.start()
        with AdminServer("--token-key-file", key_file, "--replay-dir", folder.name,
                         AGONES_SDK_HTTP_PORT=str(sidecar.port), **VARIABLES) as server:
            sidecar.wait_for("Ready", 0)
            for selector in ALLOCATION["selectors"]:
                sidecar.wait(lambda: selector["matchLabels"] == {"agones.dev/fleet": "parapet",
                                                                 **sidecar.labels})
            sidecar.change({"agones.dev/last-allocated": "2026-01-01T00:00:00Z",
                            **ALLOCATION["metadata"]["annotations"]}, state="Allocated", count=1)
            eventually(lambda: "final" in server.matches(), "the match runs")
            sidecar.change(FLEET["allocationOverflow"]["annotations"])
            sidecar.wait(lambda: sidecar.labels["agones.dev/sdk-accepting"] == "false")
            server.call("DELETE", "/v1/matches/final")
            sidecar.wait(lambda: sidecar.state == "Shutdown")


if __name__ == "__main__":
    unittest.main()
