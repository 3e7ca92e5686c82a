"""`parapet map render`."""

import unittest
from xml.etree import ElementTree

from toolbox import EXAMPLES, ToolboxTest, a_map


class Render(ToolboxTest):
    def draw(self, content, *options):
        return ElementTree.fromstring(self.output("map", "render", self.write(content), *options))

    def legend(self, content, *options):
        part = self.draw(content, *options).find(".//*[@id='legend']")
        return [text.text for text in part.findall(".//{*}text")]

    def line(self, picture, name):
        return "".join(path.get("d") for path in picture.findall(f".//*[@id='{name}']//{{*}}path"))

    def test_the_legend_lists_what_is_there(self):
        self.assertEqual(self.legend(a_map(ground=3)), ["Height", "3 everywhere"])
        self.assertLessEqual({"blocked", "platform over a storey", "mud, speed ×0.5", "door",
                              "slope, pointing uphill", "partial cover", "breakable", "team 1"},
                             set(self.legend((EXAMPLES / "map.json").read_text())))

    def test_names_stay_text(self):
        name = '</text><script a="b">&\x1b\uffff'
        picture = self.draw(a_map(name=name, modifiers={name: {}},
                                  tiles=[{"at": [0, 0], "modifier": name}],
                                  walls=[{"id": name, "points": [[1, 1], [2, 2]]}]))
        self.assertEqual(picture.findall(".//{*}script"), [])
        self.assertEqual(sum(text.startswith(name[:22]) for text in picture.itertext()), 3)

    def test_storeys_can_be_cut_away(self):
        content = a_map(platforms=[{"at": [0, 0], "bottom": z, "top": z + 1} for z in (2, 6)])
        for options, highest in [([], "7"), (["--storey", 2], "3"), (["--below", 6], "3"),
                                 (["--storey", 1], "0 everywhere"),
                                 (["--area", "1,1,99,99"], "0 everywhere")]:
            self.assertIn(highest, self.legend(content, *options)[:4])

    def test_a_path_goes_round(self):
        content = a_map(size=[2, 2], walls=[{"points": [[1, 0], [1, 1]]}])
        self.assertEqual(self.line(self.draw(content, "--from", "0,0", "--to", "1,0"), "path"),
                         "M0.5 0.5 0.5 1.5M0.5 1.5 1.5 1.5M1.5 1.5 1.5 0.5")

    def test_a_shot_bounces(self):
        content = a_map(walls=[{"points": [[4, 0], [4, 8]], "surface": "smooth"}])
        line = self.line(self.draw(content, "--shot", "2,1", "--aim", 45), "shot")
        self.assertEqual([round(float(number), 2) for number in line.replace("M", " ").split()],
                         [2, 1, 4, 3, 4, 3, 0, 7])

    def test_refusals(self):
        render = ["map", "render", self.write(a_map())]
        for options in [["--from", "1,1"], ["--shot", "nan,1"], ["--area", "1,1"], ["--aim", 3],
                        ["-o", "in.json"]]:
            self.refusal(*render, *options, status=2)
        self.assertIn("no tile", self.refusal(*render, "--area", "8,0,2,2"))
        self.assertIn("--shot: this is off the map", self.refusal(*render, "--shot", "9,9"))


if __name__ == "__main__":
    unittest.main()
