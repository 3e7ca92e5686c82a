// Draws bodies: in the scene, and through what hides them.

import { strokeOutlined } from "./marks.js";
import { INK, PAPER, mix, shade, teamColour } from "./palette.js";
import { circle } from "./pen.js";
import { topOf } from "./terrain.js";

/** @import {Camera} from "./camera.js" */
/** @import {Figure} from "./moment.js" */
/** @import {Sprite} from "./scenery.js" */
/** @import {Terrain} from "./terrain.js" */
/** @typedef {CanvasRenderingContext2D} Context */

/** @type {(figure: Figure) => boolean} */
const isBall = ({ radius, height, row }) => height <= 2.2 * radius && row.team < 0;

/** @type {(figure: Figure) => boolean} */
export const isUnit = ({ row, type }) =>
  row.player >= 0 || row.team >= 0 || type.weapons.length > 0;

/** How far above its feet it ends in the picture. @type {(figure: Figure) => number} */
export function crownOf(figure) {
  if (isBall(figure)) return figure.height / 2 + figure.radius;
  return isUnit(figure) ? Math.max(figure.height, figure.radius) : figure.height + figure.radius;
}

/**
 * @param {Figure} figure
 * @param {Terrain} terrain
 * @param {{ring?: string, flash: number}} marks
 * @returns {Sprite}
 */
export function spriteOf(figure, terrain, marks) {
  const { x, y, z, radius } = figure;
  // It belongs to the row that its toes are in, unless that row rises in front of it.
  const reach = radius + 0.14;
  const toes = terrain.floor(Math.floor(x), Math.floor(y + reach));
  const walled = toes && topOf(toes, x, Math.floor(y + reach)) > z + 0.35;
  const front = walled ? y : y + reach;
  const corners = [x - radius, x + radius].flatMap((side) =>
    [y, front].map((along) => terrain.layerAt(side, along, z)),
  );
  const ground = Math.max(Math.min(terrain.groundAt(x, y, z) ?? z, z), z - 6);
  const wide = 1.7 * radius + 0.3;
  return {
    row: Math.floor(front),
    layer: Math.max(...corners),
    depth: figure.row.hp ? y : y - 1,
    z: ground,
    box: {
      left: x - wide,
      right: x + wide,
      top: Math.min(y - z - crownOf(figure) - 0.1, y - z - 0.58 * figure.height - wide),
      bottom: y - ground + 1.3 * radius + 0.16,
    },
    draw({ ctx, pixels }) {
      ctx.save();
      ctx.scale(pixels, pixels);
      ctx.translate(x, y - ground);
      drawFooting(ctx, figure, z - ground, marks.ring);
      ctx.translate(0, ground - z);
      drawFigure(ctx, figure, mix(teamColour(figure.row.team), PAPER, marks.flash));
      ctx.restore();
    },
  };
}

/** @type {(ctx: Context, figure: Figure, lift: number, ring?: string) => void} */
function drawFooting(ctx, { radius, row }, lift, ring) {
  if (!row.hp) return;
  ctx.fillStyle = "#05070c70";
  ctx.beginPath();
  const size = radius / (1 + 0.15 * lift);
  ctx.ellipse(0.3 * size, 0.1 * size, 1.35 * size, size, 0.35, 0, 2 * Math.PI);
  ctx.fill();
  if (!ring) return;
  circle(ctx, 0, 0, radius + 0.11);
  ctx.strokeStyle = ring;
  ctx.lineWidth = 0.07;
  ctx.stroke();
}

/** In tiles, from its feet. @type {(ctx: Context, figure: Figure, colour: string) => void} */
function drawFigure(ctx, figure, colour) {
  const { radius, height, row, aim } = figure;
  ctx.lineJoin = ctx.lineCap = "round";
  if (!row.hp) return drawRemains(ctx, radius, colour);
  if (isBall(figure)) return drawBall(ctx, -height / 2, radius, "#e9f27a");
  if (!isUnit(figure)) return drawDrum(ctx, radius, height, colour);
  const head = Math.min(0.8 * radius, height / 4);
  const armed = figure.type.weapons.length > 0;
  if (armed && Math.sin(aim) < 0) drawWeapon(ctx, figure);
  drawLegs(ctx, figure, shade(colour, -0.45));
  ctx.beginPath();
  const [shoulders, hips] = [height - 1.55 * head, 0.3 * height];
  ctx.roundRect(-radius, -shoulders, 2 * radius, shoulders - hips, [
    0.75 * radius,
    0.75 * radius,
    0.45 * radius,
    0.45 * radius,
  ]);
  finish(ctx, colour, radius);
  drawBall(ctx, head - height, head, shade(colour, 0.45));
  if (Math.sin(aim) > -0.5) drawVisor(ctx, head - height, head, aim);
  if (armed && Math.sin(aim) >= 0) drawWeapon(ctx, figure);
}

