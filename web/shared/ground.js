// Draws floors and platforms, a run of equal tiles at a time, with the shadows that fall on them.

import { clamp } from "./numbers.js";
import { mix, shade } from "./palette.js";
import { topOf } from "./terrain.js";

/** @import {Box, Modifier, Slab} from "./content.js" */
/** @import {Pen} from "./pen.js" */
/** @import {Terrain} from "./terrain.js" */
/** @typedef {{slab: Slab, layer: number, j: number, left: number, right: number}} Run */
/**
 * @typedef {object} Decal Paint on the ground.
 * @property {Box} box
 * @property {number} bottom It is on the surfaces between these heights.
 * @property {number} top
 * @property {(ctx: CanvasRenderingContext2D) => void} draw In tiles of the plan.
 */

/** How far the map's rim is drawn below its lowest floor. */
export const SKIRT = 0.5;

/** Where a shadow falls, for each tile of height; none is longer than a tile. */
const SUN = { x: 0.42, y: 0.24, highest: 2.3 };

export const GROUND_COLOURS = {
  floor: "#4a5b5e",
  platform: "#a3957a",
  blocked: "#2c3442",
  face: "#5f594f",
  harmful: "#c8451f",
  slow: "#73573a",
  fast: "#3f93b8",
  sheltered: "#3d7d45",
};

/** @param {Modifier} modifier */
function modifierColour({ damage, speed }) {
  if (damage) return GROUND_COLOURS.harmful;
  if (speed === 1) return GROUND_COLOURS.sheltered;
  return speed < 1 ? GROUND_COLOURS.slow : GROUND_COLOURS.fast;
}

/**
 * Higher is lighter, and so is a slope that faces the light.
 * @type {(terrain: Terrain, slab: Slab, x: number, y: number) => string}
 */
export function groundColour(terrain, slab, x, y) {
  if (slab.kind === "blocked") return GROUND_COLOURS.blocked;
  const height = (topOf(slab, x, y) - terrain.low) / Math.max(2.5, terrain.high - terrain.low);
  let colour = mix(GROUND_COLOURS.floor, "#93a596", clamp(height, 0, 1));
  if (slab.kind === "platform") colour = mix(colour, GROUND_COLOURS.platform, 0.6);
  if (slab.modifier) colour = mix(colour, modifierColour(slab.modifier), 0.7);
  return shade(colour, clamp(0.12 * (slab.slopeX + slab.slopeY), -0.25, 0.15));
}

/** @type {(slab: Slab, ...plan: number[]) => number[]} */
function onSlab(slab, ...plan) {
  const points = [];
  for (let n = 0; n < plan.length; n += 2) {
    points.push(plan[n], plan[n + 1], topOf(slab, plan[n], plan[n + 1]));
  }
  return points;
}

/** @type {(slab: Slab, left: number, right: number, j: number) => number[]} */
const stripOf = (slab, left, right, j) =>
  onSlab(slab, left, j, right, j, right, j + 1, left, j + 1);

/** @type {(pen: Pen, terrain: Terrain, run: Run) => void} */
export function drawSurface(pen, terrain, { slab, j, left, right }) {
  // A surface that rises this steeply towards the eye shows only its back.
  if (slab.slopeY >= 1) return;
  const stride = slab.slopeX ? 1 : right - left;
  for (let i = left; i < right; i += stride) {
    const colour = groundColour(terrain, slab, i + 0.5, j + 0.5);
    const strip = stripOf(slab, i, i + stride, j);
    pen.fill(colour, strip);
    if (slab.slopeX) pen.stroke(colour, 0, strip.slice(0, 6));
  }
  if (pen.pixels < 12) return;
  if (slab.kind === "blocked") return drawHatching(pen, slab, left, right, j);
  const lines = [onSlab(slab, left, j, right, j)];
  for (let i = left; i < right; i++) lines.push(onSlab(slab, i, j, i, j + 1));
  pen.stroke("#0e121822", 0, ...lines);
  const steepness = Math.hypot(slab.slopeX, slab.slopeY);
  if (steepness < 0.15) return;
  const [ux, uy] = [(0.11 * slab.slopeX) / steepness, (0.11 * slab.slopeY) / steepness];
  const arrows = Array.from({ length: right - left }, (_, n) => {
    const [x, y] = [left + n + 0.5, j + 0.5];
    const [backX, backY] = [x - ux, y - uy];
    return onSlab(
      slab,
      backX - 2 * uy,
      backY + 2 * ux,
      x + ux,
      y + uy,
      backX + 2 * uy,
      backY - 2 * ux,
    );
  });
  pen.stroke(steepness > 1.2 ? "#ff726866" : "#ffffff40", 0.06, ...arrows);
}

