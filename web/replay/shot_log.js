// The shots of a replay: which were lately in the air, which is under the pointer, and their paths.

import { flies } from "../shared/forecasts.js";
import { clamp } from "../shared/numbers.js";
import { ACCENT, INK, teamColour } from "../shared/palette.js";
import { countUpTo } from "./search.js";

/** @import {Camera} from "../shared/camera.js" */
/** @import {Point, Rules} from "../shared/content.js" */
/** @typedef {Point & {tick: number}} Waypoint */
/**
 * @typedef {object} Shot
 * @property {number} number As `parapet replay explain` takes it.
 * @property {string} by
 * @property {number} team
 * @property {number} weapon
 * @property {number} heading In 256ths of a turn.
 * @property {number} hits
 * @property {number[]} path A tick, then x, y and z in 16ths of a tile, for each point.
 * @property {string} story
 */

/** A shot can still be pointed at for this long after it has ended. */
const LINGER_SECONDS = 0.75;
const REACH_PIXELS = 14;
/** How much of its heading stands for a blow that has no path, in tiles. */
const BLOW_LENGTH = 1.5;

/** @type {(shot: Shot) => number} */
export const firedIn = ({ path }) => path[0];

/** @type {(shot: Shot) => number} */
const endedIn = ({ path }) => path[path.length - 4];

/** @typedef {{x: number, y: number}} Pixel */

/** @type {(at: Pixel, a: Pixel, b: Pixel) => number} */
function distanceToLine(at, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const share = clamp(((at.x - a.x) * dx + (at.y - a.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(a.x + share * dx - at.x, a.y + share * dy - at.y);
}

/** The part of a path that has been flown by `tick`. @type {(points: Waypoint[], tick: number) => Point[]} */
function flown(points, tick) {
  const count = Math.max(
    1,
    countUpTo(points, tick, (point) => point.tick),
  );
  const [from, to] = [points[count - 1], points[count]];
  if (!to) return points;
  const share = Math.max(0, tick - from.tick) / (to.tick - from.tick);
  /** @type {(axis: "x" | "y" | "z") => number} */
  const between = (axis) => from[axis] + (to[axis] - from[axis]) * share;
  return [...points.slice(0, count), { x: between("x"), y: between("y"), z: between("z") }];
}

/** @type {(ctx: CanvasRenderingContext2D, pixels: Pixel[], colour: string, width: number) => void} */
function stroke(ctx, pixels, colour, width) {
  ctx.beginPath();
  for (const { x, y } of pixels) ctx.lineTo(x, y);
  Object.assign(ctx, {
    strokeStyle: colour,
    lineWidth: width,
    lineCap: "round",
    lineJoin: "round",
  });
  ctx.stroke();
}

export class ShotLog {
  /**
   * @param {Shot[]} shots
   * @param {Rules} rules
   */
  constructor(shots, rules) {
    this.shots = shots.sort((a, b) => firedIn(a) - firedIn(b) || a.number - b.number);
    this.rules = rules;
    this.longest = shots.reduce((most, shot) => Math.max(most, endedIn(shot) - firedIn(shot)), 0);
  }

  /** The newest first. @type {(tick: number, most: number) => Shot[]} */
  before(tick, most) {
    const count = countUpTo(this.shots, tick, firedIn);
    return this.shots.slice(Math.max(0, count - most), count).reverse();
  }

  /** Those in the air, or just ended. @param {number} tick */
  around(tick) {
    const since = tick - LINGER_SECONDS * this.rules.tick_rate;
    const [from, to] = [since - this.longest - 1, tick].map((t) =>
      countUpTo(this.shots, t, firedIn),
    );
    return this.shots.slice(from, to).filter((shot) => endedIn(shot) >= since);
  }

  /** @type {(shot: Shot) => Waypoint[]} */
  pathOf({ path, weapon, heading }) {
    const points = [];
    for (let n = 0; n < path.length; n += 4) {
      const [x, y, z] = path.slice(n + 1, n + 4).map((sixteenths) => sixteenths / 16);
      // It leaves the muzzle as its first tick begins.
      points.push({ tick: n ? path[n] : path[n] - 1, x, y, z });
    }
    if (flies(weapon, this.rules)) return points;
    const [start, angle] = [points[0], (heading * Math.PI) / 128];
    const [x, y] = [Math.cos(angle), Math.sin(angle)].map((part) => part * BLOW_LENGTH);
    return [start, { tick: start.tick + 1, x: start.x + x, y: start.y + y, z: start.z }];
  }

  /** @type {(shot: Shot, camera: Camera, tick: number) => Pixel[]} */
  #onScreen(shot, camera, tick) {
    return flown(this.pathOf(shot), tick).map(({ x, y, z }) => camera.toScreen(x, y, z));
  }

  /** The nearest to a point of the screen. @type {(at: Pixel, camera: Camera, tick: number) => Shot | null} */
  pick(at, camera, tick) {
    let [found, least] = [/** @type {Shot | null} */ (null), REACH_PIXELS];
    for (const shot of this.around(tick)) {
      const pixels = this.#onScreen(shot, camera, tick);
      const ways = pixels.map((to, n) => distanceToLine(at, pixels[n - 1] ?? to, to));
      // A bullet's head wins over the trail that it crosses.
      const head = /** @type {Pixel} */ (pixels.at(-1));
      const distance = Math.min(...ways, Math.hypot(head.x - at.x, head.y - at.y) - 6);
      if (distance <= least) [found, least] = [shot, distance];
    }
    return found;
  }

  /** Faint lines that show what can be clicked. @type {(ctx: CanvasRenderingContext2D, camera: Camera, tick: number) => void} */
  drawTrails(ctx, camera, tick) {
    ctx.setLineDash([2, 5]);
    for (const shot of this.around(tick))
      stroke(ctx, this.#onScreen(shot, camera, tick), `${teamColour(shot.team)}b0`, 1.5);
    ctx.setLineDash([]);
  }

  /** Its whole path, bright as far as it has come. @type {(ctx: CanvasRenderingContext2D, camera: Camera, tick: number, shot: Shot, colour?: string) => void} */
  drawPath(ctx, camera, tick, shot, colour = ACCENT) {
    const whole = this.#onScreen(shot, camera, Infinity);
    stroke(ctx, whole, `${INK}a0`, 5);
    stroke(ctx, whole, `${colour}70`, 2);
    stroke(ctx, this.#onScreen(shot, camera, tick), colour, 2.5);
    // An arc has many points, and only its ends mean anything.
    for (const point of whole.length > 8 ? [whole[0], whole[whole.length - 1]] : whole) {
      stroke(ctx, [point, point], INK, 11);
      stroke(ctx, [point, point], colour, 7);
    }
  }
}
