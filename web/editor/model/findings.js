// The checker's messages, each tied to the entry and the field that it names.

import { centreOf, outlineOf } from "./outlines.js";
import { listOf, namesIn } from "./values.js";

/**
 * @typedef {import("./values.js").Item} Item
 * @typedef {{fault: boolean, message: string, move_to?: number[]}} Report As the checker sends it.
 *
 * @typedef {object} Finding
 * @property {boolean} fault Otherwise it is a warning.
 * @property {string} place Such as "walls[3].cover".
 * @property {string} text
 * @property {string} list The map's field that it is in.
 * @property {number | string | undefined} key Of the entry: its index, or its name.
 * @property {unknown} item The entry, as it was checked.
 * @property {string | undefined} field The entry's.
 * @property {number[] | undefined} at Where to mark it.
 * @property {{point: number, to: number[]} | undefined} cure Closes a gap.
 */

/**
 * A name may have any character in it, so it is looked for among those that the map has.
 * @param {Item} map
 * @param {string} list
 * @param {string} rest What follows the list's name.
 */
function entryIn(map, list, rest) {
  const [spelt, index] = rest.match(/^\[(\d+)\]/) ?? [];
  if (spelt) return { key: +index, item: listOf(map, list)[+index], length: spelt.length };
  const [name] = namesIn(map, list)
    .filter((each) => rest.startsWith(`.${each}.`) || rest.startsWith(`.${each}: `))
    .sort((a, b) => b.length - a.length);
  if (name === undefined || list === "image") return { key: undefined, item: undefined, length: 0 };
  return { key: name, item: map[list][name], length: name.length + 1 };
}

/**
 * @param {Item} map The one that was checked.
 * @param {Report} report
 * @returns {Finding}
 */
export function findingOf(map, { fault, message, move_to }) {
  const list = message.match(/^(?!warning: )\w+(?=[.[]|: )/)?.[0] ?? "";
  const { key, item, length } = entryIn(map, list, message.slice(list.length));
  const end = list ? message.indexOf(": ", list.length + length) : -1;
  const [, field, part] = message.slice(list.length + length).match(/^\.(\w+)(?:\[(\d+)\])?/) ?? [];
  const shape = typeof key === "number" ? outlineOf(list, item) : null;
  const corner = field === "points" ? shape?.points[+part] : undefined;
  return {
    fault,
    place: message.slice(0, Math.max(end, 0)),
    text: message.slice(end < 0 ? 0 : end + 2).replace(/^warning: /, ""),
    list,
    key,
    item,
    field,
    at: corner ?? (shape ? markOn(shape) : undefined),
    cure: move_to && { point: +part, to: move_to },
  };
}

/** @param {import("./outlines.js").Outline} shape */
function markOn(shape) {
  if (shape.form !== "path") return centreOf(shape);
  const middle = (shape.points.length - 1) >> 1;
  const [a, b = a] = shape.points.slice(middle, middle + 2);
  return [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
}
