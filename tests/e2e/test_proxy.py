"""`parapet proxy`, between plain sockets and between real bots and a real server."""

import socket
import time
import unittest

from hosting import PARAPET, PATIENCE_SECONDS, Server, run
from running import Running


class Proxy(Running):
    def __init__(self, server_address, *arguments):
        super().__init__("proxy", "--connect", server_address, "--port", 0, *arguments)
        self.address = self.says("listening on ").split()[2].rstrip(",")
        host, port = self.address.split(":")
        self.pair = (host, int(port))


class Relay(unittest.TestCase):
    def endpoint(self):
        endpoint = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.addCleanup(endpoint.close)
        endpoint.bind(("127.0.0.1", 0))
        endpoint.settimeout(PATIENCE_SECONDS)
        return endpoint

    def setUp(self):
        self.server = self.endpoint()
        self.address = "%s:%d" % self.server.getsockname()

    def test_each_client_has_its_own_way_there_and_back(self):
        payloads = [b"", b"two", bytes(range(256)) * 200]
        with Proxy(self.address, "--delay", 40) as proxy:
            self.assertEqual(proxy.pair[0], "127.0.0.1")
            clients = [self.endpoint() for _ in payloads]
            start = time.monotonic()
            for client, payload in zip(clients, payloads):
                client.sendto(payload, proxy.pair)
            for _ in payloads:
                payload, sender = self.server.recvfrom(65536)
                self.server.sendto(payload[::-1], sender)
            for client, payload in zip(clients, payloads):
                self.assertEqual(client.recv(65536), payload[::-1])
            self.assertGreaterEqual(time.monotonic() - start, 0.08)
            self.assertEqual(proxy.stop(), 0)
        self.assertRegex("".join(proxy.out), r"clients +3\n(.*\n)*delivered +3 +3\n")

    def arrivals(self, seed):
        """Of 100 numbered datagrams. More follow, so that it is clear when the 100 are through."""
        server, client = self.endpoint(), self.endpoint()
        with Proxy("%s:%d" % server.getsockname(), "--seed", seed, "--loss", 30, "--duplicate", 20,
                   "--reorder", 20, "--json") as proxy:
            for number in range(100):
                client.sendto(bytes([number]), proxy.pair)
            numbers = [server.recv(1)[0]]
            while numbers.count(255) < 3:
                time.sleep(0.1)
                for _ in range(10):
                    client.sendto(b"\xff", proxy.pair)
                while (number := server.recv(1)[0]) != 255:
                    numbers.append(number)
                numbers.append(255)
            self.assertEqual(proxy.stop(), 0)
        traffic = proxy.summary()["to_server"]
        self.assertTrue(traffic["lost"] and traffic["duplicated"] and traffic["reordered"])
        return [number for number in numbers if number != 255]

    def test_the_seed_decides_what_is_lost_and_doubled(self):
        first = self.arrivals(1)
        self.assertTrue(50 < len(set(first)) < 90 and len(set(first)) < len(first))
        self.assertNotEqual(list(dict.fromkeys(first)), sorted(set(first)))
        self.assertEqual(set(self.arrivals(1)), set(first))
        self.assertNotEqual(set(self.arrivals(2)), set(first))

    def test_a_client_too_many_is_turned_away(self):
        first, second = self.endpoint(), self.endpoint()
        with Proxy(self.address, "--max-clients", 1, "--json") as proxy:
            for client, payload in ((first, b"1"), (second, b"2"), (first, b"3")):
                client.sendto(payload, proxy.pair)
            self.assertEqual([self.server.recv(1), self.server.recv(1)], [b"1", b"3"])
            proxy.stop()
        self.assertEqual((proxy.summary()["clients"], proxy.summary()["turned_away"]), (1, 1))

    def test_it_stops_by_itself(self):
        with Proxy(self.address, "--seconds", 0.01, "--json") as proxy:
            self.assertEqual(proxy.finish(), 0)
        self.assertEqual(proxy.summary()["clients"], 0)

    def test_wrong_options_and_a_taken_port_are_explained(self):
        taken = str(self.endpoint().getsockname()[1])
        own = self.address.split(":")[1]
        for arguments, status, cause in ((["--port", "0", "--loss", "101"], 2, "--loss"),
                                         (["--port", own], 2, "the proxy itself"),
                                         (["--port", taken], 1, "already in use")):
            result = run(PARAPET, "proxy", "--connect", self.address, *arguments)
            self.assertEqual(result.returncode, status)
            self.assertIn(cause, result.stderr)


class BadNetwork(unittest.TestCase):
    def test_bots_finish_at_20_percent_loss_in_both_encodings(self):
        with Server() as server, \
                Proxy(server.address, "--loss", 20, "--delay", 30, "--jitter", 10,
                      "--duplicate", 5, "--reorder", 5, "--json") as proxy:
            def swarm(encoding):
                return Running("bots", "--connect", proxy.address, "--count", 4, "--seconds", 3,
                               "--timeout", 30, "--match", encoding, "--encoding", encoding,
                               "--json")
            with swarm("plain") as plain, swarm("packed") as packed:
                for bots in (plain, packed):
                    self.assertEqual(bots.finish(), 0, bots.err)
                    report = bots.summary()
                    self.assertEqual([report[key] for key in (
                        "clients", "mismatches", "disconnects", "event_gaps")], [4, 0, 0, 0])
                    self.assertGreater(report["deltas"], 100)
            proxy.stop()
        for way in ("to_server", "to_clients"):
            traffic = proxy.summary()[way]
            self.assertAlmostEqual(traffic["lost"] / traffic["received"], 0.2, delta=0.07)


if __name__ == "__main__":
    unittest.main()
