// The editor's model, which needs no browser: rewriting a file's text, and painting the floor.

import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { append, changeEach, moved, renamed, split } from "../../web/editor/model/edits.js";
import { findingOf } from "../../web/editor/model/findings.js";
import { Floor } from "../../web/editor/model/floor.js";
import { JsonText } from "../../web/editor/model/layout.js";
import { PRESETS, withPreset } from "../../web/editor/model/presets.js";
import { rewrite } from "../../web/editor/model/rewrite.js";
import { edited } from "../../web/editor/model/values.js";
import { mapFile } from "./editing.js";
import { parapet } from "./harness.js";

const FIRST_SEED = Number(process.env.PP_SEED ?? 1);

/** Gives whole numbers below a bound. */
function dice(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x9e3779b9) >>> 0;
    return (state >>> 8) % bound;
  };
}

function after(text, edit) {
  const source = new JsonText(text);
  return rewrite(source, edit(source.value));
}

const wall = (index) => [{ list: "walls", index }];
const without = (index) => (map) => changeEach(map, wall(index), () => undefined);

const WRITTEN = `// The yard.
{
\t"size": [ 16.0, 1.2e1 ],
\t"materials": { "2": {"top": 0.70}, "1": {} },
\t"walls": [ // from the west
\t\t/* Fences */
\t\t{"points":[[1.50,2],[3,4.250]], "id":"a\\u0041 // \\"b\\""}, // first
\t\t{ "circle": [ 5, 5, 1.0 ], "material": "2" } // last
\t],
\t"parapet": 1,
}
`;

