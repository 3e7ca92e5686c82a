import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, screenshot, until } from "./harness.js";
import { bodies, game, host, isAt, ownBody, peek, pixelOf, play } from "./viewing.js";

const example = (name) =>
  ["map", "rules"].flatMap((kind) => [`--${kind}`, `examples/${name}/${kind}.json`]);

const duel = {
  map: {
    size: [16, 8],
    walls: [
      {
        points: [
          [9, 0],
          [9, 5],
        ],
        cover: 50,
        see_through: true,
      },
    ],
    spawns: [
      { team: 0, at: [3.5, 3.5] },
      { team: 1, at: [12.5, 3.5] },
    ],
  },
  rules: {
    mode: "last_team_standing",
    turns: { order: "teams", time: 600, lobby_time: 600 },
    movement: "grid",
    intermission: 600,
    units: { trooper: { speed: 12, move_points: 3, action_points: 1, weapons: ["rifle"] } },
    weapons: { rifle: { kind: "bullet", damage: 100 } },
  },
};

const reach = (page) =>
  peek(page, ({ screen }) => screen.controls.reach.map(({ i, j }) => `${i},${j}`));
const chance = (page) => peek(page, ({ screen }) => [...screen.controls.odds.values()][0]?.chance);
const isTold = (page, text) => page.getByRole("status").getByText(text).waitFor();
const clickTile = async (page, i, j) =>
  page.mouse.click(...(await pixelOf(page, i + 0.5, j + 0.5)));

test("two players get ready, take turns, and one wins by overwatch", async (t) => {
  const server = await host(t, ...game(t, duel));
  const options = { viewport: { width: 800, height: 560 } };
  const pages = [await play(t, server, "name=Ada&team=0", options)];
  await pages[0].getByText("It needs 1 more to join.").waitFor();
  pages.push(await play(t, server, "name=Bo&team=1", options));
  await pages[0].getByRole("button", { name: "Ready" }).click();
  await pages[1].getByLabel("Lobby").getByText("✓ ready").waitFor();
  await pages[1].keyboard.press("Enter");

  const [blue, red] = pages;
  await blue.getByLabel("Turn", { exact: true }).getByText("Your turn").waitFor();
  await red.getByLabel("Turn", { exact: true }).getByText("Blue's turn").waitFor();
  await red.getByText(/turn 1 · \d+:\d\d/).waitFor();
  await clickTile(red, 12, 5);
  await isTold(red, "It is not this unit's turn.");
  assert(await red.getByRole("button", { name: "End turn" }).isDisabled());

  const tiles = await until(async () => (await reach(blue)).length && reach(blue));
  assert.equal(tiles.length, 25, "three steps in four directions");
  assert(tiles.includes("6,3") && !tiles.includes("7,3"));
  const throughFence = await until(() => chance(blue));
  assert(Math.abs(throughFence - 5000) < 700, `${throughFence}`);
  await screenshot(blue, "viewer-turns");
  await clickTile(blue, 7, 3);
  await isTold(blue, "too far for its movement points");
  await clickTile(blue, 3, 6);
  await blue.getByText("move 0 · actions 1").waitFor();
  await until(async () => (await ownBody(blue)).y > 6.4);
  await blue.getByRole("button", { name: "End turn" }).click();

  await red.getByText("Your turn").waitFor();
  await clickTile(red, 12, 6);
  await until(async () => (await chance(red)) === 10_000);
  await red.getByRole("button", { name: "Overwatch" }).click();
  await blue.getByText(/turn 2/).waitFor();
  await clickTile(blue, 5, 6);
  await blue.getByRole("heading", { name: "Red wins" }).waitFor();
  await red.getByText("The last team standing").waitFor();
});

test("a click on an enemy fires as the server advises", async (t) => {
  const open = { ...duel, map: { ...duel.map, walls: [] } };
  const server = await host(t, ...game(t, open));
  const options = { viewport: { width: 800, height: 560 } };
  const blue = await play(t, server, "team=0", options);
  const red = await play(t, server, "team=1", options);
  for (const page of [blue, red]) await page.getByRole("button", { name: "Ready" }).click();
  await until(() => chance(blue));
  await blue.mouse.click(...(await pixelOf(blue, 12.5, 3.5, 0.75)));
  await red.getByRole("heading", { name: "Blue wins" }).waitFor();
});

test("under initiative the unit whose turn it is gets picked, and can step behind itself", async (t) => {
  const units = { quick: { initiative: 2 }, slow: { initiative: 1 } };
  const turns = { order: "initiative", min_players: 1, time: 600 };
  const rules = { ...duel.rules, units, turns, squad: ["slow", "quick"] };
  const page = await play(
    t,
    await host(
      t,
      ...game(t, {
        map: { size: [9, 9], spawns: [{ at: [2.5, 4.5] }, { at: [6.5, 6.5] }] },
        rules,
      }),
    ),
  );
  await page.getByRole("button", { name: "Ready" }).click();
  await page.getByRole("button", { name: /quick/, pressed: true }).waitFor();
  await page.getByRole("button", { name: "End turn" }).click();
  await page.getByRole("button", { name: /slow/, pressed: true }).waitFor();
  const { x, y } = await ownBody(page);
  await clickTile(page, Math.floor(x), Math.floor(y) - 1);
  await until(async () => isAt(await ownBody(page), x, y - 1));
});

test("the flag example shows its banner and both flags", async (t) => {
  const page = await openPage(t, (await host(t, "--bots", 2, ...example("flag"))).url);
  const labels = await until(() =>
    peek(page, ({ screen }) =>
      screen?.session
        .moment(performance.now())
        ?.published.get("markers")
        ?.map(({ label }) => label),
    ),
  );
  assert.deepEqual(labels, ["Blue flag", "Red flag"]);
  await page.getByLabel("Status").getByText(/flag/).waitFor();
});

test("in the tennis example a player moves by swinging at a wall", async (t) => {
  const page = await play(t, await host(t, ...example("tennis")), "team=0");
  const before = await ownBody(page);
  await page.mouse.move(...(await pixelOf(page, before.x - 1, before.y)));
  await page.mouse.down();
  await until(async () => (await bodies(page)).find((body) => body.own)?.x > before.x + 1);
});
