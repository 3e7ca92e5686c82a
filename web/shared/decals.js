// What is painted on the ground: spawns, door mats, regions and highlighted tiles.

import { boxOf } from "./boxes.js";
import { circlePoints } from "./content.js";
import { teamColour } from "./palette.js";
import { LOOKS } from "./wall_looks.js";
import { outlineOf } from "./wall_pieces.js";

/** @import {GameMap, Region} from "./content.js" */
/** @import {Decal} from "./ground.js" */
/** @import {Terrain} from "./terrain.js" */

/** @type {(map: GameMap, terrain: Terrain) => Decal[]} */
export function mapDecals(map, terrain) {
  /** @type {(points: number[], z: number, colour: string, width: number) => Decal} */
  const line = (points, z, colour, width) => {
    const ground = terrain.groundAt(points[0], points[1], z) ?? 0;
    const path = pathOf(points);
    return {
      box: boxOf(points, width),
      bottom: ground - 0.5,
      top: ground + 0.5,
      draw(ctx) {
        ctx.strokeStyle = colour;
        ctx.lineWidth = width;
        ctx.stroke(path);
      },
    };
  };
  const spawns = map.spawns.map(({ team, x, y, z }) => {
    const ring = circlePoints([x, y, 0.3]);
    return line([...ring, ring[0], ring[1]], z, `${teamColour(team)}68`, 0.07);
  });
  // A door in a wall that runs north is seen edge-on, so a mat shows where it is.
  const mats = map.walls
    .filter((wall) => wall.door)
    .map((wall) => line(outlineOf(wall), wall.bottom, `${LOOKS.door.colour}40`, 0.9));
  return [...map.regions.map(regionDecal), ...spawns, ...mats];
}

/** @param {number[]} points */
function pathOf(points) {
  const path = new Path2D();
  for (let n = 0; n < points.length; n += 2) path.lineTo(points[n], points[n + 1]);
  return path;
}

/** @type {(region: Region) => Decal} */
function regionDecal({ points, team, bottom, top }) {
  const outline = pathOf(points);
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
