// What a delta leaves unsaid: the "Forecasts" of docs/protocol.md, in exact integers.

import { mod } from "./numbers.js";
import { UNITS } from "./tables.js";

/** @import {GameEvent, Row, TableName} from "./tables.js" */
/** @import {Rules} from "./content.js" */

/** @type {(a: number, b: number) => number} */
const nearest = (a, b) => Math.floor((2 * a + b) / (2 * b));

/** @type {(value: number, unit: number) => number} */
const bound = (value, unit) => Math.max(-16000 * unit, Math.min(value, 16000 * unit));

export const LONGEST_AGE = 2 ** 30;

/**
 * A copy of a row as it is expected to be `age` ticks later.
 * @param {TableName} table
 * @param {Row} old
 * @param {number} age
 * @param {Rules} rules
 */
export function forecastRow(table, old, age, rules) {
  const row = { ...old };
  if (table === "bodies") forecastMotion(row, UNITS.body, age, rules);
  if (table === "own") {
    forecastMotion(row, UNITS.own, age, rules);
    for (let n = 0; n < 16; n++) row[`cooldown${n}`] = Math.max(0, row[`cooldown${n}`] - age);
  }
  if (table === "shots") row.flight = Math.min(row.flight + 16 * age, LONGEST_AGE);
  if (table === "round") row.age_ticks = Math.min(row.age_ticks + age, LONGEST_AGE);
  if (table === "turn" && row.ticks_left > 0) row.ticks_left = Math.max(0, row.ticks_left - age);
  return row;
}

/** @type {(row: Row, unit: number, age: number, rules: Rules) => void} */
function forecastMotion(row, unit, age, { gravity, tick_rate: rate }) {
  row.x = bound(row.x + row.dx * age, unit);
  row.y = bound(row.y + row.dy * age, unit);
  if (!row.airborne && !row.rise) return;
  const pull = row.airborne ? nearest(gravity, (rate * 65536) / unit) : 0;
  for (let n = 0; n < age; n++) {
    row.z += nearest(2 * row.rise - pull, 2 * rate);
    row.rise -= pull;
  }
  row.z = bound(row.z, unit);
  row.rise = bound(row.rise, unit);
}

/**
 * Whether a weapon's shots are points in flight. One that is not known, -1, counts as such.
 * @param {number} weapon
 * @param {Rules} rules
 */
export function flies(weapon, rules) {
  const kind = rules.weapons[weapon]?.kind ?? "bullet";
  return kind === "bullet" || kind === "hitscan";
}

/**
 * Sixteenths of a tick from an event to the view that is `back` ticks after it.
 * @param {GameEvent} event
 * @param {number} back
 */
export function since(event, back) {
  return (back + 1 + event.rewind) * 16 - event.phase;
}

/**
 * Gives an event the place, and for a firing the speed, that it is expected to have.
 * @param {GameEvent} event
 * @param {{shot?: Row, body?: Row, back: number}} known
 * @param {Rules} rules
 */
export function forecastPlace(event, { shot, body, back }, rules) {
  const fired = event.kind === "fire" && flies(event.weapon, rules);
  const gun = fired ? rules.weapons[event.weapon] : undefined;
  if (gun) event.speed = bound(nearest(gun.speed, 4096), UNITS.speed);
  if (shot) {
    const flown = (/** @type {number} */ speed) =>
      bound(nearest(speed * (shot.flight - since(event, back)), 8 * rules.tick_rate), UNITS.shot);
    Object.assign(event, { x: shot.x, y: shot.y, z: shot.z + flown(shot.climb) });
    step(event, flown(shot.speed), shot.heading);
  } else if (body && event.kind !== "refused") {
    const [forward, right, up] = (gun?.muzzle ?? [0, 0, 0]).map((n) => nearest(n, 2048));
    event.x = nearest(body.x - body.dx * back, 16);
    event.y = nearest(body.y - body.dy * back, 16);
    event.z = nearest(body.z, 16) + up;
    step(event, forward, event.heading);
    step(event, right, event.heading + 256);
  }
  for (const axis of "xyz") event[axis] = bound(event[axis], UNITS.shot);
}

/** @type {(event: GameEvent, length: number, heading: number) => void} */
function step(event, length, heading) {
  event.x += sine(length, heading + 256);
  event.y += sine(length, heading);
}

/** @type {(length: number, heading: number) => number} */
function sine(length, heading) {
  const p = mod(heading, 512) * (512 - mod(heading, 512));
  return nearest(16 * p * (mod(heading, 1024) >= 512 ? -length : length), 1310720 - 4 * p);
}
