// What one team saw, at any tick. Only the reels around that tick are ever decoded.

import { Bulletin } from "../shared/bulletin.js";
import { applyDelta, readEvents } from "../shared/deltas.js";
import { emptyView } from "../shared/tables.js";
import { countUpTo } from "./search.js";

/** @import {Content} from "../shared/content.js" */
/** @import {Moment} from "../shared/moment.js" */
/** @import {GameEvent, View} from "../shared/tables.js" */
/** @typedef {{view: View, published: Map<string, any>}} Frame */
/** @typedef {{frames: Frame[], events: GameEvent[], withEarlier?: GameEvent[]}} Reel */

const KEPT_REELS = 4;

/** @param {{tick: number} & Record<string, any>} written Each table is a list of [id, row]. */
function readView({ tick, ...tables }) {
  const filled = Object.entries(tables).map(([name, rows]) => [name, new Map(rows)]);
  return /** @type {View} */ ({ ...emptyView(tick), ...Object.fromEntries(filled) });
}

/** @type {(line: string, content: Content, team: number) => Reel} */
function decode(line, content, team) {
  const written = JSON.parse(line);
  const bulletin = new Bulletin(team);
  /** @type {Reel} */
  const reel = { frames: [], events: [] };
  let view = written.view ? readView(written.view) : null;
  /** @param {GameEvent[]} events */
  const take = (events) => {
    for (const event of events) {
      // After a jump in time, the killer's body may be gone before the kill feed first asks.
      if (event.kind === "death")
        event.killer_player = view?.bodies.get(event.killer)?.player ?? -1;
      reel.events.push(event);
    }
  };
  for (const message of written.messages) {
    if (Array.isArray(message)) {
      const applied = applyDelta(view, /** @type {any} */ (message), content);
      view = applied.view;
      reel.frames.push({ view, published: bulletin.entries });
      take(applied.events);
    } else if (message.type === "events") {
      take(readEvents(message.events, message.after, message.through, content));
    } else {
      bulletin.take(message);
    }
  }
  // A very crowded tick may have no delta.
  if (!reel.frames.length)
    reel.frames.push({ view: view ?? emptyView(written.tick), published: bulletin.entries });
  return reel;
}

export class Track {
  /** @type {Map<number, Reel>} The one last used comes last. */
  #decoded = new Map();

  /**
   * @param {string} text One reel to a line.
   * @param {Content} content
   * @param {number} team
   */
  constructor(text, content, team) {
    this.content = content;
    this.team = team;
    this.lines = text.trimEnd().split("\n");
    this.starts = this.lines.map((line) => parseInt(line.slice('{"tick":'.length)));
  }

  /** @type {(tick: number) => Moment} */
  at(tick) {
    const index = Math.max(0, countUpTo(this.starts, tick, (start) => start) - 1);
    const reel = this.#reel(index);
    const place = Math.max(0, countUpTo(reel.frames, tick, ({ view }) => view.tick) - 1);
    const { view, published } = reel.frames[place];
    const follows = this.starts[index + 1] === view.tick + 1;
    const next = reel.frames[place + 1] ?? (follows ? this.#reel(index + 1).frames[0] : null);
    reel.withEarlier ??= index > 0 ? this.#reel(index - 1).events.concat(reel.events) : reel.events;
    const events = reel.withEarlier;
    return { view, next: next?.view ?? null, tick, events, team: this.team, player: -1, published };
  }

  /** @param {number} index */
  #reel(index) {
    const reel = this.#decoded.get(index) ?? decode(this.lines[index], this.content, this.team);
    this.#decoded.delete(index);
    this.#decoded.set(index, reel);
    const [oldest] = this.#decoded.keys();
    if (this.#decoded.size > KEPT_REELS) this.#decoded.delete(oldest);
    return reel;
  }
}