test("an edit changes only its own part of the text", () => {
  const cases = [
    [(map) => edited(map, { size: [16, 13] }), "1.2e1", "13"],
    [
      (map) => changeEach(map, wall(0), (old) => moved("walls", old, [0, 1])),
      "2],[3,4.250",
      "3],[3,5.25",
    ],
    [
      (map) => changeEach(map, wall(1), (old) => edited(old, { top: 2 })),
      '"2" }',
      '"2", "top": 2 }',
    ],
    [
      (map) => changeEach(map, wall(1), (old) => edited(old, { material: undefined })),
      ', "material": "2"',
      "",
    ],
    [
      (map) => append(map, "walls", [{ circle: [1, 1, 1] }]),
      " // last\n",
      ', // last\n\t\t{"circle": [1, 1, 1]}\n',
    ],
    [without(0), /\t\t\{"points.*\n/, ""],
    [without(1), /, \/\/ first\n.*\n/, " // first\n"],
    [
      (map) => append(map, "spawns", [{ at: [1, 1] }]),
      "1,\n}",
      '1,\n\t"spawns": [\n\t\t{"at": [1, 1]}\n\t],\n}',
    ],
    [
      (map) =>
        renamed(
          map,
          [{ name: "walls", fields: [{ name: "material", catalog: "materials" }] }],
          "materials",
          "2",
          "low",
        ),
      /"2"/g,
      '"low"',
    ],
  ];
  for (const newline of ["\n", "\r\n", "\r"]) {
    const saved = (text) => text.replaceAll("\n", newline);
    for (const [edit, from, to] of cases) {
      assert.equal(after(saved(WRITTEN), edit), saved(WRITTEN.replace(from, to)));
    }
  }
});

test("a list can be emptied and filled", () => {
  assert.equal(after('{\n "walls": [\n  {"id": "a"}\n ]\n}', without(0)), '{\n "walls": []\n}');
  const add = (map) => append(map, "walls", [{ id: "a" }, { id: "a" }]);
  assert.equal(
    after('{\n "walls": []\n}', add),
    '{\n "walls": [\n  {"id": "a"},\n  {"id": "a-2"}\n ]\n}',
  );
  assert.equal(after('{"walls":[],"a":1}', add), '{"walls":[{"id": "a"}, {"id": "a-2"}],"a":1}');
});

function anyValue(roll, depth) {
  const several = () => Array.from({ length: roll(4) }, () => anyValue(roll, depth + 1));
  const kind = depth > 3 ? 2 : roll(3);
  if (kind === 0) return several();
  const keys = ["a", "7", "__proto__", "", "/*", "toString"];
  if (kind === 1) return Object.fromEntries(several().map((each) => [keys[roll(6)], each]));
  return [null, true, -1.5, 0, '"],', "//\\"][roll(6)];
}

function anySpelling(roll, value) {
  const gap = () =>
    ["", "", " ", "\n  ", "\r\n", ' // ", ]\n', "/* }\n */", "/**/", "\u00a0"][roll(9)];
  if (!(value instanceof Object)) return gap() + JSON.stringify(value) + gap();
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const parts = Object.entries(value).map(
    ([key, each]) => (open === "{" ? `${anySpelling(roll, key)}:` : "") + anySpelling(roll, each),
  );
  return (
    gap() +
    open +
    parts.join(",") +
    (parts.length && roll(3) === 0 ? "," : "") +
    gap() +
    close +
    gap()
  );
}

function anyEdit(roll, value) {
  if (roll(4) === 0) return value;
  if (!(value instanceof Object)) return anyValue(roll, 1);
  const changes = Object.entries(value).map(([key, each]) => [
    key,
    roll(4) ? anyEdit(roll, each) : undefined,
  ]);
  if (!Array.isArray(value))
    return edited(
      value,
      Object.fromEntries([...changes, ["new", roll(2) ? undefined : anyValue(roll, 1)]]),
    );
  const kept = changes.map(([, each]) => each).filter((each) => each !== undefined);
  return roll(2) ? kept : kept.toSpliced(roll(kept.length + 1), 0, anyValue(roll, 1));
}

test("any edit of any text reads back as edited, and a copy changes no character", () => {
  for (let seed = FIRST_SEED; seed < FIRST_SEED + 2000; seed++) {
    const roll = dice(seed);
    const source = new JsonText(anySpelling(roll, { x: anyValue(roll, 0), y: anyValue(roll, 0) }));
    const value = anyEdit(roll, source.value);
    const text = rewrite(source, value);
    assert.doesNotThrow(() => new JsonText(text), `PP_SEED=${seed}`);
    assert.deepEqual(new JsonText(text).value, value, `PP_SEED=${seed}`);
    const copy = (each) =>
      Array.isArray(each)
        ? each.map(copy)
        : each instanceof Object
          ? edited(edited(each, { z: 1 }), { z: undefined })
          : each;
    const copied = edited(source.value, { x: copy(source.value.x), y: copy(source.value.y) });
    assert.equal(rewrite(source, copied), source.text, `PP_SEED=${seed}`);
  }
});

test("painting changes what was painted and nothing else, as the loader reads it", (t) => {
  const file = mapFile(t);
  const surfaces = (map) => {
    fs.writeFileSync(file, JSON.stringify(map));
    return parapet("map", "tiles", file)
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  };
  const ramp = { at: [1, 1], size: [6, 4], height: 2, slope: [0.5, -0.25], cost: 2 };
  const level = { normal: [0, 0, 1], kind: "floor" };
  const strokes = [
    [(fields) => ({ ...fields, modifier: "mud" }), (tile) => ({ ...tile, modifier: "mud" })],
    [
      (fields) => ({ ...fields, height: 3, slope: undefined }),
      (tile) => ({ ...tile, ...level, height: 3 }),
    ],
    [() => ({}), ({ at }) => ({ at, ...level, height: 0.5 })],
  ];
  for (let seed = FIRST_SEED; seed < FIRST_SEED + 10; seed++) {
    const roll = dice(seed);
    let map = { parapet: 1, size: [8, 6], ground: 0.5, modifiers: { mud: {} }, tiles: [ramp] };
    let expected = surfaces(map);
    for (let stroke = 0; stroke < 5; stroke++) {
      const [change, effect] = strokes[roll(3)];
      const tiles = [...expected.keys()].filter(() => roll(3) === 0);
      map = new Floor(map).paint(map, tiles, (old) => ({ ...old, fields: change(old.fields) }));
      expected = expected.map((tile, n) => (tiles.includes(n) ? effect(tile) : tile));
    }
    assert.deepEqual(surfaces(map), expected, `PP_SEED=${seed}`);
    const erased = new Floor(map).paint(map, expected.keys(), (old) => ({ ...old, fields: {} }));
    assert.deepEqual(erased.tiles, [], `PP_SEED=${seed}`);
  }
});

test("a split keeps the outline, the properties and the other walls' indices", () => {
  const points = JSON.parse("[[0, 0], [4, 0], [4, 4]]");
  const cut = (fields, segment, at) =>
    JSON.stringify(split({ walls: [{ points, ...fields }, {}] }, 0, segment, at).walls);
  assert.equal(
    cut({ id: "a" }, 0, [4, 0]),
    '[{"points":[[0,0],[4,0]],"id":"a"},{},{"points":[[4,0],[4,4]],"id":"a-2"}]',
  );
  assert.equal(cut({ closed: true }, 2, [2, 2]), '[{"points":[[2,2],[0,0],[4,0],[4,4],[2,2]]},{}]');
  assert.equal(cut({}, 0, [0, 0]), JSON.stringify([{ points }, {}]));
});

test("a preset leaves a wall on its storey, but no other preset's height", () => {
  const traits = ["bottom", "top", "surface", "cover"];
  const made = (wall, ...names) =>
    names.reduce(
      (old, name) =>
        withPreset(
          old,
          PRESETS.find((each) => each.name === name),
          traits,
        ),
      wall,
    );
  assert.deepEqual(made({ bottom: 3, top: 6, cover: 5 }, "steel"), {
    bottom: 3,
    top: 6,
    surface: "smooth",
  });
  assert.deepEqual(made({ bottom: 3, top: 6 }, "low wall"), { top: 0.7 });
  assert.deepEqual(made({ material: "a" }, "low wall", "stone"), { surface: "rough" });
});

test("a message finds its entry, whatever that is called", () => {
  const map = { materials: { a: {}, "a.top: b": {} }, walls: [] };
  const found = (message) => {
    const { list, key, field, text } = findingOf(map, { fault: true, message });
    return [list, key, field, text];
  };
  assert.deepEqual(found("materials.a.top: b.cover: high"), [
    "materials",
    "a.top: b",
    "cover",
    "high",
  ]);
  assert.deepEqual(found("size[0]: low: very"), ["size", 0, undefined, "low: very"]);
  assert.deepEqual(found("warning: and 3 more gaps"), [
    "",
    undefined,
    undefined,
    "and 3 more gaps",
  ]);
  assert.deepEqual(found('unknown field "a: b"'), [
    "",
    undefined,
    undefined,
    'unknown field "a: b"',
  ]);
});
