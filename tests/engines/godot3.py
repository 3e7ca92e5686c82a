"""Runs the Godot 4 addon under Godot 3, which is the one that Debian has.

The addon's files are copied into a project, with the names in RENAMED changed. The classes that
only Godot 4 has are stood in for by the scripts in CLASSES.
"""

import atexit
import functools
import shutil
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
CLIENT = HERE.parents[1] / "client/godot"

RENAMED = {
    "JSON.parse_string(": "parse_json(",
    "JSON.stringify(": "to_json(",
    "process_mode = PROCESS_MODE_ALWAYS": "pause_mode = PAUSE_MODE_PROCESS",
    # These are only in the sample and in the manual.
    "queue_redraw()": "update()",
    "is_physical_key_pressed(": "is_key_pressed(",
    "physical_keycode": "scancode",
    "MOUSE_BUTTON_LEFT": "BUTTON_LEFT",
    "_unhandled_key_input(event: InputEvent)": "_unhandled_key_input(event)",
    "client.happened.connect(_on_event)": 'client.connect("happened", self, "_on_event")',
    "client.ended.connect(_on_ended)": 'client.connect("ended", self, "_on_ended")',
}
CLASSES = {
    "ENetConnection": ("Reference", "enet_connection.gd"),
    "ENetPacketPeer": ("Reference", "enet_packet_peer.gd"),
    "Time": ("Reference", "time.gd"),
    "ParapetClient": ("Node", "addons/parapet/parapet_client.gd"),
}
SETTINGS = """config_version=4
_global_script_classes=[{}]
[debug]
settings/fps/force_fps=60
"""


def put(name, script):
    """Adds a script of Godot 4 to the project."""
    for new, old in RENAMED.items():
        script = script.replace(new, old)
    path = project() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(script, encoding="utf-8")


@functools.cache
def project():
    folder = Path(tempfile.mkdtemp(prefix="parapet-godot-"))
    atexit.register(shutil.rmtree, folder)
    shutil.copytree(HERE / "godot", folder, dirs_exist_ok=True)
    (folder / "project.godot").write_text(SETTINGS.format(",".join(
        f'{{"base": "{base}", "class": "{name}", "language": "GDScript", "path": "res://{path}"}}'
        for name, (base, path) in CLASSES.items())))
    return folder


def command(job):
    """It runs godot/JOB.gd, which finds its arguments after `--`."""
    if not (project() / "addons").exists():
        for path in CLIENT.rglob("*.gd"):
            put(path.relative_to(CLIENT), path.read_text(encoding="utf-8"))
    return ["env", f"HOME={project()}", "LANG=en_US.UTF-8", "stdbuf", "-oL", "godot3-server",
            "--path", project(), "--script", f"{job}.gd", "--"]
