"""The Python client as a player; see ../players.py."""

import math
import sys
import time

import parapet

host, port, name, *token = sys.argv[1:]
said, first_seen = set(), {}


def say(line):
    if line not in said:
        said.add(line)
        print(line, flush=True)


def report(view, events):
    names = {id: view.players[body.player].name for id, body in view.bodies.items()
             if body.player in view.players}
    for id, who in names.items():
        place = view.bodies[id].x, view.bodies[id].y
        if math.dist(first_seen.setdefault(id, place), place) >= 1:
            say(f"moved {who}")
    for event in events:
        if event.kind == "fire" and event.unit in names:
            say(f"fired {names[event.unit]}")


with parapet.Client(host, int(port), name=name, token="".join(token)) as client:
    while client.poll():
        if client.has_view:
            say("joined")
            client.unit().move(1 if time.monotonic() % 2 < 1 else -1, 0)
            client.unit().hold_fire(weapon=0)
            report(client.view, client.events())
    say("goodbye {} {}".format(*client.goodbye))
