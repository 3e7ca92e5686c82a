// What the stage draws, read back from its pixels.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openModules } from "./harness.js";

const ONE = 65536;
const fixed = (...values) => values.map((value) => value * ONE);
const map = {
  size: [24, 12],
  tiles: [
    { at: [1, 6], size: [3, 2], height: 2 * ONE },
    { at: [18, 2], size: [2, 6], height: 1.5 * ONE, slope: fixed(0, -0.5) },
  ],
  platforms: [{ at: [6, 5], size: [4, 3], bottom: 1.75 * ONE, top: 2 * ONE }],
  walls: [
    { points: fixed(12, 6, 16, 6), strength: 10 },
    { points: fixed(12, 9, 14, 11) },
    { points: fixed(6, 6.9, 7.5, 6.9), bottom: 2 * ONE, top: 3.2 * ONE },
  ],
};
const rules = {
  tick_rate: 60,
  squad: [0],
  weapons: [{ kind: "bullet", gravity: 0 }],
  units: [{ radius: 0.3 * ONE, height: 1.5 * ONE, hp: 100, weapons: [] }],
};

/** Draws each scene in turn on one stage, and gives [red, green, blue] at its `probe`. */
async function colours(t, scenes) {
  const page = await openModules(t);
  const draw = async ({ map, rules, scenes }) => {
    const { readContent } = await import("/shared/content.js");
    const { Stage } = await import("/shared/stage.js");
    const { blankRow, emptyView } = await import("/shared/tables.js");
    const stage = new Stage(document.body, readContent([map, rules]));
    stage.canvas.style.cssText = "width: 1000px; height: 620px";
    const viewOf = (tick, feet, { walls = [], shots = [] }) => {
      const view = { ...emptyView(tick), walls: new Map(walls), shots: new Map(shots) };
      const [x, y, z] = (feet ?? []).map((value) => 512 * value);
      if (feet) view.bodies.set(1, { ...blankRow("bodies"), x, y, z, hp: 100, team: 1 });
      return view;
    };
    return scenes.map(({ feet, later, tick = 0, probe, ...rest }) => {
      const [view, next] = [viewOf(0, feet, rest), later && viewOf(10, later, rest)];
      const moment = { view, next, tick, events: [], team: -1, player: -1, published: new Map() };
      for (let n = 0; n < 3 || !stage.backdrop.complete; n++) stage.draw(moment);
      const { x, y } = stage.camera.toScreen(...(probe ?? [feet[0], feet[1], feet[2] + 0.7]));
      return [...stage.ctx.getImageData(x, y, 1, 1).data.slice(0, 3)];
    });
  };
  return page.evaluate(draw, { map, rules, scenes });
}

/** A red unit's chest is in plain sight, shows faintly through something, or is not there. */
function sighting([red, green, blue]) {
  const redness = red - Math.max(green, blue);
  return redness > 110 ? "plain" : redness > 8 ? "faint" : "absent";
}

test("bodies are in front of and behind walls, cliffs, ramps and bridges", async (t) => {
  const cases = {
    "in the open": [[21.5, 10, 0], "plain"],
    "before a wall": [[14, 6.3, 0], "plain"],
    "behind a wall": [[14, 5.7, 0], "faint"],
    "before a slanting wall": [[12.75, 10.25, 0], "plain"],
    "behind a slanting wall": [[13.25, 9.75, 0], "faint"],
    "before a cliff": [[2.5, 8.3, 0], "plain"],
    "on a cliff": [[2.5, 6.9, 2], "plain"],
    "behind a cliff": [[2.5, 5.7, 0], "faint"],
    "on a ramp": [[19, 4.9, 1.55], "plain"],
    "behind a ramp": [[19, 1.7, 0], "faint"],
    "on a bridge": [[9, 5.9, 2], "plain"],
    "under a bridge": [[9, 5.9, 0], "faint"],
    "seen under the edge of a bridge": [[9, 7.6, 0], "plain"],
    "behind a wall on a bridge": [[6.7, 6.55, 2], "faint"],
    "before a wall on a bridge": [[6.7, 7.25, 2], "plain"],
  };
  const seen = await colours(
    t,
    Object.values(cases).map(([feet]) => ({ feet })),
  );
  assert.deepEqual(
    Object.keys(cases).map((name, n) => `${name}: ${sighting(seen[n])}`),
    Object.entries(cases).map(([name, [, wanted]]) => `${name}: ${wanted}`),
  );
});

test("a wall that is destroyed goes, and is back when time is turned back", async (t) => {
  const probe = [13.3, 6, 1.5];
  const walls = [[0, { open: 0, strength: 0 }]];
  const [whole, gone, again, floor] = await colours(t, [
    { probe },
    { probe, walls },
    { probe },
    { probe: [13.3, 2.5, 0] },
  ]);
  assert.notDeepEqual(whole, floor);
  assert.deepEqual([gone, again], [floor, whole]);
});

test("a body glides between views, but does not slide to where it was moved", async (t) => {
  const feet = [4, 10.5, 0];
  const seen = await colours(t, [
    { feet, later: [5.6, 10.5, 0], tick: 5, probe: [4.8, 10.5, 0.7] },
    { feet, later: [5.6, 10.5, 0], tick: 5 },
    { feet, later: [10, 10.5, 0], tick: 5 },
  ]);
  assert.deepEqual(seen.map(sighting), ["plain", "absent", "plain"]);
});

test("a bullet is drawn where its flight has taken it", async (t) => {
  const shot = { x: 64, y: 352, z: 32, flight: 96, heading: 0, speed: 320, climb: 0, weapon: 0 };
  const at = (tick) => ({ shots: [[1, shot]], tick, probe: [5.9, 11, 1] });
  const [early, there] = await colours(t, [at(0), at(6)]);
  assert(Math.max(...early) < 130 && Math.min(...there) > 200, `${early} then ${there}`);
});
