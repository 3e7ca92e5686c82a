"""schemas/parapet.lua and the manual have what there is, with the types that it has."""

import re
import unittest

from scripting import STORY, ScriptTest
from toolbox import ROOT


class Annotations(ScriptTest):
    TEXT = (ROOT / "schemas/parapet.lua").read_text()
    CHECK = """
        local classes = %s
        local function fits(value, form)
            if form == "any" or (value == nil and form:sub(-1) == "?") then return true end
            form = form:gsub("?", "")
            if not classes[form] and form:sub(-2) ~= "[]" then
                return type(value) == form or math.type(value) == form
            end
            if type(value) ~= "table" then return false end
            for key, item in pairs(value) do
                local wanted = classes[form] and classes[form][key] or form:match("(.*)..$")
                if not fits(item, wanted) then return false end
            end
            for key, wanted in pairs(classes[form] or {}) do
                if not fits(value[key], wanted) then return false end
            end
            return true
        end
        local function check(name, forms, ...)
            assert(select("#", ...) <= #forms, name)
            for n, form in ipairs(forms) do assert(fits((select(n, ...)), form), name) end
            print(name)
        end
    """
    SAMPLES = {"team": "0", "winner": "0", "player": "0", "region": "'pit'", "door": "'gate'",
               "type": "'ball'", "weapon": "'club'", "string": "'word'", "integer": "1",
               "boolean": "true", "any": "1", "Unit|integer": "u", "Place": "{2, 2}",
               "number[]": "{1, 1}", "number": "1"}

    def classes(self):
        return {name: {field: form + optional for field, optional, form
                       in re.findall(r"@field (\w+)(\??) (\S+)", body)}
                for name, body in re.findall(r"@class (\w+)\n((?:---@field.*\n)+)", self.TEXT)}

    def callbacks(self):
        return {name: re.findall(r"(\w+)(\??): (\w+)", params)
                for name, params in re.findall(r"@field (\w+)\? fun\((.*?)\)", self.TEXT)}

    def functions(self):
        pattern = r"((?:---.*\n)*)function game\.(\w+)\((.*)\) end"
        for notes, name, signature in re.findall(pattern, self.TEXT):
            params = re.findall(r"@param (\w+)(\??) (\S+)", notes)
            self.assertEqual(", ".join(param[0] for param in params), signature)
            yield name, params, re.findall(r"@return (\S+)", notes)

    def lua(self, value):
        if isinstance(value, dict):
            return "{%s}" % ", ".join(f"{key} = {self.lua(item)}" for key, item in value.items())
        return "{%s}" % ", ".join(map(repr, value)) if isinstance(value, list) else repr(value)

    def sample(self, name, form):
        if form == "Order":
            return "{}"
        if fields := self.classes().get(form):
            return "{%s}" % ", ".join(f"{field} = {self.sample(field, kind.rstrip('?'))}"
                                      for field, kind in fields.items())
        return self.SAMPLES.get(name) or self.SAMPLES[form]

    def test_each_function_takes_and_gives_what_is_said(self):
        calls = []
        for name, params, returns in self.functions():
            given = [self.sample(param, form) for param, _, form in params]
            if name == "order":
                given[0] = "game.spawn('ball')"
            needed = sum(not optional and form != "any" for _, optional, form in params)
            for count in {needed, len(given)}:
                calls.append(f"check('{name}', {self.lua(returns)}, "
                             f"game.{name}({', '.join(given[:count])}))")
            if needed:
                too_few = ", ".join([f"game.{name}", *given[:needed - 1]])
                calls.append(f"assert(not pcall({too_few}))")
        body = "\n".join(calls)
        printed = self.play(self.CHECK % self.lua(self.classes()) + f"""
            function on.spawn(u) if u.player == 0 then {body} end end
            for name in pairs(game) do print("has", name) end""")
        real = {line[4:] for line in printed if line.startswith("has ")}
        self.assertEqual({line for line in printed if " " not in line}, real)
        self.assertGreater(len(real), 20)

    def test_each_callback_is_given_what_is_said(self):
        lua = self.CHECK % self.lua(self.classes())
        for name, params in self.callbacks().items():
            forms = self.lua([form + optional for _, optional, form in params])
            lua += f"function on.{name}(...) check('{name}', {forms}, ...) end\n"
        extra = "function on.start() game.spawn('ball', nil, {team = 0}) end"
        heard = {*self.play(lua, rules={"time_limit": 3.7}, **STORY),
                 *self.play(lua + extra, rules={"turns": {"order": "initiative"}}, players=[])}
        real = self.fault("function on.unheard_of() end").partition("; give ")[2]
        self.assertEqual(heard, set(re.findall(r"\w+", real)) - {"or"})

    def test_the_manual_has_every_signature(self):
        declared = {**{f"on.{name}": params for name, params in self.callbacks().items()},
                    **{f"game.{name}": params for name, params, _ in self.functions()}}
        manual = (ROOT / "docs/scripting.md").read_text()
        self.assertEqual(dict(re.findall(r"`((?:on|game)\.\w+)\(([\w, ]*)\)`", manual)),
                         {name: ", ".join(param[0] for param in params)
                          for name, params in declared.items()})


if __name__ == "__main__":
    unittest.main()
