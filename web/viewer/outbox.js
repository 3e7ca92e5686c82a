// Turns what a player wants into the orders of inputs, and repeats them until they are confirmed.

import { ticksFrom } from "../shared/tables.js";

/** The parts of an order, in the order of their bits. */
const PARTS = /** @type {const} */ ([
  "move",
  "aim",
  "pitch",
  "jump",
  "fire",
  "use",
  "goto",
  "gotoHeight",
  "holdFire",
  "holdJump",
  "overwatch",
  "endTurn",
]);

/** @typedef {Partial<Record<PARTS[number], number[]>>} Order The values of each part it has. */

/** An input must stay within one message. The link is reliable, so older ones did arrive. */
const MOST_REPEATED = 24;

export class Outbox {
  /** @type {Map<number, Order>} By place. */
  #waiting = new Map();
  /** @type {{tick: number, items: number[]}[]} */
  #unconfirmed = [];

  get isWaiting() {
    return this.#waiting.size > 0;
  }

  /** @type {(place: number, order: Order) => void} */
  add(place, order) {
    const waiting = this.#waiting.get(place) ?? {};
    if (order.goto) delete waiting.move;
    if (order.move) delete waiting.goto;
    if (order.move || order.goto) delete waiting.gotoHeight;
    this.#waiting.set(place, { ...waiting, ...order });
  }

  /** Gives the waiting orders a tick that has not been sent. @param {number} tick */
  seal(tick) {
    for (const [place, order] of this.#waiting) {
      const parts = PARTS.reduce((sum, part, bit) => sum + (order[part] ? 2 ** bit : 0), 0);
      const values = PARTS.flatMap((part) => order[part] ?? []);
      this.#unconfirmed.push({ tick, items: [place, parts, ...values] });
    }
    const fresh = this.#waiting.size;
    this.#unconfirmed = this.#unconfirmed.slice(-Math.max(MOST_REPEATED, fresh));
    this.#waiting.clear();
  }

  /** @param {number} tick The newest that the server has taken. */
  confirm(tick) {
    this.#unconfirmed = this.#unconfirmed.filter((order) => ticksFrom(tick, order.tick) > 0);
  }

  /** @param {number} tick That of the input. */
  ordersFor(tick) {
    return this.#unconfirmed.map((order) => [ticksFrom(order.tick, tick), ...order.items]);
  }
}
