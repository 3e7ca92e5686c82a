// What is shown over a body's head: health, who it is, and overwatch.

import { crownOf, isUnit } from "./figures.js";
import { drawGauge, drawLabel, strokeOutlined } from "./marks.js";
import { playerName } from "./moment.js";
import { ACCENT, shade, teamColour } from "./palette.js";
import { circle } from "./pen.js";

/** @import {Figure} from "./moment.js" */
/** @import {Frame} from "./stage.js" */
/** @typedef {CanvasRenderingContext2D} Context */

const MOST_NAMES = 32;
const LEAST_NAMED_SCALE = 16;

/** A name that would run into another is left out; the player's own come first. @type {(frame: Frame, figures: Figure[]) => void} */
export function drawTags({ ctx, camera, moment, rules }, figures) {
  const isOwn = (/** @type {Figure} */ { row }) => row.player >= 0 && row.player === moment.player;
  /** @type {{x: number, y: number}[]} */
  const names = [];
  for (const figure of figures.toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a)))) {
    const { row, type } = figure;
    const share = row.hp / type.hp;
    if (!isUnit(figure) && share > 0.95) continue;
    const { x, y } = camera.toScreen(figure.x, figure.y, figure.z + crownOf(figure));
    drawGauge(ctx, x, y - 9, Math.min(44, Math.max(16, 3 * figure.radius * camera.scale)), share);
    if ((moment.view.points.get(figure.id)?.overwatch ?? -1) >= 0) drawEye(ctx, x, y - 34);
    const wanted = isOwn(figure) || (row.player >= 0 && camera.scale >= LEAST_NAMED_SCALE);
    const crowded = names.some((name) => Math.abs(name.x - x) < 54 && Math.abs(name.y - y) < 13);
    if (!wanted || crowded || names.length === MOST_NAMES) continue;
    names.push({ x, y });
    const name = rules.squad.length > 1 ? type.name : playerName(moment.view, row.player);
    drawLabel(ctx, name, x, y - 14, isOwn(figure) ? ACCENT : shade(teamColour(row.team), 0.55));
  }
}

/** The sign of overwatch. @type {(ctx: Context, x: number, y: number) => void} */
function drawEye(ctx, x, y) {
  ctx.beginPath();
  ctx.moveTo(x - 9, y);
  ctx.quadraticCurveTo(x, y - 10, x + 9, y);
  ctx.quadraticCurveTo(x, y + 10, x - 9, y);
  strokeOutlined(ctx, ACCENT, 1.5, 4.5);
  circle(ctx, x, y, 2.5);
  ctx.fillStyle = ACCENT;
  ctx.fill();
}
