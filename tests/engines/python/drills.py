"""The Python client's drills; see ../test_scripts.py."""

import json
import sys

import parapet


def collect(client, kinds, last, count):
    """The events of those kinds, up to the `count`th of the kind `last`."""
    events = []

    def enough():
        events.extend(event for event in client.events() if event.kind in kinds)
        return [event.kind for event in events].count(last) >= count

    client.wait_for(enough, 60)
    return events


def mode(client, unit):
    client.wait_for(lambda: unit.body and client.pacer.lead in range(0, 8), 60)
    for shot in range(8):
        unit.aim(45 * shot)
        unit.fire()
        tick = client.view.tick
        client.wait_for(lambda: client.view.tick > tick + 20, 60)
    client.send("echo", {"text": 'Zoë "😀"\n', "list": [1, 2.5, True]})
    events = collect(client, ("fire", "give"), "give", 1)
    client.wait_for(lambda: isinstance(client.published("echo"), dict) and unit.weapons[1:], 60)
    return {"headings": [round(event.heading) for event in events if event.kind == "fire"],
            "echo": client.published("echo"), "weapons": unit.weapons}


def turns(client, unit):
    client.wait_for(lambda: client.view.ready, 60)
    lobby = [client.view.turn.phase, client.view.ready[client.player]]
    client.set_ready()
    client.wait_for(lambda: unit.body and client.view.turn.phase == "waiting", 60)
    points = client.view.points[unit.body.id]
    crate = next(body for body in client.view.bodies.values() if body.type == "crate")
    reach, nobody = unit.ask_reach(), unit.ask_chance(999)
    client.wait_for(lambda: reach.done and nobody.done, 60)
    tile = next(tile for tile in reach.tiles if (tile.i, tile.j) == (12, 4))
    chance = unit.ask_chance(crate.id, "rifle", tile)
    client.wait_for(lambda: chance.done, 60)
    client.events()
    unit.goto(tile.i, tile.j)
    unit.aim(chance.aim)
    unit.pitch(chance.pitch)
    unit.fire()
    unit.fire()
    unit.overwatch()
    events = collect(client, ("arrive", "hit", "overwatch", "refused", "turn"), "turn", 1)
    unit.end_turn()
    events += collect(client, ("refused", "turn"), "turn", 1)
    return {"lobby": lobby, "points": [points.move, points.action], "tiles": len(reach.tiles),
            "cost": tile.cost, "before": reach.tiles[tile.before].i, "nobody": nobody.reason,
            "chance": [chance.chance, chance.damage], "kinds": [event.kind for event in events]}


def parting(client, _):
    client.send("resign", True)
    try:
        client.unit(5).jump()
    except ValueError as mistake:
        print(mistake, file=sys.stderr)
    try:
        parapet.Client("127.0.0.1", int(sys.argv[2]), spectator=True)
    except TypeError as mistake:
        return {"mistake": str(mistake)}
    return {}


with parapet.connect("127.0.0.1", int(sys.argv[2])) as connected:
    drill = {"mode": mode, "turns": turns, "parting": parting}[sys.argv[1]]
    print(json.dumps(drill(connected, connected.unit())))
