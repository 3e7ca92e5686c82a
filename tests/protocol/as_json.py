"""as_json.py VECTOR: prints its rules and the server's lines, each with its `message` decoded."""

import json
import sys

import msgpack

lines, content = [], b""
with open(sys.argv[1], encoding="utf-8") as vector:
    for number, line in enumerate(map(json.loads, vector), 1):
        if line.get("from") != "server":
            continue
        message = msgpack.unpackb(bytes.fromhex(line["hex"]))
        if line["channel"] == 0 and message["type"] == "content":
            content += message["data"]
        else:
            lines.append({**line, "number": number, "message": message})
print(json.dumps({"rules": msgpack.unpackb(content)[1], "lines": lines}))
