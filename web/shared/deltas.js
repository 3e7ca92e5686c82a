// Decodes the plain encoding of docs/protocol.md. Nothing here keeps state.

import { LONGEST_AGE, flies, forecastPlace, forecastRow, since } from "./forecasts.js";
import { mod } from "./numbers.js";
import { CHECKED, EVENT_KINDS, FIELDS, TABLES, blankRow, emptyView } from "./tables.js";

/** @import {Field, GameEvent, Row, TableName, View} from "./tables.js" */
/** @import {Content, Rules} from "./content.js" */
/** @typedef {[lead: number, stamp: number, check: number, ...sections: any[][]]} Delta */

const [SKIP, REMOVE, ADD] = [-1, -2, -3];

/** @type {(TableName | "events")[]} */
const SECTIONS = [
  "own",
  "bodies",
  "events",
  "shots",
  "walls",
  "players",
  "teams",
  "round",
  "turn",
  "points",
  "lobby",
];

/** A delta that cannot be read, or whose view is not the server's. */
export class DeltaError extends Error {}

class Section {
  /** @param {any[]} items */
  constructor(items) {
    this.items = items;
    this.at = 0;
  }

  more() {
    return this.at < this.items.length;
  }

  take() {
    if (!this.more()) throw new DeltaError("a section of a delta ends too soon");
    return this.items[this.at++];
  }

  /** @param {number} op */
  takeIf(op) {
    return this.items[this.at] === op && ++this.at > 0;
  }

  /** @param {number} usual The mask, unless one is given. */
  mask(usual) {
    return this.items[this.at] < 0 ? -4 - this.take() : usual;
  }
}

/** For the 32 lowest bits, which hold every known field. @type {(mask: number, bit: number) => boolean} */
const has = (mask, bit) => ((mask >>> bit) & 1) === 1;

/** @type {(section: Section, mask: number, known: number) => void} */
function skipUnknownFields(section, mask, known) {
  for (let rest = Math.floor(mask / 2 ** known); rest > 0; rest = Math.floor(rest / 2)) {
    if (rest % 2) section.take();
  }
}

/** @type {(rows: Map<number, Row>) => number[]} */
function idsOf(rows) {
  const ids = [...rows.keys()];
  return ids.every((id, n) => !n || ids[n - 1] < id) ? ids : ids.sort((a, b) => a - b);
}

/** @type {(section: Section, field: Field, forecast: number, view: View) => number} */
function readValue(section, { coding }, forecast, view) {
  const n = section.take();
  if (coding === "change" || coding === "turn") {
    const value = forecast + (n % 2 ? -(n + 1) / 2 : n / 2);
    return coding === "turn" ? mod(value, 256) : value;
  }
  if (coding === "body" || coding === "shot") {
    const rows = coding === "body" ? view.bodies : view.shots;
    return n < rows.size ? idsOf(rows)[n] : n - rows.size;
  }
  return coding === "index" ? n - 1 : coding === "ago" ? n + 1 : n;
}

/** @type {(section: Section, view: View, table: TableName, row: Row) => Row} */
function applyRecord(section, view, table, row) {
  const mask = section.mask(1);
  let ago = 0;
  FIELDS[table].forEach((field, bit) => {
    if (!has(mask, bit)) return;
    const { name } = field;
    const value = readValue(section, field, row[name], view);
    if (name === "dx" || name === "dy") row[name[1]] += (value - row[name]) * ago;
    if (name === "ago") ago = value;
    else row[name] = value;
  });
  skipUnknownFields(section, mask, FIELDS[table].length);
  return row;
}

/** @type {(section: Section, view: View, table: TableName) => void} */
function applyRows(section, view, table) {
  const rows = view[table];
  const ids = section.more() ? idsOf(rows) : [];
  let cursor = 0;
  let last = -1;
  const pass = (count = 1) => {
    cursor += count;
    if (cursor > ids.length) throw new DeltaError(`a delta runs past the last row of ${table}`);
    return ids[cursor - 1];
  };
  while (section.more()) {
    if (section.takeIf(SKIP)) {
      last = pass(section.take() + 1);
    } else if (section.takeIf(REMOVE)) {
      rows.delete(pass());
    } else if (section.takeIf(ADD)) {
      last += section.take() + 1;
      rows.set(last, applyRecord(section, view, table, blankRow(table)));
    } else {
      last = pass();
      applyRecord(section, view, table, /** @type {Row} */ (rows.get(last)));
    }
  }
}

