// What each entry of a map looks like from above, for drawing it and pointing at it.

import { isItem, isNumbers, listOf, tidy } from "./values.js";

/**
 * @typedef {import("./values.js").Item} Item
 * @typedef {number[]} Point x and y, in tiles.
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 *
 * @typedef {object} Shape
 * @property {"path" | "circle" | "tiles" | "spot"} form
 * @property {Point[]} points Its corners, or else only its centre.
 * @property {boolean} closed
 * @property {number} radius
 *
 * @typedef {Shape & Box} Outline
 */

/** The lists whose entries have a place, from the top of the picture down. */
export const PLACED_LISTS = ["spawns", "props", "walls", "regions", "platforms", "tiles"];

const SPOT_RADIUS = 0.35;

/**
 * @param {Point[]} points
 * @returns {Box}
 */
export function boxAround(points, margin = 0) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    left = Math.min(left, x - margin);
    top = Math.min(top, y - margin);
    right = Math.max(right, x + margin);
    bottom = Math.max(bottom, y + margin);
  }
  return { left, top, right, bottom };
}

/**
 * @param {Box} a
 * @param {Box} b
 */
export function boxesMeet(a, b) {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

/** @param {Box} box */
function cornersOf({ left, top, right, bottom }) {
  return [left, right, right, left].map((x, n) => [x, n < 2 ? top : bottom]);
}

/** @param {Box} box */
export function centreOf({ left, top, right, bottom }) {
  return [(left + right) / 2, (top + bottom) / 2];
}

/** @param {Box} box Of whole tiles. */
export function areaOf({ left, top, right, bottom }) {
  return { at: [left, top], size: [right - left, bottom - top] };
}

/**
 * @param {Item} item
 * @returns {Box | null}
 */
export function tilesOf({ at, size = [1, 1] }) {
  if (!isNumbers(at, 2) || !isNumbers(size, 2)) return null;
  return { left: at[0], top: at[1], right: at[0] + size[0], bottom: at[1] + size[1] };
}

/**
 * @param {Shape["form"]} form
 * @param {Point[]} points
 * @param {boolean} closed
 * @returns {Outline}
 */
function outline(form, points, closed, radius = 0) {
  const { left, top, right, bottom } = boxAround(points, radius);
  return { form, points, closed, radius, left, top, right, bottom };
}

/**
 * Null for an entry too faulty to have one.
 * @param {string} list
 * @param {unknown} item
 */
export function outlineOf(list, item) {
  if (!isItem(item)) return null;
  const { at, points, circle } = item;
  if (list === "spawns" || list === "props") {
    return isNumbers(at, 2) ? outline("spot", [at], true, SPOT_RADIUS) : null;
  }
  if (Array.isArray(points) && points.length > 0 && points.every((each) => isNumbers(each, 2))) {
    return outline("path", points, points.length > 2 && (list !== "walls" || item.closed === true));
  }
  if (isNumbers(circle, 3))
    return outline("circle", [circle.slice(0, 2)], true, Math.abs(circle[2]));
  const box = list === "walls" ? null : tilesOf(item);
  return box && outline("tiles", cornersOf(box), true);
}

/** @type {Map<string, {items: readonly any[], outlines: (Outline | null)[]}>} */
const latest = new Map();

/**
 * One for each entry of a list. An edit at one place of a long list works out few of them again.
 * @param {Item} map
 * @param {string} list
 */
export function outlinesOf(map, list) {
  const items = listOf(map, list);
  const old = latest.get(list) ?? { items: [], outlines: [] };
  if (old.items === items) return old.outlines;
  const shift = old.items.length - items.length;
  const outlines = items.map((item, n) => {
    const was = old.items[n] === item ? n : n + shift;
    return old.items[was] === item ? old.outlines[was] : outlineOf(list, item);
  });
  latest.set(list, { items, outlines });
  return outlines;
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/**
 * @param {Point} a
 * @param {Point} b
 * @param {Point} at
 */
function nearestOnSegment([ax, ay], [bx, by], [x, y]) {
  const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
  const part = Math.max(0, Math.min(along || 0, 1));
  return [tidy(ax + part * (bx - ax)), tidy(ay + part * (by - ay))];
}

/**
 * The point of its corners' path that is nearest `at`, and the segment that it is on.
 * @param {Outline} shape
 * @param {Point} at
 */
export function nearestOnPath({ points, closed }, at) {
  let best = { at: points[0], segment: 0, distance: distance(points[0], at) };
  for (let segment = 0; segment < points.length - (closed ? 0 : 1); segment++) {
    const on = nearestOnSegment(points[segment], points[(segment + 1) % points.length], at);
    if (distance(on, at) < best.distance) best = { at: on, segment, distance: distance(on, at) };
  }
  return best;
}

/**
 * @param {Outline} shape
 * @param {Point} at
 */
export function distanceToEdge(shape, at) {
  const away = nearestOnPath(shape, at).distance - shape.radius;
  return shape.form === "spot" ? Math.max(away, 0) : Math.abs(away);
}

/**
 * @param {Outline} shape
 * @param {Point} at
 */
export function encloses({ points, closed, radius }, [x, y]) {
  if (radius > 0) return distance(points[0], [x, y]) <= radius;
  const crossed = points.filter(([ax, ay], n) => {
    const [bx, by] = points[(n + 1) % points.length];
    return ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
  });
  return closed && crossed.length % 2 === 1;
}

/**
 * The points by which it is reshaped.
 * @param {Outline} shape
 */
export function handlesOf({ form, points, radius }) {
  if (form === "circle") return [[points[0][0] + radius, points[0][1]]];
  return form === "spot" ? [] : points;
}
