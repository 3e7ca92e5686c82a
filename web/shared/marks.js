// Lines, words and gauges that stay legible over any ground.

import { ACCENT, BAD, GOOD, INK, PAPER } from "./palette.js";

/** @typedef {CanvasRenderingContext2D} Context */

/** @type {(ctx: Context, colour: string, width: number, outer: number) => void} */
export function strokeOutlined(ctx, colour, width, outer) {
  ctx.strokeStyle = INK;
  ctx.lineWidth = outer;
  ctx.stroke();
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke();
}

/**
 * Text with a dark edge, centred on x, in CSS pixels.
 * @type {(ctx: Context, text: string, x: number, y: number, colour?: string, size?: number) => void}
 */
export function drawLabel(ctx, text, x, y, colour = PAPER, size = 11) {
  const letters = [...text.slice(0, 80)];
  const shown = letters.length > 24 ? `${letters.slice(0, 23).join("")}…` : text;
  ctx.font = `600 ${size}px system-ui, sans-serif`;
  ctx.textAlign = "center";
  ctx.lineJoin = "round";
  ctx.lineWidth = 3;
  ctx.strokeStyle = `${INK}d0`;
  ctx.strokeText(shown, x, y);
  ctx.fillStyle = colour;
  ctx.fillText(shown, x, y);
}

/** @type {(ctx: Context, x: number, y: number, width: number, share: number, colour?: string) => void} */
export function drawGauge(ctx, x, y, width, share, colour) {
  ctx.fillStyle = `${INK}d8`;
  ctx.fillRect(x - width / 2 - 1, y - 1, width + 2, 6);
  ctx.fillStyle = colour ?? (share > 0.55 ? GOOD : share > 0.25 ? ACCENT : BAD);
  ctx.fillRect(x - width / 2, y, width * Math.min(1, share), 4);
}
