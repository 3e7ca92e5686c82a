// Cuts walls into pieces that each lie in one tile and one storey, and so have one place in the
// order of drawing. Only the parts of the map that are looked at are ever cut.

import { circlePoints } from "./content.js";
import { topOf } from "./terrain.js";

/** @import {Wall} from "./content.js" */
/** @import {Terrain} from "./terrain.js" */
/** @typedef {{ax: number, ay: number, bx: number, by: number}} Line */
/** @typedef {Line & {wall: number}} Segment */
/**
 * @typedef {object} Heights
 * @property {number} lowA The foot at (ax, ay).
 * @property {number} lowB
 * @property {number} highA
 * @property {number} highB
 * @property {boolean} capped The wall's top is this piece's.
 * @property {boolean} first The segment starts here.
 * @property {boolean} last
 * @property {number} layer
 * @property {number} depth
 */
/** @typedef {Segment & Heights} Piece */

/** A wall is drawn cut off this far above the ground beside it, so as to hide little. */
export const WALL_HEIGHT = 1.5;
/** No wall is drawn higher than this above the highest surface. */
export const TALLEST = 4;

const BLOCK = 8;

/** @type {Piece[]} */
const NO_PIECES = [];

/** @type {(wall: Wall) => boolean} */
export const isCloud = (wall) => Boolean(wall.circle && wall.filled && wall.walk_through);

/** The corners of a wall; a closed one ends where it began. @param {Wall} wall */
export function outlineOf(wall) {
  const points = wall.circle ? circlePoints(wall.circle) : wall.points;
  return wall.circle || wall.closed ? [...points, points[0], points[1]] : points;
}

/**
 * The part of a line between two of its fractions.
 * @type {(line: Line, from: number, to: number) => Line}
 */
function partOf({ ax, ay, bx, by }, from, to) {
  const [dx, dy] = [bx - ax, by - ay];
  return { ax: ax + dx * from, ay: ay + dy * from, bx: ax + dx * to, by: ay + dy * to };
}

/**
 * Visits each part of a line between the lines of a grid, with the middle of that part.
 * @param {Line} line
 * @param {number} size
 * @param {(part: Line, x: number, y: number, first: boolean, last: boolean) => void} visit
 */
function cutAtGrid(line, size, visit) {
  const cuts = [0, 1];
  for (const [a, b] of [
    [line.ax, line.bx],
    [line.ay, line.by],
  ]) {
    const start = (Math.floor(Math.min(a, b) / size) + 1) * size;
    for (let at = start; at < Math.max(a, b); at += size) cuts.push((at - a) / (b - a));
  }
  cuts.sort((a, b) => a - b);
  for (let n = 1; n < cuts.length; n++) {
    if (cuts[n] - cuts[n - 1] < 1e-9) continue;
    const part = partOf(line, cuts[n - 1], cuts[n]);
    visit(part, (part.ax + part.bx) / 2, (part.ay + part.by) / 2, !cuts[n - 1], cuts[n] === 1);
  }
}

/** @type {(i: number, j: number) => number} */
const keyOf = (i, j) => (j + 64) * 4096 + i + 64;

/** @type {<T>(lists: Map<number, T[]>, key: number, item: T) => void} */
export function addTo(lists, key, item) {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

export class WallPieces {
  /** @type {Map<number, (Segment & {first: boolean, last: boolean})[]>} Not yet cut, by block. */
  #uncut = new Map();
  /** @type {Map<number, Piece[]>} By tile. */
  #pieces = new Map();

  /**
   * @param {Wall[]} walls
   * @param {Terrain} terrain
   */
  constructor(walls, terrain) {
    this.walls = walls;
    this.terrain = terrain;
    walls.forEach((each, wall) => {
      const points = isCloud(each) ? [] : outlineOf(each);
      for (let n = 0; n + 3 < points.length; n += 2) {
        const [ax, ay, bx, by] = points.slice(n, n + 4);
        cutAtGrid({ ax, ay, bx, by }, BLOCK, (part, x, y, first, last) => {
          if (x < 0 || y < 0 || x > terrain.width + BLOCK || y > terrain.height + BLOCK) return;
          const key = keyOf(Math.floor(x / BLOCK), Math.floor(y / BLOCK));
          addTo(this.#uncut, key, { ...part, wall, first, last });
        });
      }
    });
  }

  /** @type {(i: number, j: number) => Piece[]} */
  at(i, j) {
    const block = keyOf(Math.floor(i / BLOCK), Math.floor(j / BLOCK));
    const segments = this.#uncut.get(block);
    if (segments) {
      this.#uncut.delete(block);
      for (const { wall, first, last, ...line } of segments) {
        cutAtGrid(line, 0.5, (part, x, y, starts, ends) => {
          this.#stack({ ...part, wall }, x, y, first && starts, last && ends);
        });
      }
    }
    return this.#pieces.get(keyOf(i, j)) ?? NO_PIECES;
  }

  /** @type {(part: Segment, x: number, y: number, first: boolean, last: boolean) => void} */
  #stack(part, x, y, first, last) {
    const { terrain } = this;
    if (x > terrain.width || y > terrain.height) return;
    const [i, j] = [Math.floor(x), Math.floor(y)];
    const wall = this.walls[part.wall];
    const a = this.#span(wall, part.ax, part.ay, x, y);
    const b = this.#span(wall, part.bx, part.by, x, y);
    const stack = terrain.platforms(i, j);
    for (let layer = 0; layer <= stack.length; layer++) {
      const under = terrain.slab(i, j, layer);
      const over = stack[layer];
      /** @type {(span: {low: number, high: number}, x: number, y: number) => number[]} */
      const within = ({ low, high }, x, y) => [
        Math.max(low, under ? topOf(under, x, y) : low),
        Math.min(high, over ? topOf(over, x, y) - over.thickness : high),
      ];
      const [lowA, highA] = within(a, part.ax, part.ay);
      const [lowB, highB] = within(b, part.bx, part.by);
      if (highA <= lowA && highB <= lowB) continue;
      const capped = highA === a.high;
      const heights = { lowA, lowB, highA: Math.max(lowA, highA), highB: Math.max(lowB, highB) };
      addTo(this.#pieces, keyOf(i, j), {
        ...part,
        ...heights,
        capped,
        first,
        last,
        layer,
        depth: y,
      });
    }
  }

  /**
   * The heights between which a wall is drawn at one end of a piece whose middle is (x, y).
   * @type {(wall: Wall, endX: number, endY: number, x: number, y: number) => {low: number, high: number}}
   */
  #span(wall, endX, endY, x, y) {
    const { terrain } = this;
    const grounds = [];
    // A wall along the edge of a tile has a different ground on each side.
    for (const nudge of [0, -1e-6]) {
      const [i, j] = [Math.floor(x + nudge), Math.floor(y + nudge)];
      for (const slab of [terrain.floor(i, j), ...terrain.platforms(i, j)]) {
        if (slab && slab.kind !== "blocked") grounds.push(topOf(slab, endX, endY));
      }
    }
    if (!grounds.length) grounds.push(terrain.low);
    const low = Number.isFinite(wall.bottom) ? wall.bottom : Math.min(...grounds);
    const beside = grounds.filter((ground) => ground <= wall.top);
    const top = Math.min(wall.top, Math.max(low, ...beside) + WALL_HEIGHT);
    return { low: Math.max(low, terrain.low), high: Math.min(top, terrain.high + TALLEST) };
  }
}
