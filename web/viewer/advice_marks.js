// Draws the server's advice over the stage: the reach, a path and chances to hit.

import { ONE } from "../shared/content.js";
import { drawLabel, strokeOutlined } from "../shared/marks.js";
import { ACCENT, BAD, GOOD, INK, PAPER } from "../shared/palette.js";
import { circle } from "../shared/pen.js";
import { topOf } from "../shared/terrain.js";

/** @import {Figure} from "../shared/moment.js" */
/** @import {Frame} from "../shared/stage.js" */
/** @typedef {{i: number, j: number, z: number, cost: number, from: number}} Step */
/** @typedef {{chance: number, damage: number, aim: number, pitch: number}} Odds */

export const REACH_COLOUR = "#7fd0ff";

const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** The edge of the reach, which shows through walls too. @type {(frame: Frame, reach: Step[]) => void} */
export function drawLimit({ ctx, camera, scenery }, reach) {
  const within = new Set(reach.map(({ i, j }) => `${i} ${j}`));
  ctx.beginPath();
  for (const { i, j, z } of reach) {
    const slab = scenery.terrain.slab(i, j, scenery.terrain.layerAt(i + 0.5, j + 0.5, z / ONE));
    for (const [di, dj] of SIDES) {
      if (!slab || within.has(`${i + di} ${j + dj}`)) continue;
      const [a, b] = [-1, 1].map((end) => {
        const [x, y] = [i + (1 + di + end * dj) / 2, j + (1 + dj + end * di) / 2];
        return camera.toScreen(x, y, topOf(slab, x, y));
      });
      ctx.moveTo(a.x, a.y);
      ctx.lineTo(b.x, b.y);
    }
  }
  ctx.strokeStyle = `${REACH_COLOUR}a0`;
  ctx.lineWidth = 1.5;
  ctx.stroke();
}

/** @type {(frame: Frame, reach: Step[], goal: Step) => void} */
export function drawPath({ ctx, camera }, reach, goal) {
  const middle = (/** @type {Step} */ { i, j, z }) => camera.toScreen(i + 0.5, j + 0.5, z / ONE);
  ctx.beginPath();
  for (let step = goal; step; step = reach[step.from]) ctx.lineTo(middle(step).x, middle(step).y);
  ctx.lineCap = ctx.lineJoin = "round";
  strokeOutlined(ctx, PAPER, 2.5, 5);
  const { x, y } = middle(goal);
  circle(ctx, x, y, 11);
  ctx.fillStyle = INK;
  ctx.fill();
  strokeOutlined(ctx, PAPER, 2, 4);
  drawLabel(ctx, String(Math.round((10 * goal.cost) / ONE) / 10), x, y + 4);
}

/** With an `attacker`, the line of fire too. @type {(frame: Frame, figure: Figure, odds: Odds, attacker?: Figure) => void} */
export function drawOdds({ ctx, camera }, figure, { chance = 0, damage = 0 }, attacker) {
  const colour = chance >= 6000 ? GOOD : chance >= 2500 ? ACCENT : BAD;
  const { x, y } = camera.toScreen(figure.x, figure.y + figure.radius, figure.z);
  if (attacker) {
    ctx.beginPath();
    for (const end of [attacker, figure]) {
      const at = camera.toScreen(end.x, end.y, end.z + 0.6 * end.height);
      ctx.lineTo(at.x, at.y);
    }
    ctx.setLineDash([6, 6]);
    strokeOutlined(ctx, colour, 2, 4);
    ctx.setLineDash([]);
    drawLabel(ctx, `${Math.round(damage / 100)} damage on average`, x, y + 38);
  }
  ctx.beginPath();
  ctx.roundRect(x - 23, y + 4, 46, 20, 10);
  ctx.fillStyle = INK;
  ctx.fill();
  strokeOutlined(ctx, colour, 1.5, 3);
  drawLabel(ctx, `${Math.round(chance / 100)}%`, x, y + 18.5, colour, 13);
}
