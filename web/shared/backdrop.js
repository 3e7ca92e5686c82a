// Keeps the still part of the picture in squares of pixels, so that a frame costs a few copies
// however large the map is.

import { overlap } from "./boxes.js";
import { paintOverview } from "./overview.js";
import { INK } from "./palette.js";
import { Pen, newSurface, rectangleOf } from "./pen.js";

/** @import {Camera} from "./camera.js" */
/** @import {Box} from "./content.js" */
/** @import {Scenery} from "./scenery.js" */
/** @typedef {{box: Box, surface: CanvasRenderingContext2D, stale: boolean}} Square */

const SIDE = 256;
/** Below this many CSS pixels to a tile, only the overview of a large map is drawn. */
export const LEAST_DETAILED_SCALE = 6;
const ALWAYS_DETAILED_TILES = 20_000;
/** What a frame may spend on painting squares. Those left over are shown coarsely until later. */
const BUDGET_MS = 8;
const FIRST_BUDGET_MS = 200;

export class Backdrop {
  /** @type {Map<number, Square>} In order of last use. */
  #squares = new Map();
  /** @type {Square[]} Of the scale before, to stand in while zooming. */
  #standIns = [];
  #pixels = 0;
  /** @type {HTMLCanvasElement | undefined} */
  #overview;
  /** Whether the last frame had every square. */
  complete = false;
  /** Whether the last frame ran out of time, and left squares to paint. */
  behind = false;

  /**
   * @param {Scenery} scenery
   * @param {Box} bounds
   */
  constructor(scenery, bounds) {
    this.scenery = scenery;
    this.bounds = bounds;
  }

  /** Has a part of the picture, or all of it, painted again. @param {Box} [box] */
  invalidate(box) {
    for (const square of this.#squares.values()) square.stale ||= !box || overlap(box, square.box);
  }

  /**
   * @param {CanvasRenderingContext2D} ctx In device pixels of the picture.
   * @param {Camera} camera
   */
  draw(ctx, camera) {
    if (camera.pixels !== this.#pixels) {
      if (this.complete) this.#standIns = [...this.#squares.values()];
      this.#squares.clear();
      this.#pixels = camera.pixels;
    }
    this.behind = false;
    const { floors } = this.scenery.terrain;
    const detailed = camera.scale >= LEAST_DETAILED_SCALE || floors.length <= ALWAYS_DETAILED_TILES;
    const { squares, missing } = detailed ? this.#gather(camera) : { squares: [], missing: 1 };
    this.complete = !missing;
    ctx.fillStyle = INK;
    ctx.fillRect(camera.left, camera.top, ctx.canvas.width, ctx.canvas.height);
    if (missing) {
      this.#overview ??= paintOverview(this.scenery, this.bounds);
      ctx.drawImage(this.#overview, ...rectangleOf(this.bounds, camera.pixels));
      if (detailed) squares.unshift(...this.#standIns);
    }
    for (const { surface, box } of squares)
      ctx.drawImage(surface.canvas, ...rectangleOf(box, camera.pixels));
  }

  /** @param {Camera} camera */
  #gather({ left, top, width, height, density }) {
    const deadline =
      performance.now() +
      (this.#squares.size + this.#standIns.length ? BUDGET_MS : FIRST_BUDGET_MS);
    const side = SIDE / this.#pixels;
    const painted = {
      ...this.bounds,
      top: this.bounds.top - 4,
      left: -1,
      right: this.bounds.right + 1,
    };
    const squares = [];
    let missing = 0;
    for (let j = Math.floor(top / SIDE); j * SIDE < top + height * density; j++) {
      for (let i = Math.floor(left / SIDE); i * SIDE < left + width * density; i++) {
        const box = {
          left: i * side,
          top: j * side,
          right: (i + 1) * side,
          bottom: (j + 1) * side,
        };
        if (!overlap(box, painted)) continue;
        const key = j * 65536 + i;
        let square = this.#squares.get(key);
        if ((square?.stale ?? true) && performance.now() < deadline)
          square = this.#paint(box, square);
        this.behind ||= square?.stale ?? true;
        if (!square) missing++;
        if (!square) continue;
        this.#squares.delete(key);
        this.#squares.set(key, square);
        squares.push(square);
      }
    }
    for (const key of this.#squares.keys()) {
      if (this.#squares.size > 2 * squares.length + 64) this.#squares.delete(key);
    }
    return { squares, missing };
  }

  /** @type {(box: Box, old: Square | undefined) => Square} */
  #paint(box, old) {
    const surface = old?.surface ?? newSurface(SIDE, SIDE);
    const [x, y] = [box.left, box.top].map((edge) => -Math.round(edge * this.#pixels));
    surface.setTransform(1, 0, 0, 1, x, y);
    this.scenery.paint(new Pen(surface, this.#pixels), box, []);
    return { box, surface, stale: false };
  }
}
