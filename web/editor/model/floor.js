// The floor tile by tile, and painting it. A file has rectangles, of which later ones win.

import { areaOf, centreOf, tilesOf } from "./outlines.js";
import { edited, isItem, isNumbers, listOf, numberOr, tidy } from "./values.js";

/**
 * @typedef {import("./values.js").Item} Item
 * @typedef {import("./outlines.js").Box} Box
 * @typedef {import("./outlines.js").Point} Point
 * @typedef {{fields: Item, centre: Point}} Surface An entry's fields but its area, and the point at
 *   which its height is given.
 */

const LARGEST_SIDE = 1024;

/** @param {Item} item */
export function slopeOf(item) {
  return isNumbers(item.slope, 2) ? item.slope : [0, 0];
}

/**
 * Even of a map whose size is faulty.
 * @param {Item} map
 */
export function sizeOf(map) {
  const size = isNumbers(map.size, 2) ? map.size : [1, 1];
  return size.map((side) => Math.max(1, Math.min(Math.round(side), LARGEST_SIDE)));
}

export class Floor {
  /** @param {Item} map */
  constructor(map) {
    const [width, height] = sizeOf(map);
    this.width = width;
    this.height = height;
    this.ground = numberOr(map.ground, 0);
    this.patches = listOf(map, "tiles");
    /** For each tile, row by row, the index of the entry that it shows, or -1. */
    this.owners = new Int32Array(width * height).fill(-1);
    this.patches.forEach((patch, index) => {
      const box = isItem(patch) && tilesOf(patch);
      if (!box) return;
      const [left, right] = [Math.max(box.left, 0), Math.min(box.right, width)];
      for (let j = Math.max(box.top, 0); j < Math.min(box.bottom, height) && left < right; j++) {
        this.owners.fill(index, j * width + left, j * width + right);
      }
    });
  }

  /**
   * @param {number} i
   * @param {number} j
   */
  has(i, j) {
    return i >= 0 && j >= 0 && i < this.width && j < this.height;
  }

  /**
   * @param {number} i
   * @param {number} j
   * @returns {Item | undefined}
   */
  patchAt(i, j) {
    const owner = this.has(i, j) ? this.owners[j * this.width + i] : -1;
    return owner < 0 ? undefined : this.patches[owner];
  }

  /**
   * @param {Item | undefined} patch
   * @param {number} x
   * @param {number} y
   */
  heightOf(patch, x, y) {
    if (!patch?.slope) return numberOr(patch?.height, this.ground);
    return this.#heightOn(this.#surfaceOf(patch), [x, y]);
  }

  /**
   * @param {Item | undefined} patch
   * @returns {Surface}
   */
  #surfaceOf(patch) {
    const box = patch && tilesOf(patch);
    return {
      fields: { ...patch, at: undefined, size: undefined },
      centre: box ? centreOf(box) : [0, 0],
    };
  }

  /**
   * @param {Surface} surface
   * @param {Point} at
   */
  #heightOn({ fields, centre }, [x, y]) {
    const [alongX, alongY] = slopeOf(fields);
    return (
      numberOr(fields.height, this.ground) + alongX * (x - centre[0]) + alongY * (y - centre[1])
    );
  }

  /**
   * The fields that give a surface to an entry which is centred at `centre`.
   * @param {Surface} surface
   * @param {Point} centre
   * @returns {Item}
   */
  #fieldsAt(surface, centre) {
    const { height: given, slope, kind, ...rest } = surface.fields;
    const height = slope ? tidy(this.#heightOn(surface, centre)) : given;
    const fields = { kind, height: height === this.ground ? undefined : height, slope, ...rest };
    return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
  }

  /**
   * Sorts tiles by the surface that they would get, leaving out those that have it already.
   * @param {Iterable<number>} tiles
   * @param {(surface: Surface) => Surface} change
   */
  #regroup(tiles, change) {
    /** @typedef {{surface: Surface, tiles: Set<number>}} Group */
    /** @type {Map<string, Group>} */
    const byLook = new Map();
    /** @type {Map<number, Group | undefined>} */
    const byOwner = new Map();
    const lookOf = (/** @type {Surface} */ surface) =>
      JSON.stringify(this.#fieldsAt(surface, [0, 0]));
    for (const tile of tiles) {
      const owner = this.owners[tile];
      if (!byOwner.has(owner)) {
        const old = this.#surfaceOf(this.patches[owner]);
        const surface = change(old);
        const look = lookOf(surface);
        if (!byLook.has(look)) byLook.set(look, { surface, tiles: new Set() });
        // An entry of plain ground may no longer be needed, so erasing takes it up again.
        const stays = look === lookOf(old) && (owner < 0 || look !== "{}");
        byOwner.set(owner, stays ? undefined : byLook.get(look));
      }
      byOwner.get(owner)?.tiles.add(tile);
    }
    return [...byLook.values()].filter((group) => group.tiles.size > 0);
  }

  /**
   * The entries that would still show somewhere, or that never did.
   * @param {Set<number>[]} covered
   */
  #survivors(covered) {
    const shown = new Int32Array(this.patches.length);
    for (const owner of this.owners) if (owner >= 0) shown[owner]++;
    const hidden = new Set();
    for (const tiles of covered) {
      for (const tile of tiles) if (--shown[this.owners[tile]] === 0) hidden.add(this.owners[tile]);
    }
    return this.patches.filter((_, index) => !hidden.has(index));
  }

  /**
   * The map with some tiles changed, and all else about them as it was.
   * @param {Item} map This floor's.
   * @param {Iterable<number>} tiles Indices, row by row.
   * @param {(surface: Surface) => Surface} change
   */
  paint(map, tiles, change) {
    const groups = this.#regroup(tiles, change);
    if (groups.length === 0) return map;
    const kept = this.#survivors(groups.map((group) => group.tiles));
    const added = groups.flatMap(({ surface, tiles }) => {
      const isPlain = Object.keys(this.#fieldsAt(surface, [0, 0])).length === 0;
      const beneath = isPlain && new Floor({ ...map, tiles: kept }).owners;
      const needed = beneath ? [...tiles].filter((tile) => beneath[tile] >= 0) : tiles;
      return rectanglesOf(needed, this.width).map((box) => {
        const { at, size } = areaOf(box);
        const area = size[0] * size[1] > 1 ? { at, size } : { at };
        return { ...area, ...this.#fieldsAt(surface, centreOf(box)) };
      });
    });
    return edited(map, { tiles: kept.concat(added) });
  }
}

/**
 * Few rectangles that cover exactly these tiles.
 * @param {Iterable<number>} tiles
 * @param {number} width The map's.
 */
function rectanglesOf(tiles, width) {
  const waiting = new Set(tiles);
  /** @type {Box[]} */
  const boxes = [];
  for (const first of Int32Array.from(waiting).sort()) {
    if (!waiting.has(first)) continue;
    const [left, top] = [first % width, Math.floor(first / width)];
    const row = [];
    while (left + row.length < width && waiting.has(first + row.length))
      row.push(left + row.length);
    let bottom = top;
    for (; row.every((i) => waiting.has(bottom * width + i)); bottom++) {
      for (const i of row) waiting.delete(bottom * width + i);
    }
    boxes.push({ left, top, right: left + row.length, bottom });
  }
  return boxes;
}

/** @type {{map: Item, floor: Floor} | undefined} */
let latest;

/** @param {Item} map */
export function floorOf(map) {
  const stale = ["tiles", "size", "ground"].some((name) => latest?.map[name] !== map[name]);
  if (!latest || stale) latest = { map, floor: new Floor(map) };
  return latest.floor;
}
