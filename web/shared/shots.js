// Draws attacks: bullets and their paths, beams, slashes and sectors. In CSS pixels.

import { ONE } from "./content.js";
import { flies } from "./forecasts.js";
import { ageOf, placeOf, radiansOf, recentEvents } from "./moment.js";
import { shade, teamColour } from "./palette.js";
import { circle } from "./pen.js";
import { UNITS, ticksFrom } from "./tables.js";

/** @import {Point, Weapon} from "./content.js" */
/** @import {Frame} from "./stage.js" */
/** @import {GameEvent, Row} from "./tables.js" */

const TRAIL_SECONDS = 0.45;
const SECTOR_SECONDS = 0.35;
const ENDINGS = ["impact", "expire", "hit"];

/** @param {Frame} frame */
export function drawAttacks(frame) {
  const { ctx, moment, rules } = frame;
  ctx.lineCap = ctx.lineJoin = "round";
  const recent = recentEvents(moment, rules, 3).filter(([event]) => event.shot && !event.heard);
  /** @type {Map<number, [Row, number]>} Each shot's course, and the seconds that it has held. */
  const courses = new Map();
  for (const [id, row] of moment.view.shots) {
    const ticks = row.flight / UNITS.phase + ticksFrom(moment.view.tick, moment.tick);
    courses.set(id, [row, ticks / rules.tick_rate]);
  }
  /** @type {Map<number, GameEvent>} */
  const turns = new Map();
  for (const [event, age] of recent) {
    const weapon = rules.weapons[event.weapon];
    if (weapon?.kind === "sector" && event.kind === "fire") drawSector(frame, event, weapon, age);
    const turn = event.kind === "fire" || event.kind === "ricochet";
    if (!flies(event.weapon, rules) || !(turn || ENDINGS.includes(event.kind))) continue;
    const from = turns.get(event.shot);
    if (from && age < TRAIL_SECONDS) drawLeg(frame, from, event, age);
    turns.set(event.shot, event);
    // What happened since the view overrules it.
    if (ticksFrom(moment.view.tick, event.tick) <= 0) continue;
    const early = (1 + event.rewind - event.phase / UNITS.phase) / rules.tick_rate;
    if (turn) courses.set(event.shot, [event, age + early]);
    else courses.delete(event.shot);
  }
  const ends = new Map(upcoming(frame).map((event) => [event.shot, event]));
  for (const [id, [row, seconds]] of courses) {
    const weapon = rules.weapons[row.weapon];
    if (weapon?.kind === "slash") drawSlash(frame, row, weapon, seconds);
    else if (weapon?.kind !== "hitscan") drawBullet(frame, row, seconds, ends.get(id));
  }
  ctx.globalAlpha = 1;
}

/** The stops and bounces that are known and not yet due, soonest last. @param {Frame} frame */
function upcoming({ moment, rules }) {
  const events = [];
  for (let n = moment.events.length - 1; n >= 0; n--) {
    const event = moment.events[n];
    if (ageOf(event, moment, rules) >= 0) break;
    if (event.kind === "ricochet" || ENDINGS.includes(event.kind)) events.push(event);
  }
  return events;
}

/** @type {(frame: Frame, unit: number) => string} */
function colourOf({ figures }, unit) {
  const team = figures.get(unit)?.row.team ?? -1;
  return team < 0 ? "#ffe9a8" : shade(teamColour(team), 0.35);
}

/** @type {(frame: Frame, points: Point[]) => void} */
function trace({ ctx, camera }, points) {
  ctx.beginPath();
  for (const point of points) {
    const { x, y } = camera.toScreen(point.x, point.y, point.z);
    ctx.lineTo(x, y);
  }
}

/** @type {(frame: Frame, colour: string, tiles: number, opacity: number) => void} */
function stroke({ ctx, camera }, colour, tiles, opacity) {
  ctx.globalAlpha = opacity;
  ctx.strokeStyle = colour;
  ctx.lineWidth = Math.max(1, tiles * camera.scale);
  ctx.stroke();
}

/** Where a bullet is, some seconds along a course. @type {(frame: Frame, course: Row, seconds: number) => Point} */
function along({ rules }, course, seconds) {
  const { x, y, z } = placeOf(course);
  const [distance, angle] = [(course.speed / UNITS.speed) * seconds, radiansOf(course.heading)];
  const fall = ((rules.weapons[course.weapon]?.gravity ?? 0) / ONE) * (seconds / 2);
  const rise = (course.climb / UNITS.speed - fall) * seconds;
  return { x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle), z: z + rise };
}

/** @type {(frame: Frame, course: Row, from: number, to: number) => Point[]} */
function path(frame, course, from, to) {
  const steps = frame.rules.weapons[course.weapon]?.gravity ? 12 : 1;
  return Array.from({ length: steps + 1 }, (_, n) =>
    along(frame, course, from + ((to - from) * n) / steps),
  );
}

/** How long a course takes to an event. @type {(course: Row, end: Row) => number} */
function secondsTo(course, end) {
  const distance = Math.hypot(end.x - course.x, end.y - course.y) / UNITS.shot;
  return course.speed ? distance / (course.speed / UNITS.speed) : 0;
}

/** One flown stretch of a path, fading. @type {(frame: Frame, from: GameEvent, to: GameEvent, age: number) => void} */
function drawLeg(frame, from, to, age) {
  const left = 1 - age / TRAIL_SECONDS;
  const colour = colourOf(frame, from.unit);
  if (frame.rules.weapons[from.weapon]?.kind === "hitscan") {
    trace(frame, [placeOf(from), placeOf(to)]);
    stroke(frame, colour, 0.16 * left, 0.4 * left ** 2);
    stroke(frame, "#ffffff", 0.04, left ** 3);
  } else {
    trace(frame, [...path(frame, from, 0, secondsTo(from, to)).slice(0, -1), placeOf(to)]);
    stroke(frame, colour, 0.03, 0.35 * left);
  }
}