/** @type {(section: Section, view: View, earliest: number, rules: Rules) => GameEvent} */
function readEvent(section, view, earliest, rules) {
  const given = section.mask(-1);
  const head = section.take();
  const [kind, usual] = EVENT_KINDS[head % 32] ?? ["unknown", 0];
  const mask = given < 0 ? usual : given;
  const tick = mod(earliest + Math.floor(head / 32), 2 ** 32);
  const event = Object.assign(blankRow("events"), { kind, tick });
  const back = mod(view.tick - tick, 2 ** 32);
  if (kind === "fire") event.shot = ((idsOf(view.shots).at(-1) ?? 0) % (2 ** 31 - 1)) + 1;
  FIELDS.events.forEach((field, bit) => {
    if (field.name === "unit" || field.name === "wall") {
      const shot = kind === "fire" ? undefined : view.shots.get(event.shot);
      const body = view.bodies.get(event.unit);
      if (field.name === "wall") forecastPlace(event, { shot, body, back }, rules);
      else if (shot) inherit(event, shot);
    }
    if (has(mask, bit)) event[field.name] = readValue(section, field, event[field.name], view);
  });
  skipUnknownFields(section, mask, FIELDS.events.length);
  if (event.shot && flies(event.weapon, rules)) steerShot(view.shots, event, back);
  return event;
}

/** @type {(event: GameEvent, shot: Row) => void} */
function inherit(event, { unit, weapon, speed, climb }) {
  Object.assign(event, { unit, weapon }, event.kind === "ricochet" && { speed, climb });
}

/** @type {(shots: Map<number, Row>, event: GameEvent, back: number) => void} */
function steerShot(shots, event, back) {
  const { kind, x, y, z, heading, speed, climb, weapon, unit } = event;
  if (kind === "fire" || kind === "ricochet") {
    const flight = Math.min(since(event, back), LONGEST_AGE);
    shots.set(event.shot, { x, y, z, flight, heading, speed, climb, weapon, unit, pitch: 0 });
  } else if (kind === "impact" || kind === "expire" || kind === "hit") {
    shots.delete(event.shot);
  }
}

/** @type {(section: Section, view: View, after: number, rules: Rules) => GameEvent[]} */
function readEventList(section, view, after, rules) {
  /** @type {GameEvent[]} */
  const events = [];
  while (section.more()) {
    events.push(readEvent(section, view, events.at(-1)?.tick ?? after + 1, rules));
  }
  return events;
}

const WEIGHTS = [75];
while (WEIGHTS.length < FIELDS.own.length) WEIGHTS.push((WEIGHTS[WEIGHTS.length - 1] * 75) % 65521);

/** @param {View} view */
function checkOf(view) {
  let check = view.tick % 65521;
  for (const table of CHECKED) {
    for (const id of idsOf(view[table])) {
      const row = /** @type {Row} */ (view[table].get(id));
      let sum = id;
      FIELDS[table].forEach(({ name, coding }, bit) => {
        if (coding !== "text") sum += row[name] * WEIGHTS[bit];
      });
      check = mod(1021 * check + sum, 65521);
    }
    check = (1021 * check + view[table].size) % 65521;
  }
  return check;
}

/**
 * `base` is the baseline's tick modulo 1024, or -1 if there is none and the new `tick` is given.
 * @param {Delta} delta
 */
export function readStamp([, stamp]) {
  if (stamp < 0) return { base: -1, age: 0, hasEvents: false, tick: -1 - stamp };
  const rest = Math.floor(stamp / 1024);
  return { base: stamp % 1024, age: Math.floor(rest / 2), hasEvents: rest % 2 === 1, tick: -1 };
}

/**
 * The view after a delta, and the events that it holds. The baseline is left as it is.
 * @param {View | null} baseline Not read for a delta against nothing.
 * @param {Delta} delta
 * @param {Pick<Content, "rules">} content
 * @throws {DeltaError}
 */
export function applyDelta(baseline, delta, { rules }) {
  const [, , check, ...sections] = delta;
  const { base, age, tick } = readStamp(delta);
  const old = base < 0 ? emptyView(tick) : baseline;
  if (!old) throw new DeltaError("a delta needs a view that is not held");
  const view = emptyView(mod(old.tick + age, 2 ** 32));
  for (const table of TABLES) {
    for (const [id, row] of old[table]) view[table].set(id, forecastRow(table, row, age, rules));
  }
  /** @type {GameEvent[]} */
  let events = [];
  SECTIONS.forEach((name, n) => {
    const section = new Section(sections[n] ?? []);
    if (name === "events") events = readEventList(section, view, old.tick, rules);
    else applyRows(section, view, name);
  });
  if (checkOf(view) !== check)
    throw new DeltaError(`the view of tick ${view.tick} fails its check`);
  return { view, events };
}

/**
 * The events of an `events` message.
 * @param {number[]} items
 * @param {number} after
 * @param {number} through
 * @param {Pick<Content, "rules">} content
 */
export function readEvents(items, after, through, { rules }) {
  return readEventList(new Section(items), emptyView(through), after, rules);
}
