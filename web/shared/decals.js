// What is painted on the ground: spawns, regions and highlighted tiles.

import { teamColour } from "./palette.js";
import { circle } from "./pen.js";

/** @import {Box, GameMap, Region} from "./content.js" */
/** @import {Decal} from "./ground.js" */
/** @import {Terrain} from "./terrain.js" */

/** @type {(points: number[], margin?: number) => Box} */
export function boxOf(points, margin = 0) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (let n = 0; n < points.length; n += 2) {
    box.left = Math.min(box.left, points[n] - margin);
    box.right = Math.max(box.right, points[n] + margin);
    box.top = Math.min(box.top, points[n + 1] - margin);
    box.bottom = Math.max(box.bottom, points[n + 1] + margin);
  }
  return box;
}

/** @type {(map: GameMap, terrain: Terrain) => Decal[]} */
export function mapDecals(map, terrain) {
  const spawns = map.spawns.map(({ team, x, y, z }) => {
    const ground = terrain.groundAt(x, y, z) ?? 0;
    return {
      box: boxOf([x, y], 0.4),
      bottom: ground - 0.5,
      top: ground + 0.5,
      /** @param {CanvasRenderingContext2D} ctx */
      draw(ctx) {
        circle(ctx, x, y, 0.3);
        ctx.strokeStyle = `${teamColour(team)}58`;
        ctx.lineWidth = 0.07;
        ctx.stroke();
      },
    };
  });
  return [...map.regions.map(regionDecal), ...spawns];
}

/** @type {(region: Region) => Decal} */
function regionDecal({ points, team, bottom, top }) {
  const outline = new Path2D();
  for (let n = 0; n < points.length; n += 2) outline.lineTo(points[n], points[n + 1]);
  outline.closePath();
  return {
    box: boxOf(points, 0.1),
    bottom,
    top,
    draw(ctx) {
      ctx.fillStyle = `${teamColour(team)}26`;
      ctx.fill(outline, "evenodd");
      ctx.strokeStyle = `${teamColour(team)}b0`;
      ctx.lineWidth = 0.08;
      ctx.stroke(outline);
    },
  };
}

/** @type {(i: number, j: number, z: number, colour: string) => Decal} */
export function tileDecal(i, j, z, colour) {
  return {
    box: { left: i, top: j, right: i + 1, bottom: j + 1 },
    bottom: z - 0.3,
    top: z + 0.3,
    draw(ctx) {
      ctx.fillStyle = colour;
      ctx.fillRect(i + 0.05, j + 0.05, 0.9, 0.9);
    },
  };
}
