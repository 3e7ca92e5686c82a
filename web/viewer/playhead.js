// The tick to draw. It runs evenly, a little behind the newest view, so that there is a view on
// either side of it however unevenly they arrive.

import { clamp } from "../shared/numbers.js";
import { ticksFrom } from "../shared/tables.js";

export class Playhead {
  tick = 0;
  #newest = -1;
  #arrivedMs = 0;
  #advancedMs = 0;
  /** How late views have been, in ticks. It rises at once and falls slowly. */
  #jitter = 0;

  /**
   * @param {number} rate Ticks a second.
   * @param {number} sendEvery Ticks from one view to the next.
   */
  constructor(rate, sendEvery) {
    this.perMs = rate / 1000;
    this.sendEvery = sendEvery;
  }

  /** @type {(tick: number, nowMs: number) => void} */
  arrive(tick, nowMs) {
    if (this.#newest < 0) {
      this.tick = tick - this.sendEvery;
    } else {
      const late = ticksFrom(tick, this.present(nowMs));
      this.#jitter = clamp(late, 0.98 * this.#jitter, 150 * this.perMs);
    }
    this.#newest = tick;
    this.#arrivedMs = nowMs;
  }

  /** The tick of a view that would arrive now. @param {number} nowMs */
  present(nowMs) {
    return this.#newest + (nowMs - this.#arrivedMs) * this.perMs;
  }

  /** @param {number} nowMs */
  advance(nowMs) {
    const step = (nowMs - this.#advancedMs) * this.perMs;
    this.#advancedMs = nowMs;
    const wanted = this.present(nowMs) - this.sendEvery - this.#jitter - 10 * this.perMs;
    const behind = ticksFrom(this.tick + step, wanted);
    const far = Math.abs(behind) > 400 * this.perMs;
    const tick = far ? wanted : this.tick + step + clamp(behind / 8, -step / 4, step / 4);
    this.tick = this.#newest + Math.min(0, ticksFrom(this.#newest, tick));
    return this.tick;
  }
}