/** @type {(frame: Frame, course: Row, flown: number, end: GameEvent | undefined) => void} */
function drawBullet(frame, course, flown, end) {
  const { ctx, camera, scenery } = frame;
  const seconds = Math.max(0, Math.min(flown, end ? secondsTo(course, end) : Infinity));
  const head = along(frame, course, seconds);
  if (!camera.shows(camera.toScreen(head.x, head.y, head.z), 4)) return;
  const colour = colourOf(frame, course.unit);
  const opacity = scenery.hides(head) ? 0.25 : 1;
  const below = camera.toScreen(head.x, head.y, scenery.terrain.groundAt(head.x, head.y, head.z));
  ctx.globalAlpha = 0.35 * opacity;
  ctx.fillStyle = "#05070c";
  circle(ctx, below.x, below.y, 0.07 * camera.scale);
  ctx.fill();
  trace(frame, path(frame, course, Math.max(0, seconds - TRAIL_SECONDS), seconds));
  stroke(frame, colour, 0.03, 0.35);
  trace(frame, path(frame, course, Math.max(0, seconds - 0.025), seconds));
  stroke(frame, colour, 0.17, 0.5 * opacity);
  stroke(frame, "#fffbe8", 0.07, opacity);
}

/** The ends of a slash's blade at some age. @type {(row: Row, weapon: Weapon, seconds: number) => Point[]} */
function blade(row, weapon, seconds) {
  const [speed, drag, spin, grow] = [weapon.speed, weapon.drag, weapon.spin, weapon.grow].map(
    (n) => n / ONE,
  );
  const travel = drag ? (speed * (1 - Math.exp(-drag * seconds))) / drag : speed * seconds;
  const angle = radiansOf(row.heading) + (spin * seconds * Math.PI) / 180;
  const pitch = radiansOf(row.pitch);
  const length = 1 + ((grow - 1) * seconds) / (weapon.lifetime / 1e6 || 1);
  const feet = placeOf(row);
  return [0, 3].map((end) => {
    const [ahead, right, up] = [0, 1, 2].map((axis) => {
      const middle = (weapon.ends[axis] + weapon.ends[axis + 3]) / 2;
      return (middle + (weapon.ends[end + axis] - middle) * length) / ONE;
    });
    const forward = ahead + travel * Math.cos(pitch);
    return {
      x: feet.x + forward * Math.cos(angle) - right * Math.sin(angle),
      y: feet.y + forward * Math.sin(angle) + right * Math.cos(angle),
      z: feet.z + up + travel * Math.sin(pitch),
    };
  });
}

/** @type {(frame: Frame, row: Row, weapon: Weapon, seconds: number) => void} */
function drawSlash(frame, row, weapon, seconds) {
  const lifetime = weapon.lifetime / 1e6;
  if (seconds < 0 || seconds >= lifetime) return;
  const left = 1 - (seconds / lifetime) ** 3;
  const colour = colourOf(frame, row.unit);
  const swept = Math.min(seconds, 0.15);
  const blades = Array.from({ length: 9 }, (_, n) => blade(row, weapon, seconds - (swept * n) / 8));
  frame.ctx.fillStyle = colour;
  for (let n = 1; n < blades.length; n++) {
    const behind = blades.slice(0, n + 1);
    trace(frame, [...behind.map(([a]) => a), ...behind.map(([, b]) => b).reverse()]);
    frame.ctx.globalAlpha = 0.1 * left;
    frame.ctx.fill();
  }
  trace(frame, blades[0]);
  stroke(frame, colour, weapon.depth / ONE, 0.4 * left);
  stroke(frame, "#ffffff", 0.07, left);
}

/** @type {(frame: Frame, event: GameEvent, weapon: Weapon, age: number) => void} */
function drawSector(frame, event, weapon, age) {
  if (age >= SECTOR_SECONDS) return;
  const { ctx, camera } = frame;
  const at = placeOf(event);
  const { x, y } = camera.toScreen(at.x, at.y, frame.figures.get(event.unit)?.z ?? at.z);
  traceSector(frame, weapon, x, y, radiansOf(event.heading));
  const left = 1 - age / SECTOR_SECONDS;
  ctx.globalAlpha = 0.35 * left;
  ctx.fillStyle = colourOf(frame, event.unit);
  ctx.fill();
  stroke(frame, colourOf(frame, event.unit), 0.05, left);
}

/** @type {(frame: Frame, weapon: Weapon, x: number, y: number, aim: number) => void} */
export function traceSector({ ctx, camera }, weapon, x, y, aim) {
  const [inner, reach] = [weapon.inner, weapon.reach].map((n) => (n / ONE) * camera.scale);
  const half = ((weapon.angle / ONE) * Math.PI) / 360;
  ctx.beginPath();
  if (weapon.rays) {
    circle(ctx, x, y, inner);
    for (let n = 0; n < weapon.rays; n++) {
      const angle = aim + (weapon.rays > 1 ? half * ((2 * n) / (weapon.rays - 1) - 1) : 0);
      ctx.moveTo(x, y);
      ctx.lineTo(x + reach * Math.cos(angle), y + reach * Math.sin(angle));
    }
  } else {
    const tangent = Math.min(Math.PI, half + Math.acos(Math.min(1, inner / reach || 1)));
    ctx.arc(x, y, Math.max(reach, inner), aim - half, aim + half);
    ctx.arc(x, y, inner, aim + tangent, aim + 2 * Math.PI - tangent);
    ctx.closePath();
  }
}
