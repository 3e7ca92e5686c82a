"""Calls a server's admin API, and holds every answer to docs/openapi.yaml."""

import functools
import http.client
import json
import re
import time
from pathlib import Path

import jsonschema
import yaml

from hosting import PATIENCE_SECONDS, Server

SPEC = yaml.safe_load(Path("docs/openapi.yaml").read_text())


def eventually(condition, what):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"it never came true that {what}"
        time.sleep(0.02)
    return value


def referred_to(reference):
    """The part of the spec that a "$ref" names."""
    return functools.reduce(dict.get, reference.split("/")[1:], SPEC)


def check_against_spec(method, path, status, body):
    responses = {"default": SPEC["components"]["responses"]["Error"]}
    for pattern, operations in SPEC["paths"].items():
        if re.fullmatch(re.sub(r"{\w+}", ".+", pattern), path) and method.lower() in operations:
            responses = operations[method.lower()]["responses"]
    response = responses.get(str(status), responses["default"])
    if "$ref" in response:
        response = referred_to(response["$ref"])
    schema = response["content"]["application/json"]["schema"]
    jsonschema.Draft202012Validator({**schema, "components": SPEC["components"]}).validate(body)


class AdminServer(Server):
    def __init__(self, *arguments, admin="127.0.0.1:0", **variables):
        super().__init__("--admin", admin, *arguments, **variables)
        self.admin_port = self.wait_for("admin")["port"]
        self.headers = None

    def call(self, method, path, body=None, headers=()):
        """The status and the body, parsed if it is JSON. `self.headers` keeps the rest."""
        headers = dict(headers)
        if isinstance(body, (dict, list)):
            body, headers = json.dumps(body), {"Content-Type": "application/json", **headers}
        link = http.client.HTTPConnection("127.0.0.1", self.admin_port, timeout=PATIENCE_SECONDS)
        try:
            link.request(method, path, body, headers)
            answer = link.getresponse()
            content, self.headers = answer.read(), answer.headers
        finally:
            link.close()
        if answer.headers["Content-Type"] == "application/json":
            content = json.loads(content.decode())
            check_against_spec(method, path.partition("?")[0], answer.status, content)
        return answer.status, content

    def get(self, path):
        status, content = self.call("GET", path)
        assert status == 200, (status, content)
        return content

    def matches(self):
        return {match["name"]: match for match in self.get("/v1/matches")["matches"]}

    def metric(self, name, label=""):
        """The sum of its samples whose labels hold this text."""
        lines = self.get("/metrics").decode().splitlines()
        samples = [line for line in lines if re.match(f"parapet_{name}[ {{]", line)]
        assert samples, f"there is no metric {name}"
        return sum(float(line.split()[-1]) for line in samples if label in line)
