// Whatever stands on the ground: platforms, regions, walls, props and spawns.

import { INK, PAPER, teamColour } from "../../shared/palette.js";
import { centreOf } from "../model/outlines.js";
import { numberOr } from "../model/values.js";
import { lookOf } from "./looks.js";
import { shownIn } from "./picking.js";

/**
 * @typedef {import("./plan.js").Plan} Plan
 * @typedef {import("./picking.js").Shown} Shown
 */

/** With more corners than this in view, walls are hairlines, which draw many times faster. */
const MOST_DETAILED = 6000;
const MOST_LABELS = 150;
/** The time to paint a path grows faster than its length. */
const BATCH = 400;

/**
 * @param {Plan} plan
 * @param {Shown[]} things
 * @param {Parameters<Plan["paint"]>[0]} look
 */
function drawAll(plan, things, look) {
  things.forEach(({ shape }, n) => {
    plan.shape(shape);
    if (n % BATCH === BATCH - 1 || n === things.length - 1) plan.paint(look);
  });
}

/**
 * @param {Plan} plan
 * @param {Shown[]} platforms
 */
function drawPlatforms(plan, platforms) {
  const detailed = platforms.length <= MOST_LABELS;
  const edge = detailed ? { stroke: "#7fd8d0", width: 1.5, dash: [6, 3] } : { stroke: "#7fd8d066" };
  drawAll(plan, platforms, { fill: "#4fb3ab40", ...edge });
  for (const { item, shape } of detailed ? platforms : []) {
    if ((shape.right - shape.left) * plan.lens.scale < 70) continue;
    plan.label(
      `${numberOr(item.bottom, NaN)} to ${numberOr(item.top, NaN)}`,
      centreOf(shape),
      "#7fd8d0",
    );
  }
}

/**
 * @param {Plan} plan
 * @param {Shown[]} regions
 */
function drawRegions(plan, regions) {
  for (const { item, shape } of regions) {
    const colour = colourOfTeam(item.team);
    plan.shape(shape).paint({ fill: `${colour}1c`, stroke: colour, width: 1.5, dash: [2, 4] });
    const top = [centreOf(shape)[0], shape.top];
    if (regions.length <= MOST_LABELS) plan.label(String(item.name ?? ""), top, colour);
  }
}

/** @param {unknown} team */
function colourOfTeam(team) {
  return teamColour(Math.trunc(numberOr(team, -1)));
}

/**
 * @param {Plan} plan
 * @param {import("../model/values.js").Item} map
 * @param {Shown[]} walls
 * @param {boolean} detailed
 */
function drawWalls(plan, map, walls, detailed) {
  /** @type {Map<import("./looks.js").Look, Shown[]>} */
  const byLook = new Map();
  for (const wall of walls) {
    const look = lookOf(map, wall.item);
    if (!byLook.has(look)) byLook.set(look, []);
    byLook.get(look)?.push(wall);
  }
  const weight = Math.max(0.4, Math.min(plan.lens.scale / 22, 1.15));
  for (const [{ fill, stroke, width, dash }, alike] of byLook) {
    const circles = fill ? alike.filter(({ shape }) => shape.form === "circle") : [];
    drawAll(plan, circles, { fill });
    const rim = `${INK}bb`;
    drawAll(plan, alike, detailed ? { stroke, dash, rim, width: width * weight } : { stroke });
  }
}

/**
 * @param {Plan} plan
 * @param {Shown[]} props
 * @param {Shown[]} spawns
 */
function drawBodies(plan, props, spawns) {
  drawAll(plan, props, { fill: "#6b7688", stroke: PAPER, width: 1.5, rim: INK });
  for (const { item, shape } of plan.lens.scale >= 30 ? props : []) {
    plan.label(
      String(item.type ?? ""),
      shape.points[0],
      PAPER,
      shape.radius * plan.lens.scale + 12,
    );
  }
  for (const { item, shape } of spawns) {
    plan.shape(shape).paint({ fill: colourOfTeam(item.team), stroke: INK, width: 1.5 });
    const team = typeof item.team === "number" ? String(item.team) : "S";
    if (plan.lens.scale >= 17) plan.write(team, shape.points[0], INK);
  }
}

/**
 * @param {Plan} plan
 * @param {import("../editor.js").Editor} editor
 * @returns {boolean} Whether there was too much to draw at every frame.
 */
export function drawThings(plan, editor) {
  const shown = (/** @type {string} */ list) => shownIn(editor, list, plan.box);
  const [platforms, walls] = [shown("platforms"), shown("walls")];
  const corners = walls.reduce((sum, { shape }) => sum + shape.points.length, 0);
  drawPlatforms(plan, platforms);
  drawRegions(plan, shown("regions"));
  drawWalls(plan, editor.map, walls, corners <= MOST_DETAILED);
  drawBodies(plan, shown("props"), shown("spawns"));
  return corners + platforms.length > MOST_DETAILED / 4;
}
