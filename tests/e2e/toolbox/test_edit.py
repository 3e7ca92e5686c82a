"""`parapet map edit`, called as its page calls it."""

import codecs
import http.client
import json
import os
import stat
import subprocess
import unittest
from urllib.parse import urlsplit

from toolbox import EXAMPLES, PARAPET, ROOT, ToolboxTest, a_map

PNG = (ROOT / "examples/tiled/tiles.png").read_bytes()
TEXT = '// Café 🏰\r\n{"parapet": 1, "size": [8, 8],}\r\n'


class EditorTest(ToolboxTest):
    def edit(self, name, *options):
        process = subprocess.Popen([PARAPET, "map", "edit", name, "--no-open", *options],
                                   cwd=self.folder, encoding="utf-8", stdout=subprocess.PIPE,
                                   stderr=subprocess.PIPE)
        self.addCleanup(self.stop, process)
        self.url = urlsplit(process.stdout.readline().strip())
        self.api = self.url.path.replace("/editor/", "/api/")

    def stop(self, process):
        process.terminate()
        _, errors = process.communicate(timeout=60)
        self.assertEqual(process.returncode, 0, errors)

    def request(self, path, body=None, **headers):
        connection = http.client.HTTPConnection(self.url.netloc, timeout=60)
        self.addCleanup(connection.close)
        body = body.encode() if isinstance(body, str) else body
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        return response.status, response.read()

    def ask(self, route, body=None, status=200):
        got, answer = self.request(self.api + route,
                                   json.dumps(body) if isinstance(body, dict) else body)
        self.assertEqual(got, status, answer)
        return json.loads(answer)

    def widen(self):
        """Opens the file, changes its size and saves it."""
        file = self.ask("map")
        return self.ask(f"save?version={file['version']}", file["text"].replace("[8, 8]", "[9, 8]"))


class Opening(EditorTest):
    def test_what_is_no_map_is_refused_before_anything_is_served(self):
        for content, reason in [('{"parapet": 1,', "the file is cut short"),
                                ({"parapet": 1, "tick_rate": 30}, "this looks like"),
                                ({"resolution": {}}, "parapet map import"),
                                (a_map(parapet=2), "upgrade Parapet"),
                                ({"parapet": 1}, '"size" is missing')]:
            message = self.refusal("map", "edit", self.write(content), "--no-open")
            self.assertRegex(message, f"^in.json: .*{reason}")
        self.assertIn("this is a folder", self.refusal("map", "edit", ".", "--no-open"))
        self.assertIn("no such folder", self.refusal("map", "edit", "a/b.json", "--no-open"))
        self.assertIn("rules.json: cannot open",
                      self.refusal("map", "edit", "new.json", "--rules", "rules.json", "--no-open"))

    def test_only_the_page_that_it_opened_is_served(self):
        self.edit(self.write(TEXT))
        save = f"save?version={self.ask('version')['version']}"
        other = json.dumps(a_map(name="taken over"))
        self.assertEqual(self.url.hostname, "127.0.0.1")
        for path in ["/editor/", "/api/map", f"/{'0' * 32}/api/map"]:
            self.assertEqual(self.request(path)[0], 403, path)
        self.assertEqual(self.request(f"/api/{save}", other)[0], 403)
        self.assertEqual(self.request(self.api + save, other, Origin="http://site.test")[0], 403)
        self.assertEqual(self.request(self.api + save, other, Host="site.test")[0], 403)
        self.assertEqual((self.folder / "in.json").read_bytes(), TEXT.encode())

    def test_its_fields_are_those_of_the_schema(self):
        self.edit("new.json")
        schema = json.loads(self.output("schema", "map"))["properties"]
        walls = next(field for field in self.ask("about")["fields"] if field["name"] == "walls")
        self.assertEqual({field["name"]: field.get("usual") for field in walls["fields"]},
                         {name: field.get("default")
                          for name, field in schema["walls"]["items"]["properties"].items()})


