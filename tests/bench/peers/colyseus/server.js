// A Colyseus server whose game only moves each player by its last input: no walls, shots, fog or
// recording. `load.js` starts it, and asks it for its gauges.
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const TICK_RATE = 60;
const STEP = 4.5 / TICK_RATE / 127;
const INPUT = 0;

const Player = schema({ x: t.float32(), y: t.float32(), aim: t.uint16() }, "Player");
const State = schema({ players: t.map(Player) }, "State");

const rooms = new Set();
let updates = 0;
let inputs = 0;

class Match extends Room {
  maxClients = 10;
  state = new State();
  units = [];

  onCreate() {
    this.patchRate = null;
    // Raw bytes under a numeric type are its cheapest message.
    this.onMessageBytes(INPUT, ({ userData: unit }, bytes) => {
      unit.moveX = bytes[0] - 127;
      unit.moveY = bytes[1] - 127;
      unit.player.aim = (bytes[2] << 8) | bytes[3];
      inputs++;
    });
    rooms.add(this);
  }

  onJoin(client) {
    const player = new Player({ x: 0, y: 0, aim: 0 });
    client.userData = { player, moveX: 0, moveY: 0 };
    this.units.push(client.userData);
    this.state.players.set(client.sessionId, player);
  }

  step() {
    for (const { player, moveX, moveY } of this.units) {
      player.x += moveX * STEP;
      player.y += moveY * STEP;
    }
    if (this.broadcastPatch()) updates += this.clients.length;
  }
}

// One timer for all rooms costs less than one for each.
function tick(due) {
  for (const room of rooms) room.step();
  const next = Math.max(due + 1000 / TICK_RATE, performance.now());
  setTimeout(tick, Math.max(next - performance.now(), 0), next);
}

process.on("message", ({ collect }) => {
  if (collect) globalThis.gc({ type: "major", execution: "sync", flavor: "last-resort" });
  const { user, system } = process.cpuUsage();
  // Freed pages go back to the system from another thread.
  setTimeout(
    () => process.send({ cpuUs: user + system, bytes: process.memoryUsage.rss(), updates, inputs }),
    collect ? 300 : 0,
  );
});
process.on("disconnect", () => process.exit());

const transport = new WebSocketTransport({ perMessageDeflate: false, pingInterval: 0 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("match", Match);
await server.listen(0, "127.0.0.1");
tick(performance.now());
process.send({ port: transport.server.address().port });
