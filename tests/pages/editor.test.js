// Drawing and editing in `parapet map edit`.

import assert from "node:assert/strict";
import test from "node:test";
import { aMap, lines, mapFile, openEditor, points, RULES } from "./editing.js";
import { parapet, screenshot, until } from "./harness.js";

test("what is cut away is not drawn, picked or deleted, and is still saved", async (t) => {
  const upstairs = {
    materials: { rail: { bottom: 2, top: 3 } },
    platforms: [{ at: [2, 2], size: [6, 6], bottom: 1.75, top: 2 }],
    walls: [{ id: "rail", material: "rail", points: points("[2, 4], [8, 4]") }],
    spawns: [{ at: [3.5, 6.5], z: 2 }],
  };
  const cellar = { id: "cellar", points: points("[2, 4], [8, 4]"), top: 1.75 };
  const map = aMap({ ...upstairs, walls: [cellar, ...upstairs.walls] });
  const editor = await openEditor(t, mapFile(t, map));
  const cut = async (height) => {
    await editor.page.getByLabel("Below").fill(height);
    await editor.press("Enter");
    await editor.page.locator("#board:focus").waitFor();
  };
  const showsPlatform = async () => (await editor.colourAt([6.3, 6.3], { layer: 2 }))[3] > 0;
  await until(showsPlatform);
  await editor.click([5, 4]);
  assert.equal(await editor.field("id").inputValue(), "rail");

  await cut("1.75");
  await until(async () => !(await showsPlatform()));
  assert.equal(await editor.page.locator("#cut").innerText(), "3 hidden");
  await editor.press("Delete");
  assert(await editor.button("Undo").isDisabled());
  await editor.click([5, 4]);
  assert.equal(await editor.field("id").inputValue(), "cellar");
  await screenshot(editor.page, "editor-cut");
  await editor.press("Control+a");
  await editor.press("Delete");
  assert.deepEqual(await editor.save(), JSON.parse(aMap(upstairs)));

  await cut("");
  await until(showsPlatform);
  assert.equal(await editor.page.locator("#cut").innerText(), "");
});

test("walls are drawn with snapping, and every step is undone and redone", async (t) => {
  const original = aMap({ walls: [{ id: "old", points: points("[2.13, 2.37], [6, 2]") }] });
  const editor = await openEditor(t, mapFile(t, original));
  await editor.press("p");
  await editor.click([2.2, 2.3], [2.1, 6.1], [9, 9]);
  await editor.press("Backspace");
  await editor.click([5.4, 6.1]);
  await editor.press("Enter");
  await editor.click([10, 2], [12, 2], [12, 4], [10, 2]);
  await editor.press("c");
  await editor.button("smoke").click();
  await editor.drag([10, 8], [11.6, 8]);
  await editor.press("l");
  await editor.button("steel").click();
  await editor.holding("Alt", () => editor.click([3.2, 9.2], [6.2, 9.2]));
  const { walls } = await editor.save();
  assert.deepEqual(walls.slice(1, 4), [
    { id: "stone", points: points("[2.13, 2.37], [2, 6], [5.5, 6]"), surface: "rough" },
    { id: "stone-2", points: points("[10, 2], [12, 2], [12, 4]"), closed: true, surface: "rough" },
    { id: "smoke", circle: [10, 8, 1.5], shoot_through: true, walk_through: true, filled: true },
  ]);
  assert(walls[4].points.flat().every((part) => Math.abs((part % 1) - 0.2) < 0.03));

  const drawn = editor.text();
  for (let step = 0; step < 4; step++) await editor.press("Control+z");
  assert(await editor.button("Undo").isDisabled());
  assert.equal(await editor.save(String), original);
  for (let step = 0; step < 4; step++) await editor.press("Control+Shift+z");
  assert.equal(await editor.save(String), drawn);
});

