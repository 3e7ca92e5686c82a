// Draws points of the world on a canvas, in device pixels of the picture. Corners are rounded to
// whole pixels, so that shapes which share an edge leave no seam.

export class Pen {
  /**
   * @param {CanvasRenderingContext2D} ctx
   * @param {number} pixels To a tile.
   */
  constructor(ctx, pixels) {
    this.ctx = ctx;
    this.pixels = pixels;
  }

  /** Adds a line through x, y, z, x, y, z and so on. @param {number[]} points */
  trace(points) {
    const { ctx, pixels } = this;
    for (let n = 0; n < points.length; n += 3) {
      const x = Math.round(points[n] * pixels);
      const y = Math.round((points[n + 1] - points[n + 2]) * pixels);
      if (n) ctx.lineTo(x, y);
      else ctx.moveTo(x, y);
    }
  }

  /** @type {(colour: string, ...shapes: number[][]) => void} */
  fill(colour, ...shapes) {
    this.ctx.beginPath();
    for (const shape of shapes) this.trace(shape);
    this.ctx.fillStyle = colour;
    this.ctx.fill();
  }

  /** `width` is in tiles. @type {(colour: string, width: number, ...lines: number[][]) => void} */
  stroke(colour, width, ...lines) {
    const { ctx } = this;
    ctx.lineWidth = Math.max(1, Math.round(width * this.pixels));
    const nudge = (ctx.lineWidth % 2) / 2;
    ctx.translate(nudge, nudge);
    ctx.beginPath();
    for (const line of lines) this.trace(line);
    ctx.strokeStyle = colour;
    ctx.stroke();
    ctx.translate(-nudge, -nudge);
  }
}

/** @type {(ctx: CanvasRenderingContext2D, x: number, y: number, radius: number) => void} */
export function circle(ctx, x, y, radius) {
  ctx.beginPath();
  ctx.arc(x, y, Math.max(0, radius), 0, 2 * Math.PI);
}

/**
 * @param {number} width
 * @param {number} height
 */
export function newSurface(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
}

/**
 * A box of the picture in whole pixels.
 * @type {(box: import("./content.js").Box, pixels: number) => [x: number, y: number, width: number, height: number]}
 */
export function rectangleOf(box, pixels) {
  const [x, y] = [Math.round(box.left * pixels), Math.round(box.top * pixels)];
  return [x, y, Math.round(box.right * pixels) - x, Math.round(box.bottom * pixels) - y];
}
