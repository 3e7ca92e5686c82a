// Hosts matches and looks at them through the live viewer.

import fs from "node:fs";
import path from "node:path";
import { openPage, start, temporaryFolder, until } from "./harness.js";

/** A server on free ports, with the `url` of its pages and the `address` of its ENet port. */
export async function host(t, ...args) {
  const web = args.includes("--web") ? [] : ["--web", "127.0.0.1:0"];
  const server = start(t, "parapet-server", "--port", 0, "--log", "json", ...web, ...args);
  const [line] = await server.waitFor(/^.*"event": ?"web".*$/m);
  const [, address] = await server.waitFor(/listening on ([\d.:]+)/);
  return { ...server, url: JSON.parse(line).url, port: JSON.parse(line).port, address };
}

/** The options that host a map and rules which are given as objects, with any scripts beside them. */
export function game(t, files, scripts = {}) {
  const folder = temporaryFolder(t);
  for (const [name, text] of Object.entries(scripts))
    fs.writeFileSync(path.join(folder, name), text);
  return Object.entries(files).flatMap(([kind, content]) => {
    const file = path.join(folder, `${kind}.json`);
    fs.writeFileSync(file, JSON.stringify({ parapet: 1, ...content }));
    return [`--${kind}`, file];
  });
}

/** Calls `read(viewer, argument)` in the page, with what web/viewer/main.js exports. */
export async function peek(page, read, argument) {
  const viewer = await page.evaluateHandle(async () => (await import("./main.js")).viewer);
  return viewer.evaluate(read, argument).finally(() => viewer.dispose());
}

/** The bodies as they were last drawn, with where their middles are in the window. */
export function bodies(page) {
  return peek(page, ({ screen }) =>
    [...(screen?.stage.figures.values() ?? [])].map(({ id, x, y, z, height, row }) => {
      const at = screen.stage.camera.toScreen(x, y, z + height / 2);
      const pixel = [at.x, at.y + screen.stage.canvas.getBoundingClientRect().top];
      return { ...row, id, x, y, z, pixel, own: id === screen.stage.selected };
    }),
  );
}

export const ownBody = async (page) => (await bodies(page)).find((body) => body.own);

/** Where a point of the world is in the window, once the camera has come to rest. */
export async function pixelOf(page, x, y, z = 0) {
  const read = async ({ screen: { stage } }, point) => {
    const before = stage.camera.toScreen(...point);
    for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame);
    const at = stage.camera.toScreen(...point);
    const still = at.x === before.x && at.y === before.y;
    return still && [at.x, at.y + stage.canvas.getBoundingClientRect().top];
  };
  return until(() => peek(page, read, [x, y, z]));
}

/** A page that plays, once its unit is on the screen. */
export async function play(t, server, fragment = "", options = {}) {
  const page = await openPage(t, `${server.url}#play&${fragment}`, options);
  await until(() => ownBody(page));
  return page;
}

export const isAt = (body, x, y) => Boolean(body) && Math.hypot(body.x - x, body.y - y) < 0.1;

/** Sends the selected unit to the middle of a tile with the mouse, and waits until it is there. */
export async function walk(page, x, y, z = 0) {
  await page.mouse.click(...(await pixelOf(page, x, y, z)), { button: "right" });
  await until(async () => isAt(await ownBody(page), x, y));
}