/** The stride follows from where it is, so it needs no memory. @type {(ctx: Context, figure: Figure, colour: string) => void} */
function drawLegs(ctx, { x, y, radius, height, row, type }, colour) {
  const walking = (row.dx || row.dy) && type.speed && !row.airborne;
  const stride = walking ? Math.sin(5 * (Math.abs(row.dx) > Math.abs(row.dy) ? x : y)) : 0;
  ctx.beginPath();
  for (const side of [-1, 1]) {
    const lift = Math.max(row.airborne, side * stride) * 0.1 * height;
    ctx.moveTo(0.45 * side * radius, -0.4 * height);
    ctx.lineTo(
      (0.45 * side + 0.3 * side * stride * Math.sign(row.dx)) * radius,
      -0.2 * radius - lift,
    );
  }
  strokeOutlined(ctx, colour, 0.62 * radius, 0.62 * radius + 0.09);
}

/** Fills the path as lit from the left, and outlines it. @type {(ctx: Context, colour: string, radius: number) => void} */
function finish(ctx, colour, radius) {
  const light = ctx.createLinearGradient(-radius, 0, radius, 0);
  light.addColorStop(0.25, colour);
  light.addColorStop(1, shade(colour, -0.4));
  ctx.fillStyle = light;
  ctx.strokeStyle = INK;
  ctx.lineWidth = 0.09;
  ctx.stroke();
  ctx.fill();
}

/** @type {(ctx: Context, y: number, radius: number, colour: string) => void} */
function drawBall(ctx, y, radius, colour) {
  circle(ctx, 0, y, radius);
  finish(ctx, colour, radius);
}

/** @type {(ctx: Context, radius: number, height: number, colour: string) => void} */
function drawDrum(ctx, radius, height, colour) {
  ctx.beginPath();
  ctx.arc(0, 0, radius, 0, Math.PI);
  ctx.arc(0, -height, radius, Math.PI, 0);
  ctx.closePath();
  finish(ctx, shade(colour, -0.25), radius);
  circle(ctx, 0, -height, radius);
  ctx.fillStyle = colour;
  ctx.fill();
}

/** @type {(ctx: Context, y: number, head: number, aim: number) => void} */
function drawVisor(ctx, y, head, aim) {
  ctx.beginPath();
  const width = head * (0.7 - 0.3 * Math.abs(Math.cos(aim)));
  ctx.ellipse(0.55 * head * Math.cos(aim), y + 0.2 * head, width, 0.27 * head, 0, 0, 2 * Math.PI);
  ctx.fillStyle = INK;
  ctx.fill();
}

/** @type {(ctx: Context, figure: Figure) => void} */
function drawWeapon(ctx, { radius, height, aim }) {
  ctx.beginPath();
  for (const out of [0.4 * radius, 1.6 * radius + 0.2]) {
    ctx.lineTo(out * Math.cos(aim), out * Math.sin(aim) - 0.58 * height);
  }
  strokeOutlined(ctx, "#dfe5ee", 0.09, 0.17);
}

/** @type {(ctx: Context, radius: number, colour: string) => void} */
function drawRemains(ctx, radius, colour) {
  ctx.beginPath();
  for (const side of [-0.8 * radius, 0.8 * radius]) {
    ctx.moveTo(side, -0.8 * radius);
    ctx.lineTo(-side, 0.8 * radius);
  }
  strokeOutlined(ctx, shade(colour, -0.3), 0.1, 0.17);
}

/** The shape of one that is behind something. @type {(ctx: Context, camera: Camera, figure: Figure) => void} */
export function drawGhost(ctx, camera, figure) {
  const { x, y } = camera.toScreen(figure.x, figure.y, figure.z);
  ctx.save();
  ctx.translate(x, y);
  ctx.scale(camera.scale, camera.scale);
  ctx.globalAlpha = 0.3;
  drawFigure(ctx, figure, teamColour(figure.row.team));
  ctx.restore();
}

/** For when the map is too small for more. @type {(ctx: Context, camera: Camera, figure: Figure, ring?: string) => void} */
export function drawDot(ctx, camera, figure, ring) {
  const { x, y } = camera.toScreen(figure.x, figure.y, figure.z);
  circle(ctx, x, y, Math.max(isUnit(figure) ? 3.5 : 2, figure.radius * camera.scale));
  ctx.fillStyle = teamColour(figure.row.team);
  ctx.strokeStyle = ring ?? INK;
  ctx.lineWidth = 3;
  ctx.stroke();
  ctx.fill();
}
