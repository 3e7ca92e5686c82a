"""`parapet replay view` and `html`, short of a browser, and the toolbox's page server."""

import base64
import json
import re
import tempfile
import unittest
import zlib
from pathlib import Path

from administering import eventually
from browsing import fetch
from hosting import PARAPET, run
from running import Running

PINNED = sorted(Path("tests/compat").glob("simulation-*/*.ppr"))


def parts_of(html):
    return {name: zlib.decompress(base64.b64decode(text)).decode()
            for name, text in re.findall(r'id="part-([\w-]+)">([^<]*)', html)}


def url_of(command):
    return eventually(lambda: command.out, "it prints its URL")[0].strip()


class ReplayPages(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.replay = self.folder / "duel.ppr"
        run(PARAPET, "sim", "examples/deathmatch/duel.json", "--record", self.replay)

    def html(self, *options, status=0, replay=None):
        done = run(PARAPET, "replay", "html", replay or self.replay, *options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def test_the_page_is_written_beside_the_replay_and_is_the_same_each_time(self):
        self.assertIn("duel.html", self.html().stderr)
        page = (self.folder / "duel.html").read_text()
        self.assertEqual(self.html("-o", "-").stdout, page)
        self.assertEqual(set(parts_of(page)),
                         {"sources", "match", "shots", "track-all", "track-0", "track-1"})
        self.assertNotIn("Viaduct", page)

    def test_stories_told_together_are_those_that_explain_tells_one_by_one(self):
        for replay in (self.replay, *PINNED):
            shots = json.loads(parts_of(self.html("-o", "-", replay=replay).stdout)["shots"])
            fired = run(PARAPET, "replay", "dump", replay, "--event", "fire").stdout.splitlines()
            self.assertEqual(sorted(shot["number"] for shot in shots),
                             sorted(json.loads(line)["shot"] for line in fired))
            for shot in shots[::len(shots) // 12 + 1]:
                alone = run(PARAPET, "replay", "explain", replay, "--shot", str(shot["number"]))
                self.assertEqual(shot["story"], alone.stdout)

    def test_what_comes_before_a_cut_or_damage_is_kept_and_the_page_says_so(self):
        whole = self.replay.read_bytes()
        for status, code, data in (("unfinished", 0, whole[:-60]),
                                   ("damaged", 1, whole[:-60] + bytes(60))):
            self.replay.write_bytes(data)
            match = json.loads(parts_of(self.html("-o", "-", status=code).stdout)["match"])
            self.assertEqual(match["status"], status)
            self.assertGreater(match["last"], 40)

    def test_a_wrong_request_writes_nothing(self):
        whole = self.replay.read_bytes()
        for options, status, said in ((("-o", self.replay), 2, "the replay itself"),
                                      (("--from", "soon"), 2, "--from"),
                                      (("--from", "2s", "--to", "1s"), 2, "swap them"),
                                      (("--from", "9s"), 1, "it ends at 0:02.98"),
                                      (("-o", self.folder / "no/a.html"), 1, "no/a.html")):
            self.assertIn(said, self.html(*options, status=status).stderr)
        self.assertEqual(list(self.folder.iterdir()), [self.replay])
        self.assertEqual(self.replay.read_bytes(), whole)

    def test_the_server_answers_only_the_page_that_it_opened(self):
        with Running("replay", "view", self.replay, "--no-open") as command:
            url = url_of(command)
            root, secret = re.fullmatch(r"(http://127\.0\.0\.1:\d+)/(\w{32})/replay/", url).groups()
            part = f"{root}/{secret}/api/part?name="
            self.assertEqual(fetch(url).body, Path("web/replay/index.html").read_bytes())
            self.assertEqual(fetch(part + "shots", Origin=root).body.decode(),
                             parts_of(self.html("-o", "-").stdout)["shots"])
            self.assertEqual(fetch(part + "track-2").status, 404)
            self.assertEqual(fetch(part + "match", "POST", b"x" * 5_000_000).status, 404)
            for wrong in (fetch(root + "/"), fetch(root + "/replay/"),
                          fetch(url.replace(secret, secret[::-1])),
                          fetch(url, Host="other.example"),
                          fetch(url, Origin="https://other.example"),
                          fetch(url, Origin="http://127.0.0.1:1"),
                          fetch(root + "/api/part", "POST", b"x" * 5_000_000)):
                self.assertEqual(wrong.status, 403)
                self.assertNotIn(secret.encode(), wrong.body)

            busy = run(PARAPET, "replay", "view", self.replay, "--port", root.rpartition(":")[2])
            self.assertRegex(busy.stderr, "--port: cannot listen on TCP .*in use")
            self.assertEqual((busy.returncode, command.stop()), (1, 0))

    def test_it_opens_the_users_browser_and_does_without_one(self):
        browser, opened = self.folder / "browser", self.folder / "opened"
        browser.write_text(f'#!/bin/sh\necho "$1" >{opened}.part && mv {opened}.part {opened}\n')
        browser.chmod(0o755)
        with Running("replay", "view", self.replay, BROWSER=str(browser)) as command:
            eventually(opened.exists, "the browser is started")
            self.assertEqual(opened.read_text().strip(), url_of(command))
        with Running("replay", "view", self.replay, BROWSER=f"{browser}-gone") as command:
            command.says("open that URL in a browser")
            self.assertEqual(command.stop(), 0)


if __name__ == "__main__":
    unittest.main()
