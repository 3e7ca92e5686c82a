"""How ./dev gets its packages, against stand-ins for the package manager."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

PACKAGES = Path(__file__).resolve().parents[2] / "scripts/packages.sh"
STAND_INS = {
    "dpkg-query": '[[ $4 == present ]] && echo " installed" || echo " not-installed"',
    "apt-cache": '[[ $2 == new-name ]] && echo "Candidate: (none)" || echo "Candidate: 1.0"',
    "apt-get": 'echo "apt-get $*" >>"$CALLS"',
    "sudo": 'echo -n "sudo " >>"$CALLS"; "$@"',
}


class Packages(unittest.TestCase):
    def need(self, packages, user_id=0, without=()):
        """The exit status, the messages and the calls made."""
        with tempfile.TemporaryDirectory() as folder:
            for name, script in STAND_INS.items():
                if name not in without:
                    Path(folder, name).write_text(f"#!{shutil.which('bash')}\n{script}\n")
                    Path(folder, name).chmod(0o755)
            os.symlink(shutil.which("env"), Path(folder, "env"))
            calls = Path(folder, "calls")
            calls.touch()
            done = subprocess.run(
                [shutil.which("bash"), "-euc",
                 f'source "{PACKAGES}"; is_root() {{ (({user_id} == 0)); }}; need "$@"', "-",
                 *packages],
                env={"PATH": folder, "CALLS": str(calls)}, capture_output=True, text=True)
            return done.returncode, done.stderr, calls.read_text().splitlines()

    def test_nothing_is_done_when_nothing_is_missing(self):
        self.assertEqual(self.need(["present", "absent|present"]), (0, "", []))

    def test_root_installs_what_is_missing_by_the_name_that_apt_knows(self):
        status, said, calls = self.need(["present", "absent", "new-name|old-name"])
        self.assertEqual((status, said), (0, "dev: installing absent old-name\n"))
        self.assertRegex(calls[-1], "^apt-get install .* absent old-name$")

    def test_another_user_goes_through_sudo_or_is_told_what_to_ask_for(self):
        self.assertRegex(self.need(["absent"], 1000)[2][-1], "^sudo apt-get install")
        self.assertEqual(self.need(["absent"], 1000, ["sudo"]),
                         (1, "dev: as root, run: apt-get install absent\n", []))

    def test_without_apt_the_packages_are_listed(self):
        status, said, _ = self.need(["one", "two|three"], without=["apt-get"])
        self.assertEqual(status, 0)
        self.assertRegex(said, ": one two\n$")


if __name__ == "__main__":
    unittest.main()
