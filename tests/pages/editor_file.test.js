// The file in `parapet map edit`: what a save keeps, the checker's messages, and unsaved work.

import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import { aMap, mapFile, openEditor, serve } from "./editing.js";
import { openPage, screenshot, until } from "./harness.js";

const line = (x1, y1, x2, y2) => [
  [x1, y1],
  [x2, y2],
];

async function addSpawn(editor, at) {
  await editor.press("s");
  await editor.click(at);
}

test("a save keeps every byte that the edit did not change", async (t) => {
  const text = `\ufeff// Der Hof, für zwei
{ "size": [16.0, 12], "$schema": "map.schema.json",
  "origin": [123456789.123456, -0.000001], "up": "Z",
  "walls": [
    {"points": [[2.50, 2], [8, 2e0]], "cover": 75.0}, // the hedge
    {"circle": [8, 8, 1.000], "top": null},
  ], "parapet": 1 }`.replaceAll("\n", "\r\n");
  const editor = await openEditor(t, mapFile(t, Buffer.from(text, "utf16le")));
  await editor.click([5, 2]);
  await editor.type("cover", "40");
  assert.equal(await editor.save((bytes) => bytes.toString("utf16le")), text.replace("75.0", "40"));
});

for (const [kind, content] of Object.entries({ empty: "", blank: "\ufeff\r\n" })) {
  test(`a file that is ${kind} starts a new map`, async (t) => {
    const editor = await openEditor(t, mapFile(t, content));
    assert.equal(await editor.page.locator("#state").innerText(), "New file");
    await addSpawn(editor, [3.5, 3.5]);
    const map = await editor.save((bytes) => JSON.parse(new TextDecoder().decode(bytes)));
    assert.deepEqual([map.name, map.spawns], ["yard", [{ team: 0, at: [3.5, 3.5] }]]);
  });
}

test("the checker's messages are shown in place, and lead there", async (t) => {
  const walls = [{ points: line(2, 4, 7.97, 4) }, { points: line(8, 2, 8, 10), bottom: 3, top: 2 }];
  const editor = await openEditor(t, mapFile(t, aMap({ walls })));
  const { page } = editor;
  const verdict = (text) => page.locator("#verdict", { hasText: text }).waitFor();
  await verdict("1 fault");
  await page.getByRole("button", { name: /^walls\[1\]\.bottom/ }).click();
  assert.equal(await editor.field("bottom").getAttribute("aria-invalid"), "true");
  assert.match(
    await page.locator(".field:has([name=bottom]) .note").innerText(),
    /^3 is above the top, 2/,
  );
  await screenshot(page, "editor-fault");
  const isMarked = (at) =>
    editor.colourAt(at, { layer: 3, lift: 13 }).then(([red, green]) => red > 200 && green < 150);
  await until(() => isMarked([8, 6]));
  assert(!(await isMarked([5, 4])));
  await editor.save();
  assert.equal(await page.locator("#state").innerText(), "Saved, with faults");

  await editor.button("Reset bottom").click();
  await verdict("1 warning");
  await editor.button("Close the gap").click();
  await verdict("No faults");
  assert.deepEqual((await editor.save()).walls[0].points, line(2, 4, 8, 4));
});

test("a map with faults of any form opens, and can be mended", async (t) => {
  const junk = [null, 5, "x", [], { points: 3, at: "x", circle: [1], material: {}, slope: 1 }];
  const lists = Object.fromEntries(
    ["walls", "tiles", "spawns", "regions"].map((list) => [list, junk]),
  );
  const editor = await openEditor(
    t,
    mapFile(t, aMap({ ...lists, materials: { a: null }, props: 7, colour: 1 })),
  );
  for (const finding of await editor.page.locator(".finding button").all())
    await finding.dispatchEvent("click");
  await editor.press("Escape");
  await editor.button("Remove the field colour").click();
  await editor.press("h");
  await editor.click([3.5, 3.5]);
  const map = await editor.save();
  assert.deepEqual(
    [map.colour, map.walls, map.tiles],
    [undefined, junk, [...junk, { at: [3, 3], height: 1 }]],
  );
});

