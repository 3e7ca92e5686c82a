"""Lua referees in a real server: faults, edits and kills."""

import contextlib
import json
import shutil
import signal
import struct
import tempfile
import time
import unittest
from pathlib import Path

from hosting import PARAPET, PATIENCE_SECONDS, SERVER, Server, run
from overlapping import load_tests  # noqa: F401
from running import Running

FLAG = Path(__file__).resolve().parents[2] / "examples/flag"
RULES = {"parapet": 1, "units": {"soldier": {}}}


class Scripts(unittest.TestCase):
    def setUp(self):
        self.closer = contextlib.ExitStack()
        self.addCleanup(self.closer.close)
        self.folder = Path(self.closer.enter_context(tempfile.TemporaryDirectory()))
        self.replays = self.folder / "replays"

    def write(self, name, content):
        """All at once, so that the server never reads half of it."""
        file, draft = self.folder / name, self.folder / "draft"
        file.parent.mkdir(exist_ok=True)
        draft.write_text(content if isinstance(content, str) else json.dumps(content))
        return draft.replace(file)

    def write_mode(self, lua, name="default"):
        self.write(f"modes/{name}.lua", lua)
        return self.write(f"rules/{name}.json", {**RULES, "script": f"../modes/{name}.lua"})

    def serve(self, *options):
        server = Server("--replay-dir", self.replays, *options)
        self.closer.callback(server.stop, signal.SIGKILL)
        return server

    def join(self, server, *options):
        client = self.closer.enter_context(
            Running("client", "--connect", server.address, "--timeout", 50, *options))
        client.prints("welcome")
        return client

    def wait_until_recorded(self, file, *texts):
        """Until the replay has had each text in turn."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            dump = run(PARAPET, "replay", "dump", file).stdout
            for text in texts:
                _, found, dump = dump.partition(text)
            if found:
                return
            self.assertLess(time.monotonic(), deadline, texts)
            time.sleep(0.1)

    def test_a_killed_flag_match_resumes_with_its_flag_and_score(self):
        shutil.copy(FLAG / "flag.lua", self.folder)
        rules = json.loads((FLAG / "rules.json").read_text())
        rules["units"]["runner"]["speed"] = 60
        game = ["--map", FLAG / "map.json", "--rules", self.write("rules.json", rules)]
        first = self.serve(*game)
        ann = self.join(first, "--team", 0)
        key = ann.prints("welcome")["resume_key"]
        file = self.replays / first.wait_for("replay_start")["file"]
        ann.prints("spawn")
        story = []
        for goal, news in ("40 13", "is taken"), ("5 14", "is captured"), ("40 13", "is taken"):
            ann.type(f"goto {goal}\n")
            story.append(news)
            self.wait_until_recorded(file, *story)
        first.stop(signal.SIGKILL)
        ann.stop(signal.SIGKILL)

        self.write("flag.lua", "function on.tick() error('this is not the match\\'s script') end")
        second = self.serve(*game, "--resume")
        second.wait_for("script_kept")
        ann = self.join(second, "--resume-key", key)
        ann.type("goto 5 14\n")
        self.assertEqual(ann.prints("score")["points"], 2, "she had a point, and held the flag")
        self.assertEqual(second.stop(), 0)
        self.assertEqual(run(PARAPET, "replay", "verify", file).returncode, 0)

    def test_the_state_is_of_the_tick_resumed_wherever_the_file_was_cut(self):
        rules = self.write_mode("""
            local fresh = true
            function on.tick()
                state.ticks = (state.ticks or 0) + 1
                if fresh then print(state.ticks) end
                fresh = false
                if state.ticks == 100 then game.publish("enough", true) end
            end""")
        first = self.serve("--rules", rules, "--bots", 1)
        file = self.replays / first.wait_for("replay_start")["file"]
        self.wait_until_recorded(file, "enough")
        first.stop(signal.SIGKILL)
        whole, end, resumed_at = file.read_bytes(), 8, set()
        for _ in range(5):
            end += 28 + struct.unpack_from("<I", whole, end + 16)[0]
            file.write_bytes(whole[:end + 30])
            server = self.serve("--rules", rules, "--resume")
            for entry in server.entries("match_resume"):
                self.assertEqual(int(server.wait_for("script_print")["text"]), entry["ticks"] or 1)
                resumed_at.add(entry["ticks"])
            server.stop(signal.SIGKILL)
        self.assertGreaterEqual(len(resumed_at), 4)

    def test_a_match_resumes_after_its_rules_and_script_have_left_the_folder(self):
        rules = self.write_mode("""
            function on.join(player) state.first = state.first or player.name print(state.first) end
            """, "duel")
        first = self.serve("--content-dir", self.folder)
        self.join(first, "--match", "m", "--rules", "duel", "--name", "ann").prints("spawn")
        self.assertEqual(first.stop(), 0)
        rules.unlink()
        (self.folder / "modes/duel.lua").unlink()
        second = self.serve("--content-dir", self.folder, "--resume")
        self.join(second, "--match", "m", "--name", "bob")
        self.assertEqual(second.wait_for("script_print")["text"], "ann")

    def test_a_fault_ends_its_match_alone(self):
        self.write_mode("""function on.message(_, name, value)
            if name == "spin" then while true do end end
            game.publish(name, value.text)
        end""")
        server = self.serve("--content-dir", self.folder)
        bystander = self.join(server, "--match", "calm")
        for match, line, said in ("spin", 2, "instructions"), ("say", 3, "attempt to index"):
            client = self.join(server, "--match", match)
            client.prints("spawn")
            client.type(f"send {match}\n")
            client.says("the match's script failed")
            self.assertNotIn("default.lua", "".join(client.err))
            reason = server.wait_for("script_fault", match=match)["reason"]
            self.assertRegex(reason, f"modes/default.lua:{line}: .*{said}")
        bystander.type('send say {"text": "\\ud83d\\ude00 \\u0000"}\n')
        bystander.prints("publish", key="say", value="😀 \ufffd")
        self.assertEqual(server.stop(), 0)
        for file in self.replays.iterdir():
            self.assertEqual(run(PARAPET, "replay", "verify", file).returncode, 0)

    def test_an_edit_reaches_new_matches_and_a_broken_one_is_ignored(self):
        self.write_mode("function on.join() print('first') end", "duel")
        server = self.serve("--content-dir", self.folder)

        def greeting(match):
            self.join(server, "--match", match, "--rules", "duel")
            return server.wait_for("script_print", match=match)["text"]

        self.assertEqual(greeting("a"), "first")
        self.write("modes/duel.lua", "\nfunction on.join( end")
        self.assertIn("modes/duel.lua:2: ", server.wait_for("content_fault")["reason"])
        self.assertEqual(greeting("b"), "first")
        self.write("modes/duel.lua", "function on.join() print('second') end")
        server.wait_for("content_change")
        self.assertEqual(greeting("c"), "second")
        self.assertEqual(len(server.entries("content_fault")), 1)

    def test_a_server_does_not_start_with_a_broken_script(self):
        done = run(SERVER, "--port", "0", "--rules", self.write_mode("\n\nos.exit()"))
        self.assertEqual(done.returncode, 1)
        self.assertIn("default.lua:3: attempt to index a nil value (global 'os')", done.stderr)

    def test_the_servers_bots_start_the_next_match_however_the_last_ended(self):
        for lua, ending in ("game.end_round()", "round_end"), ("error('oops')", "script_fault"):
            self.write("mode.lua", f"function on.spawn() {lua} end")
            rules = {**RULES, "script": "mode.lua", "rounds": 1, "intermission": 0}
            server = self.serve("--rules", self.write("rules.json", rules), "--bots", 2)
            deadline = time.monotonic() + PATIENCE_SECONDS
            while len(server.entries(ending)) < 2:
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.05)
            self.assertGreaterEqual(len(server.entries("join")), 4)
            self.assertEqual(server.stop(), 0)

    def test_printing_in_every_tick_does_not_flood_the_log(self):
        rules = self.write_mode("""function on.tick()
            for _ = 1, 50 do print("chatter") end
            assert(game.time() < 1.1)
        end""")
        server = self.serve("--rules", rules, "--bots", 1)
        fault = server.wait_for("script_fault")
        log = [json.loads(line) for line in list(server.lines)]
        texts = [entry.get("text") for entry in log[:log.index(fault)]]
        self.assertEqual(texts.count("chatter"), 110)


if __name__ == "__main__":
    unittest.main()
