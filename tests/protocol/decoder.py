"""Views and events from deltas, as docs/protocol.md describes. It shares nothing with the C."""

from page import FIELDS, KIND_NAMES, USUAL_MASKS

TABLES = ("bodies", "shots", "walls", "players", "teams", "round", "own")
TURN_TABLES = ("turn", "points", "lobby")
SECTIONS = ("own", "bodies", "events", "shots", "walls", "players", "teams", "round",
            *TURN_TABLES)
SKIP, REMOVE, ADD, USUAL = -1, -2, -3, None


def signed(n):
    return -(n + 1) // 2 if n % 2 else n // 2


def nearest(a, b):
    return (2 * a + b) // (2 * b)


def bound(value, unit):
    return max(-16000 * unit, min(value, 16000 * unit))


def sine(length, h):
    p = h % 512 * (512 - h % 512)
    return nearest(16 * p * (-length if h % 1024 >= 512 else length), 1310720 - 4 * p)


def step(event, length, h):
    event["x"] += sine(length, h + 256)
    event["y"] += sine(length, h)


def after(a, b):
    return 0 < (a - b) % 2**32 < 2**31


def blank(table):
    return {f.name: {"index": -1, "text": ""}.get(f.coding, 0) for f in FIELDS[table]}


def check_of(view):
    h = view["tick"] % 65521
    for table in TABLES:
        for key, row in sorted(view[table].items()):
            h = (1021 * h + key + sum(row[f.name] * pow(75, bit + 1, 65521) for bit, f
                                      in enumerate(FIELDS[table]) if f.coding != "text")) % 65521
        h = (1021 * h + len(view[table])) % 65521
    return h


