// Drives `parapet map edit` as a user does, with the mouse in the map's own coordinates.

import fs from "node:fs";
import path from "node:path";
import { openPage, start, temporaryFolder } from "./harness.js";

export const RULES = "examples/deathmatch/rules.json";

export const lines = (text) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
export const points = (text) => JSON.parse(`[${text}]`);

export function aMap(fields = {}) {
  return JSON.stringify({ parapet: 1, size: [16, 12], ...fields }, null, 1);
}

/** Without `content`, the file is yet to be made. */
export function mapFile(t, content, name = "yard.json") {
  const file = path.join(temporaryFolder(t), name);
  if (content !== undefined) fs.writeFileSync(file, content);
  return file;
}

export async function serve(t, file, ...options) {
  const server = start(t, "parapet", "map", "edit", file, "--no-open", ...options);
  const [, url] = await server.waitFor(/(http:\S+)\n/);
  return { server, url };
}

export async function openEditor(t, file, ...options) {
  const { server, url } = await serve(t, file, ...options);
  const page = await openPage(t, url);
  const { mouse, keyboard } = page;
  const checked = () => page.locator("#findings[aria-busy=false]").waitFor();
  const pixel = (at) =>
    page.locator("#board").evaluate((board, [x, y]) => {
      const [lens, { left, top }] = [JSON.parse(board.dataset.lens), board.getBoundingClientRect()];
      return [left + (x - lens.x) * lens.scale, top + (y - lens.y) * lens.scale];
    }, at);
  const field = (name) => page.locator(`#properties [name=${name}]`).first();
  const button = (name) => page.getByRole("button", { name, exact: true });
  await checked();
  return {
    server,
    url,
    page,
    checked,
    pixel,
    field,
    button,
    press: (key) => keyboard.press(key),
    text: () => fs.readFileSync(file, "utf8"),
    async click(...points) {
      for (const at of points) await mouse.click(...(await pixel(at)));
    },
    async drag(from, ...through) {
      await mouse.move(...(await pixel(from)));
      await mouse.down();
      for (const at of through) await mouse.move(...(await pixel(at)), { steps: 2 });
      await mouse.up();
    },
    async holding(key, act) {
      await keyboard.down(key);
      await act();
      await keyboard.up(key);
    },
    async type(name, text) {
      await field(name).fill(text);
      await field(name).press("Enter");
      await page.locator("#board:focus").waitFor();
    },
    /** Gives the map that is then in the file, where that is plain JSON. */
    async save(read = JSON.parse) {
      await Promise.all([page.waitForResponse(/api\/save/), keyboard.press("Control+s")]);
      await page.locator("#state", { hasText: /^Saved/ }).waitFor();
      return read(fs.readFileSync(file));
    },
    /** Red, green and blue, `lift` pixels above a point, on the ground's canvas or another. */
    colourAt: (at, { layer = 0, lift = 0 } = {}) =>
      page.locator("#board").evaluate(
        (board, [x, y, layer, lift]) => {
          const lens = JSON.parse(board.dataset.lens);
          const place = [(x - lens.x) * lens.scale, (y - lens.y) * lens.scale - lift];
          return [...board.children[layer].getContext("2d").getImageData(...place, 1, 1).data];
        },
        [...at, layer, lift],
      ),
  };
}
