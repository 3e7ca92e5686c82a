// How each kind of wall looks, and the drawing of its pieces.

import { shade } from "./palette.js";
import { circle } from "./pen.js";

/** @import {Wall} from "./content.js" */
/** @import {Pen} from "./pen.js" */
/** @import {Row} from "./tables.js" */
/** @import {Piece} from "./wall_pieces.js" */
/**
 * @typedef {object} Look
 * @property {string} name
 * @property {string} colour
 * @property {number} thickness
 * @property {number} [opacity] Of its faces.
 * @property {boolean} [posts] It is a row of posts, as wide as its cover.
 * @property {number} [courses] The height of a row of stones or planks.
 */

const POST_SPACING = 0.25;

/** @satisfies {Record<string, Look>} */
export const LOOKS = {
  wall: { name: "Wall", colour: "#b4bcc8", thickness: 0.22 },
  stone: { name: "Stone: shots scatter", colour: "#c4bba8", thickness: 0.26, courses: 0.375 },
  steel: { name: "Steel: shots mirror", colour: "#c3c8ee", thickness: 0.16 },
  wood: { name: "Breakable", colour: "#c08a55", thickness: 0.16, courses: 0.3 },
  door: { name: "Door", colour: "#ff9f38", thickness: 0.2 },
  cover: { name: "Partial cover", colour: "#a7b57c", thickness: 0.28, courses: 0.28 },
  fence: { name: "Fence", colour: "#d3dba0", thickness: 0.08, posts: true },
  window: { name: "Window", colour: "#7fdcff", thickness: 0.1, opacity: 0.2 },
  field: { name: "Force field", colour: "#ff8ae0", thickness: 0.07, opacity: 0.22 },
  curtain: { name: "Smoke, curtain", colour: "#c9ccd8", thickness: 0.07, opacity: 0.55 },
};

/** @type {(wall: Wall) => Look} */
export function lookOf(wall) {
  if (wall.door) return LOOKS.door;
  if (wall.shoot_through) return wall.see_through ? LOOKS.fence : LOOKS.curtain;
  if (wall.walk_through) return LOOKS.field;
  if (wall.cover < 100) return wall.see_through ? LOOKS.fence : LOOKS.cover;
  if (wall.see_through) return LOOKS.window;
  if (wall.surface === "smooth") return LOOKS.steel;
  if (wall.strength > 0) return LOOKS.wood;
  return wall.surface === "rough" ? LOOKS.stone : LOOKS.wall;
}

/**
 * Whether a wall is there: neither open nor destroyed.
 * @type {(wall: Wall, state: Row | undefined) => boolean}
 */
export function stands(wall, state) {
  return state ? !state.open && state.strength !== 0 : !(wall.door && wall.open);
}

/** @type {(pen: Pen, piece: Piece, wall: Wall, state: Row | undefined) => void} */
export function drawPiece(pen, piece, wall, state) {
  const look = lookOf(wall);
  if (state?.strength === 0) drawRubble(pen, piece, look);
  else if (!stands(wall, state)) drawThreshold(pen, piece, look);
  else if (look.posts) drawPosts(pen, piece, look, wall);
  else if (wall.circle && wall.circle[2] <= 1.5 && !look.opacity)
    drawPillar(pen, piece, look, wall);
  else drawSolid(pen, piece, look, state && wall.strength > 0 ? state.strength / wall.strength : 1);
}

/** A number from 0 to 1 that stays the same for a place. @type {(x: number, y: number) => number} */
export const scatter = (x, y) => Math.abs(Math.sin(x * 12.9898 + y * 78.233) * 43758.5453) % 1;

/** Light comes from the north-west. @type {(look: Look, facingX: number) => string} */
const faceColour = (look, facingX) => shade(look.colour, -0.42 - 0.2 * facingX);