class Saving(EditorTest):
    def test_a_file_keeps_its_encoding(self):
        path = self.folder / self.write(TEXT)
        self.edit(path.name)
        for encoding in ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]:
            for mark in ["", "\ufeff"]:
                path.write_bytes((mark + TEXT).encode(encoding))
                self.assertEqual(self.ask("map")["text"], TEXT)
                self.widen()
                self.assertEqual(path.read_bytes(),
                                 (mark + TEXT).replace("[8, 8]", "[9, 8]").encode(encoding))

    def test_a_comment_keeps_bytes_that_are_no_utf_8(self):
        content = codecs.BOM_UTF8 + b"// caf\xe9 " + "\U0010ffe9\n".encode() + TEXT.encode()
        self.edit(self.write(content))
        self.widen()
        self.assertEqual((self.folder / "in.json").read_bytes(),
                         content.replace(b"[8, 8]", b"[9, 8]"))

    def test_permissions_and_links_are_kept_and_the_old_file_is_never_written_to(self):
        real = self.folder / self.write(TEXT, "maps/real.json")
        real.chmod(0o640)
        (self.folder / "maps/near.json").symlink_to("real.json")
        (self.folder / "link.json").symlink_to("maps/near.json")
        self.edit("link.json")
        with real.open("rb") as reader:
            self.widen()
            self.assertEqual(reader.read(), TEXT.encode())
        self.assertIn(b"[9, 8]", real.read_bytes())
        self.assertEqual(stat.S_IMODE(real.stat().st_mode), 0o640)
        self.assertEqual(os.readlink(self.folder / "link.json"), "maps/near.json")
        self.assertEqual(sorted(os.listdir(real.parent)), ["near.json", "real.json"])

    def test_a_new_file_is_made_by_the_first_save_even_through_a_link(self):
        (self.folder / "link.json").symlink_to("new.json")
        self.edit("link.json")
        self.assertEqual(self.ask("map"), {"version": "", "text": ""})
        self.assertTrue(self.ask("save?version=", TEXT)["saved"])
        self.assertEqual((self.folder / "new.json").read_bytes(), TEXT.encode())

    def test_a_file_that_changed_meanwhile_is_replaced_only_knowingly(self):
        self.edit(self.write(TEXT))
        version = self.ask("map")["version"]
        theirs = TEXT.replace("8]", "7]")
        self.write(theirs)
        refused = self.ask(f"save?version={version}", TEXT)
        self.assertEqual((refused["saved"], self.ask("map")["text"]), (False, theirs))
        self.assertTrue(self.ask(f"save?version={refused['version']}", TEXT)["saved"])
        self.assertEqual(self.ask("map"), {"version": version, "text": TEXT})

    def test_what_could_not_be_opened_again_is_not_saved(self):
        self.edit(self.write(TEXT))
        for text in ["", TEXT[:30], "[]"]:
            self.ask(f"save?version={self.ask('version')['version']}", text, status=400)
        self.assertEqual(self.ask("map")["text"], TEXT)

    def test_a_failed_save_says_why(self):
        (self.folder / "maps").mkdir()
        self.edit("maps/new.json")
        (self.folder / "maps").rmdir()
        self.assertEqual(self.ask("save?version=", TEXT, status=500)["error"],
                         "maps/new.json: cannot write: No such file or directory")

    def test_images_go_beside_the_map_and_nothing_else_is_read_as_one(self):
        self.write(b"somebody else's", "maps/yard.png")
        self.edit(self.write(TEXT, "maps/yard.json"))
        for _ in range(2):
            self.assertEqual(self.ask("store-image", PNG), {"file": "yard-2.png"})
        self.assertEqual((self.folder / "maps/yard.png").read_bytes(), b"somebody else's")
        self.assertEqual(self.request(self.api + "read-image", "..\\maps\\yard-2.png"), (200, PNG))
        for name in ["yard.json", ".", "gone.png"]:
            self.assertIn(name, self.ask("read-image", name, status=404)["error"])
        self.assertIn("no PNG", self.ask("store-image", TEXT, status=500)["error"])


class Previews(EditorTest):
    def preview(self, kind, content, start, end, **more):
        draft = self.ask("draft", content)["draft"]
        return self.ask(kind, {"draft": draft, "from": start, "to": end, **more})

    def test_findings_are_what_map_check_says(self):
        self.edit("new.json")
        walls = [{"points": [[1, 4], [3.97, 4]]}, {"points": [[4, 1], [4, 7]]}]
        for content in [a_map(walls=walls, spawns=[{"at": [4, 2]}]), a_map(walls=[{"cover": 150}])]:
            said = self.refusal("map", "check", self.write(content)).splitlines()
            findings = self.ask("draft", content)["findings"]
            self.assertEqual([f"in.json: {each['message']}" for each in findings], said)
            self.assertEqual([each["fault"] for each in findings],
                             ["warning" not in line for line in said])

    def test_a_shot_goes_where_the_simulation_sends_it(self):
        self.edit("new.json", "--rules", EXAMPLES / "rules.json")
        content = a_map(walls=[{"points": [[6, 0], [6, 8]], "surface": "smooth"}])
        shot = self.preview("shot", content, [2, 1], [6, 3], weapon="laser")
        ends = {(leg["end"], *(round(part, 2) for part in leg["to"])) for leg in shot["legs"]}
        self.assertEqual(ends, {("fire", 2, 1), ("ricochet", 6, 3), ("impact", 0, 6)})

    def test_a_shot_is_fired_under_the_rules_of_every_example(self):
        for rules in ROOT.glob("examples/*/rules.json"):
            self.edit("new.json", "--rules", rules)
            legs = self.preview("shot", a_map(), [2, 4], [4, 4])["legs"]
            self.assertIn("impact", [leg["end"] for leg in legs], rules)

    def test_sight_passes_a_window_and_a_low_wall_but_not_a_wall(self):
        self.edit("new.json")
        for fields, seen in [({}, "0"), ({"see_through": True}, "1"), ({"top": 0.7}, "1")]:
            content = a_map(walls=[{"points": [[4, 0], [4, 8]], **fields}])
            sight = self.preview("sight", content, [1, 4], [1, 4])
            self.assertEqual((sight["at"], sight["cell"]), ([0, 0], 1 / 16))
            self.assertEqual(sight["rows"], ["1" * 64 + seen * 64] * 128)

    def test_a_path_is_that_of_map_path(self):
        self.edit("new.json")
        expected = json.loads(self.output("map", "path", EXAMPLES / "map.json", 9, 13, 20, 13,
                                          "--to-z", 2))
        path = self.preview("path", (EXAMPLES / "map.json").read_text(), [9.2, 13.9], [20, 13],
                            to_z=2)
        self.assertEqual(path["points"], [[i + 0.5, j + 0.5] for i, j in expected["tiles"]])

    def test_a_preview_that_cannot_be_had_says_why(self):
        self.edit("new.json")
        for kind in ["shot", "sight", "path"]:
            for content, start, more, reason in [(a_map(walls=5), [1, 1], {}, "has faults"),
                                                 (a_map(), [1e30, -1], {}, "floor|off the map"),
                                                 (a_map(), [1, 1], {"unit": "x"}, "^the rules")]:
                self.assertRegex(self.preview(kind, content, start, [2, 2], **more)["refusal"],
                                 reason)
            self.ask(kind, {"draft": 0}, status=409)
            self.ask(kind, "{", status=400)


if __name__ == "__main__":
    unittest.main()
