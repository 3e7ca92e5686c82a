// The tables of a view and the kinds of event, as docs/protocol.md lists them.

/** @typedef {Record<string, number>} Row In the units of the wire. */
/** @typedef {Row & {name: string}} PlayerRow */
/** @typedef {Row & {kind: string}} GameEvent It has a `tick`, and every field of `events`. */
/** @typedef {Exclude<keyof FIELDS, "events">} TableName */
/** @typedef {{tick: number} & Record<TableName, Map<number, Row>>} View Rows are by id. */
/** @typedef {{name: string, coding: string}} Field */

/** How many of the wire's units make a tile, a tick or a turn. */
export const UNITS = { body: 512, own: 65536, shot: 32, speed: 16, phase: 16, heading: 1024 };

/**
 * @param {string} list Names in the order of their bits, each with any coding but `change`.
 * @returns {Field[]}
 */
function fields(list) {
  return list.split(/\s+/).map((entry) => {
    const [name, coding = "change"] = entry.split(":");
    return { name, coding };
  });
}

const cooldowns = Array.from({ length: 16 }, (_, n) => `cooldown${n}`).join(" ");

export const FIELDS = {
  own: fields(`ago:ago dx dy x y z rise airborne:value ${cooldowns} routed:value push_x push_y
    eased_ticks stride_node stride_jump:value player:index place:value`),
  bodies: fields(`aim:turn ago:ago dx dy x y z rise airborne:value hp pitch:turn type:value
    team:index player:index place:value`),
  shots: fields("x y z flight heading:value speed climb weapon:index unit pitch:value"),
  walls: fields("open:value strength"),
  players: fields("kills deaths team:index bot:value name:text"),
  teams: fields("score"),
  round: fields("number over:value winner:index age_ticks"),
  turn: fields("phase:value number team:index unit ticks_left"),
  points: fields("move action active:value overwatch:index"),
  lobby: fields("ready:value"),
  events: fields(`shot:shot unit:body weapon:index phase:value rewind:value heading:value
    wall:index speed x y z target:body damage climb stopped:value heard:value killer:body
    player:index team:index open:value zone:index distance reason:value steps points round`),
};

/** @type {TableName[]} In the order of the check. */
export const CHECKED = ["bodies", "shots", "walls", "players", "teams", "round", "own"];

/** @type {TableName[]} */
export const TABLES = [...CHECKED, "turn", "points", "lobby"];

/** The `phase` of a turn. */
export const PHASE = { lobby: 0, waiting: 1, playingOut: 2, nobody: 3 };

/** @type {[name: string, usualMask: number][]} */
export const EVENT_KINDS = [
  ["fire", 54],
  ["cover", 73],
  ["ricochet", 233],
  ["impact", 73],
  ["expire", 9],
  ["hit", 6153],
  ["destroyed", 0],
  ["door", 0],
  ["jump", 1026],
  ["land", 2],
  ["death", 0],
  ["arrive", 0],
  ["refused", 0],
  ["spawn", 0],
  ["join", 0],
  ["leave", 0],
  ["score", 0],
  ["round_end", 0],
  ["round_start", 0],
  ["teleport", 0],
  ["damage", 0],
  ["heal", 0],
  ["give", 0],
  ["take", 0],
  ["turn", 0],
  ["overwatch", 0],
  ["reaction", 0],
];

/** @type {Record<string, Record<string, any>>} */
const BLANKS = {};
for (const [table, list] of Object.entries(FIELDS)) {
  BLANKS[table] = Object.fromEntries(
    list.map(({ name, coding }) => [name, coding === "index" ? -1 : coding === "text" ? "" : 0]),
  );
}

/** @type {(table: keyof FIELDS) => Row} */
export const blankRow = (table) => ({ ...BLANKS[table] });

/**
 * @param {number} tick
 * @returns {View}
 */
export function emptyView(tick) {
  return /** @type {View} */ (
    Object.fromEntries([["tick", tick], ...TABLES.map((table) => [table, new Map()])])
  );
}

/**
 * How much later `to` is than `from`, across the wrap of ticks. Either may have a fraction.
 * @param {number} from
 * @param {number} to
 */
export function ticksFrom(from, to) {
  const gap = to - from;
  return gap - Math.round(gap / 2 ** 32) * 2 ** 32;
}
