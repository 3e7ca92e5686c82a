// Where a replay is, and how that moves with time.

import { clamp } from "../shared/numbers.js";

export const SPEEDS = [0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

/** A tab that was hidden goes on from where it was. */
const LONGEST_FRAME_SECONDS = 0.25;

export class Playhead {
  speed = 1;
  playing = true;

  /**
   * @param {number} first
   * @param {number} last
   * @param {number} rate Ticks a second.
   */
  constructor(first, last, rate) {
    this.first = first;
    this.last = last;
    this.rate = rate;
    /** It has a fraction only while playing. */
    this.tick = first;
  }

  /** @param {number} seconds Of real time. */
  advance(seconds) {
    if (!this.playing) return;
    this.tick += clamp(seconds, 0, LONGEST_FRAME_SECONDS) * this.speed * this.rate;
    if (this.tick >= this.last) this.pause();
  }

  /** @param {number} tick */
  seek(tick) {
    this.tick = clamp(Math.floor(tick), this.first, this.last);
  }

  pause() {
    this.playing = false;
    this.seek(this.tick);
  }

  toggle() {
    if (this.playing) return this.pause();
    if (this.tick >= this.last) this.seek(this.first);
    this.playing = true;
  }

  /** @param {number} ticks */
  step(ticks) {
    this.pause();
    this.seek(this.tick + ticks);
  }

  /** @param {number} seconds */
  skip(seconds) {
    this.seek(this.tick + seconds * this.rate);
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    this.speed = SPEEDS[clamp(SPEEDS.indexOf(this.speed) + notches, 0, SPEEDS.length - 1)];
  }

  /** As the commands print it, such as "1:30.50". @param {number} tick */
  format(tick) {
    const hundredths = Math.round((Math.floor(tick) * 100) / this.rate);
    const seconds = ((hundredths % 6000) / 100).toFixed(2).padStart(5, "0");
    return `${Math.floor(hundredths / 6000)}:${seconds}`;
  }
}
