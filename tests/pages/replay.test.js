// `parapet replay view`, and the file that `parapet replay html` writes.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { openPage, parapet, screenshot, start, temporaryFolder, until } from "./harness.js";

const HOSTILE = '</script><img src=x onerror="document.title=1"><!--';
const RED = [255, 101, 92];

/** Ann misses at 1 s, off a steel wall, and kills Bob at 20 s. She never sees Cy. */
function range(names = {}) {
  const { ann = "Ann", bob = "Bob", gun = "gun", wall = "steel", map = "Range" } = names;
  return {
    parapet: 1,
    seconds: 30,
    map: {
      parapet: 1,
      name: map,
      size: [24, 14],
      walls: [
        { id: wall, points: [[0, 1], [24, 1]], surface: "smooth" }, // prettier-ignore
        { id: "screen", points: [[0, 9], [24, 9]] }, // prettier-ignore
      ],
    },
    rules: {
      units: { soldier: { weapons: [gun] } },
      weapons: { [gun]: { kind: "bullet", damage: 500, speed: 10, range: 16, ricochets: 1 } },
    },
    units: [
      { name: ann, type: "soldier", team: 0, at: [2, 5] },
      { name: bob, type: "soldier", team: 1, at: [12, 5] },
      { name: "Cy", type: "soldier", team: 1, at: [20, 12] },
    ],
    script: [
      { time: 1, unit: ann, aim: 340, fire: gun },
      { time: 20, unit: ann, aim: 0, fire: gun },
    ],
  };
}

function record(t, scenario) {
  const folder = temporaryFolder(t);
  const [input, replay] = ["in.json", "match.ppr"].map((name) => path.join(folder, name));
  fs.writeFileSync(input, JSON.stringify(scenario));
  parapet("sim", input, "--record", replay);
  return replay;
}

async function view(t, replay) {
  const command = start(t, "parapet", "replay", "view", replay, "--no-open");
  const [url] = await command.waitFor(/http:\S+(?=\n)/);
  return { command, page: await pause(await openPage(t, url)) };
}

async function pause(page) {
  await page.getByText("Latest shots").waitFor();
  await page.getByText("Reading the shots").waitFor({ state: "hidden" });
  await page.keyboard.press(",");
  return page;
}

/** The exported page, alone in its folder and with no network. */
async function exported(t, replay, ...options) {
  const file = path.join(temporaryFolder(t), "for a friend #1.html");
  parapet("replay", "html", replay, "-o", file, ...options);
  const page = await openPage(t, null, { offline: true });
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  await pause(page);
  assert.equal(asked.filter((url) => !/^(blob|data):/.test(url)).length, 1, String(asked));
  return page;
}

const slider = (page) => page.getByLabel("Timeline");
const tickOf = async (page) =>
  Number((await page.getByRole("timer").innerText()).split("tick ")[1]);
const reaches = (page, tick) => until(async () => (await tickOf(page)) === tick, `tick ${tick}`);

async function seek(page, tick) {
  await slider(page).fill(String(tick));
  await reaches(page, tick);
}

/** Where the stage has pixels near a colour, in the page's coordinates. */
function pixelsOf(page, colour) {
  return page.locator("canvas.stage").evaluate((canvas, colour) => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const { left, top } = canvas.getBoundingClientRect();
    const found = [];
    for (let n = 0; n < data.length / 4; n++) {
      if (colour.every((value, channel) => Math.abs(data[4 * n + channel] - value) < 30))
        found.push({ x: left + (n % width), y: top + Math.floor(n / width) });
    }
    return found;
  }, colour);
}

const picture = (page) =>
  page.locator("canvas.stage[aria-busy=false]").evaluate(async (canvas) => {
    await new Promise(requestAnimationFrame);
    return canvas.toDataURL();
  });
const sentences = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

async function assertExplains(page, replay, shot) {
  assert.deepEqual(
    sentences(await page.getByLabel("Explanation").innerText()),
    sentences(parapet("replay", "explain", replay, "--shot", shot)),
  );
}

test("a replay is scrubbed both ways, stepped, and played to its end", async (t) => {
  const { page } = await view(t, record(t, range()));
  const feed = page.getByLabel("Kills");
  await seek(page, 90);
  const early = await picture(page);

  const rail = await slider(page).boundingBox();
  await page.mouse.move(rail.x + 0.05 * rail.width, rail.y + rail.height / 2);
  await page.mouse.down();
  await page.mouse.move(rail.x + 0.83 * rail.width, rail.y + rail.height / 2, { steps: 6 });
  await page.mouse.up();
  await until(async () => Math.abs((await tickOf(page)) - 1500) < 20);
  assert.match(await feed.innerText(), /Ann\s+gun\s+▸\s+Bob/);
  assert.notEqual(await picture(page), early);

  await seek(page, 89);
  assert(await feed.isHidden());
  await page.getByLabel("Step forward").click();
  await reaches(page, 90);
  assert.equal(await picture(page), early, "a tick looks the same however it was reached");
  await page.keyboard.press("ArrowRight");
  await reaches(page, 390);
  await page.getByLabel("Step back").click();
  await reaches(page, 389);

  await page.getByLabel("Speed").selectOption("16");
  await page.getByLabel("Play", { exact: true }).click();
  await reaches(page, 1799);
  await page.getByLabel("Play", { exact: true }).waitFor();
});

