import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { blankRow } from "../../web/shared/tables.js";
import { Receiver } from "../../web/viewer/receiver.js";
import { ROOT } from "./harness.js";

const COMPAT = join(ROOT, "tests/compat");

/** A page is sent JSON where other clients get MessagePack. */
function asJson(path) {
  const script = join(ROOT, "tests/protocol/as_json.py");
  return JSON.parse(execFileSync("/usr/bin/python3", ["-B", script, path], { maxBuffer: 1 << 26 }));
}

function assertRows(got, table, wanted, where) {
  const blank = blankRow(table);
  const known = (row) => Object.keys({ ...blank, ...row }).filter((name) => name !== "ago");
  assert.equal(got.length, wanted.length, where);
  wanted.forEach((row, n) => {
    for (const name of known(row)) {
      assert.equal(got[n][name] || 0, (row[name] ?? blank[name]) || 0, `${where}: ${name}`);
    }
  });
}

function replay({ rules, lines }) {
  const events = [];
  const receiver = new Receiver({ rules }, (passed) => events.push(...passed));
  for (const { message, number, tick, view = {}, events: wanted = [] } of lines) {
    const where = `line ${number}`;
    if (message.type === "events") receiver.takeEvents(message);
    const taken = Array.isArray(message) ? receiver.takeDelta(message) : undefined;
    assert.equal(taken?.view.tick, tick, where);
    for (const [table, rows] of Object.entries(view)) {
      const got = [...taken.view[table]].map(([id, row]) => ({ ...row, id }));
      got.sort((a, b) => a.id - b.id);
      assertRows(got, table, rows, `${where}, ${table}`);
    }
    assertRows(events.splice(0), "events", wanted, `${where}, events`);
  }
  assert.ok(receiver.views.length > 0);
}

const vectors = readdirSync(COMPAT, { recursive: true }).filter((path) =>
  /^protocol-.*\.plain\.jsonl$/.test(path),
);

test("there are vectors", () => assert.ok(vectors.length >= 7));

for (const path of vectors) {
  test(`the viewer decodes ${path}`, () => replay(asJson(join(COMPAT, path))));
}
