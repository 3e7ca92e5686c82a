// Draws on a canvas in a map's coordinates, with widths and sizes in pixels.

import { INK } from "../../shared/palette.js";

/**
 * @typedef {import("../model/outlines.js").Point} Point
 * @typedef {import("../model/outlines.js").Box} Box
 * @typedef {{x: number, y: number, scale: number}} Lens The map's point at the top left corner,
 *   and the pixels to a tile.
 */

export class Plan {
  /** @type {Lens} */
  lens = { x: 0, y: 0, scale: 1 };
  width = 0;
  height = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /**
   * Starts an empty picture.
   * @param {Lens} lens
   * @param {number} width
   * @param {number} height
   */
  begin(lens, width, height) {
    Object.assign(this, { lens, width, height });
    const { canvas, context } = this;
    const [wide, high] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== wide || canvas.height !== high)
      Object.assign(canvas, { width: wide, height: high });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, width, height);
    context.lineJoin = "round";
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.font = "600 11px Inter, system-ui, sans-serif";
    context.beginPath();
  }

  /** What is on the canvas. */
  get box() {
    const { x, y, scale } = this.lens;
    return { left: x, top: y, right: x + this.width / scale, bottom: y + this.height / scale };
  }

  /**
   * @param {Point} at
   * @returns {[number, number]}
   */
  pixel([x, y]) {
    return [(x - this.lens.x) * this.lens.scale, (y - this.lens.y) * this.lens.scale];
  }

  /**
   * @param {Box} box
   * @returns {[number, number, number, number]}
   */
  rectangle({ left, top, right, bottom }) {
    const { scale } = this.lens;
    return [...this.pixel([left, top]), (right - left) * scale, (bottom - top) * scale];
  }

  // These add to the present path.

  /** @param {Point[]} points */
  line(points) {
    const { context, lens } = this;
    points.forEach(([x, y], n) => {
      context[n ? "lineTo" : "moveTo"]((x - lens.x) * lens.scale, (y - lens.y) * lens.scale);
    });
    return this;
  }

  /**
   * @param {Point} at
   * @param {number} pixels
   */
  dot(at, pixels) {
    const [x, y] = this.pixel(at);
    this.context.moveTo(x + pixels, y);
    this.context.arc(x, y, pixels, 0, 2 * Math.PI);
    return this;
  }

  /** @param {import("../model/outlines.js").Shape} shape */
  shape({ form, points, closed, radius }) {
    const pixels = radius * this.lens.scale;
    if (radius > 0) return this.dot(points[0], form === "spot" ? Math.max(pixels, 4) : pixels);
    return this.line(closed ? [...points, points[0]] : points);
  }

  /** @param {Box} box */
  area(box) {
    this.context.rect(...this.rectangle(box));
    return this;
  }

  /**
   * Paints the present path, and starts another.
   * @param {{fill?: string, stroke?: string, width?: number, dash?: number[], rim?: string,
   *   rimWidth?: number}} look
   *   A `rim` sets the stroke off from what is under it.
   */
  paint({ fill, stroke, width = 1, dash = [], rim, rimWidth = width + 2.5 }) {
    const { context } = this;
    context.lineCap = dash.length > 0 || width <= 1 ? "butt" : "round";
    if (fill) Object.assign(context, { fillStyle: fill }).fill();
    context.setLineDash([]);
    if (rim) Object.assign(context, { strokeStyle: rim, lineWidth: rimWidth }).stroke();
    context.setLineDash(dash);
    if (stroke) Object.assign(context, { strokeStyle: stroke, lineWidth: width }).stroke();
    context.beginPath();
  }

  /**
   * @param {string} text
   * @param {Point} at
   * @param {string} colour
   */
  write(text, at, colour) {
    Object.assign(this.context, { fillStyle: colour }).fillText(text, ...this.pixel(at));
  }

  /**
   * Text on a plate, `lift` pixels above a point and within the canvas.
   * @param {string} text
   * @param {Point} at
   * @param {string} colour
   */
  label(text, at, colour, lift = 0) {
    const { context } = this;
    const shown = text.length > 80 ? `${text.slice(0, 79)}…` : text;
    const half = context.measureText(shown).width / 2 + 6;
    const [wanted, y] = this.pixel(at);
    if (wanted < 0 || wanted > this.width) return;
    const x = Math.max(half, Math.min(wanted, this.width - half));
    context.roundRect(x - half, y - lift - 9, 2 * half, 18, 4);
    this.paint({ fill: `${INK}f0`, stroke: `${colour}88` });
    Object.assign(context, { fillStyle: colour }).fillText(shown, x, y - lift + 0.5);
  }

  /**
   * @param {CanvasImageSource} image
   * @param {Box} box
   * @param {{opacity?: number, smooth?: boolean}} how
   */
  picture(image, box, { opacity = 1, smooth = false } = {}) {
    Object.assign(this.context, { globalAlpha: opacity, imageSmoothingEnabled: smooth });
    this.context.drawImage(image, ...this.rectangle(box));
    this.context.globalAlpha = 1;
  }
}

/**
 * A picture with one pixel for each cell of a grid.
 * @param {number} width
 * @param {number} height
 * @param {(i: number, j: number) => number[] | undefined} colourAt Red, green, blue and alpha.
 */
export function mosaic(width, height, colourAt) {
  const pixels = new ImageData(width, height);
  for (let j = 0; j < height; j++) {
    for (let i = 0; i < width; i++) {
      const colour = colourAt(i, j);
      if (colour) pixels.data.set(colour, 4 * (j * width + i));
    }
  }
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  return canvas;
}
