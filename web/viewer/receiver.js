// Keeps the views that deltas are made against, and passes each event on once and in order.

import { DeltaError, applyDelta, readEvents, readStamp } from "../shared/deltas.js";
import { ticksFrom } from "../shared/tables.js";

/** @import {Content} from "../shared/content.js" */
/** @import {Delta} from "../shared/deltas.js" */
/** @import {GameEvent, View} from "../shared/tables.js" */

const KEPT_SECONDS = 2;

export class Receiver {
  /** @type {View[]} Oldest first. */
  views = [];
  /** The tick up to which events have been passed on, or -1. */
  heard = -1;
  /** Deltas that failed their check. */
  mismatches = 0;
  #lost = false;
  /** @type {GameEvent[]} */
  #held = [];
  #heldSpan = "";

  /**
   * @param {Pick<Content, "rules">} content
   * @param {(events: GameEvent[]) => void} pass
   */
  constructor(content, pass) {
    this.content = content;
    this.pass = pass;
  }

  /** What to acknowledge. */
  get ack() {
    return this.#lost ? -1 : (this.views.at(-1)?.tick ?? -1);
  }

  /**
   * @param {Delta} delta
   * @returns {{view: View, baseline: View | null} | undefined} Nothing if it is dropped.
   */
  takeDelta(delta) {
    const { base, age, hasEvents, tick } = readStamp(delta);
    const baseline = this.views.findLast((view) => view.tick % 1024 === base) ?? null;
    if (base >= 0 && (!baseline || this.#lost)) return;
    const newest = this.views.at(-1);
    if (newest && ticksFrom(newest.tick, baseline ? baseline.tick + age : tick) <= 0) return;
    try {
      const { view, events } = applyDelta(baseline, delta, this.content);
      this.#lost = false;
      const kept = KEPT_SECONDS * this.content.rules.tick_rate;
      this.views = this.views.filter(
        (old) => ticksFrom(old.tick, view.tick) <= kept || old === baseline,
      );
      this.views.push(view);
      const follows = baseline && this.heard >= 0 && ticksFrom(this.heard, baseline.tick) <= 0;
      if (hasEvents && follows) this.#hear(events, view.tick);
      return { view, baseline };
    } catch (error) {
      if (!(error instanceof DeltaError)) throw error;
      this.#lost = true;
      this.mismatches++;
    }
  }

  /** @param {{after?: number, through?: number, more?: boolean, events?: number[]}} message */
  takeEvents({ after = 0, through = 0, more, events = [] }) {
    if (this.#heldSpan !== `${after} ${through}`) this.#held = [];
    this.#heldSpan = `${after} ${through}`;
    this.#held.push(...readEvents(events, after, through, this.content));
    if (more) return;
    if (this.heard < 0) this.heard = after;
    this.#hear(this.#held.splice(0), through);
  }

  /** @type {(events: GameEvent[], through: number) => void} */
  #hear(events, through) {
    this.pass(
      events.filter(({ kind, tick }) => kind !== "unknown" && ticksFrom(this.heard, tick) > 0),
    );
    if (ticksFrom(this.heard, through) > 0) this.heard = through;
  }
}