/** @type {(pen: Pen, piece: Piece, look: Look, strength: number) => void} */
function drawSolid(pen, piece, look, strength) {
  const { lowA, lowB, highA, highB } = piece;
  const length = Math.hypot(piece.bx - piece.ax, piece.by - piece.ay);
  const half = Math.max(look.thickness, 1.5 / pen.pixels) / 2;
  const [ux, uy] = [(piece.bx - piece.ax) / length, (piece.by - piece.ay) / length];
  const [before, beyond] = [Number(piece.first) * half, Number(piece.last) * half];
  const [ax, ay] = [piece.ax - ux * before, piece.ay - uy * before];
  const [bx, by] = [piece.bx + ux * beyond, piece.by + uy * beyond];
  // Towards the side that faces the eye.
  const [nx, ny] = ux < 0 ? [uy * half, -ux * half] : [-uy * half, ux * half];
  /** @type {(x0: number, y0: number, x1: number, y1: number, heights: number[]) => number[]} */
  const face = (x0, y0, x1, y1, [low0, high0, low1 = low0, high1 = high0]) => [
    x0,
    y0,
    low0,
    x1,
    y1,
    low1,
    x1,
    y1,
    high1,
    x0,
    y0,
    high0,
  ];

  pen.ctx.globalAlpha = look.opacity ?? 1;
  const colour = look.opacity ? look.colour : faceColour(look, nx / half);
  pen.fill(colour, face(ax + nx, ay + ny, bx + nx, by + ny, [lowA, highA, lowB, highB]));
  if (uy > 0 ? piece.last : piece.first) {
    const [x, y, ...heights] = uy > 0 ? [bx, by, lowB, highB] : [ax, ay, lowA, highA];
    pen.fill(faceColour(look, uy > 0 ? ux : -ux), face(x - nx, y - ny, x + nx, y + ny, heights));
  }
  pen.ctx.globalAlpha = 1;
  const front = { ...piece, ax: ax + nx, ay: ay + ny, bx: bx + nx, by: by + ny };
  if (look.opacity) pen.stroke(`${look.colour}a0`, 0.04, [ax, ay, lowA, bx, by, lowB]);
  if (pen.pixels >= 18 && Math.abs(ux) > 0.2) drawGrain(pen, front, look, strength);
  if (!piece.capped) return;
  const cap = [ax + nx, ay + ny, highA, bx + nx, by + ny, highB];
  cap.push(bx - nx, by - ny, highB, ax - nx, ay - ny, highA);
  const worn = shade(look.colour, scatter(ax, ay) > strength ? -0.35 : 0);
  pen.fill(worn, cap);
  if (ux && uy) pen.stroke(worn, 0.04, [...cap, ...cap.slice(0, 3)]);
}

/** Courses, and cracks as it weakens. @type {(pen: Pen, piece: Piece, look: Look, strength: number) => void} */
function drawGrain(pen, { ax, ay, bx, by, lowA, lowB, highA, highB }, look, strength) {
  const [low, high] = [Math.max(lowA, lowB), Math.min(highA, highB)];
  const lines = [];
  for (let z = high - (look.courses ?? Infinity); z > low + 0.1; z -= look.courses ?? 0) {
    lines.push([ax, ay, z, bx, by, z]);
  }
  if (lines.length) pen.stroke("#0e121830", 0, ...lines);
  if (scatter(ay, ax) <= strength) return;
  const crack = [0, 1, 2, 3].flatMap((n) => {
    const along = scatter(ax + n, ay);
    return [ax + (bx - ax) * along, ay + (by - ay) * along, high - ((high - low) * n) / 4];
  });
  pen.stroke(look.opacity ? look.colour : "#0e1218b0", 0.04, crack);
}

/** @type {(pen: Pen, piece: Piece, look: Look, wall: Wall) => void} */
function drawPillar(pen, { ax, ay, bx, by, lowA, lowB, highA, highB, capped }, look, wall) {
  const [x, y, radius] = wall.circle ?? [];
  if (ay + by < 2 * y) return;
  const gleam = Math.max(0, 1 - 3 * Math.abs((ax - x) / radius + 0.4));
  const colour = shade(faceColour(look, (ax - x) / radius), look === LOOKS.steel ? gleam / 2 : 0);
  pen.fill(colour, [ax, ay, lowA, bx, by, lowB, bx, by, highB, ax, ay, highA]);
  if (!capped) return;
  // Each piece draws the whole lid, since wedges would show seams.
  circle(pen.ctx, x * pen.pixels, (y - highA) * pen.pixels, radius * pen.pixels);
  pen.ctx.fillStyle = look.colour;
  pen.ctx.fill();
}