/** As a plan marks what it cuts through. @type {(pen: Pen, slab: Slab, left: number, right: number, j: number) => void} */
function drawHatching(pen, slab, left, right, j) {
  const lines = [];
  for (let i = left; i < right; i++) {
    lines.push(onSlab(slab, i, j + 1, i + 1, j), onSlab(slab, i, j + 0.5, i + 0.5, j));
    lines.push(onSlab(slab, i + 0.5, j + 1, i + 1, j + 0.5));
  }
  pen.stroke("#3d485a", 0, ...lines);
}

/**
 * Whether the ground goes on from a slab into the next tile, at a point of their edge.
 * @type {(terrain: Terrain, slab: Slab, i: number, j: number, x: number, y: number) => boolean}
 */
function goesOn(terrain, slab, i, j, x, y) {
  const floor = terrain.floor(i, j);
  const z = topOf(slab, x, y);
  if (floor && topOf(floor, x, y) > z - 0.1) return true;
  return terrain.platforms(i, j).some((next) => Math.abs(topOf(next, x, y) - z) < 0.1);
}

/** The faces that look south, and a rim along each drop. @type {(pen: Pen, terrain: Terrain, run: Run) => void} */
export function drawEdges(pen, terrain, { slab, layer, j, left, right }) {
  const faces = [];
  const rims = [];
  for (let i = left; i < right; i++) {
    if (!goesOn(terrain, slab, i, j - 1, i + 0.5, j)) rims.push(onSlab(slab, i, j, i + 1, j));
    const next = terrain.floor(i, j + 1);
    if (next === slab || terrain.platforms(i, j + 1).includes(slab)) continue;
    const edge = onSlab(slab, i, j + 1, i + 1, j + 1);
    const [footA, footB] = [i, i + 1].map((x) => {
      const ground = next ? topOf(next, x, j + 1) : terrain.low - SKIRT;
      const top = topOf(slab, x, j + 1);
      return clamp(ground, top - slab.thickness, top);
    });
    if (footA < edge[2] || footB < edge[5])
      faces.push([...edge, i + 1, j + 1, footB, i, j + 1, footA]);
    if (!goesOn(terrain, slab, i, j + 1, i + 0.5, j + 1)) rims.push(edge);
  }
  for (const [x, beside] of [
    [left, left - 1],
    [right, right],
  ]) {
    // Set in by a pixel, so that the tile beside it does not paint it over.
    const inside = x === right ? x - 1 / pen.pixels : x;
    if (!goesOn(terrain, slab, beside, j, x, j + 0.5))
      rims.push(onSlab(slab, inside, j, inside, j + 1));
  }
  const blocked = slab.kind === "blocked";
  if (faces.length)
    pen.fill(blocked ? "#1a2029" : layer ? "#6e624d" : GROUND_COLOURS.face, ...faces);
  if (faces.length && !blocked && pen.pixels >= 18) drawJoints(pen, faces);
  if (rims.length) pen.stroke(blocked ? "#7c8ba1" : "#dbe6df90", 0, ...rims);
}