test("hostile names stay text", async (t) => {
  const name = '<img src=x onerror="alert(1)"><b>';
  const content = aMap({
    name,
    image: { file: name },
    materials: { [name]: {}, ["__proto__"]: { top: 1 } },
    walls: [{ id: name, material: name, points: line(2, 2, 8, 2) }],
    regions: [{ name, at: [1, 5] }],
    spawns: [{ at: [4, 2] }],
  });
  const editor = await openEditor(t, mapFile(t, content, `${name}.json`));
  const { page } = editor;
  const isClean = async () => assert.equal(await page.locator("img, b").count(), 0);
  assert.equal(await page.title(), `${name}.json · Parapet`);
  assert((await page.getByRole("alert").innerText()).includes(name));
  assert((await page.locator(".finding").innerText()).includes(name));
  await editor.button(name).click();
  await isClean();
  await editor.button("__proto__").click();
  await editor.type("top", "2");
  await editor.click([7, 2]);
  assert.equal(await editor.field("id").inputValue(), name);
  await isClean();
  assert.equal(await editor.save(String), content.replace('"top": 1', '"top": 2'));
});

test("a change on disk is taken up, or else asked about, and undo brings back what it replaced", async (t) => {
  const file = mapFile(t, aMap());
  const editor = await openEditor(t, file);
  const { page } = editor;
  fs.writeFileSync(file, aMap({ name: "second" }));
  await until(async () => (await editor.field("name").inputValue()) === "second");

  await addSpawn(editor, [3.5, 3.5]);
  fs.writeFileSync(file, aMap({ name: "third" }));
  await editor.press("Control+s");
  await page.getByText("Not saved: another program has changed the file.").waitFor();
  assert.equal(editor.text(), aMap({ name: "third" }));
  await editor.button("Load the file").click();
  await page.getByText("Saved", { exact: true }).waitFor();
  await editor.press("Control+z");

  fs.writeFileSync(file, "<<<<<<< ours");
  await editor.button("Overwrite it").click();
  await page.getByText("Saved", { exact: true }).waitFor();
  const { name, spawns } = JSON.parse(editor.text());
  assert.deepEqual([name, spawns], ["second", [{ team: 0, at: [3.5, 3.5] }]]);
});

test("unsaved work is warned of, and can be rescued when the command has stopped", async (t) => {
  const editor = await openEditor(t, mapFile(t, aMap()));
  const { page } = editor;
  const warnings = [];
  page.on("dialog", (dialog) => dialog.dismiss().then(() => warnings.push(dialog.type())));
  await addSpawn(editor, [3.5, 3.5]);
  await editor.save();
  await page.reload();
  await editor.checked();
  assert.deepEqual(warnings, []);

  await addSpawn(editor, [5.5, 3.5]);
  await page.close({ runBeforeUnload: true });
  await until(() => warnings.length > 0);
  assert.deepEqual(warnings, ["beforeunload"]);

  await editor.server.stop("SIGINT");
  const download = page.waitForEvent("download");
  await editor.button("Download a copy").click();
  assert.equal(JSON.parse(fs.readFileSync(await (await download).path())).spawns.length, 2);
});

test("a request without the secret is refused", async (t) => {
  const file = mapFile(t, aMap());
  const { url } = await serve(t, file);
  const page = await openPage(t);
  assert.equal((await page.goto(new URL("/editor/", url).href)).status(), 403);
  for (const [route, init] of [["map"], ["save", { method: "POST", body: aMap({ name: "x" }) }]]) {
    assert.equal((await fetch(new URL(`/api/${route}`, url), init)).status, 403);
  }
  assert.equal(fs.readFileSync(file, "utf8"), aMap());
  assert.equal((await page.goto(url)).status(), 200);
});
