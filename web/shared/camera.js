// Where the world is on the screen. The point (x, y, z) is drawn at (x, y - z) of the "picture",
// which is measured in tiles.

import { clamp } from "./numbers.js";

/** @import {Box} from "./content.js" */

const MOST_SCALE = 160;

export class Camera {
  /** The point of the picture that is in the middle of the screen. */
  x = 0;
  y = 0;
  /** CSS pixels to a tile. */
  scale = 32;
  /** The screen, in CSS pixels, and the device's pixels to each of those. */
  width = 1;
  height = 1;
  density = 1;

  /** @param {Box} bounds The whole picture. */
  constructor(bounds) {
    this.bounds = bounds;
  }

  /** Device pixels to a tile. */
  get pixels() {
    return this.scale * this.density;
  }

  /** The screen's corner in device pixels: whole, so that cached parts line up with fresh ones. */
  get left() {
    return Math.round(this.x * this.pixels - (this.width * this.density) / 2);
  }

  get top() {
    return Math.round(this.y * this.pixels - (this.height * this.density) / 2);
  }

  /**
   * In CSS pixels.
   * @param {number} x
   * @param {number} y
   */
  toScreen(x, y, z = 0) {
    return {
      x: x * this.scale - this.left / this.density,
      y: (y - z) * this.scale - this.top / this.density,
    };
  }

  /**
   * The point at height `z` that is drawn at a point of the screen.
   * @param {number} x
   * @param {number} y
   */
  toWorld(x, y, z = 0) {
    return {
      x: (x + this.left / this.density) / this.scale,
      y: (y + this.top / this.density) / this.scale + z,
      z,
    };
  }

  /**
   * Whether a point of the screen is on it, or within `margin` tiles.
   * @param {{x: number, y: number}} at
   * @param {number} margin
   */
  shows({ x, y }, margin) {
    const reach = margin * this.scale;
    return x > -reach && y > -reach && x < this.width + reach && y < this.height + reach;
  }

  /** The scale at which the whole picture fits, with room for what floats over its edges. */
  get fittingScale() {
    const { left, top, right, bottom } = this.bounds;
    const across = (0.97 * this.width) / (right - left);
    return Math.min(across, (0.92 * this.height) / (bottom - top), MOST_SCALE / 2);
  }

  fit() {
    const { left, top, right, bottom } = this.bounds;
    this.scale = this.fittingScale;
    this.lookAt((left + right) / 2, (top + bottom) / 2 - 0.025 * (bottom - top));
  }

  /** @type {(x: number, y: number) => void} */
  lookAt(x, y) {
    this.x = clamp(x, this.bounds.left, this.bounds.right);
    this.y = clamp(y, this.bounds.top - 20, this.bounds.bottom);
  }

  /** Keeps what is at a point of the screen in its place. @param {number} factor */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    const before = this.scale;
    this.scale = clamp(before * factor, this.fittingScale / 2, MOST_SCALE);
    const shift = 1 / before - 1 / this.scale;
    this.lookAt(this.x + (x - this.width / 2) * shift, this.y + (y - this.height / 2) * shift);
  }
}
