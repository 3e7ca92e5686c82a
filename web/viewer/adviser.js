// Asks the server for reachable tiles and chances to hit, and keeps the answers while they hold.

/** @import {View} from "../shared/tables.js" */

/** The server answers about twenty questions a second. */
const SPACING_MS = 70;
const PATIENCE_MS = 3000;

export class Adviser {
  /** @type {Map<string, any>} By question. */
  #answers = new Map();
  /** @type {{id: number, key: string, tiles: number[]} | undefined} */
  #open;
  #askedMs = -Infinity;
  #count = 0;
  #situation = "";

  /** @param {(message: unknown) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** Forgets the answers if anything that they rest on has changed. @param {View} view */
  notice(view) {
    // A body at rest is only near its place on the wire, so tiles are what counts.
    const bodies = [...view.bodies].map(([id, { x, y, z, hp }]) => [
      id,
      x >> 8,
      y >> 8,
      z >> 8,
      hp,
    ]);
    const situation = JSON.stringify([bodies, [...view.points], [...view.walls]]);
    if (situation === this.#situation) return;
    this.#situation = situation;
    this.#answers.clear();
    this.#open = undefined;
  }

  /**
   * The answer if it has come. Otherwise the question is put as soon as it may be, if it is still
   * being asked for then.
   * @param {{type: string} & Record<string, unknown>} question
   */
  answer(question) {
    const key = JSON.stringify(question);
    if (this.#answers.has(key)) return this.#answers.get(key);
    const nowMs = performance.now();
    if (nowMs - this.#askedMs < (this.#open ? PATIENCE_MS : SPACING_MS)) return;
    this.#askedMs = nowMs;
    this.#open = { id: ++this.#count, key, tiles: [] };
    this.send({ ...question, id: this.#count });
  }

  /** @param {any} message */
  take(message) {
    const open = this.#open;
    if (!open || message.id !== open.id) return;
    open.tiles.push(...(message.tiles ?? []));
    if (message.more) return;
    this.#open = undefined;
    if (message.reason !== "too_many_questions") {
      this.#answers.set(open.key, { ...message, tiles: open.tiles });
    }
  }
}
