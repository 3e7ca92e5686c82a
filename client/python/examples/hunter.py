"""A bot that roams, and shoots at the nearest enemy that it sees: hunter.py [HOST [PORT]]."""

import math
import random
import sys

import parapet

ROAM_SECONDS = 4


def nearest_enemy(view: parapet.View, me: parapet.Body) -> parapet.Body | None:
    enemies = [body for body in view.bodies.values() if body.hp and body.team not in (-1, me.team)]
    enemies.sort(key=lambda body: math.dist((body.x, body.y), (me.x, me.y)))
    return enemies[0] if enemies else None


def play(client: parapet.Client) -> None:
    unit, (width, height) = client.unit(), client.map["size"]
    leg = None
    while client.poll():
        me = unit.body
        if not me:
            continue
        enemy = nearest_enemy(client.view, me)
        if enemy:
            unit.aim_at(enemy.x, enemy.y)
        unit.hold_fire(enemy is not None)
        if leg != client.view.round.age // ROAM_SECONDS:
            leg = client.view.round.age // ROAM_SECONDS
            unit.goto(random.randrange(width), random.randrange(height))
        for event in client.events():
            if event.kind == "hit" and event.unit == me.id:
                print(f"hit for {event.damage} with the {event.weapon}", flush=True)


def main(host: str = "127.0.0.1", port: str = "7777") -> None:
    try:
        with parapet.connect(host, int(port), name="hunter", bot=True) as client:
            play(client)
            print(client.goodbye.reason if client.goodbye else "")
    except parapet.Ended as refusal:
        sys.exit(f"hunter: {refusal}")
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main(*sys.argv[1:])
