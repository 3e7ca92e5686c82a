// One instant of a match, between two views. Everything on the screen follows from it alone, so a
// live match and a replay, played either way, are drawn by the same code.

import { ONE } from "./content.js";
import { mod } from "./numbers.js";
import { UNITS, ticksFrom } from "./tables.js";

/** @import {Point, Rules, UnitType} from "./content.js" */
/** @import {GameEvent, PlayerRow, Row, View} from "./tables.js" */
/**
 * @typedef {object} Moment
 * @property {View} view The newest at or before `tick`.
 * @property {View | null} next
 * @property {number} tick It may have a fraction.
 * @property {GameEvent[]} events In order, for the last EVENT_SECONDS. Later ones wait their time.
 * @property {number} team Whose view it is, or -1 for the one that sees all.
 * @property {number} player Who is looking, or -1.
 * @property {Map<string, any>} published What the game mode has published, parsed.
 */
/**
 * @typedef {object} Standing
 * @property {number} id
 * @property {Row} row
 * @property {UnitType} type
 * @property {number} aim In radians.
 * @property {number} radius
 * @property {number} height
 */
/** @typedef {Point & Standing} Figure A body, in tiles. */

export const EVENT_SECONDS = 8;

/**
 * Where each body is, between the two views.
 * @param {Moment} moment
 * @param {Rules} rules
 */
export function figuresOf({ view, next, tick }, rules) {
  const gap = next ? ticksFrom(view.tick, next.tick) : 0;
  const share = gap > 0 ? Math.min(1, Math.max(0, ticksFrom(view.tick, tick) / gap)) : 0;
  /** @type {Map<number, Figure>} */
  const figures = new Map();
  for (const [id, row] of view.bodies) {
    const type = rules.units[row.type];
    const later = next?.bodies.get(id);
    const to = later && isContinuous(row, later, gap) ? later : row;
    const [x, y, z] = ["x", "y", "z"].map((c) => (row[c] + (to[c] - row[c]) * share) / UNITS.body);
    const aim = ((row.aim + (mod(to.aim - row.aim + 128, 256) - 128) * share) * Math.PI) / 128;
    const [radius, height] = [type.radius / ONE, type.height / ONE];
    figures.set(id, { id, row, type, x, y, z, aim, radius, height });
  }
  return figures;
}

/**
 * A body that respawned or was moved must not be seen to slide there.
 * @type {(row: Row, later: Row, ticks: number) => boolean}
 */
function isContinuous(row, later, ticks) {
  const pace = Math.max(Math.hypot(row.dx, row.dy), Math.hypot(later.dx, later.dy));
  const distance = Math.hypot(later.x - row.x, later.y - row.y);
  return (row.hp > 0 || later.hp === 0) && distance <= pace * ticks + 2 * UNITS.body;
}

/**
 * Seconds since an event, negative if it is still to come.
 * @type {(event: GameEvent, moment: Moment, rules: Rules) => number}
 */
export function ageOf(event, moment, rules) {
  return ticksFrom(event.tick, moment.tick) / rules.tick_rate;
}

/**
 * The events of the last `seconds`, each with its age, oldest first.
 * @type {(moment: Moment, rules: Rules, seconds: number) => [GameEvent, number][]}
 */
export function recentEvents(moment, rules, seconds) {
  /** @type {[GameEvent, number][]} */
  const recent = [];
  for (let n = moment.events.length - 1; n >= 0; n--) {
    const age = ageOf(moment.events[n], moment, rules);
    if (age > seconds) break;
    if (age >= 0) recent.push([moment.events[n], age]);
  }
  return recent.reverse();
}

/** The place of an event or a shot, in tiles. @type {(row: Row) => Point} */
export const placeOf = ({ x, y, z }) => ({
  x: x / UNITS.shot,
  y: y / UNITS.shot,
  z: z / UNITS.shot,
});

/** @type {(heading: number) => number} */
export const radiansOf = (heading) => (heading * 2 * Math.PI) / UNITS.heading;

/** @type {(view: View, player: number) => string} */
export function playerName(view, player) {
  const row = /** @type {PlayerRow | undefined} */ (view.players.get(player));
  return row?.name || `Player ${player + 1}`;
}
