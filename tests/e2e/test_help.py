"""Every command's help, manual page and completion, which all come from its table of options."""

import re
import shlex
import unittest

from hosting import PARAPET, SERVER, run


def offers(program, *words):
    lines = run(program, "--complete", *words).stdout.splitlines()
    return [line.split("\t")[0] for line in lines]


def commands(program, *words):
    """The words and help of this command and of each below it."""
    text = run(program, *words, "--help").stdout
    yield program, words, text
    if "COMMAND [ARGUMENTS]" in text:
        for word in offers(program, *words, ""):
            yield from commands(program, *words, word)


def options_in(text):
    return re.findall(r"^  (?:-\w, )?(--[a-z0-9-]+)", text, re.MULTILINE)


class Help(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.all = [*commands(PARAPET), *commands(SERVER)]
        cls.leaves = [each for each in cls.all if "COMMAND [ARGUMENTS]" not in each[2]]

    def test_the_walk_reaches_nested_commands(self):
        self.assertLessEqual({("sim",), ("map", "import"), ("replay", "explain")},
                             {words for _, words, _ in self.leaves})

    def test_a_nested_command_without_its_group_is_pointed_to(self):
        for word, group in ("edit", "map"), ("explain", "replay"):
            done = run(PARAPET, word)
            self.assertEqual(done.returncode, 2)
            self.assertIn(f'did you mean "{group} {word}"?', done.stderr)

    def test_each_has_an_example_of_itself_with_options_that_exist(self):
        for program, words, text in self.all:
            with self.subTest(words):
                name = program.rpartition("/")[2]
                lines = text.partition("\nexample:\n")[2].splitlines()
                calls = [shlex.split(line.partition(f"{name} ")[2]) for line in lines]
                calls = [call for call in calls if tuple(call[:len(words)]) == words and call]
                self.assertNotEqual(calls, [])
                for call in calls:
                    known = run(program, *call[:2], "--help").stdout
                    if (program, words, text) in self.leaves:
                        known = text
                    used = {word for word in call if word.startswith("--")}
                    self.assertLessEqual(used, set(options_in(known)))

    def test_a_mistyped_option_gets_a_suggestion(self):
        for program, words, text in self.leaves:
            meant = max(options_in(text), key=len)
            with self.subTest(words):
                done = run(program, *words, meant[:3] + meant[4:])
                self.assertEqual(done.returncode, 2)
                self.assertIn(f'did you mean "{meant}"?', done.stderr)
        self.assertIn('did you mean "--version"?', run(PARAPET, "--verison").stderr)

    def test_so_does_a_mistyped_variable_but_not_one_that_is_another_programs(self):
        done = run(SERVER, "--port", "0", "--map", "missing.json", PARAPET_BNID="127.0.0.1",
                   PARAPET_TOKEN_KEY="hush", PARAPET_BOTS="1", PARAPET_SERVICE_PORT="1",
                   PARAPET_GAME_PORT="1", PARAPET_PORT_7777_UDP="1", PARAPET_="1")
        self.assertEqual(sorted(re.findall(r"(\w+) is no option.*mean (\w+)", done.stderr)),
                         [("PARAPET_BNID", "PARAPET_BIND"),
                          ("PARAPET_TOKEN_KEY", "PARAPET_TOKEN_KEY_FILE")])
        self.assertNotIn("hush", done.stderr)

    def test_commands_are_summed_up_in_one_style(self):
        for _, words, text in self.all:
            self.assertNotRegex(text, r"(?m)^  [a-z]+  +[A-Z][a-z]", words)

    def test_the_manual_pages_have_every_option(self):
        pages = {program: run(program, "--manual").stdout for program in (PARAPET, SERVER)}
        for program, words, text in self.leaves:
            sections = pages[program].replace("\\-", "-").split("\n.SS parapet ")
            section = next(each for each in sections if each.startswith(" ".join(words)))
            for option in set(options_in(text)) - {"--help", "--version"}:
                self.assertIn(option, section, words)

    def test_completion_offers_what_help_lists(self):
        for program, words, text in self.leaves:
            self.assertEqual(offers(program, *words, "--"), options_in(text))

    def test_completion_follows_the_line(self):
        for words, wanted in (
                (["re"], ["replay"]),
                (["replay", "ve"], ["verify"]),
                (["sim", ""], [":files"]),
                (["sim", "a.json", "--tr"], ["--trace"]),
                (["sim", "--seed", ""], []),
                (["sim", "--", "-"], [":files"]),
                (["bots", "--encoding", "p"], ["plain", "packed"]),
                (["bots", "--encoding=pl"], ["--encoding=plain"]),
                (["bots", "--encoding", "=", "pl"], ["plain"]),
                (["nonsense", "--x"], [])):
            self.assertEqual(offers(PARAPET, *words), wanted, words)


if __name__ == "__main__":
    unittest.main()
