// Changes to a map. Each gives a new map and leaves the old one as it was.

import { areaOf, boxAround, distance, outlineOf } from "./outlines.js";
import { edited, isItem, isSame, listOf, nameMeant, own, tidy } from "./values.js";

/**
 * @typedef {import("./values.js").Item} Item
 * @typedef {import("./outlines.js").Point} Point
 * @typedef {{list: string, index: number}} Ref An entry of one of a map's lists.
 */

/** The field that no two entries of a list may share. */
export const NAME_FIELDS = new Map([
  ["walls", "id"],
  ["regions", "name"],
]);

/**
 * @param {Item} map
 * @param {Ref} ref
 * @returns {Item}
 */
export function itemAt(map, { list, index }) {
  return listOf(map, list)[index];
}

/**
 * @param {Item} map
 * @param {Ref[]} refs
 * @param {(item: Item, list: string) => Item | undefined} change Undefined deletes the entry.
 */
export function changeEach(map, refs, change) {
  /** @type {Record<string, any[]>} */
  const lists = {};
  for (const { list, index } of refs) {
    const old = listOf(map, list)[index];
    const item = change(old, list);
    if (item !== old) (lists[list] ??= [...map[list]])[index] = item;
  }
  for (const list in lists) lists[list] = lists[list].filter((item) => item !== undefined);
  return edited(map, lists);
}

/**
 * Gives out names that are not taken: "door", then "door-2".
 * @param {unknown[]} names
 */
export function namer(names) {
  const taken = new Set(names);
  /** @type {Map<string, number>} */
  const counts = new Map();
  return (/** @type {string} */ wanted) => {
    const stem = wanted.replace(/-\d+$/, "");
    let [name, count] = [wanted, counts.get(stem) ?? 1];
    while (taken.has(name)) name = `${stem}-${++count}`;
    taken.add(name);
    counts.set(stem, count);
    return name;
  };
}

/**
 * New entries go last, since a wall without an id is known by its index.
 * @param {Item} map
 * @param {string} list
 * @param {Item[]} items
 */
export function append(map, list, items) {
  const old = listOf(map, list);
  const field = NAME_FIELDS.get(list);
  const name = namer(field ? old.map((item) => own(item, field)) : []);
  const named = items.map((item) =>
    field && typeof item[field] === "string"
      ? { ...item, [field]: name(item[field]) }
      : { ...item },
  );
  return edited(map, { [list]: old.concat(named) });
}

/**
 * @param {string} list
 * @param {Item} item
 * @param {Point} offset
 */
export function moved(list, item, offset) {
  const form = outlineOf(list, item)?.form;
  if (!form || offset.every((part) => part === 0)) return item;
  const shift = (/** @type {number[]} */ numbers) =>
    numbers.map((number, axis) => (offset[axis] ? tidy(number + offset[axis]) : number));
  if (form === "path") return edited(item, { points: item.points.map(shift) });
  return edited(item, form === "circle" ? { circle: shift(item.circle) } : { at: shift(item.at) });
}

/**
 * @param {string} list
 * @param {Item} item
 * @param {number} handle
 * @param {Point} to Whole, for a rectangle of tiles.
 */
export function reshaped(list, item, handle, to) {
  const shape = outlineOf(list, item);
  if (!shape) return item;
  /** @type {Item} */
  let changes = {};
  if (shape.form === "path") changes = { points: shape.points.with(handle, to) };
  if (shape.form === "circle" && distance(shape.points[0], to) > 0) {
    changes = { circle: [...shape.points[0], tidy(distance(shape.points[0], to))] };
  }
  if (shape.form === "tiles") {
    const area = areaOf(boxAround([shape.points[(handle + 2) % 4], to]));
    if (area.size.every((side) => side > 0)) changes = area;
  }
  return isSame({ ...item, ...changes }, item) ? item : edited(item, changes);
}

/**
 * Cuts a wall at a point of one of its segments: an open one in two, and a closed one open.
 * @param {Item} map
 * @param {number} index
 * @param {number} segment
 * @param {Point} at
 */
export function split(map, index, segment, at) {
  const ref = { list: "walls", index };
  const wall = itemAt(map, ref);
  const shape = outlineOf("walls", wall);
  if (shape?.form !== "path") return map;
  const [before, after] = [shape.points.slice(0, segment + 1), shape.points.slice(segment + 1)];
  const withoutRepeats = (/** @type {Point[]} */ points) =>
    points.filter((point, n) => !isSame(point, points[n - 1]));
  if (shape.closed) {
    const points = withoutRepeats([at, ...after, ...before, at]);
    return changeEach(map, [ref], () => edited(wall, { points, closed: undefined }));
  }
  const [first, second] = [withoutRepeats([...before, at]), withoutRepeats([at, ...after])];
  if (first.length < 2 || second.length < 2) return map;
  const cut = changeEach(map, [ref], () => edited(wall, { points: first }));
  return append(cut, "walls", [{ ...wall, points: second }]);
}

/**
 * Renames a material or a modifier, wherever it is used.
 * @param {Item} map
 * @param {import("../backend.js").Field[]} fields The map's.
 * @param {string} catalog
 * @param {string} from
 * @param {string} to
 */
export function renamed(map, fields, catalog, from, to) {
  /** @type {(item: any, fields: import("../backend.js").Field[]) => any} */
  const follow = (item, table) => {
    if (!isItem(item)) return item;
    /** @type {Item} */
    const changes = {};
    for (const { name, catalog: source, fields: inner } of table) {
      if (source === catalog && nameMeant(map, catalog, item[name]) === from) changes[name] = to;
      if (inner && Array.isArray(item[name])) {
        changes[name] = item[name].map((entry) => follow(entry, inner));
      }
    }
    return edited(item, changes);
  };
  const entries = Object.entries(map[catalog]).map(([key, entry]) => [
    key === from ? to : key,
    entry,
  ]);
  return edited(follow(map, fields), { [catalog]: Object.fromEntries(entries) });
}
