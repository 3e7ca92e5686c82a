import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, screenshot, start, until } from "./harness.js";
import { bodies, game, host, isAt, ownBody, peek, pixelOf, play, walk } from "./viewing.js";

// A shut door keeps the two teams out of each other's sight.
const map = {
  name: "Yard",
  size: [20, 10],
  tiles: [{ at: [2, 7], size: [3, 2], height: 0.75 }],
  walls: [
    {
      points: [
        [8, 0],
        [8, 3],
      ],
    },
    {
      points: [
        [8, 3],
        [8, 6],
      ],
      door: true,
    },
    {
      points: [
        [8, 6],
        [8, 10],
      ],
    },
  ],
  spawns: [
    { team: 0, at: [3.5, 4.5] },
    { team: 1, at: [14.5, 4.5] },
  ],
};
const rules = {
  respawn: 600,
  score_limit: 1,
  intermission: 600,
  units: { soldier: { weapons: ["toy", "cannon"] } },
  weapons: { toy: { kind: "bullet" }, cannon: { kind: "bullet", damage: 100 } },
};

test("a newcomer watches the bots, joins, and walks with the keyboard", async (t) => {
  const server = await host(t, "--bots", 4);
  const page = await openPage(t, server.url);
  await page.getByLabel("Kills").getByText("house-").first().waitFor();
  await page
    .getByLabel("Network")
    .getByText(/round trip \d+ ms/)
    .waitFor();
  await page
    .getByLabel("Network")
    .getByText(/↓ (?!0\.0)[\d.]+ kB\/s/)
    .waitFor();
  await screenshot(page, "viewer-watching");

  await page.getByLabel("Your name").fill("Ada");
  await page.getByRole("button", { name: "Join" }).click();
  await server.waitFor(/Ada/);
  // The bots may kill it first, so each life is measured from its own start.
  const starts = new Map();
  await until(async () => {
    const body = await ownBody(page);
    if (!body || starts.has(body.id)) return body && body.y > starts.get(body.id) + 0.5;
    starts.set(body.id, body.y);
    await page.keyboard.down("s");
  });
  assert.equal(await peek(page, ({ screen }) => screen.session.receiver.mismatches), 0);
});

test("a player walks, jumps, opens a door, picks a weapon and wins", async (t) => {
  const server = await host(t, ...game(t, { map, rules }));
  const page = await play(t, server, "name=Ada&team=0", {
    deviceScaleFactor: 1.5,
    viewport: { width: 800, height: 500 },
  });
  start(t, "parapet", "client", "--connect", server.address, "--name", "Bo", "--team", 1);
  await server.waitFor(/Bo/);

  await page.keyboard.down("d");
  await until(async () => (await ownBody(page)).x > 7.6);
  await page.keyboard.up("d");
  assert.equal((await bodies(page)).length, 1, "the enemy is behind the door");
  await page.keyboard.press("e");
  await until(async () => (await bodies(page)).length === 2);

  await page.keyboard.down("Space");
  await until(async () => (await ownBody(page)).z > 0.3);
  await page.keyboard.up("Space");
  await walk(page, 3.5, 8.5, 0.75);
  assert(Math.abs((await ownBody(page)).z - 0.75) < 0.05);
  await walk(page, 10.5, 1.5);

  await page.keyboard.press("2");
  await page.getByRole("button", { name: "cannon", pressed: true }).waitFor();
  await page.mouse.click(...(await pixelOf(page, 14.5, 4.5, 0.75)));
  await page.getByRole("heading", { name: "Blue wins" }).waitFor();
  assert.equal(await page.getByLabel("Kills").textContent(), "Adacannon▸Bo");
  assert.match(await page.getByLabel("Score").textContent(), /^Blue1.*Red0$/);
});

test("each unit of a squad takes its own orders", async (t) => {
  const squad = { ...rules, squad: ["soldier", "soldier"] };
  const page = await play(t, await host(t, ...game(t, { map, rules: squad })), "team=0");
  await walk(page, 1.5, 1.5);
  await page.keyboard.press("Tab");
  await until(async () => (await ownBody(page)).place === 1);
  await walk(page, 6.5, 2.5);
  assert(
    isAt(
      (await bodies(page)).find((body) => body.place === 0),
      1.5,
      1.5,
    ),
  );
});

