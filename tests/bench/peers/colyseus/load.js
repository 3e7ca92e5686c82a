// load.js MATCHES SECONDS: plays against `server.js` on loopback, and prints its costs as JSON.
import { fork } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";

const MATCH_SIZE = 10;
const TICK_MS = 1000 / 60;
const SLICES = 13;
const WARM_UP_MS = 5000;
const INPUT = 0;

const [matches, seconds] = process.argv.slice(2).map(Number);
const server = fork(new URL("server.js", import.meta.url), {
  execArgv: ["--expose-gc"],
  env: { NODE_ENV: "production" },
  stdio: ["ignore", "ignore", "inherit", "ipc"],
});
server.on("exit", () => process.exit(1));

async function readGauges(collect = false) {
  server.send({ collect });
  const [gauges] = await once(server, "message");
  return { ...gauges, ms: performance.now() };
}

async function joinMatch(client) {
  const rooms = [await client.create("match")];
  while (rooms.length < MATCH_SIZE) rooms.push(await client.joinById(rooms[0].roomId));
  return rooms.map((room) => ({ room, input: Uint8Array.of(254, 127, 0, 0) }));
}

/** As in the standard match: a new direction twice a second, and a new aim on half of the ticks. */
function takeTurn({ room, input }) {
  if (Math.random() < 1 / 30) input.set([Math.random() * 254, Math.random() * 254]);
  if (Math.random() < 1 / 2) input.set([Math.random() * 255, Math.random() * 255], 2);
  room.sendBytes(INPUT, input);
}

async function play(players) {
  for (let slice = 0, due = performance.now(); ; slice = (slice + 1) % SLICES) {
    for (let n = slice; n < players.length; n += SLICES) takeTurn(players[n]);
    due = Math.max(due + TICK_MS / SLICES, performance.now() - TICK_MS);
    if (due > performance.now() || slice === 0) await sleep(Math.max(due - performance.now(), 0));
  }
}

function seesAllMove({ room }) {
  const seen = [...room.state.players.values()];
  return seen.length === MATCH_SIZE && seen.every(({ x, y }) => x !== 0 || y !== 0);
}

const [{ port }] = await once(server, "message");
const idle = await readGauges(true);
const client = new Client(`http://127.0.0.1:${port}`);
const players = (
  await Promise.all(Array.from({ length: matches }, () => joinMatch(client)))
).flat();
play(players);
await sleep(WARM_UP_MS);

const readings = [await readGauges()];
while (readings.length <= seconds) readings.push(await sleep(1000).then(() => readGauges()));
const collected = await readGauges(true);
if (!players.every(seesAllMove)) throw new Error("a client does not see its whole match move");

const gain = (key, from = 0, to = seconds) => readings[to][key] - readings[from][key];
const rate = (key) => (gain(key) / gain("ms") / players.length) * 1000;
console.log(
  JSON.stringify({
    cpuUs: readings.slice(1).map((_, n) => gain("cpuUs", n, n + 1) / gain("updates", n, n + 1)),
    memoryKb: (Math.min(collected.bytes, readings[seconds].bytes) - idle.bytes) / matches / 1000,
    updateRate: rate("updates"),
    inputRate: rate("inputs"),
  }),
);
process.exit();