/** Masonry, which tells a face from a shadow. @type {(pen: Pen, faces: number[][]) => void} */
function drawJoints(pen, faces) {
  const lines = [];
  for (const [i, y, topA, , , topB, , , footB, , , footA] of faces) {
    const [top, foot] = [Math.min(topA, topB), Math.max(footA, footB)];
    for (let n = Math.floor(2 * top); n / 2 > foot && n > 2 * top - 40; n--) {
      const joint = i + (n % 2 ? 0.25 : 0.75);
      lines.push(
        [i, y, n / 2, i + 1, y, n / 2],
        [joint, y, n / 2, joint, y, Math.max(foot, (n - 1) / 2)],
      );
    }
  }
  pen.stroke("#0e121838", 0, ...lines);
}

/**
 * The faces of nearby terrain that may shade a run.
 * @type {(terrain: Terrain, run: Run) => number[][]}
 */
export function terrainCasters(terrain, { slab: own, j, left, right }) {
  const faces = [];
  for (let y = j - 1; y <= j; y++) {
    for (let x = left - 1; x < right; x++) {
      for (let layer = terrain.platforms(x, y).length; layer >= 0; layer--) {
        const slab = terrain.slab(x, y, layer);
        if (!slab || slab === own) continue;
        const high = topOf(slab, x + 0.5, y + 0.5);
        if (high < topOf(own, x + 0.5, y + 0.5) + 0.2) continue;
        const depth = Math.min(slab.thickness, 1e6);
        for (const edge of [
          onSlab(slab, x, y + 1, x + 1, y + 1),
          onSlab(slab, x + 1, y, x + 1, y + 1),
        ]) {
          const [ax, ay, az, bx, by, bz] = edge;
          faces.push([...edge, bx, by, bz - depth, ax, ay, az - depth]);
        }
        if (layer)
          faces.push(stripOf(slab, x, x + 1, y).map((v, n) => (n % 3 === 2 ? v - depth : v)));
      }
    }
  }
  return faces;
}

/** Each caster is a face of four corners. @type {(pen: Pen, run: Run, casters: number[][]) => void} */
export function drawShadows(pen, run, casters) {
  /** @type {number[][]} */
  const shadows = [];
  for (const face of casters) {
    const corners = [0, 3, 6, 9].map((n) => {
      const [x, y, z] = face.slice(n, n + 3);
      const height = clamp(z - topOf(run.slab, x, y), 0, SUN.highest);
      return [x + SUN.x * height, y + SUN.y * height];
    });
    const [a, b, c, d] = corners;
    const area = (c[0] - a[0]) * (d[1] - b[1]) - (c[1] - a[1]) * (d[0] - b[0]);
    // All are wound one way, so that they join where they overlap.
    if (area < 0) corners.reverse();
    if (Math.abs(area) > 1e-4) shadows.push(onSlab(run.slab, ...corners.flat()));
  }
  if (shadows.length) within(pen, run, () => pen.fill("#080b1850", ...shadows));
}

/** @type {(pen: Pen, run: Run, decals: Decal[]) => void} */
export function drawDecals(pen, run, decals) {
  const { slab, j, left, right } = run;
  const here = decals.filter(({ box, bottom, top }) => {
    const z = topOf(slab, (Math.max(left, box.left) + Math.min(right, box.right)) / 2, j + 0.5);
    return box.left < right && box.right > left && z >= bottom && z <= top;
  });
  if (!here.length) return;
  within(pen, run, () => {
    pen.ctx.scale(pen.pixels, pen.pixels);
    pen.ctx.transform(1, -slab.slopeX, 0, 1 - slab.slopeY, 0, -slab.z);
    for (const decal of here) decal.draw(pen.ctx);
  });
}

/** @type {(pen: Pen, run: Run, draw: () => void) => void} */
function within(pen, { slab, left, right, j }, draw) {
  pen.ctx.save();
  pen.ctx.beginPath();
  pen.trace(stripOf(slab, left, right, j));
  pen.ctx.clip();
  draw();
  pen.ctx.restore();
}
