// One connection's share of a match, from the welcome on: messages in, moments and inputs out.

import { Bulletin } from "../shared/bulletin.js";
import { EVENT_SECONDS } from "../shared/moment.js";
import { mod } from "../shared/numbers.js";
import { ticksFrom } from "../shared/tables.js";
import { Outbox } from "./outbox.js";
import { Playhead } from "./playhead.js";
import { Receiver } from "./receiver.js";

/** @import {Content} from "../shared/content.js" */
/** @import {Delta} from "../shared/deltas.js" */
/** @import {Moment} from "../shared/moment.js" */
/** @import {GameEvent, Row} from "../shared/tables.js" */
/** @import {Meter} from "./meter.js" */
/** @import {Order} from "./outbox.js" */
/**
 * @typedef {object} Welcome
 * @property {string} match
 * @property {number} tick
 * @property {number} player
 * @property {number} team
 * @property {number} send_every
 * @property {string} resume_key
 * @property {string} content_hash
 * @property {number} content_size
 */

/** The server wants at least ten inputs a second. */
const LONGEST_SILENCE_MS = 80;

export class Session {
  /** @type {GameEvent[]} */
  events = [];
  /** Told of each event as it comes. @type {(event: GameEvent) => void} */
  onevent = () => {};
  /** Told of each control message that is not the session's own. @type {(message: any) => void} */
  onmessage = () => {};
  /** What the player last said in the lobby. */
  ready = false;
  /** @type {Map<number, number[]>} By place, where they are not its type's. */
  #weapons = new Map();
  #bulletin;
  #outbox = new Outbox();
  #sentMs = -Infinity;

  /**
   * @param {Welcome} welcome
   * @param {Content} content
   * @param {(message: unknown) => void} send
   * @param {Meter} meter
   */
  constructor(welcome, content, send, meter) {
    this.welcome = welcome;
    this.content = content;
    this.send = send;
    this.meter = meter;
    this.#bulletin = new Bulletin(welcome.team);
    this.sentTick = welcome.tick;
    this.playhead = new Playhead(content.rules.tick_rate, welcome.send_every || 1);
    this.receiver = new Receiver(content, (events) => {
      for (const event of events) {
        // Its body may be gone by the time that a frame is drawn.
        const killer = this.newest?.bodies.get(event.killer);
        if (killer) event.killer_player = killer.player;
        this.events.push(event);
        this.onevent(event);
      }
    });
  }

  get newest() {
    return this.receiver.views.at(-1);
  }

  /** @type {(message: any, nowMs: number) => void} */
  take(message, nowMs) {
    if (Array.isArray(message)) this.#takeDelta(/** @type {Delta} */ (message), nowMs);
    else if (message.type === "events") this.receiver.takeEvents(message);
    else if (message.type === "state") this.#bulletin.take(message);
    else if (message.type === "weapons")
      this.#weapons.set(message.place ?? 0, message.weapons ?? []);
    else this.onmessage(message);
  }

  /** @type {(delta: Delta, nowMs: number) => void} */
  #takeDelta(delta, nowMs) {
    const taken = this.receiver.takeDelta(delta);
    if (taken) {
      const { view, baseline } = taken;
      this.playhead.arrive(view.tick, nowMs);
      if (baseline) this.meter.answered(baseline.tick, nowMs);
      if (delta[0] !== -128) this.#outbox.confirm(view.tick + delta[0]);
      const kept = EVENT_SECONDS * this.content.rules.tick_rate;
      const first = this.events.findIndex((event) => ticksFrom(event.tick, view.tick) <= kept);
      this.events.splice(0, first < 0 ? Infinity : first);
    }
    // Answered here, since a hidden tab's timers hardly run.
    this.#sendInput(nowMs);
  }

  /** @param {boolean} ready */
  setReady(ready) {
    this.ready = ready;
    this.send({ type: "ready", ready });
  }

  /** What one of the player's own units carries. @param {Row} body */
  weaponsOf(body) {
    return this.#weapons.get(body.place) ?? this.content.rules.units[body.type].weapons;
  }

  /** @type {(place: number, order: Order) => void} */
  order(place, order) {
    this.#outbox.add(place, order);
  }

  /** Sends an input if one is due. @param {number} nowMs */
  poll(nowMs) {
    const ordersCanGo = this.#outbox.isWaiting && this.#tickAt(nowMs) !== this.sentTick;
    if (ordersCanGo || nowMs - this.#sentMs >= LONGEST_SILENCE_MS) this.#sendInput(nowMs);
  }

  /** The tick to give orders for. It never goes back. @param {number} nowMs */
  #tickAt(nowMs) {
    if (!this.newest) return this.sentTick;
    const { send_every: every } = this.welcome;
    const tick = Math.floor(Math.min(this.playhead.present(nowMs), this.newest.tick + every)) + 1;
    return ticksFrom(this.sentTick, tick) > 0 ? mod(tick, 2 ** 32) : this.sentTick;
  }

  /** @param {number} nowMs */
  #sendInput(nowMs) {
    const tick = this.#tickAt(nowMs);
    if (tick !== this.sentTick) this.#outbox.seal(tick);
    const { ack, heard } = this.receiver;
    const behind = this.newest ? Math.round(ticksFrom(this.playhead.tick, tick)) : 1;
    const lag = Math.max(1, Math.min(behind, this.content.rules.tick_rate));
    this.send([tick, ack, heard, lag, this.#outbox.ordersFor(tick)]);
    this.meter.acknowledged(ack, nowMs);
    this.sentTick = tick;
    this.#sentMs = nowMs;
  }

  /** @type {(nowMs: number) => Moment | undefined} */
  moment(nowMs) {
    const { views } = this.receiver;
    if (!views.length) return;
    const tick = this.playhead.advance(nowMs);
    const at = Math.max(
      0,
      views.findLastIndex((view) => ticksFrom(view.tick, tick) >= 0),
    );
    const { team, player } = this.welcome;
    const [view, next = null] = views.slice(at, at + 2);
    return {
      view,
      next,
      tick,
      events: this.events,
      team,
      player,
      published: this.#bulletin.entries,
    };
  }
}
