// The backdrop, the floor and the grid.

import { PAPER } from "../../shared/palette.js";
import { backdropSize } from "../backdrop.js";
import { floorOf, slopeOf } from "../model/floor.js";
import { namesIn } from "../model/values.js";
import { mosaic } from "./plan.js";

/**
 * @typedef {import("./plan.js").Plan} Plan
 * @typedef {import("../model/floor.js").Floor} Floor
 * @typedef {import("../model/values.js").Item} Item
 */

const BLOCKED = [96, 106, 124, 235];
const VOID = [6, 8, 12, 245];
const COSTLY = [150, 110, 60, 70];
const MODIFIERS = [
  [96, 170, 92],
  [226, 96, 64],
  [70, 150, 220],
  [176, 110, 220],
];

/** The pixels to a tile from which each kind of detail is legible. */
const SCALE_FOR = { grid: 7, edges: 10, heights: 26 };

/** @param {Item | undefined} patch */
const kindOf = (patch) => (typeof patch?.kind === "string" ? patch.kind.toLowerCase() : "floor");

/**
 * @param {Floor} floor
 * @param {string[]} modifiers
 */
function tintFloor(floor, modifiers) {
  return mosaic(floor.width, floor.height, (i, j) => {
    const patch = floor.patchAt(i, j);
    if (!patch) return undefined;
    if (kindOf(patch) !== "floor") return kindOf(patch) === "void" ? VOID : BLOCKED;
    const rise = floor.heightOf(patch, i + 0.5, j + 0.5) - floor.ground;
    const strength = 25 + (150 * Math.abs(rise)) / (Math.abs(rise) + 3);
    if (patch.modifier) {
      const tint = MODIFIERS[Math.max(modifiers.indexOf(patch.modifier), 0) % MODIFIERS.length];
      return [...tint, 65 + strength];
    }
    if (rise === 0) return patch.cost > 1 ? COSTLY : undefined;
    return rise > 0 ? [228, 200, 140, strength] : [30, 80, 190, strength];
  });
}

/** @type {{floor: Floor, modifiers: unknown, image: OffscreenCanvas} | undefined} */
let tinted;

/**
 * @param {Plan} plan
 * @param {Floor} floor
 */
function tilesShown({ box }, floor) {
  return {
    left: Math.max(Math.floor(box.left), 0),
    top: Math.max(Math.floor(box.top), 0),
    right: Math.min(Math.ceil(box.right), floor.width),
    bottom: Math.min(Math.ceil(box.bottom), floor.height),
  };
}

/**
 * @param {Plan} plan
 * @param {Floor} floor
 * @param {(i: number, j: number, patch: Item | undefined) => void} visit
 */
function eachTile(plan, floor, visit) {
  const { left, top, right, bottom } = tilesShown(plan, floor);
  for (let j = top; j < bottom; j++)
    for (let i = left; i < right; i++) visit(i, j, floor.patchAt(i, j));
}

/**
 * @param {Plan} plan
 * @param {Floor} floor
 * @param {number} step
 * @param {string} stroke
 */
function drawGrid(plan, floor, step, stroke) {
  if (step * plan.lens.scale < SCALE_FOR.grid * (step < 1 ? 2.5 : 1)) return;
  const { left, top, right, bottom } = tilesShown(plan, floor);
  const first = (/** @type {number} */ from) => Math.ceil(from / step) * step;
  for (let x = first(left); x <= right; x += step) plan.area({ left: x, right: x, top, bottom });
  for (let y = first(top); y <= bottom; y += step) plan.area({ left, right, top: y, bottom: y });
  plan.paint({ stroke });
}

/**
 * Marks each side of a tile at which the floor breaks off.
 * @param {Plan} plan
 * @param {Floor} floor
 */
function drawEdges(plan, floor) {
  eachTile(plan, floor, (i, j, patch) => {
    for (const di of [0, 1]) {
      const [other, x, y] = [floor.patchAt(i + di, j + 1 - di), i + (1 + di) / 2, j + 1 - di / 2];
      if (other === patch || !floor.has(i + di, j + 1 - di)) continue;
      const gap = Math.abs(floor.heightOf(patch, x, y) - floor.heightOf(other, x, y));
      const breaks = kindOf(patch) !== kindOf(other) || (kindOf(patch) === "floor" && gap > 0.01);
      if (breaks)
        plan.line([
          [i + di, j + 1 - di],
          [i + 1, j + 1],
        ]);
    }
  });
  plan.paint({ stroke: "#05070acc", width: 2 });
}

/**
 * Hatches blocked tiles, and points up each slope.
 * @param {Plan} plan
 * @param {Floor} floor
 */
function drawMarks(plan, floor) {
  eachTile(plan, floor, (i, j, patch) => {
    if (kindOf(patch) === "blocked")
      plan.line([
        [i, j + 1],
        [i + 1, j],
      ]);
  });
  plan.paint({ stroke: "#0e121866" });
  eachTile(plan, floor, (i, j, patch) => {
    const steepness = patch && kindOf(patch) === "floor" ? Math.hypot(...slopeOf(patch)) : 0;
    if (!patch || steepness < 0.01) return;
    const [x, y] = slopeOf(patch).map((part) => part / steepness);
    const at = (/** @type {number} */ ahead, /** @type {number} */ aside) => [
      i + 0.5 + ahead * x - aside * y,
      j + 0.5 + ahead * y + aside * x,
    ];
    const [tip, size] = plan.lens.scale < SCALE_FOR.heights ? [0.12, 0.24] : [0.52, 0.12];
    plan.line([at(tip - size, -size), at(tip, 0), at(tip - size, size)]);
  });
  plan.paint({ stroke: `${PAPER}88`, width: 1.5 });
}

/**
 * @param {Plan} plan
 * @param {Floor} floor
 */
function writeHeights(plan, floor) {
  eachTile(plan, floor, (i, j, patch) => {
    const height = floor.heightOf(patch, i + 0.5, j + 0.5);
    if (height === floor.ground || kindOf(patch) !== "floor") return;
    plan.write(
      String(+height.toFixed(plan.lens.scale < 44 ? 1 : 2)),
      [i + 0.5, j + 0.5],
      `${PAPER}aa`,
    );
  });
}

/**
 * @param {Plan} plan
 * @param {import("../editor.js").Editor} editor
 */
export function drawGround(plan, editor) {
  const { map, backdrop, options } = editor;
  const floor = floorOf(map);
  const whole = { left: 0, top: 0, right: floor.width, bottom: floor.height };
  plan.area(whole).paint({ fill: "#1d2531" });
  const [right, bottom] = backdropSize(editor) ?? [];
  const opacity = options.backdrop;
  if (backdrop) plan.picture(backdrop, { ...whole, right, bottom }, { opacity, smooth: true });
  if (tinted?.floor !== floor || tinted.modifiers !== map.modifiers) {
    tinted = {
      floor,
      modifiers: map.modifiers,
      image: tintFloor(floor, namesIn(map, "modifiers")),
    };
  }
  plan.picture(tinted.image, whole, { opacity: backdrop ? 0.75 : 1 });
  if (options.grid && options.step < 1) drawGrid(plan, floor, options.step, "#8fa3c008");
  drawGrid(plan, floor, 1, "#8fa3c014");
  drawGrid(plan, floor, 8, "#8fa3c018");
  if (plan.lens.scale >= SCALE_FOR.edges) {
    drawEdges(plan, floor);
    drawMarks(plan, floor);
  }
  if (plan.lens.scale >= SCALE_FOR.heights) writeHeights(plan, floor);
  plan.area(whole).paint({ stroke: "#5b6b84", width: 1.5 });
}