test("on a phone, a tap walks", async (t) => {
  const phone = { hasTouch: true, viewport: { width: 390, height: 700 } };
  const page = await play(t, await host(t, ...game(t, { map, rules })), "team=0", phone);
  await page.touchscreen.tap(...(await pixelOf(page, 5.5, 2.5)));
  await until(async () => isAt(await ownBody(page), 5.5, 2.5));
  assert.equal(await page.evaluate(() => document.body.scrollWidth), 390);
});

test("a spectator picks a match from the list, and sees all or what one team does", async (t) => {
  const server = await host(t, "--spectator-delay", 0, ...game(t, { map, rules }));
  for (const [match, team] of [
    ["final", 0],
    ["final", 1],
    ["other", 0],
  ]) {
    start(t, "parapet", "client", "--connect", server.address, "--match", match, "--team", team);
  }
  await until(
    async () => (await (await fetch(new URL("/v1/matches", server.url))).json()).matches.length > 1,
  );
  const page = await openPage(t, server.url);
  const row = page.getByRole("row", { name: /final.*2 of/ });
  await row.getByRole("button", { name: "Watch" }).click();
  const teams = async () =>
    (await bodies(page))
      .map((body) => body.team)
      .sort()
      .join();
  await until(async () => (await teams()) === "0,1");
  await page.getByLabel("View").selectOption("See as Red");
  await until(async () => (await teams()) === "1");
  assert.match(page.url(), /#match=final&team=1$/);

  const camera = () => peek(page, ({ screen: { stage } }) => [stage.camera.scale, stage.camera.x]);
  const [scale] = await camera();
  await page.mouse.move(640, 360);
  await page.mouse.wheel(0, -200);
  const [, x] = await until(async () => (await camera())[0] > scale && camera());
  await page.mouse.down();
  await page.mouse.move(540, 360);
  await until(async () => (await camera())[1] > x + 0.5);
});

test("a spectator is told when the picture is held back", async (t) => {
  const server = await host(t, "--spectator-delay", 600, ...game(t, { map, rules }));
  const page = await openPage(t, `${server.url}#match=default`);
  await page.getByLabel("Notice").getByText("600").waitFor();
});

test("names from players, maps, rules and scripts stay text", async (t) => {
  const hostile = (n) => `<img src=x id=${n}>"'&amp;\u202e`;
  const weapons = { [hostile("weapon")]: { kind: "sector", damage: 100, inner: 30, reach: 30 } };
  const files = game(
    t,
    {
      map: { ...map, name: hostile("map"), walls: [], regions: [{ name: "<b>", at: [1, 1] }] },
      rules: {
        ...rules,
        weapons,
        units: { [hostile("unit")]: { weapons: Object.keys(weapons) } },
        script: "mode.lua",
      },
    },
    {
      "mode.lua": `function on.start()
        game.publish("status", [[${hostile("status")}]])
        game.publish("note", [[${hostile("note")}]])
        game.publish("markers", { 7, { at = "x" }, { label = {}, at = { 2, 2 }, team = 0.5 } })
      end`,
    },
  );
  const server = await host(t, ...files);
  const [match, name] = ["<i>m</i>#&?", "<script>alert(1)</script>"];
  const page = await play(t, server, `${new URLSearchParams({ match, name })}`);
  start(t, "parapet", "client", "--connect", server.address, "--match", match, "--name", "<u>");
  await until(async () => (await bodies(page)).length === 2);
  await page.keyboard.press("p");
  await page.mouse.click(200, 200);

  const shows = (label, text) =>
    page.getByLabel(label, { exact: true }).getByText(text).first().waitFor();
  await shows("Kills", hostile("weapon"));
  await shows("Kills", name);
  await shows("Players", "<u>");
  await shows("Match", hostile("map"));
  await shows("Your units", hostile("unit"));
  await shows("Status", hostile("status"));
  await shows("Game state", hostile("note"));
  await page.getByRole("button", { name: "Matches" }).click();
  await page.getByRole("dialog").getByText(match).waitFor();
  assert.equal(await page.locator("body :is(img, script, u), .name > *").count(), 0);
});
