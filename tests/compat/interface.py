#!/usr/bin/python3 -B
"""Finds every public name outside the C header and the wire. Run it to promise the new ones."""

import json
import re
import sys
import tempfile
from pathlib import Path

from pins import HERE, ROOT, STORED_SCENARIOS, output  # First: it puts tests/e2e on the path.

from administering import SPEC, AdminServer, referred_to
from hosting import PARAPET, SERVER
from test_help import commands

PROMISED = HERE / "interface.jsonl"
OPTION = r"^  (?:(-\w), )?(--[\w-]+)( \S)?(.*(?:\n    .*)*)"
TERMS = ("type", "const", "default", "enum", "minimum", "maximum", "minItems", "maxItems",
         "maxProperties", "required")


def options():
    for program, words, text in [*commands(PARAPET), *commands(SERVER)]:
        command = " ".join([Path(program).name, *words])
        yield f"command {command}", {}
        for short, name, value, rest in re.findall(OPTION, text, re.M):
            terms = {"takes_value": bool(value)}
            if default := re.search(r"\s\[(\S+)\]$", rest):
                terms["default"] = default[1]
            if limits := re.search(r"\((-?[\d.]+)\s+to\s+([\d.]+)\)", rest):
                terms["minimum"], terms["maximum"] = map(json.loads, limits.groups())
            for spelling in filter(None, (short, name)):
                yield f"option {command} {spelling}", terms


def schema_parts(path, schema):
    if "$ref" in schema:
        return schema_parts(path, referred_to(schema["$ref"]))
    parts = []
    for choice in schema.get("oneOf", ()):
        parts += schema_parts(f"{path}({choice['properties']['kind']['enum'][0]})", choice)
    for part in schema.get("allOf", ()):
        parts += schema_parts(path, part)
    # Only a scenario's own map and rules have "anyOf", and those are listed by themselves.
    parts.append((path, {term: schema[term] for term in TERMS if term in schema}))
    for name, inner in schema.get("properties", {}).items():
        parts += schema_parts(f"{path}.{name}", inner)
    for key, suffix in (("items", "[]"), ("additionalProperties", ".*")):
        if isinstance(schema.get(key), dict):
            parts += schema_parts(path + suffix, schema[key])
    return parts


def file_fields():
    for kind in ("map", "rules", "scenario"):
        yield from schema_parts(f"file {kind}", json.loads(output(PARAPET, "schema", kind)))


def json_schema_of(message):
    message = referred_to(message["$ref"]) if "$ref" in message else message
    return message.get("content", {}).get("application/json", {}).get("schema", {})


def routes():
    for path, operations in SPEC["paths"].items():
        for method in sorted(operations.keys() - {"parameters"}):
            route, operation = f"route {method.upper()} {path}", operations[method]
            body = json_schema_of(operation.get("requestBody", {}))
            yield from schema_parts(f"{route} body", body)
            for status, answer in operation["responses"].items():
                for name, _ in schema_parts(f"{route} {status}", json_schema_of(answer)):
                    yield name, {}


def script_api():
    text = (ROOT / "schemas/parapet.lua").read_text()
    for name, parameters in re.findall(r"^function (\S+)\((.*)\) end", text, re.M):
        yield f"script {name}", {"parameters": re.findall(r"\w+", parameters)}
    for name, body in re.findall(r"@class (\w+)\n((?:---.*\n)*)", text):
        for field, form in re.findall(r"@field (\w+)\?? (.*)", body):
            called = re.match(r"fun\((.*?)\)", form)
            terms = {"parameters": re.findall(r"(\w+)\??:", called[1])} if called else {}
            yield f"script {name}.{field}", terms


def log_entries():
    page = (ROOT / "docs/server.md").read_text().partition("## The log")[2].partition("\n## ")[0]
    for events, fields in re.findall(r"^\| (`.*?) \|.*?\|(.*)\|$", page, re.M)[1:]:
        row = "log " + "/".join(re.findall(r"`(\w+)`", events))
        yield row, {}
        for field in re.findall(r"`(\w+)`", fields):
            yield f"{row}.{field}", {}


def members(path, value):
    if isinstance(value, list):
        for item in value:
            yield from members(f"{path}[]", item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}", {}
            # The names of units, and all in a published value, are the user's and not ours.
            if key == "units" and isinstance(item, dict):
                item = list(item.values())
            if key != "value":
                yield from members(f"{path}.{key}", item)


def printed(command, *arguments, **options):
    text = output(PARAPET, *command.split(), *map(str, arguments), **options).decode()
    label = command.partition(" --")[0]
    for line in map(json.loads, [text] if "--json" in command else text.splitlines()):
        kind = f" {line['event']}" if "event" in line else ""
        yield from members(f"output {label}{kind}", line)


def offline_output():
    games = HERE / "games-0.1"
    for scenario in STORED_SCENARIOS:
        yield from printed("sim --trace", scenario)
    yield from printed("map tiles", games / "deathmatch/map.json")
    yield from printed("map path", games / "deathmatch/map.json", 4, 17, 20, 14)
    for replay in sorted(HERE.glob("simulation-1/*.ppr")):
        for command in ("replay info --json", "replay stats --json"):
            yield from printed(command, replay)


def online_output():
    with tempfile.TemporaryDirectory() as folder, AdminServer("--replay-dir", folder) as server:
        yield from printed("bots --json", "--connect", server.address, "--count", 1, "--seconds", 1)
        typed = b"wait 0.2\nview\n"
        for name, terms in printed("client", "--connect", server.address, input=typed):
            # What else a client happens to see depends on the clock.
            if re.fullmatch(r"output client (welcome|view|goodbye)\.\w+", name):
                yield name, terms
        for name, kind in re.findall(r"^# TYPE (\S+) (\w+)", server.get("/metrics").decode(), re.M):
            yield f"metric {name}", {"type": kind}


def today():
    finders = (options, file_fields, routes, script_api, log_entries, offline_output, online_output)
    return {name: terms for finder in finders for name, terms in finder()}


def promised():
    return dict(map(json.loads, PROMISED.read_text().splitlines()))


def keeps(term, then, now):
    """Whether all that was allowed under the old term still is, and means the same."""
    if term in ("minimum", "minItems"):
        return now is None or then is not None and now <= then
    if term in ("maximum", "maxItems", "maxProperties"):
        return now is None or then is not None and now >= then
    if term == "enum":
        return now is None or then is not None and set(then) <= set(now)
    if term == "required":
        return set(now or ()) <= set(then or ())
    if term == "parameters":
        return now is not None and then == now[:len(then)]
    return now == then or (term, then) == ("default", None)


def breaks(then, now):
    """A sentence for each promise that is not kept."""
    for name, terms in then.items():
        if name not in now:
            yield f"{name} is gone"
            continue
        for term in sorted({*terms, *now[name]}):
            if not keeps(term, terms.get(term), now[name].get(term)):
                yield f"{name}: {term} was {terms.get(term)} and is {now[name].get(term)}"


if __name__ == "__main__":
    interface = today()
    if broken := list(breaks(promised(), interface)):
        sys.exit("\n".join(broken))
    PROMISED.write_text("".join(f"{json.dumps(each)}\n" for each in sorted(interface.items())))
