"""Runs the two images, with Docker or with buildah. Each engine has one replay volume."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

from hosting import PATIENCE_SECONDS, run

SERVER_IMAGE = "localhost/parapet-server:test"
TOOLS_IMAGE = "localhost/parapet-tools:test"


def output(*command):
    return subprocess.check_output(command, text=True, timeout=10 * PATIENCE_SECONDS).strip()


class Docker:
    """The server is PID 1, and is reached through a published port."""

    def __init__(self):
        self.name = f"parapet-test-{uuid.uuid4().hex}"
        self.mount = f"{self.name}:/replays"
        self.image = json.loads(output("docker", "image", "inspect", SERVER_IMAGE))[0]
        self.config = self.image["Config"]

    def close(self):
        run("docker", "rm", "--force", self.name)
        run("docker", "volume", "rm", self.name)

    def size(self):
        return self.image["Size"]

    def server_command(self):
        run("docker", "rm", self.name)
        return ["docker", "run", "--name", self.name, "--read-only", "--cap-drop", "ALL",
                "-p", "127.0.0.1::7777/udp", "-p", "127.0.0.1::7778/tcp", "-v", self.mount,
                SERVER_IMAGE, "--web", "0.0.0.0:7778"]

    def address(self, _):
        return output("docker", "port", self.name, "7777/udp")

    def web_url(self, _):
        return f"http://{output('docker', 'port', self.name, '7778/tcp')}/"

    def user(self, _):
        return int(output("docker", "top", self.name, "-o", "uid,pid").split()[-2])

    def terminate(self, _):
        output("docker", "kill", "--signal", "TERM", self.name)

    def check_health(self, _):
        return run("docker", "exec", self.name, *self.config["Healthcheck"]["Test"][1:])

    def tool(self, *arguments):
        return run("docker", "run", "--rm", "--network", "host", "-v", self.mount, TOOLS_IMAGE,
                   *arguments)


def descendants(pid):
    for path in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in map(int, path.read_text().split()):
            yield child
            yield from descendants(child)


class Buildah:
    """The server is in a chroot on the host's network, so it takes free ports on loopback."""

    def __init__(self):
        self.server, self.tools = (output("buildah", "from", "--pull-never", image)
                                   for image in (SERVER_IMAGE, TOOLS_IMAGE))
        self.config = self._config(SERVER_IMAGE)
        self.root = output("buildah", "mount", self.server)
        # Otherwise buildah mounts a volume of its own over ours.
        output("buildah", "config", "--volume", "/replays-", self.server)
        # As for a new named volume, the image's folder is copied with its owner.
        self.folder = tempfile.mkdtemp()
        output("cp", "-a", f"{self.root}/replays/.", self.folder)

    def close(self):
        output("buildah", "rm", self.server, self.tools)
        shutil.rmtree(self.folder)

    @staticmethod
    def _config(image):
        described = json.loads(output("buildah", "inspect", "--type", "image", image))
        return described["Docker"]["config"]

    def _command(self, container, *command, admin="127.0.0.1:0"):
        return ["buildah", "run", "--network", "host", "-v", f"{self.folder}:/replays",
                "--env", f"PARAPET_ADMIN={admin}", container, "--", *command]

    @staticmethod
    def _pid(server):
        [pid] = (pid for pid in descendants(server.process.pid)
                 if Path(f"/proc/{pid}/comm").read_text() == "parapet-server\n")
        return pid

    def size(self):
        return int(output("du", "--summarize", "--bytes", self.root).split()[0])

    def server_command(self):
        return self._command(self.server, *self.config["Entrypoint"], "--bind", "127.0.0.1",
                             "--port", "0", "--web", "127.0.0.1:0")

    def address(self, server):
        return server.address

    def web_url(self, server):
        return server.wait_for("web")["url"]

    def user(self, server):
        status = Path(f"/proc/{self._pid(server)}/status").read_text()
        return int(status.split("Uid:")[1].split()[0])

    def terminate(self, server):
        """Buildah does not pass signals on."""
        os.kill(self._pid(server), signal.SIGTERM)

    def check_health(self, server):
        return run(*self._command(self.server, *self.config["Healthcheck"]["Test"][1:],
                                  admin=server.wait_for("admin")["address"]))

    def tool(self, *arguments):
        return run(*self._command(self.tools, *self._config(TOOLS_IMAGE)["Entrypoint"], *arguments))


ENGINES = {"docker": Docker, "buildah": Buildah}
