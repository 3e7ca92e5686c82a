// Drawing over a bitmap in `parapet map edit`.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { aMap, lines, mapFile, openEditor, points } from "./editing.js";
import { parapet, until } from "./harness.js";

/** Red on the left and blue on the right. */
async function aBitmap(page) {
  const url = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 640, height: 480 });
    Object.assign(canvas.getContext("2d"), { fillStyle: "red" }).fillRect(0, 0, 320, 480);
    Object.assign(canvas.getContext("2d"), { fillStyle: "blue" }).fillRect(320, 0, 320, 480);
    return canvas.toDataURL();
  });
  return {
    name: "scan.png",
    mimeType: "image/png",
    buffer: Buffer.from(url.split(",")[1], "base64"),
  };
}

async function showsBitmap({ colourAt }) {
  await until(async () => (await colourAt([15.25, 5.25]))[0] > 180);
  assert((await colourAt([16.75, 5.25]))[2] > 180);
}

test("a door drawn over an image is saved, and is shot off in parapet sim", async (t) => {
  const file = mapFile(t);
  const editor = await openEditor(t, file);
  const bitmap = await aBitmap(editor.page);
  const chooser = editor.page.waitForEvent("filechooser");
  await editor.button("Image…").click();
  await (await chooser).setFiles(bitmap);
  await showsBitmap(editor);
  await editor.button("Line").click();
  await editor.button("door").click();
  await editor.drag([16.1, 9.9], [15.9, 14.1]);
  const map = await editor.save();
  assert.deepEqual(map.image, { file: "yard.png", pixels_per_tile: 20 });
  assert.deepEqual(fs.readFileSync(path.join(path.dirname(file), "yard.png")), bitmap.buffer);
  assert.deepEqual(map.walls, [
    { id: "door", points: points("[16, 10], [16, 14]"), strength: 20, door: true },
  ]);

  const scenario = path.join(path.dirname(file), "breach.json");
  const rules = {
    units: { gunner: { weapons: ["slug"] } },
    weapons: { slug: { kind: "bullet", power: 10 } },
  };
  const units = [
    { name: "outside", type: "gunner", team: 0, at: [12, 12] },
    { name: "inside", type: "gunner", team: 1, at: [20, 12] },
  ];
  const script = [{ time: 0, unit: "outside", aim: 0, fire: "slug", repeat: 3, every: 0.3 }];
  fs.writeFileSync(
    scenario,
    JSON.stringify({ parapet: 1, map: "yard.json", seconds: 2, rules, units, script }),
  );
  const events = lines(parapet("sim", scenario)).filter(({ wall, target }) => wall ?? target);
  assert.deepEqual(
    events.map(({ event, wall, target }) => `${event} ${wall ?? target}`),
    ["impact door", "impact door", "destroyed door", "hit inside"],
  );

  await editor.server.stop();
  await showsBitmap(await openEditor(t, file));
});

/** Two pixels wide and one high: red, then blue. */
const SMALL_BITMAPS = {
  gif: "474946383961 0200 0100 80 00 00 ff0000 0000ff 2c 0000 0000 0200 0100 00 02 02 440a 00 3b",
  bmp: `424d 3e000000 00000000 36000000 28000000 02000000 01000000 0100 1800 ${"00".repeat(24)}
        0000ff ff0000 0000`,
};

function drop(page, name, type, bytes) {
  return page.locator("#board").evaluate(
    (board, [name, type, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name, { type }));
      const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
      if (board.dispatchEvent(event)) throw new Error("the browser would leave the page");
    },
    [name, type, [...bytes]],
  );
}

test("a dropped file is taken by its bytes, whatever its name says", async (t) => {
  const file = mapFile(t, aMap());
  const editor = await openEditor(t, file);
  const { page, colourAt } = editor;
  const stored = (map) => fs.readFileSync(path.join(path.dirname(file), map.image.file));
  const add = async (...dropped) => {
    await drop(page, ...dropped);
    await page.getByText("Unsaved changes").waitFor();
    await until(async () => (await colourAt([1.25, 5.25]))[0] > 180);
    assert((await colourAt([14.75, 5.25]))[2] > 180);
    const map = await editor.save();
    await editor.press("Control+z");
    assert.equal((await editor.save()).image, undefined);
    await until(async () => (await colourAt([1.25, 5.25]))[0] < 100);
    return map;
  };
  for (const [name, bytes] of Object.entries({ "empty.png": "", "notes.png": "north wall" })) {
    await drop(page, name, "image/png", Buffer.from(bytes));
    await page.getByText(`${name} was not added: it is no bitmap`).waitFor();
  }
  assert.deepEqual(fs.readdirSync(path.dirname(file)), ["yard.json"]);

  for (const [kind, type] of [
    ["gif", "image/png"],
    ["bmp", "image/bmp"],
  ]) {
    const bytes = Buffer.from(SMALL_BITMAPS[kind].replace(/\s/g, ""), "hex");
    const map = await add(`plan.${type.slice(-3)}`, type, bytes);
    assert.equal(map.image.pixels_per_tile, 0.125);
    assert.equal(stored(map).toString("latin1", 1, 4), "PNG");
  }
  const jpeg = await page.evaluate(
    async (png) => {
      const canvas = new OffscreenCanvas(640, 480);
      canvas
        .getContext("2d")
        .drawImage(await createImageBitmap(new Blob([new Uint8Array(png)])), 0, 0);
      return [
        ...new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg" })).arrayBuffer()),
      ];
    },
    [...(await aBitmap(page)).buffer],
  );
  assert.deepEqual(stored(await add("photo", "", jpeg)), Buffer.from(jpeg));
  assert.equal(await page.getByRole("alert").count(), 0);
});
