// What is under the pointer, and where a point snaps to.

import { floorOf } from "../model/floor.js";
import {
  boxAround,
  boxesMeet,
  distance,
  distanceToEdge,
  encloses,
  outlinesOf,
  PLACED_LISTS,
} from "../model/outlines.js";
import { isItem, listOf, materialOf, numberOr, tidy } from "../model/values.js";

/**
 * @typedef {import("../editor.js").Editor} Editor
 * @typedef {import("../model/outlines.js").Point} Point
 * @typedef {import("../model/outlines.js").Box} Box
 * @typedef {import("../model/values.js").Item} Item
 * @typedef {{list: string, index: number, item: Item, shape: import("../model/outlines.js").Outline}} Shown
 *
 * @typedef {object} Pointer
 * @property {Point} at
 * @property {number} reach A few pixels, in tiles.
 * @property {boolean} shift
 * @property {boolean} free Snapping is held off.
 */

/**
 * The entries of a list that reach into a box, and are not cut away.
 * @param {Editor} editor
 * @param {string} list
 * @param {Box} box
 */
export function shownIn(editor, list, box) {
  const { map } = editor;
  const items = listOf(map, list);
  /** @type {Shown[]} */
  const shown = [];
  outlinesOf(map, list).forEach((shape, index) => {
    if (!shape || !boxesMeet(shape, box)) return;
    const item = items[index];
    if (!isCutAway(editor, item)) shown.push({ list, index, item, shape });
  });
  return shown;
}

/**
 * @param {Editor} editor
 * @param {Item} item
 */
export function isCutAway({ map, options }, item) {
  if (options.below === Infinity || !isItem(item)) return false;
  const lowest = "bottom" in item ? item.bottom : (item.z ?? materialOf(map, item)?.bottom);
  return numberOr(lowest, -Infinity) >= options.below;
}

/**
 * @param {Editor} editor
 * @param {string} list
 * @param {Pointer} pointer
 */
export function edgeAt(editor, list, { at, reach }) {
  /** @type {Shown | undefined} */
  let best;
  let least = reach;
  for (const thing of shownIn(editor, list, boxAround([at], reach))) {
    const away = distanceToEdge(thing.shape, at);
    if (away <= least) [best, least] = [thing, away];
  }
  return best;
}

/**
 * A spot or a line that is near, or else the area that the pointer is in.
 * @param {Editor} editor
 * @param {Pointer} pointer
 * @returns {Shown | undefined}
 */
export function thingAt(editor, pointer) {
  for (const list of ["spawns", "props", "walls", "regions"]) {
    const near = edgeAt(editor, list, pointer);
    if (near) return near;
  }
  const { at } = pointer;
  const patch = floorOf(editor.map).patchAt(Math.floor(at[0]), Math.floor(at[1]));
  for (const list of ["platforms", "tiles", "regions"]) {
    const around = shownIn(editor, list, boxAround([at])).findLast(({ item, shape }) =>
      list === "tiles" ? item === patch : encloses(shape, at),
    );
    if (around) return around;
  }
  return undefined;
}

/**
 * All that lies wholly in a box, but for the floor.
 * @param {Editor} editor
 * @param {Box} box
 */
export function thingsWithin(editor, box) {
  return PLACED_LISTS.filter((list) => list !== "tiles")
    .flatMap((list) => shownIn(editor, list, box))
    .filter(({ shape }) => shape.left >= box.left && shape.right <= box.right)
    .filter(({ shape }) => shape.top >= box.top && shape.bottom <= box.bottom);
}

/**
 * A wall's corner that is near, or else the grid's.
 * @param {Editor} editor
 * @param {Pointer} pointer
 * @param {{also?: Point[], skip?: (wall: Shown, corner: number) => boolean}} corners
 * @returns {{at: Point, joined: boolean}}
 */
export function snap(editor, { at, reach, free }, { also = [], skip } = {}) {
  const { grid, step, ends } = editor.options;
  const walls = ends && !free ? shownIn(editor, "walls", boxAround([at], 1.5 * reach)) : [];
  const [corner] = walls
    .flatMap((wall) => wall.shape.points.filter((_, n) => !skip?.(wall, n)))
    .concat(also)
    .filter((point) => distance(point, at) <= 1.5 * reach)
    .sort((a, b) => distance(a, at) - distance(b, at));
  if (corner) return { at: [...corner], joined: true };
  const unit = grid && !free ? step : 0.001;
  return { at: at.map((part) => tidy(Math.round(part / unit) * unit)), joined: false };
}
