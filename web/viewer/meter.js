// Measures a connection for the overlay.

import { ticksFrom } from "../shared/tables.js";

export class Meter {
  /** From acknowledging a view to getting a delta against it: the least in the last second. */
  roundTripMs = NaN;
  /** Of messages, without the framing of WebSocket and TCP. */
  receivedPerSecond = 0;
  sentPerSecond = 0;
  received = 0;
  sent = 0;
  /** @type {{tick: number, atMs: number}[]} */
  #acks = [];
  #leastMs = Infinity;
  #startedMs = performance.now();

  /** @type {(tick: number, atMs: number) => void} */
  acknowledged(tick, atMs) {
    if (tick >= 0 && tick !== this.#acks.at(-1)?.tick) this.#acks.push({ tick, atMs });
    if (this.#acks.length > 512) this.#acks.shift();
  }

  /** @type {(baseline: number, nowMs: number) => void} */
  answered(baseline, nowMs) {
    const ack = this.#acks.find(({ tick }) => tick === baseline);
    if (ack) this.#leastMs = Math.min(this.#leastMs, nowMs - ack.atMs);
    this.#acks = this.#acks.filter(({ tick }) => ticksFrom(baseline, tick) > 0);
  }

  /** @param {number} nowMs */
  update(nowMs) {
    const seconds = (nowMs - this.#startedMs) / 1000;
    if (seconds < 1) return;
    this.roundTripMs = Number.isFinite(this.#leastMs) ? this.#leastMs : NaN;
    this.receivedPerSecond = this.received / seconds;
    this.sentPerSecond = this.sent / seconds;
    this.received = this.sent = 0;
    this.#leastMs = Infinity;
    this.#startedMs = nowMs;
  }
}
