"""The schemas are current, and they and the loader accept and refuse the same files."""

import json
import unittest

from jsonschema import Draft7Validator

from toolbox import EXAMPLES, ROOT, ToolboxTest, a_map, a_scenario


def validator(kind):
    return Draft7Validator(json.loads((ROOT / f"schemas/{kind}.schema.json").read_text()))


def trials(properties):
    """Values at and past the edges of each number, and one of the wrong type for the rest."""
    for name, form in properties.items():
        if "minimum" in form:
            yield name, form["minimum"] - 1
            yield name, form["maximum"] + 1
        else:
            yield name, [{}] if form.get("type") != "array" else 5
        if "default" in form:
            yield name, form["default"]
    yield "unheard_of", 1


class Schemas(ToolboxTest):
    def test_the_files_are_what_the_program_prints(self):
        for kind in "map", "rules", "scenario":
            file = f"schemas/{kind}.schema.json"
            Draft7Validator.check_schema(validator(kind).schema)
            self.assertTrue(self.output("schema", kind) == (ROOT / file).read_text(),
                            f"run: parapet schema {kind} > {file}")

    def test_what_the_loader_accepts_is_valid(self):
        for kind, name in ("map", "map"), ("rules", "rules"), ("scenario", "duel"):
            validator(kind).validate(json.loads((EXAMPLES / f"{name}.json").read_text()))
        scenarios = validator("scenario")
        for file in ROOT.glob("tests/scenarios/*/*.json"):
            scenarios.validate(json.loads(file.read_text())["scenario"])

    def agree(self, schema, content, *command):
        done = self.attempt(*command, self.write(content))
        self.assertEqual(done.returncode, 0 if schema.is_valid(content) else 1,
                         f"{content}: {done.stderr}")

    def test_they_agree_on_maps(self):
        schema = validator("map")
        for key, item in [("walls", {"points": [[1, 1], [2, 2]]}), ("tiles", {"at": [1, 1]}),
                          ("spawns", {"at": [1, 1]})]:
            for name, value in trials(schema.schema["properties"][key]["items"]["properties"]):
                self.agree(schema, a_map(**{key: [{**item, name: value}]}), "map", "check")

    def test_they_agree_on_rules(self):
        schema = validator("rules")
        top = schema.schema["properties"]
        contents = [{name: value} for name, value in trials(top)]
        contents += [{"units": {"u": {name: value}}} for name, value
                     in trials(top["units"]["additionalProperties"]["properties"])]
        for form in top["weapons"]["additionalProperties"]["oneOf"][1:]:
            [kind] = form["properties"]["kind"]["enum"]
            contents += [{"weapons": {"w": {"kind": kind, name: value}}}
                         for name, value in [*trials(form["properties"]), ("pulses", 2)]]
        command = ["map", "check", self.write(a_map(), "map.json"), "--rules"]
        for content in contents:
            self.agree(schema, {"parapet": 1, **content}, *command)

    def test_they_agree_on_scripts(self):
        schema = validator("scenario")
        for name, value in trials(schema.schema["properties"]["script"]["items"]["properties"]):
            cue = {"player": "p", "send": "word"} if name == "value" else {"unit": "a"}
            self.agree(schema, a_scenario(seconds=0, players=[{"name": "p"}],
                                          script=[{**cue, name: value}]), "sim")


if __name__ == "__main__":
    unittest.main()