test("things are selected, moved, reshaped, split, duplicated and deleted", async (t) => {
  const walls = [
    { id: "a", points: points("[2, 2], [8, 2]") },
    { id: "b", points: points("[2, 5], [4.1, 5.2]") },
    { id: "c", circle: [12, 3, 1] },
  ];
  const platforms = [{ at: [10, 8], size: [2, 2], bottom: 2, top: 2.25 }];
  const editor = await openEditor(
    t,
    mapFile(t, aMap({ walls, platforms, spawns: [{ at: [3, 9] }] })),
  );
  await editor.press("x");
  await editor.click([5.05, 2.05]);
  await editor.press("v");
  await editor.drag([5.5, 2], [4.65, 5.25]);
  await editor.click([13, 3]);
  await editor.drag([13, 3], [14, 3]);
  await editor.page.mouse.dblclick(...(await editor.pixel([3, 2])));
  await editor.drag([3, 2], [3, 1]);
  await editor.click([11, 9]);
  await editor.drag([11, 9], [15.9, 8.2]);
  await editor.drag([1, 8], [5, 11]);
  await editor.press("Control+d");
  await editor.press("ArrowRight");
  await editor.click([3, 9]);
  await editor.holding("Shift", () => editor.click([2.5, 5.05]));
  await editor.press("Delete");
  const map = await editor.save();
  assert.deepEqual(map.walls, [
    { id: "a", points: points("[2, 2], [3, 1], [5, 2]") },
    { id: "c", circle: [12, 3, 2] },
    { id: "a-2", points: points("[4.1, 5.2], [7.1, 5.2]") },
  ]);
  assert.deepEqual(map.platforms[0].at, [14, 7]);
  assert.deepEqual(map.spawns, [{ at: [4.5, 10] }]);
});

test("the panel has every field of a wall, and each preset makes a sound one", async (t) => {
  const walls = [{ points: points("[2, 2], [8, 2]"), material: "Hedge" }, { circle: [8, 8, 1] }];
  const file = mapFile(t, aMap({ materials: { hedge: { top: 1.2, see_through: true } }, walls }));
  const editor = await openEditor(t, file);
  const shown = new Set();
  for (const at of points("[9, 8], [5, 2]")) {
    await editor.click(at);
    const names = await editor.page
      .locator("#properties [name]")
      .evaluateAll((all) => all.map(({ name }) => name));
    for (const name of names) shown.add(name);
  }
  const schema = JSON.parse(parapet("schema", "map")).properties.walls.items.properties;
  assert.deepEqual(shown, new Set(Object.keys(schema)));

  assert.equal(await editor.field("top").getAttribute("placeholder"), "1.2");
  await editor.type("top", "none");
  await editor.field("see_through").uncheck();
  await editor.field("surface").selectOption("smooth");
  await editor.type("scatter", "0,5");
  await editor.page.getByText("give a number from 0 to 100, with a point for decimals").waitFor();
  await editor.field("cover").fill("40");
  const expected = { ...walls[0], top: null, see_through: false, surface: "smooth", cover: 40 };
  assert.deepEqual((await editor.save()).walls[0], expected);

  const made = new Set();
  await editor.press("Control+a");
  for (const preset of "stone,steel,wood,picket fence,low wall,window,door,smoke,force field".split(
    ",",
  )) {
    await editor.button(preset).click();
    const [line, circle] = (await editor.save()).walls;
    assert.deepEqual({ ...line, points: 0, circle: 0 }, { ...circle, points: 0, circle: 0 });
    assert.match(parapet("map", "check", file), /ok/);
    made.add(JSON.stringify(circle));
  }
  assert.equal(made.size, 9);

  await editor.press("c");
  await editor.field("material").selectOption("hedge");
  await editor.drag([3, 8], [4, 8]);
  assert.deepEqual((await editor.save()).walls[2], {
    id: "hedge",
    circle: [3, 8, 1],
    material: "hedge",
  });
});

