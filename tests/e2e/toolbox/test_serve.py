"""What `parapet replay serve` is given; ../test_replays.py has clients watch it."""

import unittest

from toolbox import ToolboxTest, a_scenario

SERVE = ["replay", "serve", "run.ppr", "--port", 0]


class Serve(ToolboxTest):
    def setUp(self):
        super().setUp()
        self.output("sim", self.write(a_scenario()), "--record", "run.ppr")

    def test_a_line_may_end_as_on_windows(self):
        self.assertIn(", speed 2\n", self.attempt(*SERVE, typed="speed 2\r\nquit\n").stderr)

    def test_what_is_no_address_is_wrong_usage(self):
        self.assertIn("--bind", self.refusal(*SERVE, "--bind", "a:b", status=2))


if __name__ == "__main__":
    unittest.main()
