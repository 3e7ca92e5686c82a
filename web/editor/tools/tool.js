// What a tool is, and the gestures that several share.

import { ACCENT, GOOD, INK } from "../../shared/palette.js";
import { sizeOf } from "../model/floor.js";
import { boxAround, distance } from "../model/outlines.js";
import { isSame } from "../model/values.js";
import { snap } from "../view/picking.js";

/**
 * @typedef {import("../editor.js").Editor} Editor
 * @typedef {import("../model/outlines.js").Point} Point
 * @typedef {import("../model/outlines.js").Box} Box
 * @typedef {import("../view/picking.js").Pointer} Pointer
 * @typedef {import("../view/plan.js").Plan} Plan
 *
 * @typedef {object} Gesture
 * @property {(pointer: Pointer) => void} press
 * @property {(pointer: Pointer) => void} [drag]
 * @property {(pointer: Pointer) => void} [release]
 * @property {(pointer: Pointer) => void} [doubleClick]
 * @property {() => void} [finish] Ends what is half done, and keeps it.
 * @property {() => boolean} [back] Takes back the last click, if there is one.
 * @property {() => boolean} [cancel] Whether there was anything to give up.
 * @property {(plan: Plan, pointer: Pointer | undefined) => void} [draw]
 *
 * @typedef {object} Face
 * @property {string} name
 * @property {string} key
 * @property {string} icon An SVG path, 16 units square.
 * @property {string} hint
 * @property {string} [cursor]
 * @property {() => import("../panels/form.js").Part[]} [settings]
 *
 * @typedef {Face & Gesture} Tool
 */

/**
 * @param {Plan} plan
 * @param {{at: Point, joined: boolean}} snapped
 */
export function drawSnap(plan, { at, joined }) {
  plan.dot(at, joined ? 7 : 3).paint({ stroke: joined ? GOOD : ACCENT, width: 2, rim: INK });
}

/**
 * Two snapped points, from a drag or from two clicks.
 * @param {Editor} editor
 * @param {(from: Point, to: Point) => void} done
 * @param {(plan: Plan, from: Point, to: Point) => void} sketch
 * @returns {Gesture}
 */
export function twoPoints(editor, done, sketch) {
  /** @type {{at: Point, pressed: Point} | undefined} */
  let start;
  const cancel = () => {
    const began = start !== undefined;
    start = undefined;
    return began;
  };
  return {
    cancel,
    press(pointer) {
      start ??= { at: snap(editor, pointer).at, pressed: pointer.at };
    },
    release(pointer) {
      const to = snap(editor, pointer).at;
      if (!start || isSame(start.at, to) || distance(start.pressed, pointer.at) < pointer.reach)
        return;
      done(start.at, to);
      cancel();
    },
    draw(plan, pointer) {
      if (!pointer) return;
      const snapped = snap(editor, pointer);
      if (start) sketch(plan, start.at, snapped.at);
      drawSnap(plan, snapped);
    },
  };
}

/**
 * Snapped points from one click after another. A click on the first closes the ring.
 * @param {Editor} editor
 * @param {(points: Point[], closed: boolean) => void} done
 * @param {(plan: Plan, points: Point[]) => void} sketch
 * @returns {Gesture}
 */
export function manyPoints(editor, done, sketch) {
  /** @type {Point[]} */
  const points = [];
  const snapped = (/** @type {Pointer} */ pointer) =>
    snap(editor, pointer, { also: [...points.slice(0, 1), ...points.slice(-1)] });
  const finish = (closed = false) => {
    const drawn = points.splice(0);
    if (drawn.length > 1) done(drawn, closed);
  };
  return {
    finish: () => finish(),
    back: () => points.pop() !== undefined,
    cancel: () => points.splice(0).length > 0,
    press(pointer) {
      const { at } = snapped(pointer);
      if (isSame(at, points.at(-1))) finish();
      else if (points.length > 2 && isSame(at, points[0])) finish(true);
      else points.push(at);
    },
    draw(plan, pointer) {
      const next = pointer && snapped(pointer);
      if (points.length > 0) sketch(plan, next ? [...points, next.at] : points);
      if (next) drawSnap(plan, next);
    },
  };
}

/**
 * The whole tiles from under one point to under another, as far as they are on the map.
 * @param {Editor} editor
 * @param {Point[]} corners
 * @param {number} side Of a square round each point.
 * @returns {Box | undefined}
 */
export function tilesUnder(editor, corners, side = 1) {
  const [width, height] = sizeOf(editor.map);
  const box = boxAround(corners.map((at) => at.map((part) => Math.floor(part - (side - 1) / 2))));
  const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
  const [right, bottom] = [Math.min(box.right + side, width), Math.min(box.bottom + side, height)];
  return left < right && top < bottom ? { left, top, right, bottom } : undefined;
}

/**
 * @param {Plan} plan
 * @param {Box | undefined} box
 */
export function sketchTiles(plan, box) {
  if (!box) return;
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  plan.area(box).paint({ fill: `${ACCENT}30`, stroke: ACCENT, width: 1.5 });
  if (width * height > 1)
    plan.label(`${width} × ${height}`, [box.left + width / 2, box.top], ACCENT, 14);
}

/**
 * A rectangle of tiles, from a drag.
 * @param {Editor} editor
 * @param {(box: Box, way: Point) => void} done `way` is from the drag's start to its end.
 * @returns {Gesture}
 */
export function tileRectangle(editor, done) {
  /** @type {Point[]} */
  const start = [];
  return {
    cancel: () => start.splice(0).length > 0,
    press: ({ at }) => start.splice(0, 1, at),
    release({ at }) {
      const from = start.pop();
      const box = from && tilesUnder(editor, [from, at]);
      if (box) done(box, [at[0] - from[0], at[1] - from[1]]);
    },
    draw: (plan, pointer) =>
      sketchTiles(plan, pointer && tilesUnder(editor, [...start, pointer.at])),
  };
}

/**
 * Acts as whichever gesture is chosen at the time.
 * @param {() => Gesture} chosen
 * @param {Gesture[]} all
 * @returns {Gesture}
 */
export function oneOf(chosen, all) {
  return {
    press: (pointer) => chosen().press(pointer),
    drag: (pointer) => chosen().drag?.(pointer),
    release: (pointer) => chosen().release?.(pointer),
    finish: () => chosen().finish?.(),
    back: () => chosen().back?.() ?? false,
    cancel: () => all.map((gesture) => gesture.cancel?.()).includes(true),
    draw: (plan, pointer) => chosen().draw?.(plan, pointer),
  };
}
