// The whole map at a few pixels to a tile.

import { GROUND_COLOURS, groundColour } from "./ground.js";
import { INK } from "./palette.js";
import { newSurface } from "./pen.js";
import { topOf } from "./terrain.js";
import { lookOf } from "./wall_looks.js";
import { outlineOf } from "./wall_pieces.js";

/** @import {Box} from "./content.js" */
/** @import {Scenery} from "./scenery.js" */
/** @import {Terrain} from "./terrain.js" */

const MOST_PIXELS = 2048;

/** @type {(colour: string) => number} */
const wordOf = (colour) => parseInt(colour.slice(1), 16) * 256 + 255;

/** @type {(scenery: Scenery, bounds: Box) => HTMLCanvasElement} */
export function paintOverview({ terrain, map }, bounds) {
  const tiles = paintTiles(terrain, bounds);
  const fine = Math.min(8, Math.floor(MOST_PIXELS / Math.max(tiles.width, tiles.height)));
  const ctx = newSurface(tiles.width * fine, tiles.height * fine);
  ctx.imageSmoothingEnabled = false;
  ctx.drawImage(tiles, 0, 0, ctx.canvas.width, ctx.canvas.height);
  ctx.scale(fine, ctx.canvas.height / (bounds.bottom - bounds.top));
  ctx.lineWidth = Math.max(0.25, 0.5 / fine);
  for (const wall of map.walls) {
    const points = outlineOf(wall);
    const lift = (terrain.groundAt(points[0], points[1], wall.bottom) ?? 0) + bounds.top;
    ctx.beginPath();
    for (let n = 0; n < points.length; n += 2) ctx.lineTo(points[n], points[n + 1] - lift);
    ctx.strokeStyle = lookOf(wall).colour;
    ctx.stroke();
  }
  return ctx.canvas;
}

/** One pixel to a tile. @type {(terrain: Terrain, bounds: Box) => HTMLCanvasElement} */
function paintTiles(terrain, bounds) {
  const { width } = terrain;
  const height = Math.min(MOST_PIXELS, Math.ceil(bounds.bottom - bounds.top));
  const ctx = newSurface(width, height);
  const image = ctx.createImageData(width, height);
  const words = new DataView(image.data.buffer);
  const [ink, face] = [INK, GROUND_COLOURS.face].map(wordOf);
  for (let n = 0; n < words.byteLength; n += 4) words.setUint32(n, ink);
  /** @type {(level: number) => number} */
  const rowOf = (level) =>
    Math.floor(((level - bounds.top) * height) / (bounds.bottom - bounds.top));
  const colours = new Map();
  for (let j = 0; j < terrain.height; j++) {
    for (let i = 0; i < width; i++) {
      for (let layer = 0; layer <= terrain.platforms(i, j).length; layer++) {
        const slab = terrain.slab(i, j, layer);
        if (!slab) continue;
        if (!colours.has(slab)) colours.set(slab, wordOf(groundColour(terrain, slab, i, j)));
        const [top, next] = [topOf(slab, i + 0.5, j + 0.5), terrain.floor(i, j + 1)];
        const foot = Math.max(
          top - slab.thickness,
          next ? topOf(next, i + 0.5, j + 1.5) : terrain.low,
        );
        const first = Math.max(0, rowOf(j + 0.5 - top));
        const last = Math.min(height - 1, Math.max(first + 1, rowOf(j + 0.5 - foot)));
        for (let y = first; y <= last; y++) {
          words.setUint32(4 * (y * width + i), y > first + 1 ? face : colours.get(slab));
        }
      }
    }
  }
  ctx.putImageData(image, 0, 0);
  return ctx.canvas;
}
