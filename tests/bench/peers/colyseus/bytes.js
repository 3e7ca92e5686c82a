// Sends a recorded match through @colyseus/schema, with bullets as messages, and prints its mean
// bytes per tick. It fails unless what it and Parapet decoded are both within the same bounds of
// the truth. `tests/bench/peers/schema.c` writes the recording.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { getMessageBytes, Protocol } from "@colyseus/core";
import { Decoder, Encoder, schema, t } from "@colyseus/schema";

// The coarsest steps that keep to Parapet's bounds: the fewer values change, the less is sent.
const BODY_STEPS = 16;
const SHOT_STEPS = 8;
const AIM_STEPS = 256;
const HEADING_STEPS = 4096;
const PHASES = 16;
const FIRE = 0;
const RICOCHET = 1;
const END = 2;
const HIT = 3;
const TYPES = { fire: FIRE, ricochet: RICOCHET, impact: END, expire: END, hit: HIT };

const Body = schema(
  { x: t.uint16(), y: t.uint16(), z: t.uint8(), aim: t.uint8(), hp: t.number() },
  "Body",
);
const State = schema({ bodies: t.array(Body) }, "State");

class Server {
  state = new State();
  encoder = new Encoder(this.state);

  patch(bodies) {
    bodies.forEach(({ at, aim, hp }, n) => {
      if (n === this.state.bodies.length) this.state.bodies.push(new Body());
      const [x, y, z] = at.map((length) => Math.round(length * BODY_STEPS));
      this.state.bodies[n].assign({ x, y, z, aim: Math.round(aim * AIM_STEPS) % AIM_STEPS, hp });
    });
    const patch = Uint8Array.of(Protocol.ROOM_STATE_PATCH, ...this.encoder.encode());
    this.encoder.discardChanges();
    return patch;
  }
}

// Raw bytes under a numeric type are its cheapest message. Jumps and landings are left to the state.
function messageOf({ kind, shot, unit, target, at, heading }, shots, tilesPerTick) {
  const now = shots.find(({ id }) => id === shot)?.at ?? at;
  const flown = Math.hypot(now[0] - at[0], now[1] - at[1]) / tilesPerTick;
  const phase = Math.min(Math.round((1 - flown) * PHASES), PHASES - 1);
  const [x, y, z] = at.map((length) => Math.round(length * SHOT_STEPS));
  const course = (Math.round(heading * HEADING_STEPS) % HEADING_STEPS) * PHASES + phase;
  const payloads = {
    [FIRE]: [course >> 8, course, z, unit],
    [RICOCHET]: [course >> 8, course],
    [END]: [],
    [HIT]: [target],
  };
  const payload = Uint8Array.of(shot, x, y, ...payloads[TYPES[kind]]);
  return getMessageBytes.raw(Protocol.ROOM_DATA_BYTES, TYPES[kind], undefined, payload);
}

class Client {
  state = new State();
  decoder = new Decoder(this.state);
  bullets = new Map();

  take([, type, id, x, y, high, low, z], tick) {
    if (type !== FIRE && type !== RICOCHET) return this.bullets.delete(id);
    const course = high * 256 + low;
    return this.bullets.set(id, {
      from: [x / SHOT_STEPS, y / SHOT_STEPS, z / SHOT_STEPS || this.bullets.get(id).from[2]],
      heading: (Math.floor(course / PHASES) / HEADING_STEPS) * 2 * Math.PI,
      tick: tick + (course % PHASES) / PHASES,
    });
  }

  seen(tick, shots, tilesPerTick) {
    assert.equal(this.bullets.size, shots.length);
    return {
      bodies: this.state.bodies.map(({ x, y, z, aim, hp }) => ({
        at: [x, y, z].map((steps) => steps / BODY_STEPS),
        aim: aim / AIM_STEPS,
        hp,
      })),
      shots: shots.map(({ id }) => {
        const bullet = this.bullets.get(id % 256);
        const [x, y, z] = bullet.from;
        const flown = (tick + 1 - bullet.tick) * tilesPerTick;
        return {
          at: [x + flown * Math.cos(bullet.heading), y + flown * Math.sin(bullet.heading), z],
        };
      }),
    };
  }
}

function assertNear(who, seen, truth, bounds) {
  for (const table of ["bodies", "shots"]) {
    assert.equal(seen[table].length, truth[table].length);
    truth[table].forEach(({ at, aim = 0, hp }, n) => {
      const row = seen[table][n];
      const miss = Math.max(...at.map((length, axis) => Math.abs(length - row.at[axis])));
      assert.ok(miss <= bounds[table], `${who} has one of the ${table} ${miss} tiles out`);
      const turn = Math.abs((((row.aim ?? 0) - aim + 1.5) % 1) - 0.5);
      assert.ok(turn <= 0.501 / AIM_STEPS, `${who} has an aim ${turn} turns out`);
      assert.equal(row.hp, hp);
    });
  }
}

const [match, ...ticks] = readFileSync(process.argv[2], "utf8").trim().split("\n").map(JSON.parse);
const server = new Server();
const client = new Client();
let bytes = 0;
ticks.forEach(({ truth, events, parapet }, tick) => {
  const patch = server.patch(truth.bodies);
  const messages = events
    .filter(({ kind }) => kind in TYPES)
    .map((event) => messageOf(event, truth.shots, match.tilesPerTick));
  client.decoder.decode(patch, { offset: 1 });
  for (const message of messages) client.take(message, tick);
  assertNear("Colyseus", client.seen(tick, truth.shots, match.tilesPerTick), truth, match.bounds);
  assertNear("Parapet", parapet, truth, match.bounds);
  if (tick >= match.warmUp) for (const sent of [patch, ...messages]) bytes += sent.length;
});
console.log(bytes / (ticks.length - match.warmUp));
