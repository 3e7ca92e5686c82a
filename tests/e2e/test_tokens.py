"""Who may join a server with --token-key-file. PyJWT stands for a game's own backend."""

import base64
import hmac
import json
import tempfile
import time
import unittest
from pathlib import Path

import jwt

from administering import AdminServer, eventually
from hosting import PARAPET, SERVER, Server, run
from running import Running

KEY = "a key of more than thirty-two bytes, größer"


def base64url(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def signed(header, payload):
    """With a true signature over text that no library would write."""
    text = f"{base64url(header.encode())}.{base64url(payload.encode())}"
    return f"{text}.{base64url(hmac.digest(KEY.encode(), text.encode(), 'sha256'))}"


class Tokens(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.key_file = cls.folder / "token.key"
        cls.key_file.write_bytes(f"{KEY}\n".encode())
        cls.server = Server("--token-key-file", cls.key_file)
        cls.addClassCleanup(cls.server.stop)

    def claims(self, **changes):
        """For a match of the test's own."""
        return {"match": self._testMethodName[:60], "sub": "ann", "exp": int(time.time()) + 600,
                **changes}

    def token(self, **changes):
        return jwt.encode(self.claims(**changes), KEY, "HS256")

    def client(self, token, *arguments, server=None):
        return Running("client", "--connect", (server or self.server).address, "--token", token,
                       "--view-rate", 0, *arguments)

    def assert_denied(self, reason, token, *arguments):
        with self.subTest(reason), self.client(token, *arguments) as client:
            self.assertIn(reason, client.prints("goodbye", code="denied")["reason"])
            self.assertEqual((client.finish(), client.events("welcome")), (1, []))

    def issue(self, *arguments, key_file=None):
        return run(PARAPET, "token", "--token-key-file", key_file or self.key_file, *arguments)

    def test_the_token_decides_the_match_name_and_team(self):
        token = self.token(match="final", name="Zoë", team=1, aud=["shop", "parapet"], iss="us",
                           nbf=time.time() + 5, role="player", map=None)
        with self.client(token, "--name", "mallory") as client:
            client.prints("welcome", match="final", team=1)
            self.server.wait_for("join", match="final", name="Zoë")

    def test_a_long_name_is_cut_between_characters(self):
        with self.client(self.token(sub="é" * 40)):
            self.server.wait_for("join", name="é" * 31)

    def test_a_spectators_token_gives_no_place(self):
        with self.client(self.token(match="watched", role="spectator", team=0)):
            self.server.wait_for("spectator_join", match="watched")
        self.assertEqual(self.server.entries("join", match="watched"), [])

    def test_forgeries_are_denied(self):
        header, payload, signature = self.token(team=0).split(".")
        other_payload = self.token(team=1).split(".")[1]
        claims = json.dumps(self.claims())
        for reason, token in (
                ("needs a token", ""),
                ("not a JWT", "letmein"),
                ("not a JWT", f"{header}.{payload}"),
                ("not a JWT", f"{header}.{payload}.{signature}."),
                ("signature is wrong", f"{header}.{other_payload}.{signature}"),
                ("signature is wrong", jwt.encode(self.claims(), KEY + "!", "HS256")),
                ("no HS256 signature", f"{header}.{payload}.{signature[:-3]}"),
                ("no HS256 signature", jwt.encode(self.claims(), None, "none")),
                ("no HS256 signature", jwt.encode(self.claims(), KEY, "HS512")),
                ('"alg" must be', signed('{"alg":"none"}', claims)),
                ('"crit"', signed('{"alg":"HS256","crit":["b64"]}', claims)),
                ("header is not", signed("HS256", claims)),
                ("payload is not", signed('{"alg":"HS256"}', "[]")),
                ("payload is not", signed('{"alg":"HS256"}', claims[:-1] + ',"sub":"bob"}'))):
            self.assert_denied(reason, token)
        self.assertEqual(self.server.entries("match_start", match=self.claims()["match"]), [])

    def test_wrong_claims_are_denied_by_name(self):
        for reason, changes in (
                ("expired", {"exp": int(time.time()) - 1}),
                ("not valid for another", {"nbf": int(time.time()) + 600}),
                ('no "exp"', {"exp": None}),
                ('"exp" must be a number', {"exp": "never"}),
                ('no "sub"', {"sub": ""}),
                ('"name" must be text', {"name": 7}),
                ('no "match"', {"match": None}),
                ('"match" is over its limit', {"match": "m" * 64}),
                ('"team" must be', {"team": -1}),
                ('"team" must be', {"team": 0.5}),
                ("there is no team 200", {"team": 200}),
                ('"role" must be', {"role": "admin"}),
                ("another service", {"aud": "shop"})):
            self.assert_denied(reason, self.token(**changes))

    def test_a_client_cannot_ask_for_more_than_its_token_gives(self):
        self.assert_denied("another match", self.token(), "--match", "final")
        self.assert_denied("not a spectator", self.token(), "--spectate")
        self.assert_denied("not for team 1", self.token(team=0), "--team", 1)
        self.assert_denied("not for team 1", self.token(), "--team", 1)

    def test_a_player_has_one_place_however_often_it_joins(self):
        with self.client(self.token()) as first:
            place = first.prints("welcome")["player"]
            with self.client(self.token(sub="bob", name="ann")) as namesake:
                self.assertNotEqual(namesake.prints("welcome")["player"], place)
            with self.client(self.token(jti="another")) as second:
                second.prints("welcome", player=place)
                first.prints("goodbye", code="replaced")

    def test_an_expired_token_returns_only_with_its_own_resume_key(self):
        with self.client(self.token()) as ann, self.client(self.token(sub="bob")) as bob:
            welcome, bobs_key = ann.prints("welcome"), bob.prints("welcome")["resume_key"]
            expired = self.token(exp=1)
            self.assert_denied("expired", expired)
            self.assert_denied("not that of the token's", expired, "--resume-key", bobs_key)
            self.assert_denied("not that of the token's", self.token(), "--resume-key", bobs_key)
            self.assert_denied("expired", self.token(exp=1, role="spectator"), "--resume-key", "x")
            self.assert_denied("has ended", self.token(exp=1, match="new"), "--resume-key", "x")
            with self.client(expired, "--resume-key", welcome["resume_key"]) as back:
                back.prints("welcome", player=welcome["player"])
                self.assertEqual(back.finish(), 0)
            self.server.wait_for("leave", match=welcome["match"], name="ann")
            self.assert_denied("given up", expired, "--resume-key", welcome["resume_key"])

    def test_parapet_token_issues_what_another_library_reads(self):
        before = int(time.time())
        token = self.issue("--player", "7", "--name", 'Z"oë', "--match", "cup", "--team", "1",
                           "--spectate", "--map", "yard", "--rules", "duel", "--seconds", "900")
        claims = jwt.decode(token.stdout.strip(), KEY, ["HS256"])
        self.assertTrue(before <= claims.pop("exp") - 900 <= time.time())
        self.assertEqual(claims, {"sub": "7", "name": 'Z"oë', "match": "cup", "team": 1,
                                  "role": "spectator", "map": "yard", "rules": "duel"})
        with self.client(self.issue("--player", "ann").stdout.strip()) as client:
            client.prints("welcome", match="default")

    def test_parapet_token_refuses_what_a_server_would(self):
        for reason, arguments in (("limit of 63", ("--player", "a", "--match", "m" * 64)),
                                  ("shorten its names", ("--player", "a" * 600)),
                                  ("not UTF-8", ("--player", b"\xff"))):
            result = self.issue(*arguments)
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertIn(reason, result.stderr)

    def test_a_key_is_the_same_however_it_was_saved(self):
        for ending, encoding in (("", "utf-8"), ("\r\n", "utf-8-sig"), (" \r\n\r\n", "utf-16")):
            path = self.folder / encoding
            path.write_bytes((KEY + ending).encode(encoding))
            token = self.issue("--player", "ann", key_file=path).stdout.strip()
            self.assertEqual(jwt.decode(token, KEY, ["HS256"])["sub"], "ann")

    def test_a_server_does_not_start_with_a_bad_key(self):
        path = self.folder / "bad.key"
        for reason, content in (("No such file", None), ("has 0 bytes", b""),
                                ("has 31 bytes", b"k" * 31 + b"\n"),
                                ("has 1025 bytes", b"k" * 1025),
                                ("one line of text", b"k" * 32 + b"\n" + b"k" * 32),
                                ("one line of text", bytes(range(200, 250)))):
            if content is not None:
                path.write_bytes(content)
            result = run(SERVER, "--port", "0", "--token-key-file", path)
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr, f"bad.key: .*{reason}")

    def test_bots_sign_their_own_tokens_and_the_servers_need_none(self):
        with Server("--token-key-file", self.key_file, "--bots", 1, "--shards", 2) as server:
            server.wait_for("join", match="default")
            bots = (PARAPET, "bots", "--connect", server.address, "--seconds", "0.1", "--json")
            self.assertIn("needs a token", run(*bots).stderr)
            for matches in ("1", "4"):
                result = run(*bots, "--matches", matches, "--token-key-file", self.key_file)
                self.assertEqual((result.returncode, json.loads(result.stdout)["clients"]), (0, 4))

    def test_a_refusal_is_counted_and_no_secret_is_logged(self):
        good, expired = self.token(), self.token(exp=1)
        with AdminServer("--token-key-file", self.key_file, "--log-level", "detail") as server:
            for token, answer in ((good, "welcome"), (expired, "goodbye")):
                with self.client(token, server=server) as client:
                    client.prints(answer)
            eventually(lambda: server.metric("refusals_total", "token") == 1, "it is counted")
        for secret in (KEY, good.split(".")[2], expired.split(".")[2]):
            self.assertNotIn(secret, "".join(server.lines))

    def test_only_a_server_that_is_open_to_all_warns(self):
        public = ("--bind", "0.0.0.0")
        for options, warnings in (((), 0), (public, 1),
                                  ((*public, "--token-key-file", self.key_file), 0)):
            with Server(*options) as server:
                pass
            self.assertEqual(len(server.entries("exposed")), warnings, options)

    def test_a_place_outlasts_a_restart(self):
        options = ("--token-key-file", self.key_file, "--replay-dir", self.folder / "replays")
        with Server(*options) as old, self.client(self.token(sub="bob"), server=old) as bob:
            bob.prints("welcome", player=0)
            with self.client(self.token(), server=old) as ann:
                ann.prints("welcome", player=1)
                ann.type("jump\n")
                ann.prints("jump")
                old.stop()
        with Server(*options, "--resume") as new, self.client(self.token(), server=new) as ann:
            ann.prints("welcome", player=1)
            new.wait_for("resume", name="ann")


if __name__ == "__main__":
    unittest.main()
