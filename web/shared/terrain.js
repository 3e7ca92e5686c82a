// The floors and platforms of a map by tile, for drawing and for pointing at.

/** @import {GameMap, Point, Slab} from "./content.js" */

/** A blocked tile has no top, so it is drawn cut off this far above its floor. */
const BLOCK_HEIGHT = 0.8;

/** @type {Slab[]} */
const NO_SLABS = [];

/** @type {(slab: Slab, x: number, y: number) => number} */
export const topOf = (slab, x, y) => slab.z + slab.slopeX * x + slab.slopeY * y;

export class Terrain {
  /** The least and the greatest height of any surface. */
  low = Infinity;
  high = -Infinity;

  /** @param {GameMap} map */
  constructor(map) {
    this.width = map.width;
    this.height = map.height;
    /** @type {Slab[]} */
    this.floors = new Array(map.width * map.height);
    /** @type {Map<number, Slab[]>} Lowest first. */
    this.stacks = new Map();
    /** @type {Map<string, Slab>} Equal slabs become one, so that a row of them is one shape. */
    const known = new Map();
    for (const given of [...map.tiles, ...map.platforms]) {
      const { kind, z, slopeX, slopeY, thickness, modifier } = given;
      const key = [kind, z, slopeX, slopeY, thickness, modifier?.name].join();
      const slab = known.get(key) ?? { ...given, z: z + (kind === "blocked" ? BLOCK_HEIGHT : 0) };
      known.set(key, slab);
      this.#lay(slab, given.area);
    }
    this.#measure();
  }

  /** @type {(slab: Slab, area: Slab["area"]) => void} */
  #lay(slab, { left, top, right, bottom }) {
    for (let j = top; j < bottom; j++) {
      const row = j * this.width;
      if (slab.kind !== "platform") this.floors.fill(slab, row + left, row + right);
      for (let i = left; i < right && slab.kind === "platform"; i++) {
        const stack = [...this.platforms(i, j), slab];
        stack.sort((a, b) => topOf(a, i + 0.5, j + 0.5) - topOf(b, i + 0.5, j + 0.5));
        this.stacks.set(row + i, stack);
      }
    }
  }

  #measure() {
    this.floors.forEach((floor, n) => {
      const [x, y] = [(n % this.width) + 0.5, Math.floor(n / this.width) + 0.5];
      let stack = this.stacks.get(n) ?? NO_SLABS;
      if (stack.length && floor.kind !== "void") {
        const above = stack.filter((slab) => topOf(slab, x, y) > topOf(floor, x, y));
        stack = floor.kind === "blocked" ? NO_SLABS : above;
        this.stacks.set(n, stack);
      }
      if (floor.kind !== "void") this.#include(floor, x, y);
      for (const slab of stack) this.#include(slab, x, y);
    });
    if (this.low > this.high) this.low = this.high = 0;
  }

  /** @type {(slab: Slab, x: number, y: number) => void} */
  #include(slab, x, y) {
    const tilt = (Math.abs(slab.slopeX) + Math.abs(slab.slopeY)) / 2;
    const under = slab.kind === "platform" ? slab.thickness : 0;
    const sunk = slab.kind === "blocked" ? BLOCK_HEIGHT : under;
    this.low = Math.min(this.low, topOf(slab, x, y) - tilt - sunk);
    this.high = Math.max(this.high, topOf(slab, x, y) + tilt);
  }

  /** @type {(i: number, j: number) => boolean} */
  holds(i, j) {
    return i >= 0 && j >= 0 && i < this.width && j < this.height;
  }

  /** Nothing for a void, or off the map. @type {(i: number, j: number) => Slab | undefined} */
  floor(i, j) {
    const slab = this.holds(i, j) ? this.floors[j * this.width + i] : undefined;
    return slab?.kind === "void" ? undefined : slab;
  }

  /** @type {(i: number, j: number) => Slab[]} */
  platforms(i, j) {
    return (
      (this.stacks.size && this.holds(i, j) && this.stacks.get(j * this.width + i)) || NO_SLABS
    );
  }

  /** The floor is layer 0. @type {(i: number, j: number, layer: number) => Slab | undefined} */
  slab(i, j, layer) {
    return layer ? this.platforms(i, j)[layer - 1] : this.floor(i, j);
  }

  /** The layer that a point is on or over. @type {(x: number, y: number, z: number) => number} */
  layerAt(x, y, z) {
    const stack = this.platforms(Math.floor(x), Math.floor(y));
    return stack.findLastIndex((slab) => topOf(slab, x, y) <= z + 0.35) + 1;
  }

  /**
   * The height of what is under a point. A `z` of -Infinity stands for the lowest storey.
   * @type {(x: number, y: number, z: number) => number | undefined}
   */
  groundAt(x, y, z) {
    const [i, j] = [Math.floor(x), Math.floor(y)];
    const layer = z === -Infinity ? Number(!this.floor(i, j)) : this.layerAt(x, y, z);
    const slab = this.slab(i, j, layer);
    return slab && topOf(slab, x, y);
  }

  /**
   * The surface that is drawn at a point of the picture. Platforms above `cut` are passed over.
   * @param {number} x
   * @param {number} level The point's y - z.
   * @returns {Point & {slab: Slab} | null}
   */
  pick(x, level, cut = Infinity) {
    const i = Math.floor(x);
    const last = Math.max(0, Math.floor(level + this.low));
    for (let j = Math.min(this.height - 1, Math.floor(level + this.high)); j >= last; j--) {
      for (let layer = this.platforms(i, j).length; layer >= 0; layer--) {
        const slab = this.slab(i, j, layer);
        if (!slab || (layer && topOf(slab, i + 0.5, j + 0.5) > cut)) continue;
        const [north, south] = [j - topOf(slab, x, j), j + 1 - topOf(slab, x, j + 1)];
        if (level < north || level >= south) continue;
        const y = j + (level - north) / (south - north);
        return { x, y, z: y - level, slab };
      }
    }
    return null;
  }
}