test("a paused replay draws nothing until it is touched", async (t) => {
  const { page } = await view(t, record(t, range()));
  const whole = await picture(page);
  const fills = await page.locator("canvas.stage").evaluate(async (canvas) => {
    const ctx = canvas.getContext("2d");
    let count = 0;
    ctx.fillRect = () => count++;
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
    delete ctx.fillRect;
    return count;
  });
  assert.equal(fills, 0);

  await page.mouse.move(400, 300);
  await page.mouse.wheel(0, -300);
  await until(async () => (await picture(page)) !== whole);
  // M on a Russian keyboard.
  await page.dispatchEvent("body", "keydown", { key: "ь", code: "KeyM" });
  await page.mouse.move(0, 0);
  await until(async () => (await picture(page)) === whole);
  await page.setViewportSize({ width: 900, height: 600 });
  await until(async () => (await picture(page)) !== whole);
});

test("a team's view leaves out what the team could not see", async (t) => {
  const { page } = await view(t, record(t, range()));
  const seesCy = async () => (await pixelsOf(page, RED)).some(({ y }) => y > 480);
  await seek(page, 10);
  assert(await seesCy());
  await page.getByRole("button", { name: "Blue" }).click();
  await until(async () => !(await seesCy()));
  assert((await pixelsOf(page, RED)).length > 0, "Bob is in plain sight");
  await page.getByRole("button", { name: "Red" }).click();
  await until(seesCy);
});

test("clicking a bullet gives the words of `replay explain`", async (t) => {
  const replay = record(t, range());
  const { page, command } = await view(t, replay);
  await seek(page, 1230);
  const at = await page.evaluate(async () => {
    const [{ Stage }, { readContent }] = await Promise.all(
      ["stage", "content"].map((name) => import(`../shared/${name}.js`)),
    );
    // A second stage in the same place says where the map is on the screen.
    const scene = document.querySelector(".scene");
    const match = await (await fetch("../api/part?name=match")).json();
    const stage = new Stage(scene, readContent(match.content));
    stage.close();
    const { x, y } = stage.camera.toScreen(7.3, 5, 1);
    return { x, y: y + scene.getBoundingClientRect().top };
  });
  await page.mouse.click(at.x, at.y);
  await assertExplains(page, replay, 2);
  await screenshot(page, "replay-shot");

  await page.mouse.click(at.x, at.y + 100);
  await page.locator('[data-shot="1"]').click();
  await assertExplains(page, replay, 1);
  await page.getByText("Watch it slowly").click();
  await until(async () => (await tickOf(page)) < 1200);

  assert.equal(await command.stop("SIGINT"), 0);
  await page.getByRole("button", { name: "Blue" }).click();
  await page.getByText("has stopped").waitFor();
});

test("the exported file plays from disk, and shows what the command shows", async (t) => {
  const replay = record(t, range());
  const pages = [await exported(t, replay), (await view(t, replay)).page];
  for (const page of pages) {
    await page.getByRole("button", { name: "Blue" }).click();
    await page.getByText("Loading").waitFor({ state: "hidden" });
    await seek(page, 1262);
  }
  assert.equal(await picture(pages[0]), await picture(pages[1]));
  await pages[0].locator('[data-shot="2"]').click();
  await assertExplains(pages[0], replay, 2);
});

test("a clip keeps the match's ticks, and the whole story of a shot that outlasts it", async (t) => {
  const replay = record(t, range());
  const page = await exported(t, replay, "--from", "19s", "--to", "1210");
  await page.keyboard.press("Home");
  await reaches(page, 1140);
  await page.keyboard.press("End");
  await reaches(page, 1210);
  assert.equal(await page.locator(".shot").count(), 1);
  await page.locator(".shot").click();
  await assertExplains(page, replay, 2);
});

test("names stay text, in the exported file too", async (t) => {
  const names = Object.fromEntries(
    ["ann", "bob", "gun", "wall", "map"].map((key) => [key, HOSTILE + key]),
  );
  const replay = record(t, range(names));
  for (const page of [await exported(t, replay), (await view(t, replay)).page]) {
    await seek(page, 1300);
    await page.keyboard.press("p");
    await page.locator('[data-shot="1"]').click();
    await page.getByLabel("Explanation").waitFor();
    for (const name of Object.values(names))
      assert((await page.textContent("body")).includes(name), name);
    assert.equal(await page.title(), `${names.map} · Parapet replay`);
    assert.equal(await page.locator("img").count(), 0);
  }
});

test("what a referee published is as it was at that tick", async (t) => {
  const replay = path.join(temporaryFolder(t), "raid.ppr");
  const lines = parapet("sim", "examples/flag/raid.json", "--record", replay).trim().split("\n");
  const changes = lines.map((line) => JSON.parse(line)).filter(({ key }) => key === "status");
  assert(changes.length > 2);
  const page = await exported(t, replay);
  for (const { tick, value } of changes.reverse()) {
    await seek(page, tick + 1);
    assert.equal(await page.locator(".banner").textContent(), value ?? "");
  }
});

test("every tick of a hosted match of bots decodes, in every view", async (t) => {
  const folder = temporaryFolder(t);
  const server = start(t, "parapet-server", "--port", 0, "--bots", 8, "--replay-dir", folder);
  await server.waitFor(/killed/);
  await server.stop("SIGINT");
  const { page } = await view(t, path.join(folder, fs.readdirSync(folder)[0]));
  const last = Number(await slider(page).getAttribute("max"));
  for (const name of ["Blue", "Red", "All-seeing"]) {
    await page.getByRole("button", { name }).click();
    await page.getByText("Loading").waitFor({ state: "hidden" });
    // A delta that fails its check is an error of the page.
    for (let tick = 0; tick < last; tick += 400) await seek(page, tick);
    await seek(page, last);
  }
  assert.match(await page.getByLabel("Kills").innerText(), /house-\d.*house-\d/s);
  await screenshot(page, "replay");
});
