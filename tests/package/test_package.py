"""What `cmake --install` and the Debian package give, used from outside the checkout."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from hosting import Server, environment

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
VERSION_PROGRAM = """#include <parapet.h>
#include <stdio.h>
int main(void) { printf("%d", (int)(parapet_version() == PARAPET_VERSION)); }
"""


def output(*command, cwd="/", **variables):
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=environment(**variables),
                          capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, f"{command}:\n{done.stdout}{done.stderr}"
    return done.stdout


class InstalledServer(Server):
    def __init__(self, prefix, *arguments, **variables):
        self.start([prefix / "bin/parapet-server", "--port", "0", *arguments], **variables)


class Installation:
    """The checks that hold for any installed tree, at `cls.prefix`."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.prefix = cls.install()
        cls.library = next(cls.prefix.rglob("libparapet.so.0")).parent

    def test_it_hosts_an_installed_example(self):
        game = self.prefix / "share/parapet/examples/flag"
        with InstalledServer(self.prefix, "--map", game / "map.json",
                             "--rules", game / "rules.json") as server:
            played = json.loads(output(self.prefix / "bin/parapet", "bots", "--count", 4, "--json",
                                       "--seconds", 1, "--connect", server.address))
        self.assertEqual((played["clients"], played["mismatches"]), (4, 0))
        self.assertGreater(played["deltas"], 0)

    def test_a_cmake_project_links_either_library_and_plays(self):
        for target in ("parapet", "static"):
            project = self.folder / f"game-{target}"
            shutil.copytree(self.prefix / "share/parapet/examples/c", project)
            lists = project / "CMakeLists.txt"
            lists.write_text(lists.read_text().replace("parapet::parapet", f"parapet::{target}"))
            output("cmake", "-G", "Ninja", "-B", "out", f"-DCMAKE_PREFIX_PATH={self.prefix}",
                   cwd=project)
            output("cmake", "--build", "out", cwd=project)
            program = project / "out/hunter"
            self.assertEqual("libparapet" in output("readelf", "-d", program), target == "parapet")
            with InstalledServer(self.prefix) as server:
                hunter = subprocess.Popen([program, "127.0.0.1", str(server.port)],
                                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
                self.addCleanup(hunter.communicate)
                self.addCleanup(hunter.kill)
                server.wait_for_line("hunter")

    def test_pkg_config_gives_flags_that_build(self):
        source = self.folder / "version.c"
        source.write_text(VERSION_PROGRAM)
        flags = output("pkg-config", "--cflags", "--libs", "parapet",
                       PKG_CONFIG_LIBDIR=str(self.library / "pkgconfig"))
        output("cc", source, "-o", self.folder / "version", *shlex.split(flags))
        self.assertEqual(output(self.folder / "version", LD_LIBRARY_PATH=str(self.library)), "1")

    def test_manual_pages_are_set_without_a_warning(self):
        for name in ("parapet", "parapet-server"):
            page = self.prefix / f"share/man/man1/{name}.1.gz"
            text = output("sh", "-c", 'zcat "$0" | groff -k -man -ww -Tascii -P-cbou 2>&1', page)
            self.assertNotIn("warning:", text)
            self.assertRegex(text, rf"NAME\n +{name} - ")

    def test_bash_completes_commands_and_options(self):
        script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _parapet "$1"; ' \
                 'echo "${COMPREPLY[@]}"'
        for name, words, wanted in (("parapet", ["replay", "ex"], "explain\n"),
                                    ("parapet-server", ["--log", ""], "text json\n")):
            self.assertEqual(wanted, output(
                "bash", "-c", script, self.prefix / "share/bash-completion/completions" / name,
                self.prefix / "bin" / name, *words))

    def test_schemas_and_clients_are_there(self):
        data = self.prefix / "share/parapet"
        self.assertEqual(sorted(os.listdir(data / "schemas")), sorted(os.listdir(ROOT / "schemas")))
        self.assertEqual(sorted(os.listdir(data / "clients")),
                         ["csharp", "godot", "love", "python"])
        self.assertEqual([*data.rglob(".*")], [])

    def test_the_installed_python_client_replays_an_installed_vector(self):
        data = self.prefix / "share/parapet"
        page = (ROOT / "docs/protocol-vectors.md").read_text()
        script = re.search(r"```python\n(.*?)```", page, re.S)[1].replace("tests/compat/", "")
        printed = output(sys.executable, "-B", "-c", script + "print(len(session.view.bodies))",
                         cwd=data / "vectors", PYTHONPATH=str(data / "clients/python"))
        self.assertGreater(int(printed), 0)


class MovedPrefix(Installation, unittest.TestCase):
    @classmethod
    def install(cls):
        output("cmake", "--install", BUILD, "--prefix", cls.folder / "first")
        return (cls.folder / "first").rename(cls.folder / "moved")


class DebianPackage(Installation, unittest.TestCase):
    @classmethod
    def install(cls):
        cls.package = next(BUILD.glob("parapet_*.deb"))
        output("dpkg-deb", "--extract", cls.package, cls.folder / "root")
        return cls.folder / "root/usr"

    def test_it_depends_on_the_owner_of_each_library_that_it_loads(self):
        depends = output("dpkg-deb", "--field", self.package, "Depends")
        names = {each.split()[0] for each in depends.split(",")}
        files = {Path(line).name for name in names
                 for line in output("dpkg-query", "--listfiles", name).splitlines()}
        for program in (*self.prefix.glob("bin/*"), self.library / "libparapet.so.0"):
            needed = re.findall(r"NEEDED.*\[(.*)\]", output("readelf", "-d", program))
            self.assertLessEqual({*needed, "libwebsockets-evlib_uv.so"}, files)

    def test_the_service_s_settings_start_a_server_that_records(self):
        unit = (self.prefix / "lib/systemd/system/parapet-server.service").read_text()
        defaults = (self.prefix.parent / "etc/default/parapet-server").read_text()
        state = self.folder / "state"
        (state / "parapet").mkdir(parents=True)
        settings = re.findall(r"(PARAPET_\w+)=(\S+)", unit + defaults)
        # The commented lines too, but on loopback and on free ports.
        variables = {name: re.sub(r":\d+$", ":0", value.replace("0.0.0.0", "127.0.0.1"))
                     .replace("%S", str(state)).replace("/usr/", f"{self.prefix}/")
                     for name, value in settings}
        with InstalledServer(self.prefix, **variables) as server:
            server.wait_for_line("joined")
        self.assertEqual(len(list(state.glob("parapet/replays/*.ppr"))), 1)


if __name__ == "__main__":
    unittest.main()
