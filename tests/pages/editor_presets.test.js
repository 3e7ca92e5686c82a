// What a change of preset does to a wall's id.

import assert from "node:assert/strict";
import test from "node:test";
import { aMap, mapFile, openEditor } from "./editing.js";

test("an id follows the preset, unless it was chosen or is a door's", async (t) => {
  const kinds = [
    { id: "stone", surface: "rough" },
    { id: "stone-2", surface: "rough" },
    { id: "vault", surface: "rough" },
    { id: "door", strength: 20, door: true },
  ];
  const walls = kinds.map((kind, n) => ({ ...kind, circle: [2 + 3 * n, 4, 1] }));
  const editor = await openEditor(t, mapFile(t, aMap({ walls })));
  await editor.press("Control+a");
  const idsAfter = async (preset) => {
    await editor.button(preset).click();
    return (await editor.save()).walls.map(({ id }) => id);
  };
  assert.deepEqual(await idsAfter("low wall"), ["low-wall", "low-wall-2", "vault", "door"]);
  assert.deepEqual(await idsAfter("door"), ["door-2", "door-3", "vault", "door"]);
});