class Plain:
    """The numbers of a delta. A mask is given as an op from 0 up."""

    def __init__(self, message):
        self.lead, stamp, self.check, *self.sections = message
        self.tick, self.base = -1 - stamp, stamp % 1024
        self.age, self.has_events = divmod(max(stamp, 0) // 1024, 2)

    def open(self):
        self.items = self.sections.pop(0)[::-1] if self.sections else []

    def more(self):
        return bool(self.items)

    def op(self):
        op = self.items.pop() if self.items[-1] < 0 else USUAL
        return op if op is USUAL or op >= ADD else -4 - op

    def number(self, _field=None, _rows=None):
        return self.items.pop()

    skipped = new_id = number

    def head(self):
        return divmod(self.number(), 32)


class Client:
    def __init__(self, rules):
        self.rules, self.rate = rules, rules["tick_rate"]
        self.views, self.heard, self.held, self.events = [], None, [], []

    def forecast(self, table, row, age):
        if table in ("bodies", "own"):
            unit = 512 if table == "bodies" else 65536
            row.update({c: bound(row[c] + row["d" + c] * age, unit) for c in "xy"})
            if row["airborne"] or row["rise"]:
                pull = row["airborne"] * nearest(self.rules["gravity"], self.rate * 65536 // unit)
                for _ in range(age):
                    row["z"] += nearest(2 * row["rise"] - pull, 2 * self.rate)
                    row["rise"] -= pull
                row.update(z=bound(row["z"], unit), rise=bound(row["rise"], unit))
        for name in row:
            if name.startswith("cooldown") or (name == "ticks_left" and row[name] > 0):
                row[name] = max(0, row[name] - age)
            elif name in ("flight", "age_ticks"):
                row[name] = min(row[name] + age * (16 if name == "flight" else 1), 2**30)
        return row

    def read(self, source, view, field, forecast):
        ids = sorted(view.get({"body": "bodies", "shot": "shots"}.get(field.coding), ()))
        n = source.number(field, len(ids))
        if field.coding in ("change", "turn"):
            return (forecast + signed(n)) % 256 if field.coding == "turn" else forecast + signed(n)
        if field.coding in ("body", "shot"):
            return ids[n] if n < len(ids) else n - len(ids)
        return n - 1 if field.coding == "index" else n + 1 if field.coding == "ago" else n

    def record(self, source, view, table, row, mask):
        mask, ago = 1 if mask is USUAL else mask, 0
        for field in (f for bit, f in enumerate(FIELDS[table]) if mask >> bit & 1):
            value = self.read(source, view, field, row[field.name])
            if field.name in ("dx", "dy"):
                row[field.name[1]] += (value - row[field.name]) * ago
            if field.name == "ago":
                ago = value
            else:
                row[field.name] = value
        for _ in range(bin(mask >> len(FIELDS[table])).count("1")):
            source.number()
        return row

    def rows(self, source, view, table):
        rows, ahead, last = view[table], sorted(view[table], reverse=True), -1
        while source.more():
            op = source.op()
            if op == SKIP:
                last = [ahead.pop() for _ in range(source.skipped() + 1)][-1]
            elif op == REMOVE:
                del rows[ahead.pop()]
            elif op == ADD:
                last += source.new_id() + 1
                rows[last] = self.record(source, view, table, blank(table), source.op())
            else:
                last = ahead.pop()
                self.record(source, view, table, rows[last], op)

    def flies(self, weapon):
        return weapon < 0 or self.rules["weapons"][weapon]["kind"] in ("bullet", "hitscan")

    def place(self, view, e, shot, back, since):
        kind, body = KIND_NAMES.get(e["kind"]), view["bodies"].get(e["unit"])
        gun = kind == "fire" and e["weapon"] >= 0 and self.flies(e["weapon"])
        gun = gun and self.rules["weapons"][e["weapon"]]
        if gun:
            e["speed"] = bound(nearest(gun["speed"], 4096), 16)
        if shot:
            along, up = (bound(nearest(shot[v] * (shot["flight"] - since), 8 * self.rate), 32)
                         for v in ("speed", "climb"))
            e.update(x=shot["x"], y=shot["y"], z=shot["z"] + up)
            step(e, along, shot["heading"])
        elif body and kind != "refused":
            e.update({c: nearest(body[c] - body.get("d" + c, 0) * back, 16) for c in "xyz"})
            forward, right, up = (nearest(n, 2048) for n in (gun["muzzle"] if gun else (0, 0, 0)))
            e["z"] += up
            step(e, forward, e["heading"])
            step(e, right, e["heading"] + 256)
        e.update({c: bound(e[c], 32) for c in "xyz"})

    def event(self, source, view, tick):
        mask, (later, number) = source.op(), source.head()
        mask = USUAL_MASKS.get(number, 0) if mask is USUAL else mask
        e = dict(blank("events"), kind=number, tick=(tick + later) % 2**32)
        kind, shots, shot = KIND_NAMES.get(number), view["shots"], None
        back = (view["tick"] - e["tick"]) % 2**32
        if kind == "fire":
            e["shot"] = max(shots, default=0) % (2**31 - 1) + 1
        for bit, field in enumerate(FIELDS["events"]):
            if field.name == "unit" and kind != "fire" and (shot := shots.get(e["shot"])):
                taken = ("unit", "weapon") + (("speed", "climb") if kind == "ricochet" else ())
                e.update({name: shot[name] for name in taken})
            if field.name == "wall":
                since = (back + 1 + e["rewind"]) * 16 - e["phase"]
                self.place(view, e, shot, back, since)
            if mask >> bit & 1:
                e[field.name] = self.read(source, view, field, e[field.name])
        for _ in range(bin(mask >> len(FIELDS["events"])).count("1")):
            source.number()
        if e["shot"] and self.flies(e["weapon"]) and kind in ("fire", "ricochet"):
            row = {f.name: e.get(f.name, 0) for f in FIELDS["shots"]}
            shots[e["shot"]] = dict(row, flight=min(since, 2**30))
        elif e["shot"] and self.flies(e["weapon"]) and kind in ("impact", "expire", "hit"):
            shots.pop(e["shot"], None)
        return e

    def event_list(self, source, view, base_tick):
        events = []
        while source.more():
            events.append(self.event(source, view, events[-1]["tick"] if events else base_tick + 1))
        return events

    def hear(self, events, through):
        self.events += [e for e in events if after(e["tick"], self.heard)]
        self.heard = through if after(through, self.heard) else self.heard

    def take_delta(self, source):
        """Returns the new view. Raises ValueError if it fails its check."""
        base = {"tick": source.tick, **{table: {} for table in TABLES + TURN_TABLES}}
        if source.age:
            base = next(v for v in reversed(self.views) if v["tick"] % 1024 == source.base)
        view = {table: {key: self.forecast(table, dict(row), source.age)
                        for key, row in base[table].items()}
                for table in TABLES + TURN_TABLES}
        view["tick"] = (base["tick"] + source.age) % 2**32
        for section in SECTIONS:
            source.open()
            if section == "events":
                events = self.event_list(source, view, base["tick"])
            else:
                self.rows(source, view, section)
        if check_of(view) != source.check:
            raise ValueError(f"the view of tick {view['tick']} fails its check")
        self.views = self.views[-2 * self.rate:] + [view]
        if source.age and source.has_events and self.heard is not None:
            if not after(base["tick"], self.heard):
                self.hear(events, view["tick"])
        return view

    def take_events(self, message):
        source = Plain([0, 0, 0, message["events"]])
        source.open()
        view = {"tick": message["through"], "bodies": {}, "shots": {}}
        self.held += self.event_list(source, view, message["after"])
        if not message["more"]:
            self.heard = message["after"] if self.heard is None else self.heard
            self.hear(self.held, message["through"])
            self.held = []
