// Paints any part of the picture from back to front.
//
// Along a line of sight y and z grow together. So rows of tiles go from north to south, each row's
// storeys from the lowest up, and what stands on one storey of one row in order of y.

import { boxOf, overlap } from "./boxes.js";
import { mapDecals } from "./decals.js";
import {
  SKIRT,
  drawDecals,
  drawEdges,
  drawShadows,
  drawSurface,
  terrainCasters,
} from "./ground.js";
import { INK } from "./palette.js";
import { rectangleOf } from "./pen.js";
import { Terrain, topOf } from "./terrain.js";
import { drawCloud, drawPiece, lookOf, stands } from "./wall_looks.js";
import { TALLEST, WallPieces, addTo, isCloud, outlineOf } from "./wall_pieces.js";

/** @import {Box, GameMap, Point} from "./content.js" */
/** @import {Decal, Run} from "./ground.js" */
/** @import {Pen} from "./pen.js" */
/** @import {Piece} from "./wall_pieces.js" */
/** @import {Row} from "./tables.js" */
/** @typedef {{row: number, layer: number, depth: number, z: number, box: Box, draw: (pen: Pen) => void}} Sprite */

export class Scenery {
  /** @type {Map<number, Row>} The walls that are not as the map has them. */
  wallStates = new Map();
  /** Platforms above this height are left out, with all that stands on them. */
  cut = Infinity;
  /** @type {Map<number, Decal[]>} By row. */
  #decals = new Map();

  /** @param {GameMap} map */
  constructor(map) {
    this.map = map;
    this.terrain = new Terrain(map);
    this.pieces = new WallPieces(map.walls, this.terrain);
    this.clouds = map.walls.flatMap((wall, n) => (isCloud(wall) ? [n] : []));
    this.highlight([]);
  }

  /** Replaces the decals that are not the map's own. @param {Decal[]} decals */
  highlight(decals) {
    this.#decals.clear();
    for (const decal of [...mapDecals(this.map, this.terrain), ...decals]) {
      const end = Math.min(decal.box.bottom, this.map.height);
      for (let j = Math.max(0, Math.floor(decal.box.top)); j < end; j++)
        addTo(this.#decals, j, decal);
    }
  }

  /** The part of the picture that a box of the plan may show in. @type {(plan: Box) => Box} */
  pictureOf(plan) {
    const { low, high } = this.terrain;
    return { ...plan, top: plan.top - high - TALLEST, bottom: plan.bottom - low + SKIRT };
  }

  /** Where a wall and its shadow may show. @param {number} wall */
  pictureOfWall(wall) {
    return this.pictureOf(boxOf(outlineOf(this.map.walls[wall]), 1.5));
  }

  /** @type {(pen: Pen, box: Box, sprites: Sprite[]) => void} */
  paint(pen, box, sprites) {
    const { terrain } = this;
    pen.ctx.fillStyle = INK;
    pen.ctx.fillRect(...rectangleOf(box, pen.pixels));
    /** @type {Map<number, Sprite[]>} */
    const rows = new Map();
    const first = Math.max(0, Math.floor(box.top + terrain.low - SKIRT) - 1);
    const last = Math.min(terrain.height, Math.ceil(box.bottom + terrain.high + TALLEST));
    for (const sprite of sprites) addTo(rows, Math.max(first, Math.min(sprite.row, last)), sprite);
    for (let j = first; j <= last; j++) this.#paintRow(pen, box, j, rows.get(j) ?? []);
    for (const wall of this.clouds) this.#paintCloud(pen, box, wall);
  }

  /** @type {(pen: Pen, box: Box, j: number, sprites: Sprite[]) => void} */
  #paintRow(pen, box, j, sprites) {
    const { terrain, map } = this;
    const left = Math.max(0, Math.floor(box.left - 0.25));
    const right = Math.min(terrain.width, Math.ceil(box.right + 0.25));
    /** @type {Pick<Sprite, "layer" | "depth" | "draw">[]} */
    const things = [...sprites];
    let layers = 0;
    for (let i = left; i <= right; i++) {
      layers = Math.max(layers, terrain.platforms(i, j).length);
      for (const piece of this.pieces.at(i, j)) {
        const { wall, layer, depth, lowA, lowB, highA, highB } = piece;
        const shows =
          j + 1.5 - Math.min(lowA, lowB) > box.top && j - 2 - Math.max(highA, highB) < box.bottom;
        if (!shows || this.#isOnCut(i, j, piece)) continue;
        const draw = () => drawPiece(pen, piece, map.walls[wall], this.wallStates.get(wall));
        things.push({ layer, depth, draw });
      }
    }
    things.sort((a, b) => a.depth - b.depth);
    for (let layer = 0; layer <= layers; layer++) {
      const runs = this.#runs(box, j, layer, left, right);
      for (const run of runs) this.#paintRun(pen, run);
      for (const run of runs) drawEdges(pen, terrain, run);
      for (const thing of things) if (Math.min(thing.layer, layers) === layer) thing.draw(pen);
    }
  }

  /** @type {(i: number, j: number, layer: number) => boolean} */
  #isCut(i, j, layer) {
    const slab = layer ? this.terrain.slab(i, j, layer) : undefined;
    return Boolean(slab && topOf(slab, i + 0.5, j + 0.5) > this.cut);
  }

