// A map is plain JSON that is never changed in place, so an edit shares whatever it did not touch.

/** @typedef {Record<string, any>} Item A map, or an entry of one. Its fields may be faulty. */

/** @type {WeakMap<object, object>} */
const origins = new WeakMap();

/**
 * What was read from the file and, edit by edit, became this.
 * @param {unknown} value
 */
export function originOf(value) {
  return (isItem(value) && origins.get(value)) || value;
}

/**
 * @param {unknown} value
 * @returns {value is Item}
 */
export function isItem(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {unknown} a
 * @param {unknown} b
 */
export function isSame(a, b) {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/**
 * A member that is the item's own, whatever a map's author named it.
 * @param {unknown} item
 * @param {string} name
 * @returns {any}
 */
export function own(item, name) {
  return isItem(item) && Object.hasOwn(item, name) ? item[name] : undefined;
}

/**
 * The item with some members replaced, and without those that are undefined. It is the very same
 * item if that changes nothing.
 * @param {Item} item
 * @param {Item} changes
 * @returns {Item}
 */
export function edited(item, changes) {
  if (Object.entries(changes).every(([name, value]) => own(item, name) === value)) return item;
  const members = Object.entries({ ...item, ...changes });
  const copy = Object.fromEntries(members.filter(([, value]) => value !== undefined));
  origins.set(copy, origins.get(item) ?? item);
  return copy;
}

/**
 * @param {Item} map
 * @param {string} list
 * @returns {readonly any[]}
 */
export function listOf(map, list) {
  return Array.isArray(map[list]) ? map[list] : NOTHING;
}

/** @type {readonly any[]} */
const NOTHING = Object.freeze([]);

/**
 * @param {Item} map
 * @param {string} catalog Such as "materials".
 */
export function namesIn(map, catalog) {
  return isItem(map[catalog]) ? Object.keys(map[catalog]) : [];
}

/**
 * The name that a reference means, whose letter case need not match.
 * @param {Item} map
 * @param {string} catalog
 * @param {unknown} reference
 */
export function nameMeant(map, catalog, reference) {
  if (typeof reference !== "string") return undefined;
  if (own(map[catalog], reference)) return reference;
  return namesIn(map, catalog).find((name) => name.toLowerCase() === reference.toLowerCase());
}

/**
 * @param {Item} map
 * @param {Item} wall
 * @returns {Item | undefined}
 */
export function materialOf(map, wall) {
  const name = nameMeant(map, "materials", wall.material);
  return name === undefined ? undefined : map.materials[name];
}

/**
 * Without the noise of binary fractions, and finer than the loader's 1/65536.
 * @param {number} number
 */
export function tidy(number) {
  return Math.round(number * 1e6) / 1e6 + 0;
}

/**
 * @param {unknown} value
 * @param {number} count
 * @returns {value is number[]}
 */
export function isNumbers(value, count) {
  return Array.isArray(value) && value.length === count && value.every(Number.isFinite);
}

/**
 * @param {unknown} value
 * @param {number} otherwise
 */
export function numberOr(value, otherwise) {
  return typeof value === "number" ? value : otherwise;
}