/** @type {(pen: Pen, piece: Piece, look: Look, wall: Wall) => void} */
function drawPosts(pen, { ax, ay, bx, by, lowA, lowB, highA, highB }, look, wall) {
  const [middleX, middleY, radius] = wall.circle ?? [];
  /** @type {(x: number, y: number) => number} */
  const postsTo = (x, y) =>
    Math.floor((Math.atan2(y - middleY, x - middleX) * radius) / POST_SPACING);
  // A circle's pieces are shorter than the spacing, so only some have a post.
  const count = wall.circle
    ? Math.min(2, Math.abs(postsTo(ax, ay) - postsTo(bx, by)))
    : Math.max(1, Math.round(Math.hypot(bx - ax, by - ay) / POST_SPACING));
  const width = 0.04 + 0.0016 * (wall.shoot_through ? 15 : wall.cover);
  /** @type {(share: number) => number[]} */
  const rail = (share) => [
    ax,
    ay,
    lowA + (highA - lowA) * share,
    bx,
    by,
    lowB + (highB - lowB) * share,
  ];
  pen.stroke(shade(look.colour, -0.5), 0.05, rail(0.3), rail(0.75));
  for (let n = 0; n < count; n++) {
    const along = (ay < by ? n + 0.5 : count - n - 0.5) / count;
    const [x, y] = [ax + (bx - ax) * along, ay + (by - ay) * along];
    const [low, high] = [lowA + (lowB - lowA) * along, highA + (highB - highA) * along];
    pen.stroke(shade(look.colour, -0.7), width + 0.04, [x, y, low, x, y, high]);
    pen.stroke(shade(look.colour, -0.25), width, [x, y, low, x, y, high]);
    pen.stroke(look.colour, width, [x, y, high - 0.06, x, y, high + 0.06]);
  }
}

/** An open door. @type {(pen: Pen, piece: Piece, look: Look) => void} */
function drawThreshold(pen, { ax, ay, bx, by, lowA, lowB, highA, highB, first, last }, look) {
  const along = (/** @type {number} */ t) => [ax + (bx - ax) * t, ay + (by - ay) * t, lowA];
  pen.stroke(`${look.colour}b0`, 0.08, [...along(0.2), ...along(0.8)]);
  if (first) pen.stroke(look.colour, 0.1, [ax, ay, lowA, ax, ay, highA]);
  if (last) pen.stroke(look.colour, 0.1, [bx, by, lowB, bx, by, highB]);
}

/** @type {(pen: Pen, piece: Piece, look: Look) => void} */
function drawRubble(pen, { ax, ay, bx, by, lowA }, look) {
  for (let n = 0; n < 3; n++) {
    const [along, off] = [scatter(ax + n, ay), scatter(ay, ax + n) - 0.5];
    const [x, y] = [ax + (bx - ax) * along + off * 0.4, ay + (by - ay) * along + off * 0.2];
    const shard = [x, y, lowA, x + 0.18, y + off * 0.2, lowA, x + 0.05, y, lowA + 0.12];
    pen.fill(shade(look.colour, -0.2 - 0.12 * n), shard);
  }
}

/** Smoke, about a point of the picture. @type {(pen: Pen, x: number, y: number, radius: number) => void} */
export function drawCloud({ ctx, pixels }, x, y, radius) {
  for (let n = 0; n < 12; n++) {
    const [angle, out] = [n * 2.4, radius * 0.68 * Math.sqrt(n / 11)];
    const [px, py] = [(x + out * Math.cos(angle)) * pixels, (y + out * Math.sin(angle)) * pixels];
    const size = radius * pixels * (0.5 + 0.12 * scatter(x + n, y));
    const puff = ctx.createRadialGradient(px, py, size * 0.4, px, py, size);
    puff.addColorStop(0, "#cfd4e038");
    puff.addColorStop(1, "#cfd4e000");
    ctx.fillStyle = puff;
    circle(ctx, px, py, size);
    ctx.fill();
  }
}
