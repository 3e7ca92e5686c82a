import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { test } from "node:test";
import { openPage, parapet, temporaryFolder, until } from "./harness.js";
import { game, host, ownBody, peek, play, walk } from "./viewing.js";

const map = { size: [12, 8], spawns: [{ at: [2.5, 2.5] }] };
const SMALL = { viewport: { width: 640, height: 400 } };

/** Stands between a page and the server, and can break what passes through it. */
async function cable(t, server) {
  const sockets = new Set();
  const relay = net.createServer((near) => {
    const far = net.connect(server.port, "127.0.0.1");
    for (const socket of [near, far]) sockets.add(socket.on("error", () => {}));
    near.pipe(far).pipe(near);
    near.on("data", (bytes) => link.httpOnly && /^upgrade:/im.test(bytes) && near.destroy());
    if (!link.plugged) link.unplug();
  });
  const link = {
    plugged: true,
    unplug() {
      link.plugged = false;
      for (const socket of sockets) socket.destroy();
    },
  };
  await once(relay.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    link.unplug();
    relay.close();
  });
  return Object.assign(link, { url: `http://127.0.0.1:${relay.address().port}/` });
}

const players = (page) => peek(page, ({ screen }) => screen.session.newest?.players.size);

test("a player keeps its unit through a broken link and a reload", async (t) => {
  const link = await cable(t, await host(t, ...game(t, { map })));
  const page = await play(t, link, "name=Ada", SMALL);
  await walk(page, 8.5, 4.5);

  link.unplug();
  await page.getByRole("alert").getByText("Is the server running?").waitFor();
  link.plugged = true;
  await page.getByRole("alert").waitFor({ state: "hidden" });
  assert.equal(await until(() => players(page)), 1);
  await walk(page, 9.5, 2.5);

  await page.reload();
  assert.equal(Math.floor((await until(() => ownBody(page))).x), 9);
  assert.equal(await players(page), 1);
});

test("a player who was ready in the lobby is ready again after a broken link", async (t) => {
  const rules = { turns: { order: "teams" }, units: { trooper: {} } };
  const link = await cable(t, await host(t, ...game(t, { map, rules })));
  const page = await play(t, link, "name=Ada", SMALL);
  await page.getByRole("button", { name: "Ready" }).click();
  await page.getByText("✓ ready").waitFor();

  link.unplug();
  await page.getByRole("alert").getByText("Is the server running?").waitFor();
  link.plugged = true;
  await page.getByRole("alert").waitFor({ state: "hidden" });
  await until(() => peek(page, ({ screen }) => screen.session.newest?.lobby.get(0)?.ready));
});

test("a player is told of a stopped server, and gets into the one that replaces it", async (t) => {
  const first = await host(t, ...game(t, { map }));
  const page = await play(t, first, "", SMALL);
  await first.stop("SIGKILL");
  await page.getByRole("alert").getByText(`Nothing answers at 127.0.0.1:${first.port}`).waitFor();
  const other = game(t, { map: { ...map, name: "Second" } });
  await host(t, "--web", `127.0.0.1:${first.port}`, ...other);
  await page.getByText("Second").waitFor();
  await walk(page, 5.5, 3.5);
});

test("a proxy that passes no WebSockets is told apart from a server that is down", async (t) => {
  const link = await cable(t, await host(t, ...game(t, { map })));
  link.httpOnly = true;
  const page = await openPage(t, `${link.url}#play`, SMALL);
  await page
    .getByRole("alert")
    .getByText(`--web-origin ${new URL(link.url).origin}`)
    .waitFor();
});

test("a refusal is shown with its reason", async (t) => {
  const server = await host(t, ...game(t, { map, rules: { max_players: 1, units: { one: {} } } }));
  await play(t, server, "", SMALL);
  const page = await openPage(t, `${server.url}#play`, SMALL);
  await page.getByRole("alert").getByText("There is no room").waitFor();
  await page.getByRole("button", { name: "Leave and watch" }).click();
  await page.getByRole("alert").waitFor({ state: "hidden" });
});

test("a token lets a player in, and is not left in the address", async (t) => {
  const key = path.join(temporaryFolder(t), "token.key");
  fs.writeFileSync(key, "a key for this test and for no other use");
  const server = await host(t, "--token-key-file", key, "--shards", 2, ...game(t, { map }));
  const page = await openPage(t, server.url, SMALL);
  await page.getByLabel("Token").fill("not.a.token");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText("Not let in").waitFor();
  assert.match(await page.getByRole("alert").locator("p").textContent(), /token/);

  // The page cannot know the shard, so some of these are redirected.
  for (const match of ["a", "b", "c", "d"]) {
    const token = parapet("token", "--token-key-file", key, "--match", match, "--player", "ann");
    await page.evaluate((hash) => (location.hash = hash), `token=${token.trim()}`);
    await until(() =>
      peek(page, ({ screen }, name) => screen?.session.welcome.match === name, match),
    );
    assert.equal(new URL(page.url()).hash, `#match=${match}`);
  }
  await page.reload();
  await until(() => ownBody(page));
});

test("a map that is larger than a socket's buffers arrives whole", async (t) => {
  const walls = Array.from({ length: 40_000 }, (_, n) => {
    const [x, y] = [10 + (n % 200), 10 + Math.floor(n / 200)];
    return {
      points: [
        [x, y],
        [x + 0.5, y + 0.25],
      ],
    };
  });
  const server = await host(t, ...game(t, { map: { ...map, size: [220, 220], walls } }));
  const page = await play(t, server, "", SMALL);
  assert.equal(await peek(page, ({ screen }) => screen.session.content.map.walls.length), 40_000);
  assert.equal(server.output().match(/"event":"[a-z_]*(join|resume|return)"/g).length, 1);
});
