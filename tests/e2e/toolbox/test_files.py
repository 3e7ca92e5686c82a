"""Files as people save them, and the messages for files that are wrong."""

import json
import unittest

from toolbox import ToolboxTest, a_map, a_scenario

LINE = [[1, 1], [2, 1]]


def with_wall(**fields):
    return a_map(walls=[{"points": LINE, **fields}])


class Files(ToolboxTest):
    def test_every_way_of_saving_gives_the_same_run(self):
        wall = {"id": "é//,]😀", "points": [[4, 0], [4, 8]], "surface": "smooth", "strength": 20}
        scenario = a_scenario(map=a_map(walls=[wall]), script=[{"unit": "a", "fire": "gun"}])
        text = json.dumps(scenario, indent=1, ensure_ascii=False)
        clean = self.lines("sim", self.write(text))
        self.assertEqual(clean[1]["wall"], wall["id"])
        forms = [(mark + text).encode(encoding) for mark in ("", "\ufeff")
                 for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")]
        forms += [text.replace(*change) for change in [
            ("\n", "\r\n"), ("\n", " // it's \"so\r"), ("\n", "/* , */\n"), (": ", ":\u00a0"),
            ("\n}", ", // end\n}"), ("\n ]", ",\n ]"), ("20", "20.0"), ("smooth", "Smooth"),
            ('"fire": "gun"', '"fire": "GUN"'), ('"parapet": 1', '"parapet": 1.0')]]
        for form in forms:
            self.assertEqual(self.lines("sim", self.write(form)), clean, form[:40])

    def test_a_faulty_map_is_told_place_cause_and_cure(self):
        for content, message in [
            (with_wall(cover=150),
             "walls[0].cover: 150 is out of range; give a percentage from 0 to 100"),
            (with_wall(cuver=1), 'walls[0]: unknown field "cuver"; did you mean "cover"?'),
            (with_wall(material="oak"), 'walls[0].material: there is no material "oak"; add it'),
            (with_wall(top="1,5"), "with a decimal point and without quotes"),
            (with_wall(top=1e300), "walls[0].top: 1e+300 is out of range"),
            (with_wall(strength=1.5), "1.5 has a fraction"),
            (with_wall(surface="shiny"), "give absorb, smooth or rough"),
            (with_wall(bottom=2, top=1), "walls[0].bottom: 2 is above the top, 1"),
            (with_wall(circle=[1, 1, 1]), "two shapes"),
            (with_wall(points=[[1, 5, 2], [3, 3]]), "walls[0].points[0]: found 3 values"),
            (with_wall(**{"\x1b[2J": 1}), 'unknown field "\\x1b[2J"'),
            (a_map(walls=[{"id": "1", "points": LINE}, {"points": LINE}]), "walls[1].id: "),
            (a_map(tiles=[{"at": [7, 7], "size": [2, 1]}]), "it reaches tile [8, 7]"),
            (a_map(size=[1025, 1]), "size[0]: 1025 is out of range"),
            (a_map(parapet=2), "upgrade Parapet"),
            ({"size": [1, 1]}, 'add "parapet": 1'),
            ({"parapet": 1, "weapons": {}}, "this looks like rules; give a map"),
            ('{"parapet": 1,\n"ground": 0,5}', "line 2, column 12: a number has a comma"),
            ('{"parapet": 1,\n"parapet": 1}', "a field is repeated"),
            ('{"parapet": 1, "size": [1,', "cut short"),
            (b'{"name": "caf\xe9"}', "save the file as UTF-8"),
            (a_map(name="\0"), "text has \\u0000 in it; remove it"),
            ("[" * 65, "depth limit of 64"),
            (" // nothing", "the file is empty"),
        ]:
            fault = self.refusal("map", "check", self.write(content))
            self.assertTrue(fault.startswith("in.json: "), fault)
            self.assertIn(message, fault)

    def test_faulty_rules(self):
        def weapon(kind, **fields):
            return {"weapons": {"w": {"kind": kind, **fields}}}
        for rules, message in [
            ({"zzzzzz": 1}, "turns, weapons, units or squad"),
            (weapon("bullet", reach=2), 'weapons.w: the kind "bullet" has no field "reach"'),
            (weapon("slash", zones=[{"to": 0.5}]), "weapons.w.zones[0].to: 0.5 is out of order"),
            (weapon("slash", ends=[[1, 1, 1]] * 2), "both are the same point"),
            ({"weapons": {"w": {}}}, '"kind" is missing'),
            ({"units": {"u": {"weapons": ["w"]}}}, 'units.u.weapons[0]: there is no weapon "w"'),
            ({"units": {"u": {"height": 1, "eye": 1.2}}}, "units.u.eye: 1.2 is above the head"),
            ({"units": {"u": {}}, "squad": []}, "squad: it is empty"),
        ]:
            name = self.write({"parapet": 1, **rules}, "rules.json")
            self.assertIn(message, self.refusal("map", "check", self.write(a_map()),
                                                "--rules", name))

    def test_all_faults_are_listed_up_to_a_hundred(self):
        for count, lines in (3, 3), (500, 101):
            content = a_map(walls=[{"points": LINE, "cover": -1}] * count)
            self.assertEqual(self.refusal("map", "check", self.write(content)).count("\n"), lines)

    def test_limits_are_named(self):
        content = a_map(walls=[{"points": LINE * 62501}] * 2)
        self.assertIn("limit of 250000", self.refusal("map", "check", self.write(content)))
        with open(self.folder / "big.json", "wb") as file:
            file.truncate((256 << 20) + 1)
        self.assertIn("limit of 256 MiB", self.refusal("map", "check", "big.json"))


if __name__ == "__main__":
    unittest.main()