test("the ground is painted, and spawns, props and regions are put down", async (t) => {
  const file = mapFile(t, aMap());
  const editor = await openEditor(t, file, "--rules", RULES);
  await editor.press("r");
  await editor.type("to", "2");
  await editor.drag([2.5, 2.5], [5.5, 3.5]);
  await editor.press("h");
  await editor.type("height", "2");
  await editor.holding("Shift", () => editor.drag([6.5, 2.5], [7.5, 3.5]));
  await editor.press("f");
  await editor.drag([8.5, 2.5], [10.5, 3.5]);
  await editor.press("b");
  await editor.drag([1.5, 6.5], [4.5, 6.5], [4.5, 7.5]);
  await editor.press("e");
  await editor.click([2.5, 6.5]);
  await editor.press("m");
  await editor.button("Add to modifiers").click();
  await editor.page.getByLabel("Name in modifiers").fill("mud");
  await editor.page.getByLabel("Name in modifiers").press("Enter");
  await editor.type("speed_factor", "0.5");
  await editor.click([3.5, 2.5]);
  await editor.press("s");
  await editor.type("team", "1");
  await editor.click([12.2, 9.9]);
  await editor.press("o");
  await editor.click([14.2, 9.9]);
  await editor.press("a");
  await editor.type("name", "base");
  await editor.drag([11.5, 8.5], [14.5, 10.5]);
  await editor.field("shape").selectOption("polygon");
  await editor.click([7, 7], [9, 7], [8, 10], [7, 7]);
  await editor.field("shape").selectOption("circle");
  await editor.drag([13, 5], [14.5, 5]);
  const map = await editor.save();
  await screenshot(editor.page, "editor-painted");

  const surfaces = lines(parapet("map", "tiles", file));
  const row = (j) =>
    surfaces.filter(({ at }) => at[1] === j).map(({ kind, height }) => height ?? kind);
  assert.deepEqual(row(2).slice(1, 11), [0, 0.25, 0.75, 1.25, 1.75, 2, 2, 0, 2, 0]);
  assert.deepEqual(row(6).slice(0, 6), [0, "blocked", 0, "blocked", "blocked", 0]);
  assert.deepEqual(
    surfaces.filter(({ modifier }) => modifier).map(({ at, modifier }) => [at, modifier]),
    [[[3, 2], "mud"]],
  );
  assert.deepEqual(map.modifiers, { mud: { speed_factor: 0.5 } });
  assert.deepEqual(
    [map.spawns, map.props],
    [[{ team: 1, at: [12.5, 9.5] }], [{ type: "ball", at: [14.5, 9.5] }]],
  );
  assert.deepEqual(map.regions, [
    { name: "base", at: [11, 8], size: [4, 3] },
    { name: "base-2", points: points("[7, 7], [9, 7], [8, 10]") },
    { name: "base-3", circle: [13, 5, 1.5] },
  ]);
});

test("previews follow unsaved edits, also with a second tab open", async (t) => {
  const editor = await openEditor(t, mapFile(t, aMap()), "--rules", RULES);
  const says = async (key, text) => {
    await editor.press(key);
    await editor.page.locator(".summary", { hasText: text }).waitFor();
  };
  await editor.press("1");
  await editor.drag([2.5, 2.5], [8, 5]);
  await says("1", "rifle: 0 ricochets");
  await editor.press("2");
  await editor.click([2.5, 6.5]);
  await says("2", "It sees 192 tiles");
  await editor.press("3");
  await editor.drag([2.5, 9.5], [12.5, 9.5]);
  await says("3", "10 steps");

  await editor.press("l");
  await editor.button("steel").click();
  await editor.drag([8, 0], [8, 12]);
  await says("1", "rifle: 1 ricochet");
  await says("2", "It sees 96 tiles");
  await says("3", "no path");
  await fetch(new URL("../api/draft", editor.url), {
    method: "POST",
    body: aMap({ size: [4, 4] }),
  });
  await editor.drag([12.5, 9.5], [5.5, 9.5]);
  await says("3", "3 steps");
});

test("the view pans and zooms about the pointer, and the shortcuts are shown", async (t) => {
  const editor = await openEditor(t, mapFile(t, aMap()));
  const near = async (at, expected) =>
    (await editor.pixel(at)).every((part, n) => Math.abs(part - expected[n]) < 1);
  const [held, corner] = [await editor.pixel([4, 4]), await editor.pixel([0, 0])];
  await editor.page.mouse.move(...held);
  await editor.page.mouse.wheel(0, -100);
  await until(async () => !(await near([0, 0], corner)));
  assert(await near([4, 4], held));
  await editor.holding("Space", async () => {
    await editor.page.mouse.down();
    await editor.page.mouse.move(held[0] + 50, held[1] + 30);
    await editor.page.mouse.up();
  });
  assert(await near([4, 4], [held[0] + 50, held[1] + 30]));
  await editor.press("0");
  assert(await near([0, 0], corner));
  await editor.press("?");
  assert.match(await editor.page.getByRole("dialog").innerText(), /Undo\s+Ctrl\+Z[^]*Polyline\s+P/);
});