  /** A railing along a platform's edge may hang over the next tile. @type {(i: number, j: number, piece: Piece) => boolean} */
  #isOnCut(i, j, { wall, layer }) {
    return this.#isCut(i, j, layer) || this.map.walls[wall].bottom > this.cut;
  }

  /** @type {(box: Box, j: number, layer: number, left: number, right: number) => Run[]} */
  #runs(box, j, layer, left, right) {
    const { terrain } = this;
    /** @type {Run[]} */
    const runs = [];
    for (let i = left; i < right; i++) {
      const slab = terrain.slab(i, j, layer);
      if (!slab || this.#isCut(i, j, layer)) continue;
      const top = topOf(slab, i + 0.5, j + 0.5);
      const tilt = (Math.abs(slab.slopeX) + Math.abs(slab.slopeY)) / 2 + 0.1;
      const next = terrain.floor(i, j + 1);
      const below = next
        ? topOf(next, i + 0.5, j + 1) - Math.abs(next.slopeX)
        : terrain.low - SKIRT;
      const foot = Math.min(top, Math.max(below, top - slab.thickness));
      if (j - top - tilt > box.bottom || j + 1 - foot + tilt < box.top) continue;
      const run = runs.at(-1);
      if (run?.slab === slab && run.right === i) run.right++;
      else runs.push({ slab, layer, j, left: i, right: i + 1 });
    }
    return runs;
  }

  /** @type {(pen: Pen, run: Run) => void} */
  #paintRun(pen, run) {
    drawSurface(pen, this.terrain, run);
    if (run.slab.kind === "blocked" || run.slab.slopeY >= 1) return;
    drawDecals(pen, run, this.#decals.get(run.j) ?? []);
    if (pen.pixels < 10) return;
    drawShadows(pen, run, [...terrainCasters(this.terrain, run), ...this.#wallCasters(run)]);
  }

  /** @type {(run: Run) => number[][]} */
  #wallCasters({ j, left, right }) {
    const casters = [];
    for (let y = j - 1; y <= j; y++) {
      for (let x = left - 1; x < right; x++) {
        for (const { wall, ax, ay, bx, by, lowA, lowB, highA, highB } of this.pieces.at(x, y)) {
          if (this.#isOpaque(wall))
            casters.push([ax, ay, lowA, bx, by, lowB, bx, by, highB, ax, ay, highA]);
        }
      }
    }
    return casters;
  }

  /** @param {number} index */
  #isOpaque(index) {
    const wall = this.map.walls[index];
    return !lookOf(wall).opacity && stands(wall, this.wallStates.get(index));
  }

  /** Its disc in the picture. @param {number} index */
  #cloudOf(index) {
    const wall = this.map.walls[index];
    const [x, y, radius] = wall.circle ?? [];
    const z = Math.max(this.terrain.groundAt(x, y, wall.bottom) ?? 0, wall.bottom) + 0.5;
    return { x, y: y - z, radius, box: boxOf([x, y - z], 1.3 * radius) };
  }

  /** @type {(pen: Pen, box: Box, index: number) => void} */
  #paintCloud(pen, box, index) {
    const cloud = this.#cloudOf(index);
    const there = stands(this.map.walls[index], this.wallStates.get(index));
    if (there && overlap(box, cloud.box)) drawCloud(pen, cloud.x, cloud.y, cloud.radius);
  }

  /** Whether any scenery may be drawn after a sprite and over it. @param {Sprite} sprite */
  mayCover({ box, row, layer, z }) {
    const { terrain } = this;
    if (this.clouds.some((wall) => overlap(box, this.#cloudOf(wall).box))) return true;
    const last = Math.min(terrain.height, box.bottom + terrain.high + TALLEST);
    for (let j = row; j <= last; j++) {
      // What stands in this row shows in the box only above this height.
      const least = j - 0.2 - box.bottom;
      for (let i = Math.floor(box.left); i < box.right; i++) {
        if (this.pieces.at(i, j).some(({ highA, highB }) => Math.max(highA, highB) > least))
          return true;
        for (let n = terrain.platforms(i, j).length; n >= (j > row ? 0 : layer + 1); n--) {
          const slab = terrain.slab(i, j, n);
          const top =
            slab && topOf(slab, i + 0.5, j) + Math.abs(slab.slopeX) / 2 + Math.max(0, slab.slopeY);
          if (top !== undefined && top > Math.max(z + 0.05, least)) return true;
        }
      }
    }
    return false;
  }

  /** Whether terrain or a wall is drawn in front of a point. @param {Point} point */
  hides({ x, y, z }) {
    if ((this.terrain.pick(x, y - z, this.cut)?.z ?? z) > z + 0.3) return true;
    const i = Math.floor(x);
    for (let j = Math.floor(y); j <= y + TALLEST; j++) {
      for (const piece of this.pieces.at(i, j)) {
        const { wall, ax, ay, bx, by, lowA, highA } = piece;
        if (ax < x === bx < x || !this.#isOpaque(wall) || this.#isOnCut(i, j, piece)) continue;
        const ahead = ay + ((by - ay) * (x - ax)) / (bx - ax) - y;
        if (ahead > 0.1 && z + ahead > lowA && z + ahead < highA) return true;
      }
    }
    return false;
  }
}
