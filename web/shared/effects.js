// The brief marks that events leave: sparks, rings and numbers. In CSS pixels.

import { drawLabel } from "./marks.js";
import { flies } from "./forecasts.js";
import { placeOf, radiansOf, recentEvents } from "./moment.js";
import { ACCENT, GOOD, PAPER, teamColour } from "./palette.js";
import { circle } from "./pen.js";
import { scatter } from "./wall_looks.js";

/** @import {Frame} from "./stage.js" */
/** @import {GameEvent} from "./tables.js" */

/** @param {Frame} frame */
export function drawEffects(frame) {
  const { ctx, camera, moment, rules } = frame;
  const recent = recentEvents(moment, rules, 1);
  for (const [event, age] of recent) {
    // Fog may leave an event without its place.
    if (!event.x && !event.y) continue;
    const { x, y, z } = placeOf(event);
    const at = camera.toScreen(x, y, z);
    if (!camera.shows(at, 2)) continue;
    ctx.save();
    ctx.translate(at.x, at.y);
    drawEffect(frame, event, age);
    ctx.restore();
  }
  drawNumbers(frame, recent);
  for (const [{ kind, unit }] of recent) {
    const watcher = kind === "reaction" && frame.figures.get(unit);
    if (!watcher) continue;
    const { x, y } = camera.toScreen(watcher.x, watcher.y, watcher.z + watcher.height);
    drawLabel(ctx, "Overwatch!", x, y - 32, ACCENT, 14);
  }
}

/** @type {(frame: Frame, event: GameEvent, age: number) => void} */
function drawEffect(frame, event, age) {
  const team = teamColour(frame.figures.get(event.unit)?.row.team ?? event.team);
  switch (event.kind) {
    case "fire":
      if (event.heard) return ring(frame, age, 1.6, PAPER);
      return flies(event.weapon, frame.rules)
        ? sparks(frame, event, age / 0.08, 0.7, "#fff3c4")
        : undefined;
    case "ricochet":
      return sparks(frame, event, age / 0.25, 0.6, ACCENT);
    case "cover":
      return event.stopped ? ring(frame, age / 0.3, 0.35, "#d3dba0") : undefined;
    case "impact":
      return sparks(frame, event, age / 0.25, 0.3, "#c9d1dc");
    case "hit":
      return sparks(frame, event, age / 0.25, 0.45, "#ffb0a0");
    case "destroyed":
      return sparks(frame, event, age / 0.6, 1.3, "#e0b080");
    case "death":
      return ring(frame, age / 0.6, 1.3, team);
    case "spawn":
    case "teleport":
      return ring(frame, age / 0.6, 0.9, team);
    case "land":
      return ring(frame, age / 0.3, 0.6, "#97a4b6");
  }
}

/** @type {(frame: Frame, done: number, radius: number, colour: string) => void} */
function ring({ ctx, camera }, done, radius, colour) {
  if (done >= 1) return;
  circle(ctx, 0, 0, radius * camera.scale * Math.sqrt(done));
  ctx.globalAlpha = 1 - done;
  ctx.strokeStyle = colour;
  ctx.lineWidth = Math.max(1, 0.08 * camera.scale);
  ctx.stroke();
}

/** @type {(frame: Frame, event: GameEvent, done: number, reach: number, colour: string) => void} */
function sparks({ ctx, camera }, event, done, reach, colour) {
  if (done >= 1) return;
  const aimed = event.kind === "fire" || event.kind === "ricochet";
  ctx.beginPath();
  for (let n = 0; n < 6; n++) {
    const turn = (n + scatter(event.x + n, event.y)) / 6 - 0.5;
    const angle = radiansOf(event.heading) + turn * (aimed ? 1.3 : 2 * Math.PI);
    const length = reach * camera.scale * (0.6 + 0.4 * scatter(event.y + n, event.x));
    const [near, far] = [length * done, length * (0.4 + 0.6 * done)];
    ctx.moveTo(near * Math.cos(angle), near * Math.sin(angle));
    ctx.lineTo(far * Math.cos(angle), far * Math.sin(angle));
  }
  ctx.globalAlpha = 1 - done ** 2;
  ctx.strokeStyle = colour;
  ctx.lineWidth = Math.max(1, 0.06 * camera.scale);
  ctx.stroke();
}

/** One number for all that a body loses or gains at once. @type {(frame: Frame, recent: [GameEvent, number][]) => void} */
function drawNumbers({ ctx, camera, figures }, recent) {
  /** @type {Map<number, {points: number, age: number}>} */
  const totals = new Map();
  for (const [{ kind, target, unit, damage, points }, age] of recent) {
    const change = kind === "heal" ? points : kind === "hit" || kind === "damage" ? -damage : 0;
    const body = kind === "hit" ? target : unit;
    if (change) totals.set(body, { points: (totals.get(body)?.points ?? 0) + change, age });
  }
  for (const [body, { points, age }] of totals) {
    const figure = figures.get(body);
    if (!figure?.row.hp || figure.type.hp > 1000 * Math.abs(points)) continue;
    const { x, y } = camera.toScreen(
      figure.x + figure.radius,
      figure.y,
      figure.z + figure.height / 2,
    );
    ctx.globalAlpha = 1 - age ** 3;
    const text = points > 0 ? `+${points}` : `−${-points}`;
    drawLabel(ctx, text, x + 18, y - 16 * age, points > 0 ? GOOD : "#ffd9a0", 13);
  }
  ctx.globalAlpha = 1;
}
