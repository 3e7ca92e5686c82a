"""The server's side of Agones, against the stand-in of sidecar.py."""

import json
import tempfile
import unittest
from pathlib import Path

import yaml

from administering import AdminServer, eventually
from raw_client import RawClient
from sidecar import Sidecar

ACCEPTING, COUNTER = "agones.dev/sdk-accepting", "/v1beta1/counters/matches"


class Agones(unittest.TestCase):
    def sidecar(self, late=False, **options):
        sidecar = Sidecar(**options)
        self.addCleanup(sidecar.close)
        if not late:
            sidecar.start()
        return sidecar

    def server(self, sidecar, *arguments, **variables):
        return AdminServer(*arguments, AGONES_SDK_HTTP_PORT=str(sidecar.port), **variables)

    def allocate(self, sidecar, server, match, **options):
        sidecar.allocate(match, **options)
        return eventually(lambda: server.matches().get(match), f"{match} runs")

    def test_a_life_from_ready_to_shutdown(self):
        sidecar = self.sidecar()
        with self.server(sidecar) as server:
            sidecar.wait_for("Ready", 0)
            self.assertEqual(sidecar.labels[ACCEPTING], "true")
            self.allocate(sidecar, server, "first")
            self.allocate(sidecar, server, "second")
            self.assertEqual(sidecar.statuses(COUNTER), [])

            server.call("DELETE", "/v1/matches/first")
            sidecar.wait_for("Allocated", 1)
            server.call("DELETE", "/v1/matches/second")
            sidecar.wait_for("Ready", 0)

            self.allocate(sidecar, server, "third")
            sidecar.change({"parapet/drain": "true"})
            sidecar.wait(lambda: sidecar.labels[ACCEPTING] == "false")
            sidecar.wait(lambda: len(sidecar.statuses("/health")) >= 2)
            self.assertEqual((sidecar.state, list(server.matches())), ("Allocated", ["third"]))
            server.call("DELETE", "/v1/matches/third")
            sidecar.wait(lambda: sidecar.state == "Shutdown")
        self.assertEqual([entry["match"] for entry in server.entries("allocation")],
                         ["first", "second", "third"])
        self.assertEqual({status for _, status in sidecar.calls}, {200})
        self.assertEqual([sidecar.statuses("/ready"), sidecar.statuses("/shutdown")],
                         [[200, 200], [200]])

    def test_the_example_manifests_use_the_servers_names(self):
        fleet, allocation = (yaml.safe_load(Path(f"docker/agones/{name}.yaml").read_text())["spec"]
                             for name in ("fleet", "allocation"))
        ports = [port["name"] for port in fleet["template"]["spec"]["ports"]]
        sidecar = self.sidecar(ports={name: 7100 + n for n, name in enumerate(ports)})
        sidecar.labels["agones.dev/fleet"] = "parapet"
        with self.server(sidecar, "--shards", len(ports)) as server:
            sidecar.wait_for("Ready", 0)
            for selector in allocation["selectors"]:
                self.assertEqual(selector["matchLabels"], sidecar.labels)
            stamped = {"agones.dev/last-allocated": "now", **allocation["metadata"]["annotations"]}
            sidecar.change(stamped, state="Allocated",
                           count=allocation["counters"]["matches"]["amount"])
            match = eventually(lambda: server.matches().get("final"), "it runs")
            self.assertEqual(match["port"], 7100 + match["shard"])
            sidecar.change(fleet["allocationOverflow"]["annotations"])
            sidecar.wait(lambda: sidecar.labels[ACCEPTING] == "false")

    def test_its_own_allocate_is_not_taken_for_an_allocation(self):
        sidecar = self.sidecar()
        with self.server(sidecar) as server:
            sidecar.wait_for("Ready", 0)
            self.allocate(sidecar, server, "old")
            server.call("DELETE", "/v1/matches/old")
            sidecar.wait_for("Ready", 0)
            server.call("POST", "/v1/matches", {"name": "walk-in"})
            sidecar.wait_for("Allocated", 1)
            self.allocate(sidecar, server, "new")
            self.assertEqual(set(server.matches()), {"walk-in", "new"})

    def test_a_late_sidecar_learns_what_happened_without_it(self):
        sidecar = self.sidecar(late=True)
        with self.server(sidecar) as server, RawClient(server.port) as client:
            server.wait_for("agones_waiting")
            client.hello(match="early")
            client.wait_for(b"welcome")
            sidecar.start()
            sidecar.wait_for("Allocated", 1)
            sidecar.wait(lambda: sidecar.statuses("/health"))
        self.assertEqual([len(server.entries("agones_waiting")), sidecar.statuses("/ready")],
                         [1, [200]])

    def test_it_stops_without_a_sidecar_and_says_shutdown_to_one(self):
        sidecar = self.sidecar(late=True)
        with self.server(sidecar) as server:
            server.wait_for("agones_waiting")
        sidecar.start()
        with self.server(sidecar):
            sidecar.wait_for("Ready", 0)
        sidecar.wait_for("Shutdown", 0)

    def test_an_allocation_picks_its_map_and_a_wrong_one_is_given_back(self):
        sidecar = self.sidecar()
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "maps").mkdir()
            (Path(folder) / "maps/yard.json").write_text(json.dumps({"parapet": 1, "size": [8, 8]}))
            with self.server(sidecar, "--content-dir", folder) as server:
                sidecar.wait_for("Ready", 0)
                sidecar.allocate("lost", map="moon")
                self.assertIn("moon", server.wait_for("allocation_refusal")["reason"])
                sidecar.wait_for("Ready", 0)
                self.assertEqual(self.allocate(sidecar, server, "a", map="yard")["map"], "yard")
                sidecar.allocate("a")
                sidecar.wait_for("Allocated", 1)

    def test_redirects_name_the_hosts_ports(self):
        sidecar = self.sidecar(ports={"shard-1": 7105, "shard-0": 7350})
        with self.server(sidecar, "--shards", 2) as server:
            sidecar.wait_for("Ready", 0)
            made = [server.call("POST", "/v1/matches", {"name": f"m{n}"})[1] for n in range(8)]
            self.assertEqual({(row["shard"], row["port"]) for row in made}, {(0, 7350), (1, 7105)})
            with RawClient(server.port) as client:
                client.hello(match=next(row["name"] for row in made if row["shard"] == 1))
                client.wait_for((7105).to_bytes(2, "big"))

    def test_it_recovers_from_a_refusal_and_a_broken_watch_and_ignores_proxies(self):
        sidecar, proxy = self.sidecar(), self.sidecar(late=True)
        sidecar.failures = ["/ready", "/metadata/label"]
        with self.server(sidecar, http_proxy=f"127.0.0.1:{proxy.port}") as server:
            sidecar.wait_for("Ready", 0)
            sidecar.wait(lambda: sidecar.watchers == 1)
            sidecar.drop_watches()
            self.allocate(sidecar, server, "meanwhile")
            sidecar.wait(lambda: sidecar.watchers == 2)
            self.allocate(sidecar, server, "after")
            self.assertEqual((sidecar.count, sidecar.labels[ACCEPTING]), (2, "true"))

    def test_a_count_out_of_range_is_not_sent_again(self):
        sidecar = self.sidecar(capacity=0)
        with self.server(sidecar, "--bots", 1) as server:
            server.wait_for("agones_refusal", path=COUNTER, status=500)
            sidecar.wait(lambda: len(sidecar.statuses("/health")) >= 2)
            self.assertEqual(sidecar.statuses(COUNTER), [500])

    def test_the_counter_is_mended_when_two_allocations_are_seen_as_one(self):
        sidecar = self.sidecar()
        with self.server(sidecar) as server:
            sidecar.wait_for("Ready", 0)
            self.allocate(sidecar, server, "seen", count=2)
            sidecar.wait_for("Allocated", 1)


if __name__ == "__main__":
    unittest.main()
